"""Cutting all the pairs of a corpus into slabs, which can be searched one at a time.

The items are put in M buckets, by the low bits of the first lane of their fingerprints. All the
pairs with one difference then have one *residue*, `(right bucket - left bucket) mod M`. The pairs
with one residue are a slab. Say that M is 4, and that `nya` adds 9 to the first lane:

    item     first lane  bucket
    buku      5          1
    bukunya  14          2         buku : bukunya has the residue 2 - 1 = 1
    teh       2          2
    tehnya   11          3         teh : tehnya has the residue 3 - 2 = 1

So a difference that repeats does so within one slab. There, a pair's *key* is the difference of
its second lanes, and `repeated_keys.py` looks for keys that repeat.

Slab `M - t` holds the pairs of slab `t` the other way round. So only slabs 0 to M/2 are searched.
"""

import threading

import numpy as np

from padan.analogy.corpus import MOST_PLAIN_STRINGS
from padan.analogy.intrinsics import LANES
from padan.analogy.jit import Array, expect, is_compiling
from padan.analogy.search.common_keys import find_common
from padan.analogy.search.filters import FILTER_WORD_BITS, PATTERNS
from padan.analogy.search.frequent import NO_FOCUS
from padan.analogy.search.partitions import PARTITIONS
from padan.analogy.search.repeated_keys import find_repeats
from padan.analogy.search.slab_rows import Rows, buckets_of, rows_of

# A checkpoint numbers the tasks, so a change to any of the next four needs a migration.
# The most items in an average bucket. Smaller buckets waste the lanes of a vector.
_BUCKET_SIZE = 12
# About 30 ms of search: long enough to hide Python's overhead, and short enough to bound the
# memory of the pairs that are found.
_PAIRS_IN_A_TASK = 12_000_000
# A task may have this many slabs, however large they are.
_SLABS_IN_A_TASK = 8
# A small corpus is still cut into this many tasks, since a word list may have much to cluster.
_LEAST_TASKS = 32

# About how many keys are written at a time.
_BLOCK = 2048
# The fewest bits of Bloom filter for each key.
_FILTER_BITS = 7
# A filter that would have fewer words than this gets twice as many.
_SMALL_FILTER = 1 << 17
# The most 32-bit words of marks.
_MOST_MARKS = 1 << 18

# A slab with this many keys is partitioned. With over the second figure, each part is too large.
_FEWEST_TO_PARTITION = 4_000_000
_MOST_TO_PARTITION = 30_000_000
_PARTITION_SLACK = 1.2
_KEYS_FOR_A_HIT = 4

# If groups must be this large, their ratios are counted, provided that the counters stay in cache.
_LEAST_TO_COUNT = 6
_MOST_COUNTERS = 1 << 19
# There are so many counters for each group of `least` ratios that a slab's pairs could make.
_COUNTERS_FOR_A_GROUP = 8

_WORD_BYTES = 8
_HUGE_PAGE_BYTES = 1 << 21
# NumPy asks for huge pages for an array of 4 MiB or more.
_LEAST_BUFFER_WORDS = 1 << 19

_this_thread = threading.local()


