"""How sure it is that two mentions of a chain mean one entity: as sure as the weakest link between.

The links of a chain form a tree, so there is just one path between two of its mentions:

    Sari ──0.98── Ia ──0.70── nya

Here `Ia` is Sari with a confidence of 0.98, and `nya` with one of 0.70.
"""

from collections import defaultdict
from typing import NamedTuple

from padan.coref.document import Link, Span

_SURE = 1.0


class _Place(NamedTuple):
    """Where a mention hangs in the tree of its chain. `confidence` is of the link to its parent."""

    root: Span
    depth: int
    parent: Span
    confidence: float


class Certainty:
    """A link by rule counts as sure. So does a chain with no links, which a person made."""

    def __init__(self, links: list[Link]) -> None:
        self._neighbours: dict[Span, list[tuple[Span, float]]] = defaultdict(list)
        for link in links:
            confidence = _SURE if link.confidence is None else link.confidence
            self._neighbours[link.mention].append((link.antecedent, confidence))
            self._neighbours[link.antecedent].append((link.mention, confidence))
        self._places: dict[Span, _Place] = {}
        for span in self._neighbours:
            if span not in self._places:
                self._plant(span)

    def between(self, one: Span, other: Span) -> float:
        """The confidence of the weakest link on the path between two mentions of a chain."""
        places = self._places
        if one not in places or other not in places:
            return _SURE
        if places[one].root != places[other].root:
            return _SURE
        weakest = _SURE
        # The deeper of the two climbs, until they meet.
        while one != other:
            if places[one].depth < places[other].depth:
                one, other = other, one
            weakest = min(weakest, places[one].confidence)
            one = places[one].parent
        return weakest

    def of(self, span: Span) -> float:
        """The confidence of the mention's best link."""
        links = self._neighbours.get(span, ())
        return max((confidence for _, confidence in links), default=_SURE)

    def _plant(self, root: Span) -> None:
        """Give a place to each mention that is linked to this one."""
        self._places[root] = _Place(root, 0, root, _SURE)
        waiting = [root]
        while waiting:
            parent = waiting.pop()
            depth = self._places[parent].depth + 1
            for child, confidence in self._neighbours[parent]:
                if child not in self._places:
                    self._places[child] = _Place(root, depth, parent, confidence)
                    waiting.append(child)
