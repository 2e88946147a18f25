"""Exact pruning by the rarest symbol, for large alphabets.

Since A + D = B + C in counts, the rarest symbol of A is in B or in C, and likewise for each of the four. Call a pair
near when one string holds the other's rarest symbol. Near pairs touch all four corners of the square A-B-D-C, so they
include two opposite sides. It is therefore enough to search the near pairs, and to add the other two sides of each
square that they make.
"""

import numpy as np

from padan.analogy.corpus import Packed, as_one_word
from padan.analogy.jit import Array, kernel
from padan.analogy.search.slabs import Slabs, rows_of
from padan.runtime.workers import map_in_threads

_NEAR_COST = 6
_SQUARE_COST = 150
"""What a near pair and a square cost, in pairs of the plain search."""
_MOST_SQUARES = 10_000_000
"""They are all held at once."""
_LEAST_PAIRS = 1_000_000
"""The plain search of fewer is over before the near pairs are counted."""
_ROW = 8
_PAIRS_IN_A_SLAB = 20_000


class Candidates:
    """Pairs that are already found, offered as `Slabs` would offer them."""

    def __init__(self, fingerprints: Array, left: Array, right: Array) -> None:
        self.modulus = 2 << (len(left) // _PAIRS_IN_A_SLAB).bit_length()
        self.count, self.mean_size = self.modulus // 2 + 1, 0
        left, right = np.concatenate([left, right[left != right]]), np.concatenate([right, left[left != right]])
        residues = (fingerprints[:, 0][right] - fingerprints[:, 0][left]) & np.uint32(self.modulus - 1)
        order = np.argsort(residues.astype(np.uint16), kind="stable")
        self._bounds = np.searchsorted(residues[order], np.arange(self.count + 1))
        self._left, self._right = (side[order[: self._bounds[-1]]] for side in (left, right))

    def repeats(self, residues: range, least: int, focus: int = -1) -> tuple[Array, Array]:
        own = slice(self._bounds[residues.start], self._bounds[residues.stop])
        return self._left[own], self._right[own]


def prune(
    packed: Packed, strings: Array, fingerprints: Array, weights: Array, most_pairs: float, jobs: int
) -> Candidates | None:
    """Every pair of these strings that is in a square, by their places in `strings`. None if the plain search would
    be cheaper, or if there are more near pairs than `most_pairs`."""
    size, twice = len(strings), np.flatnonzero(weights > 1)
    budget = size**2 // 2
    if budget < _LEAST_PAIRS:
        return None
    rarest, holders = _find_rarest(packed.symbols, packed.starts, strings, len(packed.alphabet))
    near = int(holders[rarest].sum())
    if near * _NEAR_COST > budget or near > most_pairs:
        return None
    left, right = _near_repeats(packed, strings, fingerprints, rarest, near, jobs)
    differences = as_one_word(fingerprints[right] - fingerprints[left])
    order = np.argsort(differences)
    left, right, differences = left[order], right[order], differences[order]
    later = np.searchsorted(differences, differences, "right") - np.arange(len(left)) - 1
    squares = int(later.sum()) + len(twice) ** 2 // 2
    if squares > _MOST_SQUARES or squares * _SQUARE_COST > budget:
        return None
    one = np.repeat(np.arange(len(left)), later)
    other = one + 1 + np.arange(len(one)) - np.repeat(np.cumsum(later) - later, later)
    rows, columns = np.triu_indices(len(twice))
    a = np.concatenate([left, left[one], right[one], twice[rows]])
    b = np.concatenate([right, left[other], right[other], twice[columns]])
    pairs = np.sort(np.minimum(a, b) * size + np.maximum(a, b))
    return Candidates(fingerprints, *np.divmod(pairs[np.diff(pairs, prepend=-1) > 0], size))


def _near_repeats(
    packed: Packed, strings: Array, fingerprints: Array, rarest: Array, near: int, jobs: int
) -> tuple[Array, Array]:
    """Each string meets the holders of its rarest symbol, in both directions. For the direction back, item
    `size + i` is string `i` with its fingerprint negated."""
    size = len(strings)
    used, list_of = np.unique(rarest, return_inverse=True)
    lists = np.full(len(packed.alphabet), -1)
    lists[used] = np.arange(len(used))
    modulus = 2 << int(min(near / (2 * _ROW * size), 16 * size / len(used))).bit_length()
    signed = np.concatenate([fingerprints, -fingerprints])
    buckets = signed[:, 0].astype(np.int64) & (modulus - 1)
    rights, starts = _list_holders(packed.symbols, packed.starts, strings, rarest, lists, buckets, modulus)
    own = np.concatenate([2 * list_of, 2 * list_of + 1]) * modulus + buckets
    lefts = np.argsort(own)
    rows = rows_of(signed, lefts, own[lefts], rights, starts)
    slabs = Slabs(signed, np.ones(2 * size, np.int64), rows, modulus)
    stride = -(-slabs.count // (4 * jobs))
    tasks = (range(first, min(first + stride, slabs.count)) for first in range(0, slabs.count, stride))
    found = map_in_threads(lambda residues: slabs.repeats(residues, 2), tasks, jobs)
    left, right = map(np.concatenate, zip(*found, strict=True))
    back = left >= size
    return np.where(back, right - size, left), np.where(back, left - size, right)


@kernel
def _find_rarest(symbols: Array, starts: Array, strings: Array, alphabet_size: int) -> tuple[Array, Array]:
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
    symbols: Array, starts: Array, strings: Array, rarest: Array, lists: Array, buckets: Array, modulus: int
) -> tuple[Array, Array]:
    """A counting sort into `rights` and `starts` of `Rows`. List `2l` has the holders of a symbol, and `2l + 1` the
    negated ones; without those whose own rarest it is, since these meet each other both ways in the first."""
    ends = np.zeros(2 * (lists.max() + 1) * modulus + 2, np.int64)
    rights = np.zeros(0, np.int64)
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
            rights = np.zeros(ends[-1], np.int64)
    return rights, ends[:-1]
