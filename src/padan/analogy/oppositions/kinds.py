"""The kind of an opposition, read from the form of its edits.

    insertion       … : please …
    substitution    he … : she …
    affix           … : ke…an            (adil : keadilan, just : justice)
    reordering      is it … : it is …
    spelling        color … : colour …
    punctuation     … ! : … .
    case            Yes … : yes …

Each edit of the cluster's typical pair gets a kind of its own. The last three kinds are *minor*:
they count only if no edit has another.
"""

import numpy as np

from padan.analogy.jit import Array, inlined_step, step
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
from padan.analogy.oppositions.edits import (
    LEFT_END,
    LEFT_START,
    RIGHT_END,
    RIGHT_START,
    Pair,
    is_clean,
    parts_of,
)

# The minor kinds come last, and the slightest of them last of all.
KINDS = ("insertion", "substitution", "affix", "reordering", "spelling", "punctuation", "case")
_INSERTION = KINDS.index("insertion")
_SUBSTITUTION = KINDS.index("substitution")
_AFFIX = KINDS.index("affix")
_REORDERING = KINDS.index("reordering")
_SPELLING = KINDS.index("spelling")
_PUNCTUATION = KINDS.index("punctuation")
_CASE = KINDS.index("case")
_NO_KIND = -1

# An apostrophe stands for no more characters than this, as for ` woul` in `I'd : I would`.
_LONGEST_CONTRACTED = 5

# A word of this length is a stem under any affix: `book : books`, but not `he : she`.
_SURE_STEM = 4
# A shorter one is a stem if both it and the affix have this length: `teh : tehnya` (their tea).
_SHORT_STEM = 3

# Two spellings of a word, such as `color : colour`, start alike, are long, and differ in little.
_SPELLINGS_SHARED_START = 3
_SPELLINGS_LEAST_LENGTH = 5
_SPELLINGS_MOST_ADDED = 2

# These scatter a letter's bits, so that different letters hardly ever have the same sum.
_HASH_FACTOR = 0x2545F4914F6CDD1D
_HASH_SHIFT = 29

_HYPHEN = ord("-")


@step
def kind_of(pair: Pair, edits: Array) -> int:
    """An index into `KINDS`. Edits of different major kinds make a substitution together."""
    left, _ = pair
    major = _NO_KIND
    minor = _CASE
    letter_balance = 0
    for edit in edits:
        old, new = parts_of(pair, edit)
        opens_word = is_clean(pair, edit[LEFT_START], edit[RIGHT_START])
        closes_word = is_clean(pair, edit[LEFT_END], edit[RIGHT_END])
        stem_length = _rest_of_word(left, edit[LEFT_START], edit[LEFT_END])
        kind = _kind_of_edit(old, new, opens_word, closes_word, stem_length)
        if kind >= _SPELLING:
            minor = min(minor, kind)
        elif major in (_NO_KIND, kind):
            major = kind
        else:
            major = _SUBSTITUTION
        letter_balance += _letter_sum(old) - _letter_sum(new)

    if major == _NO_KIND:
        return minor
    keeps_its_letters = letter_balance == 0
    if keeps_its_letters and (len(edits) > 1 or not _exchanges_one_word(pair, edits[0])):
        return _REORDERING
    if major == _INSERTION and _adds_to_both_sides(pair, edits):
        return _SUBSTITUTION
    return major


@step
def _kind_of_edit(
    old: Array, new: Array, opens_word: bool, closes_word: bool, stem_length: int
) -> int:
    """The kind of one edit, which leaves `stem_length` characters of the word that it is in."""
    if len(old) <= len(new):
        short, long = old, new
    else:
        short, long = new, old

    # In `color : colour` the head is `colo` and the tail `r`. Nothing is gone, and `u` is added.
    head, tail = _shared_ends(short, long)
    if head == len(long):
        return _CASE
    gone = short[head : len(short) - tail]
    added = long[head : len(long) - tail]

    # `check out : check-out` is spelling, and `! : .` is punctuation.
    if not has_any(gone, LETTER) and not has_any(added, LETTER):
        if _only_joins(gone) and _only_joins(added):
            return _SPELLING
        return _PUNCTUATION

    # `it's : it is` is a contraction, and `cafe : café` differs only in accents.
    if _letters_within(short, long):
        is_contraction = has_any(gone, APOSTROPHE) and len(added) <= _LONGEST_CONTRACTED
        if is_contraction or _letters_within(long, short):
            return _SPELLING

    # A phrase has no affixes, and without spaces an affix cannot be told from a word.
    is_whole_words = opens_word and closes_word
    is_phrase = has_any(added, UNSPACED) or has_any(long, SPACE) or has_any(short, SPACE)
    if is_phrase or (is_whole_words and len(short) == 0):
        replaces_letters = has_any(short, LETTER) and (len(gone) > 0 or is_whole_words)
        return _SUBSTITUTION if replaces_letters else _INSERTION

    # An affix may replace a little at the edge of a word, as in `tulis : menulis` (write).
    if not is_whole_words:
        is_at_edge = opens_word or closes_word
        if len(short) == 0 or (is_at_edge and len(short) < stem_length):
            return _AFFIX
        return _SUBSTITUTION

    return _kind_of_word_exchange(len(short), head, tail, gone, added)


