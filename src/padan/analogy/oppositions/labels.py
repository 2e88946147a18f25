"""Writing a cluster's pattern as a label, such as `is there a … ? : where is the … ?`.

Each of a label's two sides is one string of the cluster's typical pair. Its edits are kept, and
`…` stands for the rest, which the two strings share:

    [he] ran . : [she] ran .         he … : she …
    buku[] : buku[nya]               … : …nya          (book : their book)
    Go[]. : Go[, please].            … . : … , please.

In text with spaces, `…` touches a letter only where the cut is inside a word. An edit that is only
white space is written `␣`.

A letter stays with its marks if the samples share it. Otherwise a dotted circle stands for it:

    bɛ[] : bɛ[̃]   vɛ[] : vɛ[̃]         …ɛ : …ɛ̃
    bɛ[] : bɛ[̃]   bɔ[] : bɔ[̃]         … : …◌̃

A label is for a reader, who may rename it. Code that needs the two sides asks `sides.py`.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from padan.analogy.jit import Array, expect, grow, inlined_step, integer, kernel, step
from padan.analogy.oppositions.characters import (
    POINT,
    SPACE,
    Text,
    at_boundary,
    folded,
    has_any,
    inside_grapheme,
    is_mark,
    letters_end,
)
from padan.analogy.oppositions.edits import (
    LEFT_END,
    LEFT_START,
    RIGHT_END,
    RIGHT_START,
    Pair,
    is_clean,
    is_one_sided,
)
from padan.analogy.oppositions.kinds import KINDS, kind_of
from padan.analogy.oppositions.patterns import Pattern, Scratch, find_pattern, new_scratch
from padan.analogy.oppositions.samples import (
    MOST_PLAIN_PAIRS,
    Members,
    are_most,
    count_samples,
    is_in,
    sample_at,
    size_of,
)
from padan.analogy.oppositions.widening import END_EDGE, START_EDGE, neighbour, write_widened
from padan.analogy.table import Table

# Stands for what a pair shares.
GAP = "…"
# Stands between the two sides.
SEPARATOR = " : "

_GAP = ord(GAP)
_SEPARATOR = tuple(map(ord, SEPARATOR))
_SPACE = ord(" ")
_LONE_SPACE = ord("␣")
_ANY_LETTER = ord("◌")
# Those of the Latin, Chinese, Devanagari and Arabic scripts.
_FULL_STOPS = tuple(map(ord, ".。।۔"))

# An edit is a span of the left string and then one of the right, each with these fields.
_SPAN_START = 0
_SPAN_END = 1

_NO_NEIGHBOUR = -1

# The code points for which there is room at first.
_FIRST_ROOM = 1024
# A label is longer than its pair by no more than this: the separator, the gaps and the like.
_MOST_ADDED = 64


class Labels(NamedTuple):
    """The labels and kinds of many clusters, as arrays.

    Attributes:
        points: the labels' code points, end to end.
        left_ends: where in `points` each label's left side ends.
        ends: where each label ends.
        kinds: each cluster's kind, as an index into `KINDS`.
    """

    points: Array
    left_ends: Array
    ends: Array
    kinds: Array

    def joined(self) -> str:
        """The labels end to end, as one string."""
        encoded = self.points.astype("<u4").tobytes()
        return encoded.decode("utf-32-le", "surrogatepass")

    def texts(self) -> list[str]:
        joined = self.joined()
        bounds = [0, *self.ends.tolist()]
        return [joined[start:end] for start, end in pairwise(bounds)]

    def kind_names(self) -> list[str]:
        return [KINDS[kind] for kind in self.kinds.tolist()]


def labels_of_table(text: Text, table: Table, unit: str) -> Labels:
    """The labels of the table's clusters, whose strings are in `text`."""
    return labels_of(text, table.left, table.right, table.firsts, table.sizes, unit)


def labels_of(
    text: Text, left: Array, right: Array, firsts: Array, sizes: Array, unit: str
) -> Labels:
    """The same from the four columns of a `Table` that it takes. All must be int64."""
    expect(len(left), MOST_PLAIN_PAIRS)
    words_only = unit == "word"
    return Labels(*_write_labels(tuple(text), left, right, firsts, sizes, words_only))


