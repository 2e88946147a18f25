"""Choosing between the plain search of all pairs, and a pruned one that finds the same groups.

In an analogy, A and D together have the same symbols as B and C. So the rarest symbol of A is in
B or in C, and likewise for each of the four. Call a pair *near* if one of its strings holds the
other's rarest symbol. Then near pairs touch all four corners of the square, and so they include
two opposite sides:

    A  buku ====== bukunya  B      Say that `k` is the rarest symbol of A and of B, and `h` of
        |             |            C and of D. Then A : B and C : D are near. A : C and B : D
    C  teh ======= tehnya   D      are not, and need not be searched.

It is therefore enough to search the near pairs (`near_pairs.py`), and to add the other two sides
of each square that they make (`squares.py`). That pays where near pairs and squares are few, as
among sentences. A word list has too many squares.
"""

from typing import NamedTuple

from padan.analogy.corpus import Packed
from padan.analogy.jit import Array
from padan.analogy.search.near_pairs import NearPairs, find_rarest
from padan.analogy.search.squares import count_slabs, count_squares

# All these constants choose the plan, on which a checkpoint depends.

# Costs, where a pair of the plain search costs 1.
_NEAR_COST = 1.3  # Searching a near pair.
_SQUARE_COST = 30  # Adding the sides of a square.
_SCAN_COST = 0.5  # Looking at a square for another slab's sake.
# Looking at a near pair that repeats costs as much as looking at this many squares.
_SCANS_FOR_A_REPEAT = 3

# The near pairs that repeat are all held at once, in up to 20 bytes each.
_MOST_REPEATS = 100_000_000
# The plain search of fewer pairs than this is over before the near pairs are counted.
_LEAST_PAIRS = 1_000_000

# The sample is one slab in this many, as far as it stays within this many pairs.
_SAMPLE_SHARE = 128
_SAMPLE_PAIRS = 200_000_000


class Pruned(NamedTuple):
    """The first stage of a pruned search, and about how many squares it will find."""

    near: NearPairs
    squares: int


def prune(packed: Packed, strings: Array, fingerprints: Array, weights: Array) -> Pruned | None:
    """Plan a pruned search. None if the plain one is cheaper, as far as a sample tells.

    `strings` has one string of each anagram class. The classes have these fingerprints, and
    their weights are their numbers of strings.
    """
    plain_cost = len(strings) ** 2 // 2
    if plain_cost < _LEAST_PAIRS:
        return None

    symbols, starts, alphabet = packed
    rarest, holders = find_rarest(symbols, starts, strings, len(alphabet))
    near_count = int(holders[rarest].sum())
    near_cost = near_count * _NEAR_COST
    if near_cost > plain_cost:
        return None

    near = NearPairs(packed, strings, fingerprints, rarest, near_count)
    repeats, squares = _estimate_from_sample(near, fingerprints)
    # Any two classes of several anagrams make a square too: tap : taps :: pat : pats.
    anagram_classes = int((weights > 1).sum())
    squares += anagram_classes**2 // 2

    scans_in_a_slab = squares + _SCANS_FOR_A_REPEAT * repeats
    scan_cost = scans_in_a_slab * count_slabs(squares) * _SCAN_COST
    cost = near_cost + squares * _SQUARE_COST + scan_cost
    if cost > plain_cost or repeats > _MOST_REPEATS:
        return None
    return Pruned(near, squares)


def _estimate_from_sample(near: NearPairs, fingerprints: Array) -> tuple[int, int]:
    """About how many of the near pairs repeat, and how many squares those make."""
    slabs = near.slabs
    by_share = slabs.count // _SAMPLE_SHARE
    by_pairs = _SAMPLE_PAIRS // slabs.mean_size
    sampled = max(1, min(by_share, by_pairs))
    # Slab 0 is not typical, since it pairs each string with itself.
    residues = range(1, 1 + sampled)
    left, right = near.work(residues, near.least)
    sample_squares = count_squares(fingerprints, left, right)
    repeats = len(left) * slabs.count // sampled
    squares = sample_squares * slabs.count // sampled
    return repeats, squares
