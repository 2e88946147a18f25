"""`padan.features`: clusters as a linguist would list them.

A search finds thousands of clusters, and most of them repeat one another. The list leaves those
out (`repeats.py`), and says of each other one whether it is grammar or a slot (`slots.py`). Many
are accidents, so it is ranked by `productivity.py`.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from padan.analogy.oppositions.productivity import Productivity, productivities
from padan.analogy.oppositions.repeats import Marked, mark
from padan.analogy.oppositions.slots import find_slots
from padan.analogy.results import Cluster, largest_first, members_of, settings_of
from padan.analogy.strings import normalise
from padan.display import Shown, ShownList

_PRODUCTIVITY_DIGITS = 1


@dataclass(frozen=True, slots=True)
class Feature(Shown):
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
        productivity: about how many of those pairs are no accidents. It counts the pairs with the
            edit where the label has it, less those that shuffled words would give.
        example: a pair that shows the opposition well.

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
    productivity: float = 0.0
    example: tuple[str, str] = ("", "")

    def __setstate__(self, state: list[Any]) -> None:
        """An older pickle has fewer fields."""
        Feature.__init__(self, *state)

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
            "productivity": self.productivity,
            "example": list(self.example),
        }


def features(
    clusters: Iterable[Cluster], *, corpus: Iterable[str] = (), repeats: bool = False
) -> list[Feature]:
    """List each opposition once, rank it against chance, and tell grammar from slots.

    Args:
        clusters: the clusters of a search, or of a saved file.
        corpus: more text, from which to tell function words and what chance would give.
        repeats: also list the transpositions and the parts, marked as such.

    Returns:
        The features, the most productive first. Of equals, the largest is first.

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

    ids = [cluster.id for cluster in judged]
    productivity_of = dict(zip(ids, productivities(judged, strings), strict=True))
    parts_of: dict[str, list[Cluster]] = defaultdict(list)
    for marked in marks:
        if marked.part_of:
            parts_of[marked.part_of.id].append(marked.cluster)

    found = [
        _as_feature(marked, parts_of[marked.cluster.id], slots, productivity_of)
        for marked in marks
        if repeats or not marked.repeats
    ]
    return ShownList(sorted(found, key=lambda feature: (-feature.productivity, -feature.size)))


def _as_feature(
    marked: Marked,
    parts: list[Cluster],
    slots: dict[str, tuple[str, ...]],
    productivity_of: dict[str, Productivity],
) -> Feature:
    cluster, original, whole = marked
    score = sum(productivity_of[each.id].score for each in (cluster, *parts))
    return Feature(
        cluster=cluster,
        size=len(cluster) + sum(map(len, parts)),
        role="slot" if cluster.id in slots else "grammar",
        fillers=slots.get(cluster.id, ()),
        transposes=original.id if original else None,
        part_of=whole.id if whole else None,
        productivity=round(score, _PRODUCTIVITY_DIGITS),
        example=productivity_of[cluster.id].example,
    )
