"""Where each pair of a cluster differs. Reports highlight that, and projection learns from it.

A pair's *cut* is its list of edits. A pair that has the cluster's pattern is *regular*, and is cut
where the pattern falls. Any other pair is cut on its own, by words. With the pattern `he : she`:

    [he] ran : [she] ran      regular
    [top] it : [stop] it      not regular

A regular pair is *in place* if its edits also stand where the label has them. Under `… : …mu`:

    buku[] : buku[mu]         in place       (book : your book)
    []lai : [mu]lai           not in place   (mulai is "to start")
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, count, islice
from typing import NamedTuple

import numpy as np

from padan.analogy.jit import Array, boolean, expect, inlined_step, integer, kernel, step
from padan.analogy.oppositions.characters import LETTER, Text, as_text, has_any
from padan.analogy.oppositions.edits import (
    EDIT_FIELDS,
    LEFT_END,
    LEFT_START,
    MAX_EDITS,
    RIGHT_END,
    RIGHT_START,
    Pair,
    copy_edit,
    is_clean,
    is_one_sided,
    place,
)
from padan.analogy.oppositions.patterns import find_pattern, new_scratch
from padan.analogy.oppositions.proposing import propose
from padan.analogy.oppositions.samples import MOST_PLAIN_PAIRS, Members, pair_at, sample_at
from padan.analogy.oppositions.widening import AT_BOUNDARY, EDGES, LENGTH, neighbour, write_widened
from padan.runtime.workers import map_in_threads

Pairs = Sequence[tuple[str, str]]

# The sides of a pair.
LEFT = 0
RIGHT = 1

# The clusters that are cut in one call of the kernel. It bounds the memory.
_BATCH = 2048

# Each pair gets rows for its edits, and as many again to try another cut in.
_ROWS_PER_PAIR = 2 * MAX_EDITS

# How well a pair fits its cluster's pattern.
_IRREGULAR = 0
_ELSEWHERE = 1
_IN_PLACE = 2


class Cut(NamedTuple):
    """Where one pair differs.

    Attributes:
        edits: from left to right, each as its start and end in the left string, then in the right.
        regular: whether the pair has the cluster's pattern.
        in_place: whether it has it at the label's place in the word, or in the string.
    """

    edits: list[list[int]]
    regular: bool
    in_place: bool

    def spans(self, side: int) -> list[tuple[int, int]]:
        """The start and the end of each edit in the left (0) or the right (1) string."""
        if side == LEFT:
            return [(edit[LEFT_START], edit[LEFT_END]) for edit in self.edits]
        return [(edit[RIGHT_START], edit[RIGHT_END]) for edit in self.edits]

    def parts(self, pair: tuple[str, str], side: int) -> tuple[str, ...]:
        """The text of each of those spans."""
        string = pair[side]
        return tuple(string[start:end] for start, end in self.spans(side))


class CutTable(NamedTuple):
    """The fields of `Cut` for many pairs. A pair's unused rows of `edits` are zero."""

    edits: Array
    counts: Array
    regular: Array
    in_place: Array


def cuts_of(clusters: Sequence[Pairs], unit: str) -> Iterator[list[Cut]]:
    """For each cluster, the cut of each of its pairs."""
    for start in range(0, len(clusters), _BATCH):
        batch = clusters[start : start + _BATCH]
        cuts = _cuts_in_order(batch, unit)
        for pairs in batch:
            yield list(islice(cuts, len(pairs)))


def _cuts_in_order(clusters: Sequence[Pairs], unit: str) -> Iterator[Cut]:
    """The cuts of all the clusters' pairs, end to end."""
    number_of: dict[str, int] = defaultdict(count().__next__)
    members = chain.from_iterable(chain.from_iterable(clusters))
    numbers = np.fromiter(map(number_of.__getitem__, members), np.int64).reshape(-1, 2)
    bounds = np.cumsum([0, *map(len, clusters)])
    cuts = cut_table(as_text(list(number_of), unit), numbers, bounds, unit)

    is_used = np.arange(MAX_EDITS) < cuts.counts[:, None]
    used_edits = iter(cuts.edits[is_used].tolist())
    rows = zip(cuts.counts.tolist(), cuts.regular.tolist(), cuts.in_place.tolist(), strict=True)
    for edit_count, regular, in_place in rows:
        yield Cut(list(islice(used_edits, edit_count)), regular, in_place)


