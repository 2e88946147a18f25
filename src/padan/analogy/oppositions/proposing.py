"""Proposing the edits of one pair, without a look at the rest of its cluster.

The start and the end that both strings share are stripped, which leaves one edit. That edit may
then be *split* around the longest stretch that its two parts still share, its *middle*. For
`adil : keadilan` (just : justice), letter by letter:

    no split     one edit     `adil` becomes `keadilan`
    one split    two edits    `ke` is put before the middle `adil`, and `an` after it

By words, every cut falls on a word boundary. `patterns.py` tries both ways and several numbers of
splits, and keeps what suits most pairs.
"""

import numpy as np

from padan.analogy.jit import Array, step
from padan.analogy.oppositions.characters import SPACE, at_boundary
from padan.analogy.oppositions.edits import (
    LEFT_END,
    LEFT_START,
    RIGHT_END,
    RIGHT_START,
    Pair,
    copy_edit,
    is_clean,
    set_edit,
)

# Before a split, a shared start or end of fewer letters is too likely chance, and is not stripped.
# In `kecil : kekecilan` (small : too small) the first `ke` is the prefix, and not the stem's.
_SHORTEST_SURE_END = 3

# The search for a middle takes time in the product of an edit's two lengths. An edit with a larger
# product is not split.
_SPLIT_BUDGET_BY_LETTERS = 900
_SPLIT_BUDGET_BY_WORDS = 1_000_000


@step
def propose(pair: Pair, by_words: bool, splits: int, edits: Array) -> int:
    """Write the pair's edits to `edits`. Returns their number, or 0 if it has too few middles."""
    left, right = pair
    head, tail = _shared_ends(pair, by_words)
    if splits and not by_words:
        if head < _SHORTEST_SURE_END:
            head = 0
        if tail < _SHORTEST_SURE_END:
            tail = 0
    set_edit(edits[0], head, len(left) - tail, head, len(right) - tail)

    count = np.int64(1)
    for _ in range(splits):
        if count:
            count = np.int64(_split(pair, by_words, edits, int(count)))
    return int(count)


@step
def _shared_ends(pair: Pair, by_words: bool) -> tuple[int, int]:
    """The lengths of the start and of the end that both strings have. The two do not overlap."""
    left, right = pair
    shorter = min(len(left), len(right))

    head = 0
    while head < shorter and left[head] == right[head]:
        head += 1
    while by_words and not is_clean(pair, head, head):
        head -= 1

    tail = 0
    left_last = len(left) - 1
    right_last = len(right) - 1
    while head + tail < shorter and left[left_last - tail] == right[right_last - tail]:
        tail += 1
    while by_words and not is_clean(pair, len(left) - tail, len(right) - tail):
        tail -= 1

    # An insertion inside a word may slide to the word's start. `minum : meminum` (drink) then adds
    # `me` before the `m`, and not `em` after it.
    longer = left if len(left) > shorter else right
    added = len(longer) - shorter
    is_insertion = head + tail == shorter
    if is_insertion and not at_boundary(longer, head + added):
        slid = head
        while not at_boundary(longer, slid) and longer[slid - 1] == longer[slid - 1 + added]:
            slid -= 1
        if at_boundary(longer, slid):
            return slid, shorter - slid
    return head, tail


@step
def _split(pair: Pair, by_words: bool, edits: Array, count: int) -> int:
    """Split the edit with the longest middle. Returns the new number of edits, or 0 if none has."""
    chosen = 0
    in_left = in_right = 0
    longest = 0
    for number in range(count):
        left_start, right_start, length = _longest_middle(pair, edits[number], by_words)
        if length > longest:
            chosen = number
            in_left, in_right = left_start, right_start
            longest = length
    if not longest:
        return 0

    # The chosen edit is doubled. One copy ends before the middle, and the other starts after it.
    for number in range(count, chosen, -1):
        copy_edit(edits[number - 1], edits[number])
    before = edits[chosen]
    before[LEFT_END] = in_left
    before[RIGHT_END] = in_right
    after = edits[chosen + 1]
    after[LEFT_START] = in_left + longest
    after[RIGHT_START] = in_right + longest

    # A middle at the very edge of its edit leaves an empty copy, which is dropped.
    kept = 0
    for number in range(count + 1):
        edit = edits[number]
        if edit[LEFT_START] < edit[LEFT_END] or edit[RIGHT_START] < edit[RIGHT_END]:
            copy_edit(edit, edits[kept])
            kept += 1
    return kept


@step
def _longest_middle(pair: Pair, edit: Array, by_words: bool) -> tuple[int, int, int]:
    """The longest stretch in both parts of an edit: its start in each string, and its length."""
    left, right = pair
    left_start, left_end = edit[LEFT_START], edit[LEFT_END]
    right_start, right_end = edit[RIGHT_START], edit[RIGHT_END]
    best_in_left = best_in_right = longest = 0

    cost = (left_end - left_start) * (right_end - right_start)
    budget = _SPLIT_BUDGET_BY_WORDS if by_words else _SPLIT_BUDGET_BY_LETTERS
    if cost > budget:
        return best_in_left, best_in_right, longest

    for in_left in range(left_start, left_end):
        if by_words and not at_boundary(left, in_left):
            continue
        for in_right in range(right_start, right_end - longest):
            if left[in_left] != right[np.uint64(in_right)]:
                continue
            if by_words and not at_boundary(right, in_right):
                continue

            room = min(left_end - in_left, right_end - in_right)
            length = 1
            while length < room and left[in_left + length] == right[in_right + length]:
                length += 1
            while by_words and length and not is_clean(pair, in_left + length, in_right + length):
                length -= 1

            # Any two phrases share a space, so a space alone is no middle.
            is_lone_space = length == 1 and bool(left[in_left] & SPACE)
            if length > longest and not is_lone_space:
                best_in_left, best_in_right = in_left, in_right
                longest = length
    return best_in_left, best_in_right, longest
