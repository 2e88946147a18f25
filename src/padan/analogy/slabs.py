"""Finding the pairs whose fingerprint difference repeats, without storing all the pairs.

Fingerprints are bucketed by the low bits of their first lane. Pairs with one difference have one residue
`(bucket(right) - bucket(left)) mod M`, so each residue is an independent slab. Slab `M - t` holds the pairs of
slab `t` reversed, so only `0` to `M/2` are searched. Inside a slab, a pair's key is its second lane's difference.
"""

from typing import NamedTuple

import numpy as np

from padan.analogy.jit import LANES, Array, clear, grow, integer, kernel, step, subtract_lanes

_BUCKET_SIZE = 6
"""The most items in an average bucket. Smaller buckets waste lanes; larger ones push a slab out of the cache."""

_FILTER_BITS = 10
"""The fewest bits of Bloom filter for each key."""

# The bits that a key sets in its filter word. Looking them up is cheaper than shifting them into place.
_PATTERNS = np.bitwise_or.reduce(
    np.uint64(1) << np.random.default_rng(0).integers(64, size=(1024, 4), dtype=np.uint64), axis=1
)


class Buckets(NamedTuple):
    """Items sorted by bucket. Bucket `b` is `starts[b]:starts[b + 1]` of the other arrays."""

    items: Array
    bucket: Array
    keys: Array
    starts: Array


