"""`padan.features`: clusters as a linguist would list them.

A search finds thousands of clusters, and most of them repeat one another. The list leaves those
out (`repeats.py`), and says of each other one whether it is grammar or a slot (`slots.py`).
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from padan.analogy.oppositions.repeats import Marked, mark
from padan.analogy.oppositions.slots import find_slots
from padan.analogy.results import Cluster, largest_first, members_of, settings_of
from padan.analogy.strings import normalise


@dataclass(frozen=True, slots=True)
class Feature:
    """A cluster, and how it stands among the others. `padan.features` makes it.

    Attributes:
        cluster: the cluster itself.
        size: its number of pairs, with those of the clusters that are parts of it.
        role: `slot` if it exchanges content words or stems, else `grammar`.
        fillers: for a slot, its own two fillers, then up to 100 others that fill two of its
            frames or more.
        transposes: for a cluster of two pairs, the id of the one that shows the same analogy the
            other way round, if there is one.
        part_of: the id of a larger cluster with the same opposition, if there is one.

    Example:
        >>> clusters = padan.clusters(["buku", "bukunya", "sepeda", "sepedanya"])
        >>> [feature] = padan.features(clusters)
        >>> feature.cluster.label, feature.size, feature.role
        ('… : …nya', 2, 'grammar')
    """

    cluster: Cluster
    size: int
    role: str
    fillers: tuple[str, ...]
    transposes: str | None
    part_of: str | None

    def to_dict(self) -> dict[str, Any]:
        """The feature's JSONL record.

        Returns:
            The cluster's record with these fields added, so that it can be read as a cluster.

        Example:
            >>> clusters = padan.clusters(["buku", "bukunya", "sepeda", "sepedanya"])
            >>> record = padan.features(clusters)[0].to_dict()
            >>> record["label"], record["role"]
            ('… : …nya', 'grammar')
        """
        return self.cluster.to_dict() | {
            "size": self.size,
            "role": self.role,
            "fillers": list(self.fillers),
            "transposes": self.transposes,
            "part_of": self.part_of,
        }


def features(
    clusters: Iterable[Cluster], *, corpus: Iterable[str] = (), repeats: bool = False
) -> list[Feature]:
    """List each opposition once, and tell grammar from the exchange of content words.

    Args:
        clusters: the clusters of a search, or of a saved file.
        corpus: more text from which to tell function words from content words.
        repeats: also list the transpositions and the parts, marked as such.

    Returns:
        The features, largest first.

    Raises:
        InputError: if the clusters were found with different `unit` or `lowercase`, or `corpus` is
            not a list of strings.

    Example:
        >>> words = padan.read_corpus("examples/kata.txt")
        >>> for feature in padan.features(padan.clusters(words))[:2]:
        ...     print(feature.cluster.label, feature.size, feature.role)
        … : di… 18 grammar
        … : …nya 17 grammar
    """
    ordered = largest_first(clusters)
    marks = list(mark(ordered))
    unit, lowercase = settings_of(ordered)
    strings = members_of(ordered).union(normalise(corpus, unit, lowercase))
    strings.discard("")

    # The frames of a transposition are only the fillers of its original, so it lends none.
    transposed = {marked.cluster.id for marked in marks if marked.transposes}
    judged = [cluster for cluster in ordered if repeats or cluster.id not in transposed]
    slots = find_slots(judged, strings, unlisted=transposed)

    pairs_in_parts: Counter[str] = Counter()
    for marked in marks:
        if marked.part_of:
            pairs_in_parts[marked.part_of.id] += len(marked.cluster)

    found = [
        _as_feature(marked, pairs_in_parts, slots)
        for marked in marks
        if repeats or not marked.repeats
    ]
    return sorted(found, key=lambda feature: -feature.size)


def _as_feature(
    marked: Marked, pairs_in_parts: Counter[str], slots: dict[str, tuple[str, ...]]
) -> Feature:
    cluster, original, whole = marked
    return Feature(
        cluster=cluster,
        size=len(cluster) + pairs_in_parts[cluster.id],
        role="slot" if cluster.id in slots else "grammar",
        fillers=slots.get(cluster.id, ()),
        transposes=original.id if original else None,
        part_of=whole.id if whole else None,
    )
