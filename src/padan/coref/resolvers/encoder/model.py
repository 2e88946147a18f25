"""A trained resolver with an encoder: `compact` or `neural`."""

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
from padan.coref.resolvers.encoder.scores import Scored, score_items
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
    def __init__(
        self, data: bytes, path: Path, encoder: str | None = None, integers: bool = True
    ) -> None:
        """`data` is a model file's content. By default the encoder is the one named at training."""
        trained = Trained.from_bytes(data, path)
        self._heads, self._window = trained.heads, trained.shape.window
        self._tuning = COMPACT_TUNING if trained.carried else TUNING
        self._network = Network(trained, data, encoder, integers)

    def prepare(
        self, text: str, sentences: list[list[Token]], given: list[Span] | None
    ) -> tuple[ScoredPassage, Chains]:
        reading, scored = self.score(text, sentences, given)
        clustering = Clustering(scored, self._tuning, leanings_of(scored, reading))
        passage = ScoredPassage(reading, clustering, given)
        del reading  # Its tables take 20 MB for a novel.
        return passage, ForeseenChains(passage)

    def passes(self) -> dict[str, Pass]:
        return {name: partial(_propose, name) for name in PASSES}

    def score(
        self, text: str, sentences: list[list[Token]], given: list[Span] | None
    ) -> tuple[Reading, list[Scored]]:
        reading = Reading(text, sentences, self._network.subwords, self._window)
        return reading, score_items(self._heads, reading, self._network.read(reading), given)


def _propose(name: str, passage: ScoredPassage, chains: ForeseenChains) -> Iterator[Proposal]:
    """A mention that a user's pass has already given an antecedent keeps it."""
    return (
        proposal for proposal in chains.proposals[name] if not chains.is_resolved(proposal.mention)
    )
