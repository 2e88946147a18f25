"""The one place where chains are merged and the reason is recorded."""

from typing import NamedTuple

from padan.coref.document import Link, Span
from padan.coref.mentions import Mention


class Proposal(NamedTuple):
    mention: Mention
    antecedent: Mention
    reason: str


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
        mention, antecedent, reason = proposal
        smaller, larger = sorted((self.of(mention), self.of(antecedent)), key=len)
        if smaller is larger:
            return
        larger += smaller
        for member in smaller:
            self._chain[member.index] = larger
        self._resolved[mention.index] = True
        self.links.append(Link(mention.span, antecedent.span, sieve, reason))

    def clusters(self) -> list[list[Span]]:
        distinct = {id(chain): chain for chain in self._chain}.values()
        return [[m.span for m in sorted(chain, key=lambda m: m.index)] for chain in distinct]
