"""The kernel that searches a slab when only large groups are wanted.

In a word list nearly every difference repeats, so the Bloom filter of `repeated_keys.py` lets
nearly all pairs through. But few differences have the hundreds of ratios that `top` or `min_size`
may ask for. So here the ratios are counted, in a small table where many keys share a counter:

    keys        17  42  17  47  17        with a counter for each last digit, and `least` of 4
    counters    2: 1    7: 4
    hits        17      17  47  17

A counter is never below the count of any of its keys, so no large group is missed. A hit such as 47
is chance, and `frequent.py` drops it.
"""

import numpy as np

from padan.analogy.jit import Array, clear, compiled_kernel, grow, step
from padan.analogy.search.filters import KEY_BITS, index_bits
from padan.analogy.search.frequent import TABLE_WORDS, keep_frequent
from padan.analogy.search.slab_rows import Rows, Slab, partners

_Arrays = tuple[Array, ...]

_FIRST_ROOM = 1024
# A counter is a uint32, and stops here.
_FULL = 2**32 - 1


@compiled_kernel
def find_common(
    row_fields: _Arrays,
    right_weights: Array,
    items: _Arrays,
    wanted: tuple[int, ...],
    counters: Array,
) -> Array:
    """The same as `find_repeats` gives, which describes the arguments.

    `right_weights` has the weight of each of `Rows.rights`. The length of `counters` is a power of
    two.
    """
    rows = Rows(*row_fields)
    first_residue, end_residue, modulus, least, focus = wanted
    _, weights = items
    pairs = np.empty(_FIRST_ROOM, np.int64)
    table = np.empty(_FIRST_ROOM, np.int64)
    kept = 0
    for residue in range(first_residue, end_residue):
        slab = residue, modulus
        most_hits = _count(rows, slab, weights, right_weights, counters)
        if kept + 2 * most_hits > len(pairs):
            pairs = grow(pairs, kept + 2 * most_hits)
        hits = _gather(rows, slab, least, counters, pairs[kept:])

        table_words = TABLE_WORDS << index_bits(2 * hits)
        if table_words > len(table):
            table = np.empty(table_words, np.int64)
        new_pairs = pairs[kept : kept + 2 * hits]
        kept += keep_frequent(new_pairs, items, least, focus, table[:table_words])
    return pairs[:kept]


@step
def _count(rows: Rows, slab: Slab, weights: Array, right_weights: Array, counters: Array) -> int:
    """Count the ratios of the slab. Returns the number of its pairs."""
    clear(counters, len(counters))
    shift = np.uint32(KEY_BITS - index_bits(len(counters)))
    pair_count = 0
    for row in range(len(rows.lefts)):
        start, size = partners(rows, slab, row)
        left_key = rows.left_keys[row]
        left_weight = weights[rows.lefts[row]]
        for right in range(np.uint64(start), np.uint64(start + size)):
            counter = np.uint32(rows.right_keys[right] - left_key) >> shift
            ratios = left_weight * right_weights[right]
            counters[counter] = min(counters[counter] + ratios, _FULL)
        pair_count += size
    return pair_count


@step
def _gather(rows: Rows, slab: Slab, least: int, counters: Array, pairs: Array) -> int:
    """Write the two items of each pair whose counter reaches `least`. Returns their number."""
    shift = np.uint32(KEY_BITS - index_bits(len(counters)))
    hits = 0
    for row in range(len(rows.lefts)):
        start, size = partners(rows, slab, row)
        left_key = rows.left_keys[row]
        for right in range(np.uint64(start), np.uint64(start + size)):
            counter = np.uint32(rows.right_keys[right] - left_key) >> shift
            if counters[counter] >= least:
                pairs[2 * hits] = rows.lefts[row]
                pairs[2 * hits + 1] = rows.rights[right]
                hits += 1
    return hits
