"""Marking the clusters that only repeat an earlier one, so that a list can show each feature once."""

import re
from collections.abc import Iterable, Iterator
from os.path import commonprefix
from typing import NamedTuple

from padan.analogy.results import Cluster

_OUTER_GAPS = re.compile(r"^…(?: |$)|(?:^| )…$")


class Marked(NamedTuple):
    cluster: Cluster
    transposes: Cluster | None
    """For `A : C :: B : D`, the earlier cluster that holds `A : B` or `C : D` (the paper's section 6)."""
    part_of: Cluster | None
    """The first cluster with the same opposition. The analogy rate, or a change of case, has split it."""

    @property
    def repeats(self) -> bool:
        return self.transposes is not None or self.part_of is not None


def mark(clusters: Iterable[Cluster]) -> Iterator[Marked]:
    """`clusters` must come largest first. A mark depends only on the clusters before it."""
    owners: dict[tuple[str, str], Cluster] = {}
    firsts: dict[frozenset[str], Cluster] = {}
    for cluster in clusters:
        if len(cluster) == 2:
            (a, b), (c, d) = cluster.pairs
            if original := next(
                filter(None, map(owners.get, [(a, c), (c, a), (b, d), (d, b)])), None
            ):
                yield Marked(cluster, original, None)
                continue
        owners.update(dict.fromkeys(cluster.pairs, cluster))
        first = firsts.setdefault(frozenset(sides_of(cluster)), cluster)
        yield Marked(cluster, None, None if first is cluster else first)


def distinct(clusters: Iterable[Cluster]) -> Iterator[Cluster]:
    return (marked.cluster for marked in mark(clusters) if not marked.repeats)


def sides_of(cluster: Cluster) -> list[str]:
    """The label's two sides without what only tells the position of whole words: outer gaps and a shared final mark."""
    sides = (cluster.label if cluster.kind == "case" else cluster.label.casefold()).split(" : ", 1)
    ending = re.match(r"[^\w…]*", commonprefix([side[::-1] for side in sides]))
    return [
        _OUTER_GAPS.sub("", side[: len(side) - len(ending[0] if ending else "")].strip())
        for side in sides
    ]
