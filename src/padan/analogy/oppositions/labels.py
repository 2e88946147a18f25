"""Labels such as `where is the … ? : is there a … ?` and `… : …nya`.

`…` stands for what a pair shares. In text with spaces it touches a letter only where the cut is inside a word.
"""

from itertools import pairwise

import numpy as np

from padan.analogy.jit import Array, grow, integer, kernel, step
from padan.analogy.oppositions.characters import (
    POINT,
    SPACE,
    Text,
    at_boundary,
    folded,
    has_any,
    letters_end,
)
from padan.analogy.oppositions.edits import Pair, is_clean
from padan.analogy.oppositions.kinds import KINDS, kind_of
from padan.analogy.oppositions.patterns import (
    Members,
    Scratch,
    find_pattern,
    new_scratch,
    sample_at,
    shared_ending,
    widened,
)
from padan.analogy.table import Table

_SPACE, _GAP, _COLON, _LONE_SPACE = map(ord, " …:␣")
_FULL_STOPS = tuple(map(ord, ".。।۔"))


def label_points(text: Text, table: Table, unit: str) -> tuple[Array, Array, Array]:
    """The labels' code points end to end, where each label ends, and each cluster's kind."""
    return _write_labels(
        tuple(text), table.left, table.right, table.firsts, table.sizes, unit == "word"
    )


def labels_and_kinds(text: Text, table: Table, unit: str) -> tuple[list[str], list[str]]:
    points, ends, kinds = label_points(text, table, unit)
    joined = points.astype("<u4").tobytes().decode("utf-32-le", "surrogatepass")
    return [joined[start:end] for start, end in pairwise([0, *ends.tolist()])], [
        KINDS[k] for k in kinds.tolist()
    ]


@kernel
def _write_labels(
    text: tuple[Array, ...], left: Array, right: Array, firsts: Array, sizes: Array, by_words: bool
) -> tuple[Array, Array, Array]:
    scratch = new_scratch()
    characters, starts = text
    points = np.empty(1024, np.uint32)
    ends, kinds = np.zeros(len(firsts), np.int64), np.zeros(len(firsts), np.int64)
    end = integer(0)
    for cluster in range(len(firsts)):
        rows = slice(firsts[cluster], firsts[cluster] + sizes[cluster])
        room = 0
        for a, b in zip(left[rows], right[rows]):  # noqa: B905
            room = max(room, end + 64 + starts[a + 1] - starts[a] + starts[b + 1] - starts[b])
        if room > len(points):
            points = grow(points, room)
        members = (characters, starts), left[rows], right[rows]
        end, kinds[cluster] = _describe(members, by_words, scratch, points, end)
        ends[cluster] = end
    return points[:end], ends, kinds


@step
def _describe(
    members: Members, by_words: bool, scratch: Scratch, label: Array, at: int
) -> tuple[int, int]:
    _, edits, placed, reach = scratch
    count, agreeing, typical = find_pattern(members, by_words, scratch)
    pair = sample_at(members, typical)
    widened(placed[typical, :count], reach, edits)
    _drop_changes_of_case(pair, edits[:count])
    ending = _ending(pair, edits[count - 1]) if shared_ending(members, agreeing, typical) else 0
    spaced = has_any(pair[0], SPACE) or has_any(pair[1], SPACE)
    at = _write_side(pair[0], edits[:count, :2], ending, spaced, label, at)
    label[at], label[at + 1], label[at + 2] = _SPACE, _COLON, _SPACE
    return _write_side(pair[1], edits[:count, 2:], ending, spaced, label, at + 3), kind_of(
        pair, edits[:count]
    )


@step
def _drop_changes_of_case(pair: Pair, edits: Array) -> None:
    """`T… : No, t…` becomes `… : No, …`: the capital only follows from the insertion."""
    one, other = pair
    for edit in edits:
        i, j = edit[1], edit[3]
        while i > edit[0] and j > edit[2] and folded(one[i - 1]) == folded(other[j - 1]):
            i, j = i - 1, j - 1
            if is_clean(pair, i, j) and (i > edit[0] or j > edit[2]):
                edit[1], edit[3] = i, j


@step
def _ending(pair: Pair, last: Array) -> int:
    """How much final punctuation to show: any but a full stop, which only tells that an insertion is final."""
    rest = pair[0][last[1] :]
    marks = len(rest) - letters_end(rest)
    final_insertion = marks == len(rest) and (last[0] == last[1] or last[2] == last[3])
    return marks if final_insertion or (marks and rest[-1] & POINT not in _FULL_STOPS) else 0


@step
def _write_side(
    string: Array, spans: Array, ending: int, spaced: bool, label: Array, at: int
) -> int:
    opening, written, gap = at, 0, False
    for part in range(len(spans) + 1):
        start, end = (
            (spans[part, 0], spans[part, 1])
            if part < len(spans)
            else (len(string) - ending, len(string))
        )
        gap |= start > written
        first, last = start, end
        while first < last and string[first] & SPACE:
            first += 1
        while first < last and string[last - 1] & SPACE:
            last -= 1
        if gap and (start < end or part == len(spans)):
            label[at], at, gap = _GAP, at + 1, False
        if start < end:
            after_space = first > 0 and string[first - 1] & SPACE and first < last
            after_gap = (
                at > opening
                and label[at - 1] == _GAP
                and spaced
                and at_boundary(string, first)
                and first < last
            )
            if at > opening and label[at - 1] != _SPACE and (after_space or after_gap):
                label[at] = _SPACE
                at += 1
            for position in range(first, last):
                label[at] = string[position] & POINT
                at += 1
            if first == last:
                label[at] = _LONE_SPACE
                at += 1
            elif spaced and at_boundary(string, last) and end < len(string) - ending:
                label[at] = _SPACE
                at += 1
        written = end
    return at