@kernel
def _write_labels(
    text: tuple[Array, ...],
    left: Array,
    right: Array,
    firsts: Array,
    sizes: Array,
    words_only: bool,
) -> tuple[Array, Array, Array, Array]:
    """The fields of `Labels`."""
    characters, starts = text
    points = np.empty(_FIRST_ROOM, np.uint32)
    left_ends = np.zeros(len(firsts), np.int64)
    ends = np.zeros(len(firsts), np.int64)
    kinds = np.zeros(len(firsts), np.int64)

    scratch = new_scratch()
    at = integer(0)
    for cluster in range(len(firsts)):
        rows = slice(firsts[cluster], firsts[cluster] + sizes[cluster])
        members = Members(characters, starts, left[rows], right[rows])
        room = at + _longest_pair(members) + _MOST_ADDED
        if room > len(points):
            points = grow(points, room)
        left_end, at, kind = _describe(members, words_only, scratch, points, at)
        left_ends[cluster] = left_end
        ends[cluster] = at
        kinds[cluster] = kind
    return points[:at], left_ends, ends, kinds


@inlined_step
def _longest_pair(members: Members) -> int:
    """The most characters that any sample has in its two strings together."""
    longest = 0
    for sample in range(count_samples(members)):
        left, right = sample_at(members, sample)
        longest = max(longest, len(left) + len(right))
    return longest


@step
def _describe(
    members: Members, words_only: bool, scratch: Scratch, points: Array, at: int
) -> tuple[int, int, int]:
    """Write one label from `at` on. Returns where its left side ends, its own end, and the kind."""
    pattern = find_pattern(members, words_only, scratch)
    pair = sample_at(members, pattern.typical)
    left, right = pair

    # The vote is over, so its array is free to hold the edits as they will be shown.
    edits = scratch.best[: pattern.edit_count]
    placed = scratch.placed[pattern.typical, : pattern.edit_count]
    write_widened(placed, scratch.reach, edits)
    _drop_changes_of_case(pair, edits)
    kind = kind_of(pair, edits)
    _keep_graphemes_whole(members, pattern, scratch.placed, edits)

    final_marks = 0
    if _share_last_character(members, pattern):
        final_marks = _final_marks_to_show(left, edits[-1])
    spaced = has_any(left, SPACE) or has_any(right, SPACE)

    left_spans = edits[:, :RIGHT_START]
    right_spans = edits[:, RIGHT_START:]
    left_end = _write_side(left, left_spans, final_marks, spaced, points, at)
    at = left_end
    for point in _SEPARATOR:
        points[at] = point
        at += 1
    end = _write_side(right, right_spans, final_marks, spaced, points, at)
    return left_end, end, kind


@step
def _drop_changes_of_case(pair: Pair, edits: Array) -> None:
    """`That … : No, that …` becomes `… : No, …`: the capital only follows from the insertion."""
    left, right = pair
    for edit in edits:
        left_start, right_start = edit[LEFT_START], edit[RIGHT_START]
        left_end, right_end = edit[LEFT_END], edit[RIGHT_END]
        while left_end > left_start and right_end > right_start:
            if folded(left[left_end - 1]) != folded(right[right_end - 1]):
                break
            left_end -= 1
            right_end -= 1
            # In `Yes : yes` the case is all that changes, and must stay.
            leaves_an_edit = left_end > left_start or right_end > right_start
            if leaves_an_edit and is_clean(pair, left_end, right_end):
                edit[LEFT_END] = left_end
                edit[RIGHT_END] = right_end


@step
def _keep_graphemes_whole(members: Members, pattern: Pattern, placed: Array, edits: Array) -> None:
    """Move each edge that is inside a grapheme outward, as far as all the samples are alike."""
    left, right = sample_at(members, pattern.typical)
    for number in range(len(edits)):
        edit = edits[number]
        for edge in (START_EDGE, END_EDGE):
            outward = -1 if edge == START_EDGE else 1
            in_left = LEFT_START if edge == START_EDGE else LEFT_END
            in_right = RIGHT_START if edge == START_EDGE else RIGHT_END
            while inside_grapheme(left, edit[in_left]) or inside_grapheme(right, edit[in_right]):
                offset = abs(edit[in_left] - placed[pattern.typical, number, in_left])
                if not _share_neighbour(members, pattern, placed, number, edge, offset):
                    break
                edit[in_left] += outward
                edit[in_right] += outward


