"""Edits, and whether those of one pair also turn another pair's left string into its right.

An edit is one stretch in which the two strings of a pair differ. It is a row of four positions,
and a pair's edits are the first rows of an array, from left to right. `adil : keadilan`
(just : justice) has two:

    LEFT_START  LEFT_END  RIGHT_START  RIGHT_END
    0           0         0            2            nothing becomes `ke`
    4           4         6            8            nothing becomes `an`

`place` carries them to another pair, such as `sehat : kesehatan` (healthy : health). There the
same two changes fall at (0, 0, 0, 2) and (5, 5, 7, 9).
"""

import numpy as np

from padan.analogy.jit import Array, inlined_step, step
from padan.analogy.oppositions.characters import at_boundary

# A pair is cut into no more edits than this.
MAX_EDITS = 4

# The fields of an edit. An end is not included.
LEFT_START = 0
LEFT_END = 1
RIGHT_START = 2
RIGHT_END = 3
EDIT_FIELDS = 4

# The left and the right string, as the integers of `characters.py`.
Pair = tuple[Array, Array]

# Bounds the backtracking on strings such as `aaaa…`, in which an edit fits anywhere.
_MOST_RETRIES = 256


@inlined_step
def set_edit(edit: Array, left_start: int, left_end: int, right_start: int, right_end: int) -> None:
    edit[LEFT_START] = left_start
    edit[LEFT_END] = left_end
    edit[RIGHT_START] = right_start
    edit[RIGHT_END] = right_end


@inlined_step
def copy_edit(source: Array, target: Array) -> None:
    for field in range(EDIT_FIELDS):
        target[field] = source[field]


@inlined_step
def parts_of(pair: Pair, edit: Array) -> Pair:
    """What the edit takes out of the left string, and what it puts in its place."""
    left, right = pair
    old = left[edit[LEFT_START] : edit[LEFT_END]]
    new = right[edit[RIGHT_START] : edit[RIGHT_END]]
    return old, new


@inlined_step
def is_one_sided(edit: Array) -> bool:
    """Whether the edit only inserts or only deletes."""
    only_inserts = edit[LEFT_START] == edit[LEFT_END]
    only_deletes = edit[RIGHT_START] == edit[RIGHT_END]
    return bool(only_inserts or only_deletes)


@inlined_step
def is_clean(pair: Pair, in_left: int, in_right: int) -> bool:
    """Whether these positions are word boundaries in both strings."""
    left, right = pair
    return at_boundary(left, in_left) and at_boundary(right, in_right)


@inlined_step
def holds(string: Array, at: int, part: Array) -> bool:
    """Whether `part` stands in the string at this position."""
    if at + len(part) > len(string):
        return False
    for offset in range(len(part)):  # noqa: SIM110
        # An unsigned index spares the test for a negative one.
        if string[np.uint64(at + offset)] != part[offset]:
            return False
    return True


@step
def place(model: Pair, edits: Array, pair: Pair, strict: bool, placed: Array) -> bool:
    """Whether the model's edits explain `pair` too. Where they fall in it goes to `placed`.

    Both strings are walked together, and each edit is placed as early as it fits. When the strings
    then differ, the last edit is taken back and tried further on. If `strict`, an edge that is a
    word boundary in the model must fall on a word boundary.
    """
    left, right = pair
    done = 0
    in_left = in_right = 0
    retries = 0
    while retries < _MOST_RETRIES:
        if done == len(edits):
            # After the last edit, the two strings must end alike.
            same_length = len(left) - in_left == len(right) - in_right
            if same_length and holds(left, in_left, right[in_right:]):
                return True
        else:
            edit = edits[done]
            # Two edits have at least one shared character between them.
            is_apart = done == 0 or in_left > placed[done - 1, LEFT_END]
            if is_apart and _fits(model, edit, pair, in_left, in_right, strict):
                left_end = in_left + edit[LEFT_END] - edit[LEFT_START]
                right_end = in_right + edit[RIGHT_END] - edit[RIGHT_START]
                set_edit(placed[done], in_left, left_end, in_right, right_end)
                done += 1
                in_left, in_right = left_end, right_end
                continue

        # Step over one shared character. Take edits back until there is one.
        while done == len(edits) or not _share_character(pair, in_left, in_right):
            if done == 0:
                return False
            done -= 1
            retries += 1
            in_left = placed[done, LEFT_START]
            in_right = placed[done, RIGHT_START]
        in_left += 1
        in_right += 1
    return False


@inlined_step
def _share_character(pair: Pair, in_left: int, in_right: int) -> bool:
    left, right = pair
    if in_left >= len(left) or in_right >= len(right):
        return False
    return bool(left[in_left] == right[in_right])


@inlined_step
def _fits(model: Pair, edit: Array, pair: Pair, in_left: int, in_right: int, strict: bool) -> bool:
    """Whether the pair has the old and the new characters of the model's edit at these places."""
    left, right = pair
    old, new = parts_of(model, edit)
    if not (holds(right, in_right, new) and holds(left, in_left, old)):
        return False
    if not strict:
        return True

    opens_word = is_clean(model, edit[LEFT_START], edit[RIGHT_START])
    if opens_word and not is_clean(pair, in_left, in_right):
        return False
    closes_word = is_clean(model, edit[LEFT_END], edit[RIGHT_END])
    return not closes_word or is_clean(pair, in_left + len(old), in_right + len(new))
