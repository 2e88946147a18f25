"""The steps that pick a slab's repeated keys out of the rest, from the cheapest and loosest to the tightest."""

import numpy as np

from padan.analogy.intrinsics import LANES, look_up_lanes, prefetch, trailing_zeros
from padan.analogy.jit import Array, clear, inlined_step, step

# The bits that a key sets in its filter word. Looking them up is cheaper than shifting them into place.
PATTERNS = np.bitwise_or.reduce(
    np.uint64(1) << np.random.default_rng(0).integers(64, size=(1024, 4), dtype=np.uint64), axis=1
)

_CACHED_WORDS = 1 << 16
"""A larger filter does not stay in a core's own cache, so its words are asked for `_AHEAD` keys early."""
_AHEAD = 32
_MARK_WORDS = 8
"""For each suspect."""

_SEVERAL, _FOCUSED = 1 << 60, 1 << 61
"""Flags beside a group's number of ratios."""


@step
def index_bits(entries: int) -> int:
    bits = 1
    while 1 << bits < entries and bits < 32:
        bits += 1
    return bits


@step
def sift(keys: Array, patterns: Array, seen: Array, suspects: Array, found: int) -> int:
    """Pass the keys through a blocked Bloom filter, and add those that it may have seen before to the suspects."""
    shift, position = np.uint64(32 - trailing_zeros(len(seen))), 0
    far = len(seen) > _CACHED_WORDS
    while position + _AHEAD < len(keys):
        for offset in range(4):  # Unrolled, which Numba does not do to a loop of unknown length.
            if far:
                prefetch(seen, np.uint64(keys[np.uint64(position + offset + _AHEAD - 4)]) >> shift)
            found = _sift_one(
                np.uint64(keys[np.uint64(position + offset)]),
                shift,
                patterns,
                seen,
                suspects,
                found,
            )
        position += 4
    for key in keys[position:]:
        found = _sift_one(np.uint64(key), shift, patterns, seen, suspects, found)
    return found


@inlined_step
def _sift_one(
    key: np.uint64, shift: np.uint64, patterns: Array, seen: Array, suspects: Array, found: int
) -> int:
    pattern, word = patterns[key & np.uint64(1023)], seen[key >> shift]
    seen[key >> shift] = word | pattern
    if pattern & ~word:
        return found
    suspects[np.uint64(found)] = key
    return found + 1


@step
def mark(suspects: Array, marks: Array) -> int:
    """Set a bit for each suspect in as many words as keep the bits sparse, and return that number."""
    bits = index_bits(min(_MARK_WORDS * len(suspects), len(marks)))
    clear(marks, 1 << bits)
    for key in suspects:
        marks[key >> 32 - bits] |= 1 << 31 - (key & 31)
    return 1 << bits


@step
def gather(keys: Array, size: int, marks: Array, hits: Array) -> int:
    """The positions of all keys that look like a suspect, first occurrences included. It reads past `size`."""
    shift, found = np.uint32(32 - trailing_zeros(len(marks))), 0
    for start in range(0, size, LANES):
        lanes = look_up_lanes(keys, start, marks, shift)
        while lanes:
            position = hits[np.uint64(found)] = start + trailing_zeros(lanes)
            found += position < size
            lanes &= lanes - 1
    return found


@step
def keep_frequent(
    pairs: Array, items: tuple[Array, ...], least: int, focus: int, table: Array
) -> int:
    """Count the ratios for each whole difference in an open-addressing table, and keep the pairs of those that can
    make a cluster. Returns the length of what is kept."""
    (fingerprints, weights), slots = items, len(table) // 3
    clear(table, 2 * slots)
    for pair in range(len(pairs) // 2):
        a, b = pairs[2 * pair], pairs[2 * pair + 1]
        key = np.int64(np.uint32(fingerprints[b, 1] - fingerprints[a, 1]))
        difference = key | np.int64(np.uint32(fingerprints[b, 0] - fingerprints[a, 0])) << 32
        slot = key >> 6 & (slots - 1)
        while table[2 * slot + 1] and table[2 * slot] != difference:
            slot = (slot + 1) & (slots - 1)
        count, ratios = table[2 * slot + 1], weights[a] * (weights[b] - (a == b))
        if ratios:
            several = _SEVERAL if count or min(weights[a], weights[b]) > 1 else 0
            focused = _FOCUSED if focus < 0 or a == focus or b == focus else 0
            table[2 * slot], table[2 * slot + 1] = difference, (count + ratios) | several | focused
        table[2 * slots + pair] = slot if ratios else -1
    kept = 0
    for pair in range(len(pairs) // 2):
        slot = table[2 * slots + pair]
        if slot >= 0 and table[2 * slot + 1] >= _SEVERAL + _FOCUSED + least:
            pairs[kept], pairs[kept + 1] = pairs[2 * pair], pairs[2 * pair + 1]
            kept += 2
    return kept