@inlined_step
def _kind_of_word_exchange(length: int, head: int, tail: int, gone: Array, added: Array) -> int:
    """The kind of an edit that puts one word for another. The shorter word has this `length`."""
    adds_at_one_end = len(gone) == 0 and (head == 0 or tail == 0)
    is_stem = length >= _SURE_STEM or min(length, len(added)) >= _SHORT_STEM
    if adds_at_one_end and is_stem:
        return _AFFIX

    are_close = (
        head >= _SPELLINGS_SHARED_START
        and length >= _SPELLINGS_LEAST_LENGTH
        and len(added) <= _SPELLINGS_MOST_ADDED
    )
    # At the very end of a word, spellings only move letters about: `centre : center`.
    if are_close and (tail > 0 or _letter_sum(gone) == _letter_sum(added)):
        return _SPELLING
    return _SUBSTITUTION


@inlined_step
def _shared_ends(short: Array, long: Array) -> tuple[int, int]:
    """The lengths of the start and of the end that both have, case aside."""
    head = 0
    while head < len(short) and folded(short[head]) == folded(long[head]):
        head += 1
    tail = 0
    while head + tail < len(short) and folded(short[-1 - tail]) == folded(long[-1 - tail]):
        tail += 1
    return head, tail


@step
def _rest_of_word(string: Array, start: int, end: int) -> int:
    """How many characters of a word stand right before `start` and right after `end`."""
    word_start = start
    while word_start and string[word_start - 1] & WORD:
        word_start -= 1
    word_end = end
    while word_end < len(string) and string[word_end] & WORD:
        word_end += 1
    return (start - word_start) + (word_end - end)


@step
def _only_joins(part: Array) -> bool:
    """Whether it holds nothing but spaces, apostrophes and hyphens."""
    for character in part:
        is_hyphen = (character & POINT) == _HYPHEN
        if not is_hyphen and not character & (SPACE | APOSTROPHE):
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
            # A letter that is not found takes `at` past the end.
            at += 1
    return at <= len(whole)


@step
def _letter_sum(part: Array) -> int:
    """A number that is the same for the same letters in any order."""
    total = np.int64(0)
    for character in part:
        if character & LETTER:
            mixed = folded(character) * _HASH_FACTOR
            total += mixed ^ (mixed >> _HASH_SHIFT)
    return int(total)


@step
def _exchanges_one_word(pair: Pair, edit: Array) -> bool:
    """Whether the edit takes one word out of a longer string. `on : no` there is no reordering."""
    left, _ = pair
    old, _ = parts_of(pair, edit)
    shared_flags = WORD
    for character in old:
        shared_flags &= character
    is_unbroken = bool(shared_flags)
    return (
        is_unbroken
        and len(old) < len(left)
        and is_clean(pair, edit[LEFT_START], edit[RIGHT_START])
        and not has_any(old, UNSPACED)
    )


@step
def _adds_to_both_sides(pair: Pair, edits: Array) -> bool:
    """Whether one edit adds letters on the left, and another on the right: `so … : … too`."""
    adds_to_left = False
    adds_to_right = False
    for edit in edits:
        old, new = parts_of(pair, edit)
        adds_to_left |= len(old) > len(new) and has_any(old, LETTER)
        adds_to_right |= len(old) < len(new) and has_any(new, LETTER)
    return adds_to_left and adds_to_right