@inlined_step
def _share_neighbour(
    members: Members, pattern: Pattern, placed: Array, edit: int, edge: int, offset: int
) -> bool:
    """Whether all the samples of the pattern have one character so far beyond an edge."""
    shared = _NO_NEIGHBOUR
    for sample in range(count_samples(members)):
        if is_in(sample, pattern.agreeing):
            edits = placed[sample, : pattern.edit_count]
            own = neighbour(sample_at(members, sample), edits, edit, edge, offset)
            if own < 0 or shared not in (_NO_NEIGHBOUR, own):
                return False
            shared = own
    return shared != _NO_NEIGHBOUR


@step
def _share_last_character(members: Members, pattern: Pattern) -> bool:
    """Whether most samples of the pattern end as the typical one does, as all questions do."""
    typical_left, _ = sample_at(members, pattern.typical)
    last_character = typical_left[-1]
    votes = 0
    for sample in range(count_samples(members)):
        if is_in(sample, pattern.agreeing):
            left, _ = sample_at(members, sample)
            votes += left[-1] == last_character
    return are_most(votes, size_of(pattern.agreeing))


@step
def _final_marks_to_show(left: Array, last_edit: Array) -> int:
    """How many characters of final punctuation the label shows.

    A question mark is worth showing. A full stop is not, unless it tells that an insertion comes
    last, as in `… . : … , please.`
    """
    rest = left[last_edit[LEFT_END] :]
    marks = len(rest) - letters_end(rest)
    if not marks:
        return 0
    is_final_insertion = marks == len(rest) and is_one_sided(last_edit)
    is_full_stop = (rest[-1] & POINT) in _FULL_STOPS
    if is_full_stop and not is_final_insertion:
        return 0
    return marks


@step
def _write_side(
    string: Array, spans: Array, final_marks: int, spaced: bool, points: Array, at: int
) -> int:
    """Write a string's spans and final marks, with a gap for all else. Returns the new `at`."""
    side_start = at
    marks_start = len(string) - final_marks
    previous_end = 0
    owes_gap = False
    for part in range(len(spans) + 1):
        is_final_marks = part == len(spans)
        if is_final_marks:
            start, end = marks_start, len(string)
        else:
            start = spans[part, _SPAN_START]
            end = spans[part, _SPAN_END]

        # Around an empty span, the two gaps are written as one.
        owes_gap |= start > previous_end
        if owes_gap and (start < end or is_final_marks):
            points[at] = _GAP
            at += 1
            owes_gap = False
        if start < end:
            at = _write_span(string, start, end, marks_start, spaced, points, side_start, at)
        previous_end = end
    return at


@inlined_step
def _write_span(
    string: Array,
    start: int,
    end: int,
    marks_start: int,
    spaced: bool,
    points: Array,
    side_start: int,
    at: int,
) -> int:
    """Write `string[start:end]`, with one space where it meets a gap at a word boundary."""
    first, last = start, end
    while first < last and string[first] & SPACE:
        first += 1
    while first < last and string[last - 1] & SPACE:
        last -= 1
    if first == last:
        points[at] = _LONE_SPACE
        return at + 1

    if at > side_start and points[at - 1] != _SPACE:
        follows_space = first > 0 and bool(string[first - 1] & SPACE)
        follows_gap = points[at - 1] == _GAP
        if follows_space or (follows_gap and spaced and at_boundary(string, first)):
            points[at] = _SPACE
            at += 1

    if is_mark(string[first]):
        points[at] = _ANY_LETTER
        at += 1
    for position in range(first, last):
        points[at] = string[position] & POINT
        at += 1

    precedes_gap = end < marks_start
    if precedes_gap and spaced and at_boundary(string, last):
        points[at] = _SPACE
        at += 1
    return at
