"""Cutting words into a stem and a frame, in every way that could be morphology.

A *frame* is all that a word has besides its stem. That is a prefix and a suffix, and perhaps the
vowels after the stem's first consonant or before its last:

    word                    stem      prefix   vowels   suffix
    dituliskan (written)    tulis     di                kan
    fetaħ (he opened)       ftaħ               e
    jiftħu (they open)      ftħ       ji                u

Most cuts are wrong. `alternations.py` tells which frames are real, by the stems that they share.
"""

from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count, pairwise
from math import ceil
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from padan.analogy.morphology.letters import is_letter

# Which vowels of the stem belong to the frame.
Slot = Literal["none", "first", "last"]
_SLOTS: tuple[Slot, ...] = ("none", "first", "last")

_LONGEST_PREFIX = 5
_LONGEST_SUFFIX = 8
_SHORTEST_STEM = 2
_SHORTEST_STEM_WITH_SLOT = 3
# A word is at most this many times as long as its stem.
_MOST_WORD_TO_STEM = 3
_LONGEST_WORD = 40
_EDGE = 2
FEWEST_STEMS = 3
# It bounds the time on a language with thousands of endings.
_MOST_FRAMES = 30_000


class Frame(NamedTuple):
    prefix: str
    vowels: str
    suffix: str


class Cuts(NamedTuple):
    """All the cuts of some words, for one slot.

    Attributes:
        frames: the common frames.
        stem_lengths: for each stem, its letters.
        stem_edges: for each stem, a number for its first two letters, and one for its last two.
        words: a row for each stem and a column for each frame. Where the two make a word, it has
            that word's number plus 1.
    """

    frames: list[Frame]
    stem_lengths: NDArray[np.int64]
    stem_edges: NDArray[np.int64]
    words: sparse.csc_matrix


class _Bounds(NamedTuple):
    """A word and its number, with each start and each end that its stem could have."""

    number: int
    word: str
    starts: list[int]
    ends: list[int]


def cut_words(words: Sequence[str], vowels: frozenset[str]) -> Iterator[tuple[Slot, Cuts]]:
    bounds = list(_bounds(words))
    for slot in _SLOTS:
        yield slot, _cut(bounds, slot, vowels)


def _cut(bounds: list[_Bounds], slot: Slot, vowels: frozenset[str]) -> Cuts:
    stem_numbers: dict[str, int] = defaultdict(count().__next__)
    frame_numbers: dict[tuple[str, str, str], int] = defaultdict(count().__next__)
    # Three numbers for each cut. A list of tuples would take ten times the memory.
    numbers = array("i")
    for number, word, starts, ends in bounds:
        shortest = _SHORTEST_STEM if slot == "none" else _SHORTEST_STEM_WITH_SLOT
        shortest = max(shortest, ceil(len(word) / _MOST_WORD_TO_STEM))
        for start, slot_start, slot_end, end in _places(word, starts, ends, slot, vowels):
            stem = word[start:slot_start] + word[slot_end:end]
            if len(stem) >= shortest:
                frame = (word[:start], word[slot_start:slot_end], word[end:])
                numbers.extend((number + 1, stem_numbers[stem], frame_numbers[frame]))

    word_column, stems, frames = np.array(numbers, np.int32).reshape(-1, 3).T
    shape = (len(stem_numbers), len(frame_numbers))
    table = sparse.csc_matrix((word_column, (stems, frames)), shape)
    sizes = np.diff(table.indptr)
    commonest = np.argsort(-sizes, kind="stable")[:_MOST_FRAMES]
    kept = commonest[sizes[commonest] >= FEWEST_STEMS]
    all_frames = list(frame_numbers)
    return Cuts(
        frames=[Frame(*all_frames[number]) for number in kept],
        stem_lengths=np.array(list(map(len, stem_numbers)), np.int64),
        stem_edges=_number_edges(stem_numbers),
        words=table[:, kept].sorted_indices(),
    )


def _number_edges(stems: Iterable[str]) -> NDArray[np.int64]:
    number_of: dict[str, int] = defaultdict(count().__next__)
    edges = [(number_of[stem[:_EDGE]], number_of[stem[-_EDGE:]]) for stem in stems]
    return np.array(edges, np.int64).reshape(-1, 2)


def _bounds(words: Sequence[str]) -> Iterator[_Bounds]:
    prefixes = _common(words, _LONGEST_PREFIX, lambda word, length: word[:length])
    suffixes = _common(words, _LONGEST_SUFFIX, lambda word, length: word[-length:])
    for number, word in enumerate(words):
        # `1990` and `1991` are no forms of one lexeme.
        if len(word) <= _LONGEST_WORD and any(map(is_letter, word)):
            starts = [start for start in range(len(word)) if word[:start] in prefixes]
            ends = [end for end in range(1, len(word) + 1) if word[end:] in suffixes]
            yield _Bounds(number, word, starts, ends)


def _common(words: Sequence[str], longest: int, edge: Callable[[str, int], str]) -> set[str]:
    """The starts, or the ends, that enough words have. The empty one is among them."""
    counts = Counter(
        edge(word, length) for word in words for length in range(1, min(longest + 1, len(word)))
    )
    return {"", *(text for text, times in counts.items() if times >= FEWEST_STEMS)}


def _places(
    word: str, starts: list[int], ends: list[int], slot: Slot, vowels: frozenset[str]
) -> list[tuple[int, int, int, int]]:
    """Where the stem starts, where its slot starts and ends, and where the stem ends."""
    if slot == "none":
        return [(start, start, start, end) for start in starts for end in ends]

    # A stem with a slot starts and ends in a consonant, and the slot is between two of them.
    consonants = [at for at, letter in enumerate(word) if letter not in vowels]
    firsts = [start for start in starts if start in consonants]
    lasts = [end - 1 for end in ends if end - 1 in consonants]
    places = []
    for before, after in pairwise(consonants):
        if slot == "first" and before in firsts:
            places += [(before, before + 1, after, last + 1) for last in lasts if last >= after]
        elif slot == "last" and after in lasts:
            places += [(first, before + 1, after, after + 1) for first in firsts if first <= before]
    return places
