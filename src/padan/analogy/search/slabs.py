"""Finding the pairs whose fingerprint difference repeats, without storing all the pairs.

Fingerprints are bucketed by the low bits of their first lane. Pairs with one difference have one residue
`(bucket(right) - bucket(left)) mod M`, so each residue is an independent slab. Slab `M - t` holds the pairs of
slab `t` reversed, so only `0` to `M/2` are searched. Inside a slab, a pair's key is its second lane's difference.

A slab's keys are written twice, a small block at a time: first to find the suspects, then to find their pairs.
"""

import threading
from typing import NamedTuple

import numpy as np

from padan.analogy.intrinsics import LANES, subtract_lanes
from padan.analogy.jit import Array, clear, grow, inlined_step, integer, kernel, step
from padan.analogy.search.filters import PATTERNS, gather, index_bits, keep_frequent, mark, sift

_BUCKET_SIZE = 12
"""The most items in an average bucket. Smaller buckets waste lanes. A checkpoint depends on it."""
_BLOCK = 2048
_FILTER_BITS = 7
"""The fewest bits of Bloom filter for each key. A filter of up to `_SMALL_FILTER` words gets twice as many."""
_SMALL_FILTER = 1 << 17
_MOST_MARKS = 1 << 18
_HUGE_PAGE = 1 << 21

_PAIRS_IN_A_TASK = 12_000_000
"""About 30 ms of search: long enough to hide Python's overhead, short enough to bound the survivors' memory."""
_SLABS_IN_A_TASK = 8
"""However large they are."""
_TASKS = 32
"""However small the corpus is, since a word list may still have much to cluster."""

_kept = threading.local()


class Rows(NamedTuple):
    """Lists of M buckets each. In slab `t`, row `r` pairs `lefts[r]` with the bucket that lies `t` after
    `buckets[r]`, going round in its list. What the hot loop reads is 32 bits wide, to leave the cache to the filter."""

    lefts: Array
    left_keys: Array
    buckets: Array
    rights: Array
    right_keys: Array
    starts: Array
    """Bucket `b` is `rights[starts[b]:starts[b + 1]]`."""


def rows_of(
    fingerprints: Array, lefts: Array, buckets: Array, rights: Array, starts: Array
) -> Rows:
    keys = np.concatenate([fingerprints[:, 1][rights], np.zeros(LANES, np.uint32)])
    left_keys = keys if lefts is rights else fingerprints[:, 1][lefts]
    lefts, rights = (side.astype(np.int32, copy=False) for side in (lefts, rights))
    return Rows(lefts, left_keys, buckets.astype(np.uint32), rights, keys, starts.astype(np.uint32))


