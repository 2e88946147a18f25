"""A trained resolver with an encoder: `compact`, `neural`, or a model that a user trained.

All the work is done in `prepare`, which finds the chains and the links that will make them. Each
pass then only proposes its own share of those links. So passes can be left out, or mixed with a
user's own, as with any other resolver.
"""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from padan.coref.chains import Chains, Pass, Proposal
from padan.coref.document import Entity, Span, Speech
from padan.coref.mentions import Mention
from padan.coref.resolvers.encoder.clustering import COMPACT_TUNING, TUNING, Clustering
from padan.coref.resolvers.encoder.dialogue import leanings_of
from padan.coref.resolvers.encoder.entities import Entities
from padan.coref.resolvers.encoder.linking import PASSES, proposals_of
from padan.coref.resolvers.encoder.network import Network
from padan.coref.resolvers.encoder.passage import ScoredPassage
from padan.coref.resolvers.encoder.reading import Reading
from padan.coref.resolvers.encoder.scored_item import Scored
from padan.coref.resolvers.encoder.scores import score_items
from padan.coref.resolvers.encoder.stored import Trained
from padan.indonesian.tokens import Token


class ForeseenChains(Chains):
    """Chains that start apart, with the links that each pass will propose."""

    def __init__(self, passage: ScoredPassage) -> None:
        super().__init__(passage.mentions)
        self._entities = Entities(passage)
        self.proposals = proposals_of(passage, self._entities)

    def speech(self) -> list[Speech]:
        return self._entities.speech()

    def _describe(self, chain: list[Mention]) -> Entity:
        return self._entities.describe(chain)


class EncoderResolver:
    """A model file, loaded and ready to resolve.

    Args:
        data: the file's content.
        path: where it came from, for error messages.
        encoder: a copy of the encoder. By default it is the one that was named at training.
        integers: whether the encoder computes in 8 bits, which is faster.
    """

    def __init__(
        self,
        data: bytes,
        path: Path,
        encoder: str | None = None,
        integers: bool = True,
    ) -> None:
        trained = Trained.from_bytes(data, path)
        self._heads = trained.heads
        self._window = trained.shape.window
        self._tuning = COMPACT_TUNING if trained.carried else TUNING
        self._network = Network(trained, data, encoder, integers)

    def prepare(
        self,
        text: str,
        sentences: list[list[Token]],
        given: list[Span] | None,
    ) -> tuple[ScoredPassage, Chains]:
        """The text's mentions, or else the `given` ones, each still in a chain of its own."""
        reading, scored = self.score(text, sentences, given)
        leanings = leanings_of(scored, reading)
        clustering = Clustering(scored, self._tuning, leanings)
        passage = ScoredPassage(reading, clustering, given)
        del reading  # Its tables take 20 MB for a novel.
        return passage, ForeseenChains(passage)

    def passes(self) -> dict[str, Pass]:
        return {name: partial(_propose, name) for name in PASSES}

    def score(
        self,
        text: str,
        sentences: list[list[Token]],
        given: list[Span] | None,
    ) -> tuple[Reading, list[Scored]]:
        """The text's items with their scores. No tuned threshold has been applied to them yet."""
        reading = Reading(text, sentences, self._network.subwords, self._window)
        encoded = self._network.read(reading)
        scored = score_items(self._heads, reading, encoded, given)
        return reading, scored


def _propose(name: str, passage: ScoredPassage, chains: ForeseenChains) -> Iterator[Proposal]:
    """The links of the pass with this name."""
    for proposal in chains.proposals[name]:
        # A mention that a user's pass has already given an antecedent keeps it.
        if not chains.is_resolved(proposal.mention):
            yield proposal
