"""Finding the oppositions that are morphology, and linking the words that show them.

Two frames *alternate* if more long stems have both than chance gives (`oppositions/chance.py`).
The *strength* of an alternation is mostly its rate: the share of the rarer frame's stems that have
the other frame too. Nearly every English word in `…ing` has a form in `…ed`, and few have one in
`…y`. A link between two words has the strength of its alternation, times the chance that a stem of
its length is no accident.
"""

from collections.abc import Iterator, Sequence
from itertools import repeat
from typing import NamedTuple

import numpy as np
import regex
from numpy.typing import NDArray
from scipy import sparse

from padan.analogy.morphology.letters import find_vowels
from padan.analogy.morphology.paradigms.frames import (
    FEWEST_STEMS,
    Cuts,
    Frame,
    Slot,
    cut_words,
)
from padan.analogy.oppositions.chance import LONGEST_STEM, coincidence_rates

Floats = NDArray[np.float64]

# Only stems of this length tell whether an alternation is real. It then links shorter ones too.
_LONG_STEM: dict[Slot, int] = {"none": 4, "first": 3, "last": 3}
_LEAST_EXCESS = 2.5
# Stems with this many different starts and ends all count as evidence.
_FULL_VARIETY = 10
# So many stems without a partner are added to a rate, so that 3 of 3 is no certainty.
_STEMS_ADDED = 5
# The strength grows with this power of the number of stems.
_POWER_OF_SIZE = 0.25
# A frame with a slot fits few stems, which would make its alternations seem weak.
_GAIN_OF_A_SLOT = 2.0
# A stem without some of its vowels is the same as another more often than its length suggests.
_CHANCE_WITH_A_SLOT = 2.0
# The largest alternations of each kind, which tell where in its words a language inflects.
_TELLING = 10
# Changes of vowels count in full if they are this common beside the commoner kind of affix.
_SHARE_OF_FULL_SLOTS = 0.2

# These bound the time and the memory.
_FRAMES_AT_A_TIME = 1000
_MOST_ALTERNATIONS = 20_000
_WEAKEST_LINK = 0.002

_DOUBLED = regex.compile(r"(\w{2,})-\1")
_WEIGHT_OF_DOUBLING = 0.5
_DOUBLING = "X : X-X"


class Link(NamedTuple):
    """Two words, by their numbers, and the opposition between them. The strongest weighs 1."""

    weight: float
    left: int
    right: int
    label: str


class _Alternation(NamedTuple):
    """Two frames, by their columns in `cuts`. `excess` counts their long stems beyond chance."""

    cuts: Cuts
    left: int
    right: int
    excess: float
    rate: float

    @property
    def frames(self) -> tuple[Frame, Frame]:
        return self.cuts.frames[self.left], self.cuts.frames[self.right]

    @property
    def changes(self) -> tuple[bool, ...]:
        """Whether it changes the prefix, the vowels and the suffix."""
        return tuple(one != other for one, other in zip(*self.frames, strict=True))


def find_links(words: Sequence[str]) -> list[Link]:
    vowels = find_vowels(words)
    chance = coincidence_rates(words)
    alternations: list[_Alternation] = []
    for slot, cuts in cut_words(words, vowels):
        slot_chance = chance if slot == "none" else _CHANCE_WITH_A_SLOT * chance
        alternations += _alternations(cuts, slot, slot_chance)

    links = list(_doubling_links(words))
    strengths = _strengths(alternations)
    for number in np.argsort(-strengths, kind="stable")[:_MOST_ALTERNATIONS]:
        links += _links(alternations[number], strengths[number], chance)
    return links


def _alternations(cuts: Cuts, slot: Slot, chance: Floats) -> Iterator[_Alternation]:
    is_long = cuts.stem_lengths >= _LONG_STEM[slot]
    has_frame = (cuts.words[is_long] > 0).astype(np.int32)
    lengths = np.minimum(cuts.stem_lengths[is_long], LONGEST_STEM)
    # For each frame, its long stems of each length.
    stems_by_length = has_frame.T @ np.eye(LONGEST_STEM + 1, dtype=np.int32)[lengths]

    edges = cuts.stem_edges[is_long]
    long_stems = np.split(has_frame.indices, has_frame.indptr[1:-1])
    by_stem = has_frame.tocsr()
    for first in range(0, len(cuts.frames), _FRAMES_AT_A_TIME):
        block = has_frame[:, first : first + _FRAMES_AT_A_TIME]
        shared = sparse.triu(block.T @ by_stem, k=first + 1)
        is_enough = shared.data >= FEWEST_STEMS
        lefts = shared.row[is_enough] + first
        rights = shared.col[is_enough]

        left_stems = stems_by_length[lefts]
        right_stems = stems_by_length[rights]
        possible = np.minimum(left_stems, right_stems)
        expected = np.minimum(chance * left_stems * right_stems, possible)
        excess = shared.data[is_enough] - expected.sum(axis=1)
        rates = excess / (possible.sum(axis=1) + _STEMS_ADDED)

        is_real = excess >= _LEAST_EXCESS
        columns = (column[is_real].tolist() for column in (lefts, rights, excess, rates))
        for left, right, own_excess, rate in zip(*columns, strict=True):
            if _is_narrowest(cuts.frames[left], cuts.frames[right], slot):
                stems = np.intersect1d(long_stems[left], long_stems[right], assume_unique=True)
                share = _independent_share(edges[stems])
                if own_excess * share >= _LEAST_EXCESS:
                    yield _Alternation(cuts, left, right, own_excess * share, rate * share)


