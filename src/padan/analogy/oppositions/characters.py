"""Characters as integers that carry their own traits, so that kernels need no Unicode tables.

A character is one int64 with these fields, from the lowest bit:

    bits     field                                   for `É`
    0-20     its code point                          É
    21-41    the code point of its lower case        é
    42-57    the same without accents, cut to fit    e
    58-62    the flags                               WORD and LETTER

So `character & POINT` is the code point, and `character & LETTER` tests a flag. A combining
mark has no accent to lose, so its third field says instead how it holds on to its neighbours.
"""

import unicodedata
from typing import NamedTuple

import numpy as np

from padan.analogy.jit import Array, expect, inlined_step, step

# Every Unicode code point fits in this many bits.
_POINT_BITS = 21
POINT = (1 << _POINT_BITS) - 1

_LOWER_CASE_SHIFT = _POINT_BITS
_UNACCENTED_SHIFT = 2 * _POINT_BITS
# Only 16 bits are left beside the flags.
_UNACCENTED_MASK = 0xFFFF
# No letter has these two values there. A mark belongs to the character before it, and a linking one
# to the next as well.
_MARK = 0xFFFE
_LINKING_MARK = 0xFFFF
# Unicode's combining classes of the virama in `क्ष`, and of the two ties, as in `t͡ʃ`.
_LINKING_CLASSES = (9, 233, 234)

# Two of these in a row are inside one word.
WORD = 1 << 58
# A letter, mark or digit.
LETTER = 1 << 59
# Of a script that puts no spaces between words.
UNSPACED = 1 << 60
SPACE = 1 << 61
APOSTROPHE = 1 << 62

# Up to so many are read sooner than the kernels are loaded.
_MOST_PLAIN_CHARACTERS = 150_000

_APOSTROPHES = "'’"
# The first letters of Unicode's categories for letters, marks and numbers.
_LETTER_CATEGORIES = "LMN"
# The zero-width non-joiner and joiner, which Persian and the Indic scripts write inside words.
_JOINERS = "\u200c\u200d"

# How the Unicode names of the characters of those scripts start.
_UNSPACED_SCRIPTS = (
    "CJK",
    "IDEOGRAPHIC",
    "HIRAGANA",
    "KATAKANA",
    "HALFWIDTH",
    "THAI",
    "LAO",
    "KHMER",
    "MYANMAR",
)


class Text(NamedTuple):
    """Strings end to end. String `i` is `characters[starts[i]:starts[i + 1]]`."""

    characters: Array
    starts: Array


def as_text(strings: list[str], unit: str) -> Text:
    """The strings as the kernels read them."""
    encoded = "".join(strings).encode("utf-32-le", "surrogatepass")
    points = np.frombuffer(encoded, np.uint32)
    expect(len(points), _MOST_PLAIN_CHARACTERS)

    # Traits are slow to look up, so that is done once for each code point that occurs.
    highest_point = int(points.max(initial=0))
    character_of = np.zeros(highest_point + 1, np.int64)
    character_of[points] = 1
    for point in np.flatnonzero(character_of).tolist():
        character_of[point] = _with_traits(chr(point), unit)

    starts = np.cumsum([0, *map(len, strings)], dtype=np.int64)
    return Text(character_of[points], starts)


def _with_traits(character: str, unit: str) -> int:
    flags = _flags_of(character, unit)
    # The lower case of `İ` is two code points, of which the first is the letter.
    lower = character.lower()[0]
    # Decomposing a kana or a Hangul syllable would take off more than an accent.
    if flags & UNSPACED or unicodedata.name(lower, "").startswith("HANGUL"):
        bare = lower
    else:
        bare = unicodedata.normalize("NFD", lower)[0]

    lower_field = ord(lower) << _LOWER_CASE_SHIFT
    bare_field = ord(bare) & _UNACCENTED_MASK
    if unicodedata.category(character).startswith("M"):
        is_linking = unicodedata.combining(character) in _LINKING_CLASSES
        bare_field = _LINKING_MARK if is_linking else _MARK
    return ord(character) | lower_field | (bare_field << _UNACCENTED_SHIFT) | flags


def _flags_of(character: str, unit: str) -> int:
    if character.isspace():
        return SPACE
    if character in _APOSTROPHES:
        return WORD | APOSTROPHE
    category = unicodedata.category(character)
    if category[0] in _LETTER_CATEGORIES or character in _JOINERS:
        if unicodedata.name(character, "").startswith(_UNSPACED_SCRIPTS):
            return WORD | LETTER | UNSPACED
        return WORD | LETTER
    # By words only a space ends a word, so `book.` is one symbol.
    return WORD if unit == "word" else 0


@step
def folded(character: int) -> int:
    """The code point in lower case."""
    return (character >> _LOWER_CASE_SHIFT) & POINT


@step
def unaccented(character: int) -> int:
    """A number that is the same for `e`, `é` and `É`."""
    return folded(character) if is_mark(character) else _third_field(character)


@inlined_step
def _third_field(character: int) -> int:
    return (character >> _UNACCENTED_SHIFT) & _UNACCENTED_MASK


@inlined_step
def is_mark(character: int) -> bool:
    return _third_field(character) >= _MARK


@step
def inside_grapheme(string: Array, position: int) -> bool:
    """Whether a cut here would part a letter from its mark, or two letters that are tied."""
    if position <= 0 or position >= len(string):
        return False
    return is_mark(string[position]) or _third_field(string[position - 1]) == _LINKING_MARK


@step
def at_boundary(string: Array, position: int) -> bool:
    """Whether a cut at this position leaves every word whole: in `he ran`, at 0, 2, 3 and 6."""
    if position <= 0 or position >= len(string):
        return True
    shared_flags = string[position - 1] & string[position]
    return not shared_flags & WORD


@step
def has_any(string: Array, flag: int) -> bool:
    """Whether any character of the string has the flag."""
    found = 0
    for character in string:
        found |= character
    return bool(found & flag)


@step
def letters_end(string: Array) -> int:
    """Where the final punctuation starts, with the space before it: 6 in `he ran .`"""
    end = len(string)
    while end and not string[end - 1] & LETTER:
        end -= 1
    return end
