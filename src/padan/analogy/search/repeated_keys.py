"""The kernel at the heart of the search: finding the pairs of a slab whose difference repeats.

It detects duplicates with a Bloom filter, in two passes. A slab's keys are never stored. They are
written twice, a small block at a time, so that only the filter needs the cache. For a slab whose
keys are `7, 3, 7, 9, 5`, and in the words of `filters.py`:

    1. Find the suspects.     7, and by the filter's mistake 9
    2. Find their hits.       7, 7 and 9, with the places where they stand
    3. Filter the hits again. 7 and 7
    4. Name their items, and keep the pairs whose whole difference is frequent enough.

The four phases are in one function because each may have to grow a buffer, which a step cannot.
"""

import numpy as np

from padan.analogy.intrinsics import LANES
from padan.analogy.jit import Array, clear, grow, inlined_step, integer, kernel
from padan.analogy.number_pairs import HALF_BITS
from padan.analogy.search.filters import KEY_BITS, gather, index_bits, mark, sift
from padan.analogy.search.frequent import TABLE_WORDS, keep_frequent
from padan.analogy.search.partitions import deal, sift_partition
from padan.analogy.search.slab_rows import Rows, name_items, write_block

_Arrays = tuple[Array, ...]

# Each buffer starts with room for this many items, and grows as needed.
_FIRST_ROOM = 1024
# The table of `keep_frequent` has two slots for each hit, rounded up to a power of two.
_MOST_TABLE_WORDS_FOR_A_HIT = 4 * TABLE_WORDS
# The second, small filter has about one word for this many hits.
_HITS_IN_A_WORD = 2
_HALF_A_KEY = KEY_BITS // 2


@kernel
def find_repeats(
    row_fields: _Arrays,
    anagram_row_fields: _Arrays,
    items: _Arrays,
    wanted: tuple[int, ...],
    buffers: _Arrays,
    partitions: Array,
) -> Array:
    """The pairs that `keep_frequent` keeps in some slabs, as left and right items in turn.

    Args:
        row_fields: The `Rows` to search, as a plain tuple.
        anagram_row_fields: The `Rows` of only the items that stand for several strings. Such a
            pair can make a group alone, so its key is a suspect even if it occurs once.
        items: The fingerprints and the weights.
        wanted: The first residue, the one after the last, the modulus, `least` and `focus`.
        buffers: The Bloom filter, the marks, a block for keys, and the filter's patterns.
        partitions: For a large slab, the room that `partitions.py` needs. Else it has no rows.
    """
    rows = Rows(*row_fields)
    anagram_rows = Rows(*anagram_row_fields)
    first_residue, end_residue, modulus, least, focus = wanted
    seen, marks, block, patterns = buffers
    suspects = np.empty(_FIRST_ROOM, np.uint32)
    hit_keys = np.empty(_FIRST_ROOM, np.uint32)
    hit_places = np.empty(_FIRST_ROOM, np.int64)
    survivors = np.empty(_FIRST_ROOM, np.int64)
    pairs = np.empty(_FIRST_ROOM, np.int64)
    sizes = np.zeros(len(partitions), np.int64)
    kept = 0

    for residue in range(first_residue, end_residue):
        slab = residue, modulus

        # 1. Find the suspects. Those of the anagram rows come first, and are sure.
        clear(seen, len(seen))
        suspect_count = integer(0)
        sure_count = 0
        for own_rows, is_sure in ((anagram_rows, True), (rows, False)):
            sure_count = suspect_count
            row = integer(0)
            while row < len(own_rows.lefts):
                row, size = write_block(own_rows, slab, row, block)
                room = suspect_count + size
                if room > len(suspects):
                    suspects = grow(suspects, room)
                if is_sure:
                    for position in range(size):
                        suspects[suspect_count + position] = block[position]
                    suspect_count += size
                elif len(partitions):
                    suspect_count = deal(block[:size], partitions, sizes, suspects, suspect_count)
                else:
                    suspect_count = sift(block[:size], patterns, seen, suspects, suspect_count)
        for partition in range(len(partitions)):
            keys = partitions[partition, : sizes[partition]]
            sizes[partition] = 0
            if suspect_count + len(keys) > len(suspects):
                suspects = grow(suspects, suspect_count + len(keys))
            suspect_count = sift_partition(keys, patterns, seen, suspects, suspect_count)

        # 2. Write the keys again, and note each hit's key and place.
        mark_words = mark(suspects[:suspect_count], marks)
        marked = marks[:mark_words]
        hit_count = integer(0)
        row = integer(0)
        while row < len(rows.lefts):
            room = hit_count + len(block) + LANES
            if room > len(hit_places):
                hit_places = grow(hit_places, room)
                hit_keys = grow(hit_keys, room)
            first_row = row
            row, size = write_block(rows, slab, row, block)
            new_hits = gather(block, size, marked, hit_places[hit_count:])
            for hit in range(hit_count, hit_count + new_hits):
                hit_keys[hit] = _swap_halves(block[hit_places[hit]])
                # A position in the block becomes a place in the slab.
                hit_places[hit] += first_row << HALF_BITS
            hit_count += new_hits

        # 3. Most hits are mistakes. The same steps on the hits alone, by other bits, drop them.
        for suspect in range(sure_count):
            suspects[suspect] = _swap_halves(suspects[suspect])
        room = sure_count + hit_count
        if room > len(suspects):
            suspects = grow(suspects, room)
        room = _MOST_TABLE_WORDS_FOR_A_HIT * hit_count + LANES
        if room > len(survivors):
            survivors = grow(survivors, room)
        filter_words = 1 << index_bits(hit_count // _HITS_IN_A_WORD)
        small_filter = seen[: min(len(seen), filter_words)]
        clear(small_filter, len(small_filter))
        suspect_count = sift(hit_keys[:hit_count], patterns, small_filter, suspects, sure_count)
        mark_words = mark(suspects[:suspect_count], marks)
        survivor_count = gather(hit_keys, hit_count, marks[:mark_words], survivors)

        # 4. Name the survivors' items. After that, their buffer is free to serve as the table.
        end = kept + 2 * survivor_count
        if end > len(pairs):
            pairs = grow(pairs, end)
        new_pairs = pairs[kept:end]
        name_items(rows, slab, hit_places, survivors[:survivor_count], new_pairs)
        table_words = TABLE_WORDS << index_bits(2 * survivor_count)
        kept += keep_frequent(new_pairs, items, least, focus, survivors[:table_words])
    return pairs[:kept]


@inlined_step
def _swap_halves(key: np.uint32) -> np.uint32:
    """The key with its halves exchanged, so that the filters look at other bits of it."""
    return np.uint32((key << _HALF_A_KEY) | (key >> _HALF_A_KEY))