class Slabs:
    """The slabs of some items, and the tasks that they are dealt into.

    Attributes:
        modulus: M, a power of two.
        count: The number of slabs that are searched.
        mean_size: About how many pairs a slab has.
        tasks: For each task, the residues of its slabs.
    """

    def __init__(
        self, fingerprints: Array, weights: Array, rows: Rows | None = None, modulus: int = 0
    ) -> None:
        """An item's weight is the number of strings that it stands for.

        Every item is paired with every item, unless other `rows` and their `modulus` are given.
        """
        self.modulus = modulus or _choose_modulus(len(fingerprints))
        self.count = self.modulus // 2 + 1
        self._items = np.ascontiguousarray(fingerprints), weights

        all_items = np.arange(len(fingerprints))
        self._rows = rows or self._all_pairs(all_items)
        # Two classes of several anagrams make a group by themselves: tap : taps :: pat : pats.
        self._anagram_rows = self._all_pairs(all_items[weights > 1])
        bucket_sizes = np.diff(self._rows.starts)
        self._longest_row = int(bucket_sizes.max())

        pair_count = _count_pairs(self._rows, self.modulus)
        self.mean_size = pair_count // self.modulus + 1
        self.tasks = _cut_into_tasks(self.count, self.mean_size)

    def repeats(self, residues: range, least: int, focus: int = NO_FOCUS) -> tuple[Array, Array]:
        """The left and right items of the pairs in these slabs that may be in a group.

        The group must have `least` ratios or more, and hold the item `focus` if there is one.
        """
        # A worker on another machine has not seen the corpus made.
        expect(len(self._rows.lefts), MOST_PLAIN_STRINGS)
        wanted = (residues.start, residues.stop, self.modulus, least, focus)
        counter_count = 1 << (_COUNTERS_FOR_A_GROUP * self.mean_size // least).bit_length()
        if least >= _LEAST_TO_COUNT and counter_count <= _MOST_COUNTERS and is_compiling():
            _, weights = self._items
            counters = np.empty(max(counter_count, 2), np.uint32)
            right_weights = weights[self._rows.rights]
            pairs = find_common(tuple(self._rows), right_weights, self._items, wanted, counters)
            return pairs[0::2], pairs[1::2]

        partitions = _partitions(self.mean_size)
        # With partitions, only the slab's hits go through the whole filter.
        most_sifted = self.mean_size // _KEYS_FOR_A_HIT if len(partitions) else self.mean_size
        seen, marks = _filter_and_marks(_filter_words(most_sifted))
        # Once half of the block is full, no further row is begun.
        half_block = max(_BLOCK, self._longest_row + LANES)
        block = np.empty(2 * half_block, np.uint32)
        pairs = find_repeats(
            tuple(self._rows),
            tuple(self._anagram_rows),
            self._items,
            wanted,
            (seen, marks, block, PATTERNS),
            partitions,
        )
        return pairs[0::2], pairs[1::2]

    def _all_pairs(self, items: Array) -> Rows:
        """The rows that pair each of these items with each: they are all in one list."""
        fingerprints, _ = self._items
        buckets = buckets_of(fingerprints[items], self.modulus)
        order = np.argsort(buckets, kind="stable")
        items = items[order]
        buckets = buckets[order]
        starts = np.searchsorted(buckets, np.arange(self.modulus + 1))
        return rows_of(fingerprints, items, buckets, items, starts)


def _choose_modulus(item_count: int) -> int:
    """The least power of two, from 2 on, that leaves under `_BUCKET_SIZE` items to a bucket."""
    full_buckets = item_count // _BUCKET_SIZE
    return 1 << max(1, full_buckets.bit_length())


def _count_pairs(rows: Rows, modulus: int) -> int:
    """The pairs in all M slabs together. Over those, each row meets its whole list."""
    first_buckets = rows.buckets.astype(np.int64) & -modulus
    list_starts = rows.starts[first_buckets]
    list_ends = rows.starts[first_buckets + modulus]
    list_sizes = list_ends - list_starts
    return int(list_sizes.sum())


def _cut_into_tasks(slab_count: int, mean_size: int) -> list[range]:
    """Runs of equally many slabs. Only the last may be shorter."""
    by_size = max(_SLABS_IN_A_TASK, _PAIRS_IN_A_TASK // mean_size)
    by_count = slab_count // _LEAST_TASKS
    stride = max(1, min(by_size, by_count))
    tasks = []
    for first in range(0, slab_count, stride):
        end = min(first + stride, slab_count)
        tasks.append(range(first, end))
    return tasks


def _filter_words(key_count: int) -> int:
    """The length of the Bloom filter for this many keys, a power of two."""
    least_words = key_count * _FILTER_BITS // FILTER_WORD_BITS
    words = 1 << least_words.bit_length()
    return 2 * words if words < _SMALL_FILTER else words


def _partitions(key_count: int) -> Array:
    """Room to partition a slab of about so many keys, or an array with no rows if it needs none."""
    if not _FEWEST_TO_PARTITION <= key_count <= _MOST_TO_PARTITION:
        return np.empty((0, 0), np.uint32)
    # The room is odd, so that the partitions' ends do not fall on the same lines of the cache.
    room = int(_PARTITION_SLACK * key_count / PARTITIONS) | 1
    if getattr(_this_thread, "partitions", np.empty(0)).shape != (PARTITIONS, room):
        _this_thread.partitions = np.empty((PARTITIONS, room), np.uint32)
    partitions: Array = _this_thread.partitions
    return partitions


def _filter_and_marks(filter_words: int) -> tuple[Array, Array]:
    """Memory for a Bloom filter, and for marks. Neither is cleared.

    Each thread keeps its own, since fresh pages cost more than a pass over them. Both are in one
    array, which is large enough for NumPy to ask for huge pages.
    """
    mark_words = _MOST_MARKS // 2  # Two 32-bit words of marks fit in one of the buffer's.
    room_to_align = _HUGE_PAGE_BYTES // _WORD_BYTES
    size = max(_LEAST_BUFFER_WORDS, filter_words + mark_words) + room_to_align
    if len(getattr(_this_thread, "buffer", ())) < size:
        _this_thread.buffer = np.empty(size, np.uint64)

    buffer = _this_thread.buffer
    bytes_to_next_page = -buffer.ctypes.data % _HUGE_PAGE_BYTES
    aligned = buffer[bytes_to_next_page // _WORD_BYTES :]
    marks = aligned[filter_words:].view(np.uint32)
    return aligned[:filter_words], marks[:_MOST_MARKS]