def _independent_share(edges: NDArray[np.int64]) -> float:
    """The share of an alternation's stems that are evidence of their own.

    `fa… : fo…` has the stems `rmed`, `rmer` and `rming`. They start alike, since they are all one
    accident: `farm : form`. Real stems differ at both ends.
    """
    variety = min(len(set(column)) for column in edges.T.tolist())
    return min(variety / min(len(edges), _FULL_VARIETY), 1)


def _is_narrowest(one: Frame, other: Frame, slot: Slot) -> bool:
    """Whether no other cut says the same with a longer stem, as `…s : …` does for `…ts : …t`."""
    shares_start = bool(one.prefix) and one.prefix[-1:] == other.prefix[-1:]
    shares_end = bool(one.suffix) and one.suffix[:1] == other.suffix[:1]
    if slot == "none":
        return not (shares_start or shares_end)
    # A slot is counted from one end of the stem, so that end cannot move.
    could_grow = shares_end if slot == "first" else shares_start
    return one.vowels != other.vowels and not could_grow


def _strengths(alternations: list[_Alternation]) -> Floats:
    """The strength of each, with 1 for the strongest."""
    if not alternations:
        return np.zeros(0)
    excess = np.array([alternation.excess for alternation in alternations])
    rates = np.array([alternation.rate for alternation in alternations])
    at_start, inside, at_end = np.array([alternation.changes for alternation in alternations]).T
    strengths = rates * excess**_POWER_OF_SIZE
    strengths[inside] *= _GAIN_OF_A_SLOT

    # A language that inflects by suffixes makes new lexemes in the other ways: `do : undo`.
    by_prefix, by_slot, by_suffix = (
        np.sort(excess[is_of_kind])[-_TELLING:].sum() + 1
        for is_of_kind in (at_start & ~at_end & ~inside, inside, at_end & ~at_start & ~inside)
    )
    by_affix = max(by_prefix, by_suffix)
    strengths[at_start] *= by_prefix / by_affix
    strengths[at_end] *= by_suffix / by_affix
    strengths[inside] *= min(by_slot / by_affix / _SHARE_OF_FULL_SLOTS, 1)
    relative: Floats = strengths / strengths.max()
    return relative


def _links(alternation: _Alternation, strength: float, chance: Floats) -> Iterator[Link]:
    """A link for each stem that has both frames. The word with the shorter frame is on the left."""
    cuts = alternation.cuts
    columns = sorted(
        (alternation.left, alternation.right), key=lambda column: len("".join(cuts.frames[column]))
    )
    left_stems, left_words, left_counts = _column(cuts, columns[0])
    right_stems, right_words, right_counts = _column(cuts, columns[1])
    stems, in_left, in_right = np.intersect1d(left_stems, right_stems, True, return_indices=True)

    lengths = np.minimum(cuts.stem_lengths[stems], LONGEST_STEM)
    possible = np.minimum(left_counts, right_counts)[lengths]
    by_chance = np.minimum((chance * left_counts * right_counts)[lengths], possible)
    by_morphology = alternation.rate * possible
    weights = strength * by_morphology / (by_morphology + by_chance)

    label = _label(*(cuts.frames[column] for column in columns))
    lefts = left_words[in_left]
    rights = right_words[in_right]
    is_kept = (weights >= _WEAKEST_LINK) & (lefts != rights)
    fields = (column[is_kept].tolist() for column in (weights, lefts, rights))
    return map(Link, *fields, repeat(label))


def _column(cuts: Cuts, frame: int) -> tuple[NDArray[np.int64], ...]:
    """A frame's stems, the words that they make with it, and how many stems have each length."""
    rows = slice(*cuts.words.indptr[frame : frame + 2])
    stems = cuts.words.indices[rows]
    lengths = np.minimum(cuts.stem_lengths[stems], LONGEST_STEM)
    return stems, cuts.words.data[rows] - 1, np.bincount(lengths, minlength=LONGEST_STEM + 1)


def _label(*frames: Frame) -> str:
    """As a cluster's: `… : di…kan`, or `…e… : ji…`."""
    sides = []
    for prefix, vowels, suffix in frames:
        stem = f"…{vowels}…" if vowels else "…"
        sides.append(prefix + stem + suffix)
    return " : ".join(sides)


def _doubling_links(words: Sequence[str]) -> Iterator[Link]:
    """Full reduplication adds other letters to each word, so no two frames can show it."""
    number_of = {word: number for number, word in enumerate(words)}
    for word, number in number_of.items():
        doubled = _DOUBLED.fullmatch(word)
        if doubled and doubled[1] in number_of:
            yield Link(_WEIGHT_OF_DOUBLING, number_of[doubled[1]], number, _DOUBLING)
