"""The one place where chains are merged and the reason is recorded."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from padan.coref.document import Entity, Link, Span, Speech
from padan.coref.mentions import Mention, Passage, best_named


class Proposal(NamedTuple):
    mention: Mention
    antecedent: Mention
    reason: str
    confidence: float | None = None


Pass = Callable[[Any, Any], Iterable[tuple[Any, ...]]]
"""From a model's passage and chains to proposals, or to plain tuples with the same fields."""


class Chains:
    def __init__(self, mentions: list[Mention]) -> None:
        self._chain = [[mention] for mention in mentions]
        self._resolved = [False] * len(mentions)
        self.links: list[Link] = []

    def of(self, mention: Mention) -> list[Mention]:
        return self._chain[mention.index]

    def is_resolved(self, mention: Mention) -> bool:
        """Whether it has been given an antecedent."""
        return self._resolved[mention.index]

    def merge(self, sieve: str, proposal: Proposal) -> None:
        mention, antecedent, reason, confidence = proposal
        smaller, larger = sorted((self.of(mention), self.of(antecedent)), key=len)
        if smaller is larger:
            return
        larger += smaller
        for member in smaller:
            self._chain[member.index] = larger
        self._resolved[mention.index] = True
        self.links.append(Link(mention.span, antecedent.span, sieve, reason, confidence))

    def clusters(self) -> list[list[Span]]:
        return [[mention.span for mention in chain] for chain in self._finished()]

    def entities(self) -> list[Entity]:
        """One for each of `clusters`."""
        return list(map(self._describe, self._finished()))

    def speech(self) -> list[Speech] | None:
        """The text's direct speech. None if the model does not look for it."""
        return None

    def _finished(self) -> list[list[Mention]]:
        distinct = {id(chain): chain for chain in self._chain}.values()
        return [sorted(chain, key=lambda mention: mention.index) for chain in distinct]

    def _describe(self, chain: list[Mention]) -> Entity:
        best = best_named(chain)
        return Entity(best.span, best.entity)


def run_passes(
    passes: Iterable[tuple[str, Pass]], passage: Passage, chains: Chains, min_confidence: float = 0
) -> None:
    """Each link is made at once, so a pass sees the effect of its own earlier proposals."""
    for name, propose in passes:
        for fields in propose(passage, chains):
            proposal = Proposal(*fields)
            if proposal.confidence is None or proposal.confidence >= min_confidence:
                chains.merge(name, proposal)
