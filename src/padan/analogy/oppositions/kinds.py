"""The kind of an opposition, read from the form of its edits."""

import numpy as np

from padan.analogy.jit import Array, step
from padan.analogy.oppositions.characters import (
    APOSTROPHE,
    LETTER,
    POINT,
    SPACE,
    UNSPACED,
    WORD,
    folded,
    has_any,
    unaccented,
)
from padan.analogy.oppositions.edits import Pair, is_clean

KINDS = ("insertion", "substitution", "affix", "reordering", "spelling", "punctuation", "case")
_INSERTION, _SUBSTITUTION, _AFFIX, _REORDERING, _SPELLING, _PUNCTUATION, _CASE = range(len(KINDS))

_HYPHEN = ord("-")


@step
def kind_of(pair: Pair, edits: Array) -> int:
    """An index into `KINDS`. Of several edits, those that change letters decide, and must agree."""
    kind, lesser, balance = -1, _CASE, 0
    for edit in edits:
        old, new = pair[0][edit[0] : edit[1]], pair[1][edit[2] : edit[3]]
        opens, closes = is_clean(pair, edit[0], edit[2]), is_clean(pair, edit[1], edit[3])
        own = _kind_of_edit(old, new, opens, closes, _rest_of_word(pair[0], edit[0], edit[1]))
        if own >= _SPELLING:
            lesser = min(lesser, own)
        else:
            kind = own if kind in (-1, own) else _SUBSTITUTION
        balance += _letter_sum(old) - _letter_sum(new)
    if kind < 0:
        return lesser
    if balance == 0 and (len(edits) > 1 or not _exchanges_one_word(pair, edits[0])):
        return _REORDERING
    if kind == _INSERTION and not _one_way(edits, pair):
        return _SUBSTITUTION
    return kind


@step
def _kind_of_edit(old: Array, new: Array, opens: bool, closes: bool, stem: int) -> int:
    """The edit `opens` or `closes` at a word boundary or not, and leaves `stem` characters of its word."""
    short, long = (old, new) if len(old) <= len(new) else (new, old)
    head = tail = 0
    while head < len(short) and folded(short[head]) == folded(long[head]):
        head += 1
    while head + tail < len(short) and folded(short[-1 - tail]) == folded(long[-1 - tail]):
        tail += 1
    if head == len(long):
        return _CASE
    gone, added = short[head : len(short) - tail], long[head : len(long) - tail]
    if not has_any(gone, LETTER) and not has_any(added, LETTER):
        return _SPELLING if _only_joins(gone) and _only_joins(added) else _PUNCTUATION
    if _letters_within(short, long) and (
        (has_any(gone, APOSTROPHE) and len(added) <= 5) or _letters_within(long, short)
    ):
        return _SPELLING  # A contraction, or accents.
    if (
        has_any(added, UNSPACED)
        or has_any(long, SPACE)
        or has_any(short, SPACE)
        or (opens and closes and not short.size)
    ):
        return (
            _SUBSTITUTION
            if has_any(short, LETTER) and (len(gone) or (opens and closes))
            else _INSERTION
        )
    if not (opens and closes):
        return (
            _AFFIX if not short.size or ((opens or closes) and len(short) < stem) else _SUBSTITUTION
        )
    # One word for another, with a stem long enough to rule out he : she.
    if (
        not len(gone)
        and not (head and tail)
        and (len(short) >= 4 or min(len(short), len(added)) >= 3)
    ):
        return _AFFIX
    if (
        head >= 3
        and len(short) >= 5
        and len(added) <= 2
        and (tail or _letter_sum(gone) == _letter_sum(added))
    ):
        return _SPELLING  # colour : color, centre : center
    return _SUBSTITUTION


@step
def _rest_of_word(string: Array, start: int, end: int) -> int:
    first, last = start, end
    while first and string[first - 1] & WORD:
        first -= 1
    while last < len(string) and string[last] & WORD:
        last += 1
    return start - first + last - end


@step
def _only_joins(part: Array) -> bool:
    for character in part:
        if not character & (SPACE | APOSTROPHE) and character & POINT != _HYPHEN:
            return False
    return True


@step
def _letters_within(part: Array, whole: Array) -> bool:
    """Whether the letters of `part` occur in order in `whole`, case and accents aside."""
    at = 0
    for character in part:
        if character & LETTER:
            while at < len(whole) and unaccented(whole[at]) != unaccented(character):
                at += 1
            at += 1
    return at <= len(whole)


@step
def _letter_sum(part: Array) -> int:
    """Equal for the same letters in any order."""
    total = np.int64(0)
    for character in part:
        if character & LETTER:
            mixed = folded(character) * 0x2545F4914F6CDD1D
            total += mixed ^ mixed >> 29
    return int(total)


@step
def _exchanges_one_word(pair: Pair, edit: Array) -> bool:
    """As in `on : no`, inside a longer string."""
    old = pair[0][edit[0] : edit[1]]
    flags = WORD
    for character in old:
        flags &= character
    return (
        bool(flags)
        and len(old) < len(pair[0])
        and is_clean(pair, edit[0], edit[2])
        and not has_any(old, UNSPACED)
    )


@step
def _one_way(edits: Array, pair: Pair) -> bool:
    """Whether all the edits add letters to the same side."""
    to_left = to_right = False
    for edit in edits:
        old, new = pair[0][edit[0] : edit[1]], pair[1][edit[2] : edit[3]]
        to_left |= len(old) > len(new) and has_any(old, LETTER)
        to_right |= len(old) < len(new) and has_any(new, LETTER)
    return not (to_left and to_right)
