"""The one place where chains are merged and the reason is recorded.

Each mention starts in a chain of its own. A pass only proposes links; `run_passes` makes them. For
`Sari tiba. Ia membaca bukunya.` (Sari arrived. She read her book.) that may go so:

    at first                    [Sari]  [Ia]  [nya]
    `Ia` is linked to `Sari`    [Sari, Ia]  [nya]
    `nya` is linked to `Ia`     [Sari, Ia, nya]

Every explanation that a user sees is drawn from the `Link` that is recorded at each merge.
"""

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Any, NamedTuple

from padan.coref.document import Entity, Link, Span, Speech
from padan.coref.mentions import Mention, Passage, best_named


class Proposal(NamedTuple):
    """A link that a pass asks for. Only a learned one has a confidence."""

    mention: Mention
    antecedent: Mention
    reason: str
    confidence: float | None = None


# From a model's passage and chains to proposals, or to plain tuples with the same fields.
Pass = Callable[[Any, Any], Iterable[tuple[Any, ...]]]


class Chains:
    """The chains of one passage while its passes run. A resolver may subclass it to know more."""

    def __init__(self, mentions: list[Mention]) -> None:
        # Both are by the index of a mention. The mentions of one chain share one list.
        self._chain = [[mention] for mention in mentions]
        self._resolved = [False] * len(mentions)
        self.links: list[Link] = []

    def of(self, mention: Mention) -> list[Mention]:
        """The mentions of its chain so far, itself included, in no fixed order."""
        return self._chain[mention.index]

    def is_resolved(self, mention: Mention) -> bool:
        """Whether it has been given an antecedent."""
        return self._resolved[mention.index]

    def merge(self, sieve: str, proposal: Proposal) -> None:
        """Join the chains of a proposal's two mentions, unless they are one, and record why."""
        mention, antecedent, reason, confidence = proposal
        smaller = self.of(mention)
        larger = self.of(antecedent)
        if smaller is larger:
            return
        # Moving the smaller chain keeps the work low when a chain has thousands of mentions.
        if len(smaller) > len(larger):
            smaller, larger = larger, smaller
        larger += smaller
        for member in smaller:
            self._chain[member.index] = larger
        self._resolved[mention.index] = True
        link = Link(mention.span, antecedent.span, sieve, reason, confidence)
        self.links.append(link)

    def clusters(self) -> list[list[Span]]:
        """The chains as a document holds them."""
        clusters = []
        for chain in self._finished():
            clusters.append([mention.span for mention in chain])
        return clusters

    def entities(self) -> list[Entity]:
        """One for each of `clusters`."""
        return [self._describe(chain) for chain in self._finished()]

    def speech(self) -> list[Speech] | None:
        """The text's direct speech. None if the model does not look for it."""
        return None

    def _finished(self) -> list[list[Mention]]:
        """Each chain once. Both the chains and their mentions are in the order of the text."""
        distinct = {id(chain): chain for chain in self._chain}
        by_place = attrgetter("index")
        return [sorted(chain, key=by_place) for chain in distinct.values()]

    def _describe(self, chain: list[Mention]) -> Entity:
        best = best_named(chain)
        return Entity(best.span, best.entity)


def run_passes(
    passes: Iterable[tuple[str, Pass]], passage: Passage, chains: Chains, min_confidence: float = 0
) -> None:
    """Run named passes in order, and make each link that is sure enough. A rule's always is.

    Each link is made at once, so a pass sees the effect of its own earlier proposals.
    """
    for name, propose in passes:
        for fields in propose(passage, chains):
            proposal = Proposal(*fields)
            confidence = proposal.confidence
            if confidence is None or confidence >= min_confidence:
                chains.merge(name, proposal)