def cut_table(text: Text, numbers: Array, bounds: Array, unit: str, jobs: int = 1) -> CutTable:
    """The cuts of the pairs of strings `numbers[p]`. Cluster `c` is `bounds[c]:bounds[c + 1]`."""
    expect(len(numbers), MOST_PLAIN_PAIRS)
    edits = np.zeros((len(numbers), MAX_EDITS, EDIT_FIELDS), np.int32)
    counts = np.zeros(len(numbers), np.int8)
    fits = np.zeros(len(numbers), np.int8)

    def cut_batch(first_cluster: int) -> None:
        own_bounds = bounds[first_cluster : first_cluster + _BATCH + 1].astype(np.int64)
        rows = slice(own_bounds[0], own_bounds[-1])
        left, right = numbers[rows].T.astype(np.int64, order="C")
        own_edits, counts[rows], fits[rows] = _cut_clusters(
            tuple(text), left, right, own_bounds - own_bounds[0], unit == "word"
        )
        is_used = np.arange(MAX_EDITS) < counts[rows, None]
        edits[rows] = own_edits[:, :MAX_EDITS] * is_used[:, :, None]

    for _ in map_in_threads(cut_batch, range(0, len(bounds) - 1, _BATCH), jobs):
        pass
    return CutTable(edits, counts, fits != _IRREGULAR, fits == _IN_PLACE)


@kernel
def _cut_clusters(
    text: tuple[Array, ...], left: Array, right: Array, bounds: Array, words_only: bool
) -> tuple[Array, Array, Array]:
    """For each pair: its edits, their number, and how well it fits the pattern."""
    characters, starts = text
    pair_count = len(left)
    edits = np.zeros((pair_count, _ROWS_PER_PAIR, EDIT_FIELDS), np.int64)
    counts = np.zeros(pair_count, np.int64)
    fits = np.zeros(pair_count, np.int64)

    scratch = new_scratch()
    for cluster in range(len(bounds) - 1):
        first = bounds[cluster]
        last = bounds[cluster + 1]
        # A cluster that was built by hand may have no pairs.
        if first == last:
            continue
        members = Members(characters, starts, left[first:last], right[first:last])
        pattern = find_pattern(members, words_only, scratch)
        model_edits = scratch.placed[pattern.typical, : pattern.edit_count]
        for row in range(first, last):
            counts[row], fits[row] = _cut_pair(
                members, pattern.typical, model_edits, scratch.reach, row - first, edits[row]
            )
    return edits, counts, fits


@step
def _cut_pair(
    members: Members, typical: int, model_edits: Array, reach: Array, row: int, target: Array
) -> tuple[int, int]:
    """Write one pair's edits to `target`. Returns their number, and how well the pair fits."""
    model = sample_at(members, typical)
    pair = pair_at(members, row)
    edit_count = len(model_edits)

    # A place with the model's word boundaries is better than any other.
    found = place(model, model_edits, pair, boolean(True), target)
    if not found:
        found = place(model, model_edits, pair, boolean(False), target)
    if found and _widens_alike(model, model_edits, pair, target[:edit_count], reach):
        fit = _IN_PLACE if _stands_alike(model, model_edits, pair, target) else _ELSEWHERE
        write_widened(target[:edit_count], reach, target)
        return edit_count, fit

    spare = target[MAX_EDITS:]
    propose(pair, boolean(True), integer(0), spare)
    by_words = spare[0]
    left, _ = pair
    before = left[: by_words[LEFT_START]]
    after = left[by_words[LEFT_END] :]
    # If a cut by words would take in the whole string, the pattern's narrow edits say more.
    if found and not (has_any(before, LETTER) or has_any(after, LETTER)):
        return edit_count, _IRREGULAR
    copy_edit(by_words, target[0])
    return 1, _IRREGULAR


@step
def _stands_alike(model: Pair, model_edits: Array, pair: Pair, edits: Array) -> bool:
    """Whether each edit of the pair is at the same kind of place as the model's."""
    alike = True
    for edit in range(len(model_edits)):
        alike &= _kind_of_place(model, model_edits[edit]) == _kind_of_place(pair, edits[edit])
    return alike


@step
def _kind_of_place(pair: Pair, edit: Array) -> tuple[bool, bool, bool, bool]:
    """Whether an edit opens a word and closes one, and whether it is first and last in the string.

    Those last two matter only where whole words are inserted: `please …` is not `… please`. A word
    that is exchanged brings its place with it.
    """
    left, _ = pair
    opens_word = is_clean(pair, edit[LEFT_START], edit[RIGHT_START])
    closes_word = is_clean(pair, edit[LEFT_END], edit[RIGHT_END])
    inserts_words = opens_word and closes_word and is_one_sided(edit)
    is_first = inserts_words and not has_any(left[: edit[LEFT_START]], LETTER)
    is_last = inserts_words and not has_any(left[edit[LEFT_END] :], LETTER)
    return opens_word, closes_word, is_first, is_last


@inlined_step
def _widens_alike(model: Pair, model_edits: Array, pair: Pair, edits: Array, reach: Array) -> bool:
    """Whether the pair has the model's characters and boundaries, as far as the edits reach."""
    alike = True
    for edit in range(len(edits)):
        for edge in range(EDGES):
            # A word boundary is one more neighbour to compare.
            neighbours = reach[edit, edge, LENGTH] + reach[edit, edge, AT_BOUNDARY]
            for offset in range(neighbours):
                own = neighbour(pair, edits, edit, edge, offset)
                expected = neighbour(model, model_edits, edit, edge, offset)
                alike &= own == expected
    return alike
