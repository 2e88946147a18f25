"""How sure it is that two mentions of a chain mean one entity: as sure as the weakest link between them."""

from collections import defaultdict
from typing import NamedTuple

from padan.coref.document import Link, Span


class _Place(NamedTuple):
    """Of a mention, in the tree of its chain's links."""

    root: Span
    depth: int
    parent: Span
    confidence: float


class Certainty:
    """A link by rule counts as sure. So does a chain with no links, which a person made or corrected."""

    def __init__(self, links: list[Link]) -> None:
        self._neighbours: dict[Span, list[tuple[Span, float]]] = defaultdict(list)
        for link in links:
            confidence = 1.0 if link.confidence is None else link.confidence
            self._neighbours[link.mention].append((link.antecedent, confidence))
            self._neighbours[link.antecedent].append((link.mention, confidence))
        self._places: dict[Span, _Place] = {}
        for span in self._neighbours:
            if span not in self._places:
                self._plant(span)

    def between(self, one: Span, other: Span) -> float:
        places, weakest = self._places, 1.0
        if one not in places or other not in places or places[one].root != places[other].root:
            return weakest
        while one != other:
            if places[one].depth < places[other].depth:
                one, other = other, one
            weakest = min(weakest, places[one].confidence)
            one = places[one].parent
        return weakest

    def of(self, span: Span) -> float:
        """The confidence of the mention's best link."""
        return max((confidence for _, confidence in self._neighbours.get(span, ())), default=1.0)

    def _plant(self, root: Span) -> None:
        self._places[root] = _Place(root, 0, root, 1.0)
        waiting = [root]
        while waiting:
            span = waiting.pop()
            for other, confidence in self._neighbours[span]:
                if other not in self._places:
                    self._places[other] = _Place(
                        root, self._places[span].depth + 1, span, confidence
                    )
                    waiting.append(other)
