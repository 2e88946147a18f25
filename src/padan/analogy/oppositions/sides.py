"""The two sides of a cluster's opposition, for code that reasons about them.

The pairs `he ran : she ran` and `he sat : she sat` have the sides `he …` and `she …`, and Padan's
label for them is those two with ` : ` in between.

Nothing may read the sides back from `Cluster.label`. A user may have renamed it to `gender`, and a
side may have a colon of its own. So they are worked out from the pairs, by the kernel that also
writes the labels, and no file needs to store them.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice
from operator import attrgetter
from os.path import commonprefix
from typing import NamedTuple

import numpy as np
import regex

from padan.analogy.oppositions.characters import as_text
from padan.analogy.oppositions.labels import GAP, SEPARATOR, labels_of
from padan.analogy.results import Cluster

# The clusters that go to the kernel in one call. It bounds the memory.
_BATCH = 2048

# A gap at the start or the end of a side, unless it touches a word.
_OUTER_GAPS = regex.compile(f"^{GAP}(?: |$)|(?:^| ){GAP}$")
_MARKS = regex.compile(rf"[^\w{GAP}]*")


class Sides(NamedTuple):
    """What the left and the right strings of a cluster have, with `…` for what they share."""

    left: str
    right: str

    @property
    def label(self) -> str:
        """The label that Padan gives to this opposition."""
        return self.left + SEPARATOR + self.right

    def turned(self) -> "Sides":
        """The same opposition, from right to left."""
        return Sides(self.right, self.left)


def sides_of(clusters: Iterable[Cluster]) -> Iterator[Sides]:
    """The sides of each cluster. One call for many clusters is much faster than one for each."""
    for unit, same_unit in groupby(clusters, attrgetter("unit")):
        # A cluster that was built by hand may have no pairs, which the kernel cannot take.
        all_pairs = (cluster.pairs or ((GAP, GAP),) for cluster in same_unit)
        while batch := list(islice(all_pairs, _BATCH)):
            yield from sides_of_pairs(batch, unit)


def sides_of_pairs(clusters: list[tuple[tuple[str, str], ...]], unit: str) -> Iterator[Sides]:
    pairs = chain.from_iterable(clusters)
    strings = list(chain.from_iterable(pairs))
    left = np.arange(0, len(strings), 2, dtype=np.int64)
    right = left + 1
    sizes = np.array(list(map(len, clusters)), np.int64)
    firsts = np.cumsum(sizes) - sizes
    labels = labels_of(as_text(strings, unit), left, right, firsts, sizes, unit)

    joined = labels.joined()
    start = 0
    for left_end, end in zip(labels.left_ends.tolist(), labels.ends.tolist(), strict=True):
        right_start = left_end + len(SEPARATOR)
        yield Sides(joined[start:left_end], joined[right_start:end])
        start = end


def bare_sides_of(clusters: list[Cluster]) -> Iterator[Sides]:
    """The sides of each cluster, without what only tells where its words stand.

    `He … : She …` and `… he … ? : … she … ?` both give `he` and `she`. The gap of `…nya` stays,
    since it shows that this is a part of a word.
    """
    for cluster, (left, right) in zip(clusters, sides_of(clusters), strict=True):
        if cluster.kind != "case":
            left = left.casefold()
            right = right.casefold()
        shared_end_backwards = commonprefix([left[::-1], right[::-1]])
        marks = _MARKS.match(shared_end_backwards)
        final_marks = marks.end() if marks else 0
        yield Sides(_bare(left, final_marks), _bare(right, final_marks))


def _bare(side: str, final_marks: int) -> str:
    without_marks = side[: len(side) - final_marks]
    return _OUTER_GAPS.sub("", without_marks.strip())
