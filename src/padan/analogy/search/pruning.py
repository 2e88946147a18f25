"""Exact pruning by the rarest symbol.

Since A + D = B + C in counts, the rarest symbol of A is in B or in C, and likewise for each of the four. Call a pair
near when one string holds the other's rarest symbol. Near pairs touch all four corners of the square A-B-D-C, so they
include two opposite sides. It is therefore enough to search the near pairs, and to add the other two sides of each
square that they make.
"""

import numpy as np

from padan.analogy.corpus import Packed
from padan.analogy.jit import Array, kernel
from padan.analogy.search.slabs import Slabs, rows_of
from padan.analogy.search.squares import count_slabs, count_squares

# These choose the plan, on which a checkpoint depends.
_NEAR_COST, _SQUARE_COST, _SCAN_COST = 1.3, 30, 0.5
"""In pairs of the plain search: a near pair, a square, and a look at one for another slab's sake."""
_MOST_REPEATS = 100_000_000
"""They are all held at once, in up to 20 bytes each."""
_LEAST_PAIRS = 1_000_000
"""The plain search of fewer is over before the near pairs are counted."""
_SAMPLE_SHARE, _SAMPLE_PAIRS = 128, 200_000_000
_ROW = 16
"""The most pairs in a slab for each string. A slab of over `_LARGE_SLAB` pairs gets half as many."""
_LARGE_SLAB = 4_000_000


class NearPairs:
    """Each string meets the holders of its rarest symbol, in both directions. For the direction back, item
    `size + i` is string `i` with its fingerprint negated."""

    least = 2
    """No group is whole yet, so none is too small."""

    def __init__(
        self, packed: Packed, strings: Array, fingerprints: Array, rarest: Array, near: int
    ) -> None:
        size = self._size = len(strings)
        used, list_of = np.unique(rarest, return_inverse=True)
        lists = np.full(len(packed.alphabet), -1)
        lists[used] = np.arange(len(used))
        row = _ROW if _ROW * size < _LARGE_SLAB else _ROW // 2
        modulus = 2 << int(min(near / (2 * row * size), 32 * size / len(used))).bit_length()
        signed = np.concatenate([fingerprints, -fingerprints])
        buckets = signed[:, 0].astype(np.int64) & (modulus - 1)
        rights, starts = _list_holders(
            packed.symbols, packed.starts, strings, rarest, lists, buckets, modulus
        )
        own = np.concatenate([2 * list_of, 2 * list_of + 1]) * modulus + buckets
        lefts = np.argsort(own)
        rows = rows_of(signed, lefts, own[lefts], rights, starts)
        self.slabs = Slabs(signed, np.ones(2 * size, np.int64), rows, modulus)

    def work(self, residues: range, least: int) -> tuple[Array, Array]:
        """The near pairs of these slabs whose difference repeats."""
        left, right = self.slabs.repeats(residues, least)
        back = left >= self._size
        sides = np.where(back, right - self._size, left), np.where(back, left - self._size, right)
        return sides[0].astype(np.int32), sides[1].astype(np.int32)


def prune(
    packed: Packed, strings: Array, fingerprints: Array, weights: Array
) -> tuple[NearPairs, int] | None:
    """The near pairs of these strings, by their places in `strings`, and about how many squares they make. None if
    the plain search would be cheaper, as far as a sample of the slabs tells."""
    budget = len(strings) ** 2 // 2
    if budget < _LEAST_PAIRS:
        return None
    rarest, holders = _find_rarest(packed.symbols, packed.starts, strings, len(packed.alphabet))
    near = int(holders[rarest].sum())
    if near * _NEAR_COST > budget:
        return None
    pairs = NearPairs(packed, strings, fingerprints, rarest, near)
    sampled = max(
        1, min(pairs.slabs.count // _SAMPLE_SHARE, _SAMPLE_PAIRS // pairs.slabs.mean_size)
    )
    left, right = pairs.work(range(1, 1 + sampled), pairs.least)
    repeats = len(left) * pairs.slabs.count // sampled
    squares = (
        count_squares(fingerprints, left, right) * pairs.slabs.count // sampled
        + int((weights > 1).sum()) ** 2 // 2
    )
    cost = (
        near * _NEAR_COST
        + squares * _SQUARE_COST
        + (squares + 3 * repeats) * count_slabs(squares) * _SCAN_COST
    )
    return (pairs, squares) if cost <= budget and repeats <= _MOST_REPEATS else None


@kernel
def _find_rarest(
    symbols: Array, starts: Array, strings: Array, alphabet_size: int
) -> tuple[Array, Array]:
    """Each string's rarest symbol (of equals, the first), and the number of strings that hold each symbol."""
    holders, last = np.zeros(alphabet_size, np.int64), np.zeros(alphabet_size, np.int64)
    for string in strings:
        for symbol in symbols[starts[string] : starts[string + 1]]:
            holders[symbol] += last[symbol] != string + 1
            last[symbol] = string + 1
    rarest = np.zeros(len(strings), np.int64)
    for item in range(len(strings)):
        best = 1 << 62
        for symbol in symbols[starts[strings[item]] : starts[strings[item] + 1]]:
            best = min(best, holders[symbol] << 32 | symbol)
        rarest[item] = best & 0xFFFFFFFF
    return rarest, holders


@kernel
def _list_holders(
    symbols: Array,
    starts: Array,
    strings: Array,
    rarest: Array,
    lists: Array,
    buckets: Array,
    modulus: int,
) -> tuple[Array, Array]:
    """A counting sort into `rights` and `starts` of `Rows`. List `2l` has the holders of a symbol, and `2l + 1` the
    negated ones; without those whose own rarest it is, since these meet each other both ways in the first."""
    ends = np.zeros(2 * (lists.max() + 1) * modulus + 2, np.int64)
    rights = np.zeros(0, np.int32)
    for placing in range(2):
        last = np.zeros(len(lists), np.int64)
        for item in range(len(strings)):
            for symbol in symbols[starts[strings[item]] : starts[strings[item] + 1]]:
                if lists[symbol] < 0 or last[symbol] == item + 1:
                    continue
                last[symbol] = item + 1
                for negated in range(1 + (symbol != rarest[item])):
                    signed = item + negated * len(strings)
                    at = (2 * lists[symbol] + negated) * modulus + buckets[signed] + 2 - placing
                    if placing:
                        rights[ends[at]] = signed
                    ends[at] += 1
        if not placing:
            for at in range(1, len(ends)):
                ends[at] += ends[at - 1]
            rights = np.zeros(ends[-1], np.int32)
    return rights, ends[:-1]
