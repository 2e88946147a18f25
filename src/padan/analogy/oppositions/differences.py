"""Where each pair of a cluster differs."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from padan.analogy.jit import Array, kernel
from padan.analogy.oppositions.characters import as_text
from padan.analogy.oppositions.edits import MAX_EDITS
from padan.analogy.oppositions.patterns import cut_pair, find_pattern, new_scratch

Pairs = Sequence[tuple[str, str]]

_BATCH = 2048


class Cut(NamedTuple):
    edits: list[list[int]]
    """Start and end in the left string, then in the right, from left to right."""
    regular: bool
    """Whether the pair follows the cluster's label."""

    def spans(self, side: int) -> list[tuple[int, int]]:
        return [(edit[2 * side], edit[2 * side + 1]) for edit in self.edits]

    def parts(self, pair: tuple[str, str], side: int) -> tuple[str, ...]:
        return tuple(pair[side][start:end] for start, end in self.spans(side))


def cuts_of(clusters: Sequence[Pairs], unit: str) -> Iterator[list[Cut]]:
    """For each cluster, the cut of each of its pairs."""
    for start in range(0, len(clusters), _BATCH):
        batch = clusters[start : start + _BATCH]
        text = as_text([string for pairs in batch for pair in pairs for string in pair], unit)
        edits, counts, regular = _cut(*text, np.cumsum([0, *map(len, batch)]), unit == "word")
        rows = iter(edits[np.arange(2 * MAX_EDITS) < counts[:, None]].tolist())
        cuts = (
            Cut(list(islice(rows, n)), flag)
            for n, flag in zip(counts.tolist(), regular.tolist(), strict=True)
        )
        yield from (list(islice(cuts, len(pairs))) for pairs in batch)


@kernel
def _cut(
    characters: Array, starts: Array, bounds: Array, by_words: bool
) -> tuple[Array, Array, Array]:
    scratch = _, _, placed, reach = new_scratch()
    left, right = np.arange(0, 2 * bounds[-1], 2), np.arange(1, 2 * bounds[-1], 2)
    edits = np.zeros((len(left), 2 * MAX_EDITS, 4), np.int64)
    counts, regular = np.zeros(len(left), np.int64), np.zeros(len(left), np.bool_)
    for cluster in range(len(bounds) - 1):
        first, last = bounds[cluster], bounds[cluster + 1]
        members = (characters, starts), left[first:last], right[first:last]
        count, _, typical = find_pattern(members, by_words, scratch)
        for row in range(first, last):
            counts[row], regular[row] = cut_pair(
                members, typical, placed[typical, :count], reach, row - first, edits[row]
            )
    return edits, counts, regular