class Slabs:
    def __init__(self, fingerprints: Array, twice: Array) -> None:
        """A pair of two items that are marked `twice` counts as a repeat by itself."""
        self.modulus = 1 << max(1, (len(fingerprints) // _BUCKET_SIZE).bit_length())
        self.count = self.modulus // 2 + 1
        self.mean_size = len(fingerprints) ** 2 // self.modulus + 1
        self._all = self._sort(fingerprints, np.arange(len(fingerprints)))
        self._twice = self._sort(fingerprints, np.flatnonzero(twice))
        # No slab is larger than slab 0 (Cauchy-Schwarz).
        self._capacity = LANES + sum(int((np.diff(b.starts) ** 2).sum()) for b in (self._all, self._twice))

    def repeats(self, residues: range) -> tuple[Array, Array]:
        """Left and right items of every pair whose difference repeats in these slabs, and of a few others."""
        pairs = _search(tuple(self._all), tuple(self._twice), residues.start, residues.stop, self._capacity, _PATTERNS)
        return self._all.items[pairs[0::2]], self._all.items[pairs[1::2]]

    def _sort(self, fingerprints: Array, items: Array) -> Buckets:
        bucket = fingerprints[items, 0].astype(np.int64) & (self.modulus - 1)
        order = np.argsort(bucket, kind="stable")
        keys = np.concatenate([fingerprints[items[order], 1], np.zeros(LANES, np.uint32)])
        return Buckets(items[order], bucket[order], keys, np.searchsorted(bucket[order], np.arange(self.modulus + 1)))


_Columns = tuple[Array, ...]


@kernel
def _search(everything: _Columns, twice: _Columns, first: int, last: int, capacity: int, patterns: Array) -> Array:
    """The repeating pairs of slabs `first` to `last`, as alternating left and right positions."""
    keys = np.empty(capacity, np.uint32)
    suspects = np.empty(capacity, np.uint32)
    hits = np.empty(capacity, np.int64)
    rows = np.empty(len(everything[0]) + 1, np.int64)
    spare_rows = np.empty(len(twice[0]) + 1, np.int64)
    # Each step uses only as much of its table as the slab needs.
    seen = np.empty(capacity, np.uint64)
    marks = np.empty(2 * capacity, np.uint8)
    slots = np.empty(8 * capacity, np.uint32)
    pairs = np.empty(1024, np.int64)
    filled = 0
    for residue in range(first, last):
        real = _write_keys(everything, residue, keys, rows, integer(0))
        total = _write_keys(twice, residue, keys, spare_rows, real)
        found = _sift(keys, total, patterns, seen, suspects)
        found = _gather(keys, total, suspects, found, marks, hits)
        found = _keep_repeats(keys, hits, found, real, slots, marks)
        if filled + 2 * found > len(pairs):
            pairs = grow(pairs, filled + 2 * found)
        _locate(everything, residue, rows, hits, found, pairs[filled:])
        filled += 2 * found
    return pairs[:filled]


@step
def _write_keys(buckets: _Columns, residue: int, keys: Array, rows: Array, end: int) -> int:
    """Append a slab's keys, a row for each left item. A row is written in whole vectors, and the next row
    overwrites the excess, so that the loop has no branch to mispredict."""
    items, bucket, own_keys, starts = buckets
    mask = len(starts) - 2
    for left in range(len(items)):
        partner = np.uint64((bucket[left] + residue) & mask)
        start = starts[partner]
        size = starts[partner + np.uint64(1)] - start
        subtract_lanes(keys, end, own_keys, start, own_keys[left])
        done = LANES
        while done < size:
            subtract_lanes(keys, end + done, own_keys, start + done, own_keys[left])
            done += LANES
        rows[left] = end
        end += size
    rows[len(items)] = end
    return end


@step
def _index_bits(entries: int) -> int:
    bits = 1
    while 1 << bits < entries and bits < 32:
        bits += 1
    return bits


@step
def _sift(keys: Array, total: int, patterns: Array, seen: Array, suspects: Array) -> int:
    """Pass the keys through a blocked Bloom filter, and list those that it may have seen before."""
    bits = _index_bits(total * _FILTER_BITS // 64)
    clear(seen, 1 << bits)
    shift, low = np.uint64(32 - bits), np.uint64(len(patterns) - 1)
    found = 0
    for position in range(total):
        key = np.uint64(keys[position])
        pattern, word = patterns[key & low], seen[key >> shift]
        seen[key >> shift] = word | pattern
        if word & pattern == pattern:
            suspects[found] = key
            found += 1
    return found


@step
def _gather(keys: Array, total: int, suspects: Array, count: int, wanted: Array, hits: Array) -> int:
    """The positions of all keys that look like a suspect, first occurrences included."""
    bits = _index_bits(min(64 * count, total))
    clear(wanted, 1 << bits)
    shift = np.uint64(32 - bits)
    for suspect in range(count):
        wanted[np.uint64(suspects[suspect]) >> shift] = 1
    found = 0
    for position in range(total):
        if wanted[np.uint64(keys[position]) >> shift]:
            hits[found] = position
            found += 1
    return found


@step
def _keep_repeats(keys: Array, hits: Array, count: int, real: int, table: Array, repeats: Array) -> int:
    """Keep the hits below `real` whose key occurs twice, found with an open-addressing table."""
    mask = (1 << _index_bits(4 * count)) - 1
    clear(table, mask + 1)
    clear(repeats, count)
    for hit in range(count):
        key = keys[hits[hit]]
        slot = key & mask
        while table[slot] and keys[hits[table[slot] - 1]] != key:
            slot = (slot + 1) & mask
        if table[slot]:
            repeats[hit] = repeats[table[slot] - 1] = 1
        else:
            table[slot] = hit + 1
    kept = 0
    for hit in range(count):
        if repeats[hit] and hits[hit] < real:
            hits[kept] = hits[hit]
            kept += 1
    return kept


@step
def _locate(buckets: _Columns, residue: int, rows: Array, hits: Array, count: int, pairs: Array) -> None:
    """Turn ascending positions in the slab back into their left and right items."""
    _, bucket, _, starts = buckets
    left = 0
    for hit in range(count):
        position = hits[hit]
        while left + 64 < len(rows) and rows[left + 64] <= position:
            left += 64
        while rows[left + 1] <= position:
            left += 1
        pairs[2 * hit] = left
        pairs[2 * hit + 1] = starts[(bucket[left] + residue) & (len(starts) - 2)] + position - rows[left]
