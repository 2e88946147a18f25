"""The second stage of the pruned search: from the near pairs that repeat to all four sides of their squares."""

from collections.abc import Iterable

import numpy as np

from padan.analogy.corpus import as_one_word
from padan.analogy.jit import Array, grow, integer, kernel, step
from padan.analogy.search.filters import keep_frequent

_SQUARES_IN_A_SLAB = 1_000_000
_FEW_SLABS = 16
"""Enough to share among cores. Each slab costs a look at all the squares."""


def count_slabs(squares: int) -> int:
    """A power of two whose double fits 16 bits. A checkpoint depends on it."""
    return (
        1
        << max(
            min(_FEW_SLABS - 1, squares // 10_000), min(squares // _SQUARES_IN_A_SLAB, 0x7FFF)
        ).bit_length()
    )


def count_squares(fingerprints: Array, left: Array, right: Array) -> int:
    sizes = np.unique(as_one_word(fingerprints[right] - fingerprints[left]), return_counts=True)[1]
    return int((sizes * (sizes - 1) // 2).sum())


class Squares:
    """Offers the sides as `Slabs` would. They may be too many to hold, so each slab makes its own."""

    def __init__(self, fingerprints: Array, weights: Array, expected: int) -> None:
        self._items = np.ascontiguousarray(fingerprints), weights
        self.modulus = 2 * count_slabs(expected)
        self.tasks = [range(residue, residue + 1) for residue in range(self.modulus // 2 + 1)]

    def adopt(self, parts: Iterable[tuple[Array, ...]]) -> None:
        """Take the results of `NearPairs`. No difference is in two parts."""
        fingerprints, weights = self._items
        # Any two classes of several anagrams make a square: tap : taps :: pat : pats.
        twice = np.flatnonzero(weights > 1)
        columns = [[side.astype(np.int32)] for side in (twice, twice, np.arange(len(twice))[::-1])]
        for left, right in parts:
            differences = as_one_word(
                fingerprints.take(right, axis=0) - fingerprints.take(left, axis=0)
            )
            order = np.argsort(differences)
            ends = np.searchsorted(differences[order], differences[order], "right")
            for column, values in zip(
                columns, (left[order], right[order], ends - 1 - np.arange(len(ends))), strict=True
            ):
                column.append(values.astype(np.int32, copy=False))
        left, right, later = (np.concatenate(columns.pop(0)) for _ in range(3))
        buckets = fingerprints[:, 0].astype(np.uint16)
        self._pairs = left, right, later, buckets[left], buckets[right]

    def repeats(self, residues: range, least: int, focus: int = -1) -> tuple[Array, Array]:
        sides = _sides(self._pairs, residues.start, self.modulus - 1)
        sides.sort()
        sides = sides[np.diff(sides, prepend=-1) > 0]
        pairs = np.column_stack([sides >> 32, sides & 0xFFFFFFFF]).ravel()
        table = np.empty(3 << (2 * len(sides)).bit_length(), np.int64)
        pairs = pairs[: _keep_frequent(pairs, self._items, least, focus, table)]
        return pairs[0::2], pairs[1::2]


@kernel
def _sides(pairs: tuple[Array, ...], residue: int, mask: int) -> Array:
    """The sides in one slab, each as `left << 32 | right`, some more than once. A pair has the same difference as
    the `later` pairs after it."""
    left, _, later, _, _ = pairs
    sides, done = np.empty(1024, np.int64), (integer(0), integer(0))
    while True:
        done = _add_sides(pairs, residue, mask, sides, done)
        if done[0] == len(left):
            return sides[: done[1]]
        sides = grow(sides, done[1] + 4 * later[done[0]] + 2)


@step
def _add_sides(
    pairs: tuple[Array, ...], residue: int, mask: int, sides: Array, done: tuple[int, int]
) -> tuple[int, int]:
    """Go on from the pairs and sides that are `done`, as far as there is room."""
    (left, right, later, left_buckets, right_buckets), (first, found) = pairs, done
    for one in range(first, len(left)):
        if found + 4 * later[one] + 2 > len(sides):
            return one, found
        own = np.int64(right_buckets[one]) - left_buckets[one]
        if own & mask == residue:
            sides[found], found = np.int64(left[one]) << 32 | right[one], found + 1
        if -own & mask == residue:
            sides[found], found = np.int64(right[one]) << 32 | left[one], found + 1
        for other in range(one + 1, one + 1 + later[one]):
            across = np.int64(left_buckets[np.uint64(other)]) - left_buckets[one]
            if across & mask == residue:
                found = _add(right, one, other, sides, _add(left, one, other, sides, found))
            if -across & mask == residue:
                found = _add(right, other, one, sides, _add(left, other, one, sides, found))
    return len(left), found


@step
def _add(strings: Array, one: int, other: int, sides: Array, found: int) -> int:
    sides[found] = np.int64(strings[one]) << 32 | strings[other]
    return found + 1


@kernel
def _keep_frequent(
    pairs: Array, items: tuple[Array, ...], least: int, focus: int, table: Array
) -> int:
    return keep_frequent(pairs, items, least, focus, table)