class Slabs:
    def __init__(
        self, fingerprints: Array, weights: Array, rows: Rows | None = None, modulus: int = 0
    ) -> None:
        """An item stands for `weights` strings. By default every item is paired with every item."""
        everything = np.arange(len(fingerprints))
        self.modulus = modulus or 1 << max(1, (len(fingerprints) // _BUCKET_SIZE).bit_length())
        self.count = self.modulus // 2 + 1
        self._items = np.ascontiguousarray(fingerprints), weights
        self._rows = rows or self._all_pairs(everything)
        # Two classes of several anagrams make a group by themselves: tap : taps :: pat : pats.
        self._twice = self._all_pairs(everything[weights > 1])
        starts, lists = self._rows.starts, self._rows.buckets.astype(np.int64) & -self.modulus
        self.mean_size = (
            int((starts[lists + self.modulus] - starts[lists]).sum()) // self.modulus + 1
        )
        self._longest_row = int(np.diff(starts).max())
        # A checkpoint numbers the tasks, so a change to how they are cut needs a migration.
        stride = max(
            1, min(max(_SLABS_IN_A_TASK, _PAIRS_IN_A_TASK // self.mean_size), self.count // _TASKS)
        )
        self.tasks = [
            range(first, min(first + stride, self.count)) for first in range(0, self.count, stride)
        ]

    def repeats(self, residues: range, least: int, focus: int = -1) -> tuple[Array, Array]:
        """Left and right items of the pairs whose difference may be that of a group of `least` ratios, which
        holds the item `focus` unless that is negative."""
        words = 1 << (self.mean_size * _FILTER_BITS // 64).bit_length()
        seen, marks = _buffers(2 * words if words < _SMALL_FILTER else words)
        wanted = residues.start, residues.stop, self.modulus, least, focus
        block = np.empty(2 * max(_BLOCK, self._longest_row + LANES), np.uint32)
        pairs = _search(
            tuple(self._rows),
            tuple(self._twice),
            self._items,
            wanted,
            (seen, marks, block, PATTERNS),
        )
        return pairs[0::2], pairs[1::2]

    def _all_pairs(self, items: Array) -> Rows:
        fingerprints, _ = self._items
        buckets = fingerprints[items, 0].astype(np.int64) & (self.modulus - 1)
        order = np.argsort(buckets, kind="stable")
        items, buckets = items[order], buckets[order]
        return rows_of(
            fingerprints,
            items,
            buckets,
            items,
            np.searchsorted(buckets, np.arange(self.modulus + 1)),
        )


def _buffers(words: int) -> tuple[Array, Array]:
    """A filter, and marks. Each thread keeps its own, since fresh pages cost more than a pass over them; and in one
    array, which is large enough for NumPy to ask for huge pages."""
    size = max(1 << 19, words + _MOST_MARKS // 2) + _HUGE_PAGE // 8
    if len(getattr(_kept, "buffer", ())) < size:
        _kept.buffer = np.empty(size, np.uint64)
    aligned = _kept.buffer[-_kept.buffer.ctypes.data % _HUGE_PAGE // 8 :]
    return aligned[:words], aligned[words:].view(np.uint32)[:_MOST_MARKS]


_Arrays = tuple[Array, ...]
_Slab = tuple[int, int]
"""A residue and the modulus."""


@kernel
def _search(
    rows: _Arrays, twice: _Arrays, items: _Arrays, wanted: tuple[int, ...], buffers: _Arrays
) -> Array:
    """Alternating left and right items."""
    (first, last, modulus, least, focus), (seen, marks, block, patterns) = wanted, buffers
    suspects, hit_keys = np.empty(1024, np.uint32), np.empty(1024, np.uint32)
    hits, places, pairs = (
        np.empty(1024, np.int64),
        np.empty(1024, np.int64),
        np.empty(1024, np.int64),
    )
    kept = 0
    for residue in range(first, last):
        slab, found, sure = (residue, modulus), integer(0), 0
        clear(seen, len(seen))
        for own, repeat_alone in ((twice, True), (rows, False)):
            row, sure = integer(0), found
            while row < len(own[0]):
                row, size = _write_block(own, slab, row, block)
                if found + size > len(suspects):
                    suspects = grow(suspects, found + size)
                if repeat_alone:
                    for position in range(size):
                        suspects[found + position] = block[position]
                    found += size
                else:
                    found = sift(block[:size], patterns, seen, suspects, found)

        marked, row, count = marks[: mark(suspects[:found], marks)], integer(0), integer(0)
        while row < len(rows[0]):
            if count + len(block) + LANES > len(places):
                places, hit_keys = (
                    grow(places, count + len(block) + LANES),
                    grow(hit_keys, count + len(block) + LANES),
                )
            first_row = row
            row, size = _write_block(rows, slab, row, block)
            for hit in range(count, count + gather(block, size, marked, places[count:])):
                hit_keys[hit] = _swap_halves(block[places[hit]])
                places[hit] += first_row << 32
                count += 1

        # Most hits are the filter's mistakes. The same two steps on the hits alone, by their other bits, drop them.
        for suspect in range(sure):
            suspects[suspect] = _swap_halves(suspects[suspect])
        if sure + count > len(suspects):
            suspects = grow(suspects, sure + count)
        if 12 * count + LANES > len(hits):
            hits = grow(hits, 12 * count + LANES)
        small = seen[: min(len(seen), 1 << index_bits(count // 2))]
        clear(small, len(small))
        found = sift(hit_keys[:count], patterns, small, suspects, sure)
        count = gather(hit_keys, count, marks[: mark(suspects[:found], marks)], hits)
        if kept + 2 * count > len(pairs):
            pairs = grow(pairs, kept + 2 * count)
        _name_items(rows, slab, places, hits[:count], pairs[kept:])
        kept += keep_frequent(
            pairs[kept : kept + 2 * count], items, least, focus, hits[: 3 << index_bits(2 * count)]
        )
    return pairs[:kept]


@inlined_step
def _swap_halves(key: np.uint32) -> np.uint32:
    return np.uint32(key << 16 | key >> 16)


@inlined_step
def _partners(rows: _Arrays, slab: _Slab, row: int) -> tuple[int, int]:
    """Where a row's right items start, and their number."""
    (residue, modulus), bucket, starts = slab, np.int64(rows[2][np.uint64(row)]), rows[5]
    partner = np.uint64(bucket & -modulus | (bucket + residue) & (modulus - 1))
    start = np.int64(starts[partner])
    return int(start), int(starts[partner + np.uint64(1)] - start)


@step
def _write_block(rows: _Arrays, slab: _Slab, row: int, keys: Array) -> tuple[int, int]:
    """The keys of the next rows, until half of `keys` is full. Returns the next row, and the number of keys.

    A row is written in whole vectors, and the next row overwrites the excess, so that no branch is mispredicted.
    """
    (_, left_keys, _, _, right_keys, _), end = rows, 0
    while row < len(rows[0]) and end < len(keys) // 2:
        (start, size), key = _partners(rows, slab, row), left_keys[np.uint64(row)]
        subtract_lanes(keys, end, right_keys, start, key)
        done = LANES
        while done < size:
            subtract_lanes(keys, end + done, right_keys, start + done, key)
            done += LANES
        end += size
        row += 1
    return row, end


@step
def _name_items(rows: _Arrays, slab: _Slab, places: Array, chosen: Array, pairs: Array) -> None:
    """The left and right items at the chosen places. A place is a block's first row, and a position in the block."""
    lefts, rights, block, row, passed = rows[0], rows[3], -1, 0, 0
    for pair in range(len(chosen)):
        first_row, position = places[chosen[pair]] >> 32, places[chosen[pair]] & 0xFFFFFFFF
        if first_row != block:
            block, row, passed = first_row, first_row, 0
        start, size = _partners(rows, slab, row)
        while passed + size <= position:
            row, passed = row + 1, passed + size
            start, size = _partners(rows, slab, row)
        pairs[2 * pair], pairs[2 * pair + 1] = lefts[row], rights[start + position - passed]
