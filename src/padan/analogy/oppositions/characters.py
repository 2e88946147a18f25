"""Characters as integers that carry their own traits, so that kernels need no Unicode tables.

From the lowest bit: the code point (21 bits), its lower case (21), that without accents (16), and the flags.
"""

from typing import NamedTuple
from unicodedata import category, name, normalize

import numpy as np

from padan.analogy.jit import Array, step

POINT = (1 << 21) - 1
WORD = 1 << 58
"""Two of these in a row are inside one word."""
LETTER = 1 << 59
"""A letter, mark or digit."""
UNSPACED = 1 << 60
"""Of a script that puts no spaces between words."""
SPACE = 1 << 61
APOSTROPHE = 1 << 62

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
    """String `i` is `characters[starts[i]:starts[i + 1]]`."""

    characters: Array
    starts: Array


def as_text(strings: list[str], unit: str) -> Text:
    points = np.frombuffer("".join(strings).encode("utf-32-le", "surrogatepass"), np.uint32)
    table = np.zeros(int(points.max(initial=0)) + 1, np.int64)
    table[points] = 1
    for point in np.flatnonzero(table).tolist():
        table[point] = _with_traits(chr(point), unit)
    return Text(table[points], np.cumsum([0, *map(len, strings)], dtype=np.int64))


def _with_traits(character: str, unit: str) -> int:
    lower = character.lower()[0]
    flags = SPACE if character.isspace() else WORD if unit == "word" else 0
    if character in "'’":
        flags |= WORD | APOSTROPHE
    elif category(character)[0] in "LMN" or character in "\u200c\u200d":
        flags |= (
            WORD | LETTER | (UNSPACED if name(character, "").startswith(_UNSPACED_SCRIPTS) else 0)
        )
    bare = (
        lower
        if flags & UNSPACED or name(lower, "").startswith("HANGUL")
        else normalize("NFD", lower)[0]
    )
    return ord(character) | ord(lower) << 21 | (ord(bare) & 0xFFFF) << 42 | flags


@step
def folded(character: int) -> int:
    return character >> 21 & POINT


@step
def unaccented(character: int) -> int:
    return character >> 42 & 0xFFFF


@step
def at_boundary(string: Array, position: int) -> bool:
    return not (0 < position < len(string) and string[position - 1] & string[position] & WORD)


@step
def has_any(string: Array, flag: int) -> bool:
    found = 0
    for character in string:
        found |= character
    return bool(found & flag)


@step
def letters_end(string: Array) -> int:
    """Where the final punctuation starts, with the space before it."""
    end = len(string)
    while end and not string[end - 1] & LETTER:
        end -= 1
    return end
