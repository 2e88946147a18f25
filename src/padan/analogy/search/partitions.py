"""Sifting the keys of a slab whose Bloom filter would not stay in the processor's cache.

Each key would then wait for memory. So the keys are first dealt into 256 *partitions* by eight of
their bits, which only writes to 256 places in turn. Equal keys fall into one partition, and each is
sifted alone, with a filter that is 256 times smaller.
"""

import numpy as np

from padan.analogy.jit import Array, clear, step
from padan.analogy.search.filters import sift

PARTITIONS = 256
# `sift` chooses a pattern by the ten lowest bits, so these are the next eight.
_SKIPPED_BITS = 10
# It chooses a word by the highest bits, of which this leaves 14.
_FILTER_WORDS = 1 << 14


@step
def deal(keys: Array, partitions: Array, sizes: Array, suspects: Array, found: int) -> int:
    """Add keys to their partitions. One that finds no room is a suspect. Returns their number."""
    room = partitions.shape[1]
    for key in keys:
        partition = np.uint64((key >> _SKIPPED_BITS) & (PARTITIONS - 1))
        size = sizes[partition]
        if size < room:
            partitions[partition, np.uint64(size)] = key
            sizes[partition] = size + 1
        else:
            suspects[found] = key
            found += 1
    return found


@step
def sift_partition(keys: Array, patterns: Array, seen: Array, suspects: Array, found: int) -> int:
    """As `sift`, with only the start of `seen`, which is cleared first."""
    small_filter = seen[:_FILTER_WORDS]
    clear(small_filter, len(small_filter))
    return sift(keys, patterns, small_filter, suspects, found)
