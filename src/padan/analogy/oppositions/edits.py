"""The edits that turn one string of a pair into the other, and whether they do the same for another pair.

Edits are the first rows of an array, from left to right: start and end in the left string, then in the right.
"""

import numpy as np

from padan.analogy.jit import Array, inlined_step, step
from padan.analogy.oppositions.characters import SPACE, at_boundary

MAX_EDITS = 4

_SPLIT_BUDGETS = (900, 1_000_000)
"""An edit is not split if the product of its two lengths is larger: by letters, and by words."""

_RETRIES = 256
"""Bounds the backtracking on strings such as `aaaa…`, in which an edit fits anywhere."""

Pair = tuple[Array, Array]


@step
def propose(pair: Pair, by_words: bool, splits: int, edits: Array) -> int:
    """Strip the shared start and end, then take out the longest shared middle, `splits` times over.

    Returns the number of edits, or 0 if there are too few middles.
    """
    one, other = pair
    start, end = _shared_ends(pair, by_words)
    if splits and not by_words:  # One or two letters are too likely chance: kecil : kekecilan.
        start, end = start if start > 2 else 0, end if end > 2 else 0
    _set(edits[0], start, len(one) - end, start, len(other) - end)
    count = np.int64(1)
    for _ in range(splits):
        count = np.int64(_split(pair, by_words, edits, int(count)) if count else 0)
    return int(count)


@inlined_step
def is_clean(pair: Pair, i: int, j: int) -> bool:
    """Whether these positions are word boundaries in both strings."""
    return at_boundary(pair[0], i) and at_boundary(pair[1], j)


@step
def place(model: Pair, edits: Array, pair: Pair, strict: bool, placed: Array) -> bool:
    """Find where the model's edits fall in `pair`. If `strict`, word boundaries must fall on word boundaries."""
    one, other = pair
    edit = i = j = retries = 0
    while retries < _RETRIES:
        if edit == len(edits):
            if len(one) - i == len(other) - j and holds(one, i, other[j:]):
                return True
        elif (not edit or i > placed[edit - 1, 1]) and _fits(
            model, edits[edit], pair, i, j, strict
        ):
            a0, a1, b0, b1 = edits[edit, 0], edits[edit, 1], edits[edit, 2], edits[edit, 3]
            _set(placed[edit], i, i + a1 - a0, j, j + b1 - b0)
            edit, i, j = edit + 1, i + a1 - a0, j + b1 - b0
            continue
        while edit == len(edits) or i >= len(one) or j >= len(other) or one[i] != other[j]:
            if not edit:
                return False
            edit, retries = edit - 1, retries + 1
            i, j = placed[edit, 0], placed[edit, 2]
        i, j = i + 1, j + 1
    return False


@inlined_step
def _fits(model: Pair, edit: Array, pair: Pair, i: int, j: int, strict: bool) -> bool:
    a0, a1, b0, b1 = edit[0], edit[1], edit[2], edit[3]
    if not (holds(pair[1], j, model[1][b0:b1]) and holds(pair[0], i, model[0][a0:a1])):
        return False
    return not strict or (
        is_clean(pair, i, j) >= is_clean(model, a0, b0)
        and is_clean(pair, i + a1 - a0, j + b1 - b0) >= is_clean(model, a1, b1)
    )


@inlined_step
def holds(string: Array, at: int, part: Array) -> bool:
    if at + len(part) > len(string):
        return False
    for offset in range(len(part)):  # noqa: SIM110
        if string[np.uint64(at + offset)] != part[offset]:
            return False
    return True


@inlined_step
def _set(edit: Array, a0: int, a1: int, b0: int, b1: int) -> None:
    edit[0], edit[1], edit[2], edit[3] = a0, a1, b0, b1


@step
def _shared_ends(pair: Pair, by_words: bool) -> tuple[int, int]:
    one, other = pair
    shorter = min(len(one), len(other))
    start = end = 0
    while start < shorter and one[start] == other[start]:
        start += 1
    while by_words and not is_clean(pair, start, start):
        start -= 1
    while end < shorter - start and one[len(one) - 1 - end] == other[len(other) - 1 - end]:
        end += 1
    while by_words and not is_clean(pair, len(one) - end, len(other) - end):
        end -= 1
    # An insertion inside a word may slide to the word's start: minum : meminum adds `me`, not `em`.
    longer, added = one if len(one) > shorter else other, abs(len(one) - len(other))
    if start + end == shorter and not at_boundary(longer, start + added):
        slid = start
        while not at_boundary(longer, slid) and longer[slid - 1] == longer[slid - 1 + added]:
            slid -= 1
        if at_boundary(longer, slid):
            return slid, shorter - slid
    return start, end


@step
def _split(pair: Pair, by_words: bool, edits: Array, count: int) -> int:
    chosen = i = j = longest = 0
    for edit in range(count):
        at_one, at_other, length = _longest_middle(pair, edits[edit], by_words)
        if length > longest:
            chosen, i, j, longest = edit, at_one, at_other, length
    if not longest:
        return 0
    for edit in range(count, chosen, -1):
        _set(
            edits[edit],
            edits[edit - 1, 0],
            edits[edit - 1, 1],
            edits[edit - 1, 2],
            edits[edit - 1, 3],
        )
    edits[chosen, 1], edits[chosen, 3] = i, j
    edits[chosen + 1, 0], edits[chosen + 1, 2] = i + longest, j + longest
    kept = 0
    for edit in range(count + 1):
        if edits[edit, 0] < edits[edit, 1] or edits[edit, 2] < edits[edit, 3]:
            _set(edits[kept], edits[edit, 0], edits[edit, 1], edits[edit, 2], edits[edit, 3])
            kept += 1
    return kept


@step
def _longest_middle(pair: Pair, edit: Array, by_words: bool) -> tuple[int, int, int]:
    one, other = pair
    a0, a1, b0, b1 = edit[0], edit[1], edit[2], edit[3]
    at_one = at_other = longest = 0
    if (a1 - a0) * (b1 - b0) > _SPLIT_BUDGETS[int(by_words)]:
        return at_one, at_other, longest
    for i in range(a0, a1):
        if by_words and not at_boundary(one, i):
            continue
        for j in range(b0, b1 - longest):
            if one[i] != other[np.uint64(j)] or (by_words and not at_boundary(other, j)):
                continue
            length, room = 1, min(a1 - i, b1 - j)
            while length < room and one[i + length] == other[j + length]:
                length += 1
            while by_words and length and not is_clean(pair, i + length, j + length):
                length -= 1
            if length > max(longest, 1 if one[i] & SPACE else 0):
                at_one, at_other, longest = i, j, length
    return at_one, at_other, longest
