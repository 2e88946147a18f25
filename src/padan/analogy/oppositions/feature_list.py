"""`padan.features`: clusters as a linguist would list them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from padan.analogy.oppositions.repeats import mark
from padan.analogy.oppositions.slots import find_slots
from padan.analogy.results import Cluster, largest_first, members_of, settings_of
from padan.analogy.strings import normalise


@dataclass(frozen=True, slots=True)
class Feature:
    """A cluster, and how it stands among the others."""

    cluster: Cluster
    size: int
    """Its pairs, with those of the clusters that are parts of it."""
    role: str
    """`slot` if it exchanges content words or stems, else `grammar`."""
    fillers: tuple[str, ...]
    """For a slot, its own two fillers, then up to 100 others that fill two of its frames or more."""
    transposes: str | None
    """For a two-pair cluster, the id of the one that shows the same analogy the other way round."""
    part_of: str | None
    """The id of a larger cluster with the same opposition."""

    def to_dict(self) -> dict[str, Any]:
        """The cluster's record with these fields added, so that it can be read as a cluster."""
        own = {name: getattr(self, name) for name in self.__slots__ if name != "cluster"}
        return self.cluster.to_dict() | own | {"fillers": list(self.fillers)}


def features(
    clusters: Iterable[Cluster], *, corpus: Iterable[str] = (), repeats: bool = False
) -> list[Feature]:
    """Each opposition once, largest first.

    Args:
        corpus: more text from which to tell function words from content words.
        repeats: also list the transpositions and the parts, marked as such.
    """
    ordered = largest_first(clusters)
    marks = list(mark(ordered))
    strings = members_of(ordered).union(normalise(corpus, *settings_of(ordered))) - {""}
    transposed = {marked.cluster.id for marked in marks if marked.transposes}
    slots = find_slots(
        [cluster for cluster in ordered if repeats or cluster.id not in transposed],
        strings,
        transposed,
    )
    gathered: Counter[str] = Counter()
    for cluster, _, whole in marks:
        if whole:
            gathered[whole.id] += len(cluster)
    found = [
        Feature(
            cluster,
            len(cluster) + gathered[cluster.id],
            "slot" if cluster.id in slots else "grammar",
            slots.get(cluster.id, ()),
            original.id if original else None,
            whole.id if whole else None,
        )
        for cluster, original, whole in marks
        if repeats or not (original or whole)
    ]
    return sorted(found, key=lambda feature: -feature.size)
