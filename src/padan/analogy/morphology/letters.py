"""Telling vowels from consonants in any script, by the way they alternate.

Affixes often depend on the kind of letter that they meet, or on the stem's nearest vowel: Turkish
has `ev : evler` (houses) but `at : atlar` (horses). Padan has no list of vowels. It parts the
letters into the two classes that most often stand side by side, and calls the class with fewer
letters the vowels. In a script that omits vowels the classes mean little, and do no harm.
"""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from unicodedata import category, normalize

import numpy as np

from padan import limits

# A longer string is no word, and aligning it with another would take long.
LONGEST_WORD = limits.MAX_WORD_LENGTH

# Rarer letters than these count as consonants. It bounds the work on scripts such as Chinese.
_MOST_LETTERS = 200
# So does a letter that stands beside fewer different ones than this.
_FEWEST_NEIGHBOURS = 3
# The general categories of Unicode for letters, and for the marks that are written on them.
_LETTER_CATEGORIES = ("L", "M")


def in_lower_case(word: str) -> str:
    """The word with each letter in its place. `str.lower` makes two characters of the Turkish İ."""
    lower = word.lower()
    return lower if len(lower) == len(word) else "".join(letter.lower()[0] for letter in word)


def is_letter(character: str) -> bool:
    """Unlike `str.isalpha`, it holds for the vowel signs of Devanagari and Arabic too."""
    return category(character).startswith(_LETTER_CATEGORIES)


def find_vowels(words: Iterable[str]) -> frozenset[str]:
    """The vowels of the language of these words. `Á` and `á` are of the class of `a`."""
    written = " ".join(words)
    base_of = {letter: normalize("NFD", letter.lower())[0] for letter in set(written)}
    text = written.translate(str.maketrans(base_of))
    common = [letter for letter, _ in Counter(text).most_common(_MOST_LETTERS)]
    letters = sorted(filter(is_letter, common))
    number_of = {letter: number for number, letter in enumerate(letters)}

    meetings = np.zeros((len(letters), len(letters)))
    for (one, other), count in Counter(pairwise(text)).items():
        if one != other and one in number_of and other in number_of:
            meetings[number_of[one], number_of[other]] += count
    meetings += meetings.T
    if not meetings.any():
        return frozenset()

    # The eigenvector of the lowest eigenvalue gives neighbours opposite signs, as far as it can.
    scale = np.sqrt(np.maximum(meetings.sum(axis=1), 1))
    _, vectors = np.linalg.eigh(meetings / np.outer(scale, scale))
    signs = np.sign(vectors[:, 0]) * (np.count_nonzero(meetings, axis=1) >= _FEWEST_NEIGHBOURS)
    classes = [[letters[number] for number in np.flatnonzero(signs == sign)] for sign in (-1, 1)]
    vowels = min(sorted(classes), key=len)
    return frozenset(letter for letter, base in base_of.items() if base in vowels)
