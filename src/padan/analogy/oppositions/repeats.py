"""Marking the clusters that only repeat an earlier one, so that a list can show each feature once.

A cluster repeats another in one of two ways.

A *transposition* shows an analogy the other way round (the paper's section 6). Once a cluster
holds `he ran : she ran :: he sat : she sat`, the cluster `he ran : he sat :: she ran : she sat`
says nothing new.

A *part* shows the same opposition again. `Try it : No, try it` and `I do : No, I do` fall into two
clusters, because only the first changes a capital, yet both are `… : No, …`. The analogy rate can
split an opposition too.
"""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from padan.analogy.oppositions.sides import bare_sides_of
from padan.analogy.results import Cluster

# The clusters that are read ahead, so that their sides can be worked out together.
_BATCH = 2048

# Only a cluster of one analogy can be a transposition.
_PAIRS_IN_AN_ANALOGY = 2


class Marked(NamedTuple):
    """A cluster, and the earlier one that it repeats.

    Attributes:
        cluster: the cluster itself.
        transposes: for `A : C :: B : D`, the earlier cluster that holds `A : B` or `C : D`.
        part_of: the first cluster with the same opposition.
    """

    cluster: Cluster
    transposes: Cluster | None
    part_of: Cluster | None

    @property
    def repeats(self) -> bool:
        return self.transposes is not None or self.part_of is not None


def mark(clusters: Iterable[Cluster]) -> Iterator[Marked]:
    """Mark each cluster. They must come largest first, and a mark depends only on earlier ones."""
    first_with: dict[frozenset[str], Cluster] = {}
    transpositions = _mark_transpositions(clusters)
    while batch := list(islice(transpositions, _BATCH)):
        bare_sides = bare_sides_of([cluster for cluster, original in batch if original is None])
        for cluster, original in batch:
            if original is not None:
                yield Marked(cluster, original, None)
                continue
            # A set, since it does not matter which side is on the left.
            opposition = frozenset(next(bare_sides))
            first = first_with.setdefault(opposition, cluster)
            whole = None if first is cluster else first
            yield Marked(cluster, None, whole)


def _mark_transpositions(clusters: Iterable[Cluster]) -> Iterator[tuple[Cluster, Cluster | None]]:
    """Each cluster, with the earlier one that it transposes, or None."""
    owner_of: dict[tuple[str, str], Cluster] = {}
    for cluster in clusters:
        original = None
        if len(cluster) == _PAIRS_IN_AN_ANALOGY:
            (top_left, top_right), (bottom_left, bottom_right) = cluster.pairs
            original = (
                owner_of.get((top_left, bottom_left))
                or owner_of.get((bottom_left, top_left))
                or owner_of.get((top_right, bottom_right))
                or owner_of.get((bottom_right, top_right))
            )
        if original is None:
            owner_of.update(dict.fromkeys(cluster.pairs, cluster))
        yield cluster, original


def distinct(clusters: Iterable[Cluster]) -> Iterator[Cluster]:
    """The clusters that repeat no earlier one. They must come largest first."""
    for marked in mark(clusters):
        if not marked.repeats:
            yield marked.cluster
