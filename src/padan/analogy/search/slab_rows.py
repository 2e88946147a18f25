"""Going through the pairs of one slab, without storing them.

A *row* is one left item, with the bucket of right items that it meets in the slab. Slab 1 of the
example in `slabs.py` pairs each item with the next bucket:

    row  left item  its bucket  meets          positions in the block
    0    buku       1           bukunya, teh   0, 1
    1    bukunya    2           tehnya         2
    2    teh        2           tehnya         3
    3    tehnya     3           nothing

`write_block` writes only the keys of these pairs, row after row. Later, `name_items` finds the
items of the few keys that matter by walking the rows again: position 3 is `teh : tehnya`.
"""

from typing import NamedTuple

import numpy as np

from padan.analogy.corpus import BUCKET_LANE, KEY_LANE
from padan.analogy.intrinsics import LANES, subtract_lanes
from padan.analogy.jit import Array, inlined_step, integer, step
from padan.analogy.number_pairs import HALF_BITS, LOW_HALF

# A residue, and the modulus M.
Slab = tuple[int, int]

# In place of a block's first row, before any block is walked.
_NO_BLOCK = -1


class Rows(NamedTuple):
    """Left items, and the lists of right items that they meet. Each list has M buckets.

    In slab `t`, row `r` pairs `lefts[r]` with the bucket that lies `t` after `buckets[r]`, going
    round within its list. The plain search has one list, and the search of near pairs has many.

    What the hot loop reads is 32 bits wide, to leave the cache to the filter.
    """

    lefts: Array
    left_keys: Array
    # Buckets are numbered through all the lists: the second list starts with bucket M.
    buckets: Array
    rights: Array
    right_keys: Array
    # Bucket `b` is `rights[starts[b]:starts[b + 1]]`.
    starts: Array


def buckets_of(fingerprints: Array, modulus: int) -> Array:
    """Each fingerprint's bucket within a list. The modulus is a power of two."""
    lane = fingerprints[:, BUCKET_LANE].astype(np.int64)
    return lane & (modulus - 1)


def rows_of(
    fingerprints: Array, lefts: Array, buckets: Array, rights: Array, starts: Array
) -> Rows:
    """The rows with these fields, and with the keys of these fingerprints."""
    keys = fingerprints[:, KEY_LANE]
    # The last bucket is read in whole vectors too.
    padding = np.zeros(LANES, np.uint32)
    right_keys = np.concatenate([keys[rights], padding])
    # In the plain search both sides are the same items, and share one array in the cache.
    left_keys = right_keys if lefts is rights else keys[lefts]
    return Rows(
        lefts=lefts.astype(np.int32, copy=False),
        left_keys=left_keys,
        buckets=buckets.astype(np.uint32),
        rights=rights.astype(np.int32, copy=False),
        right_keys=right_keys,
        starts=starts.astype(np.uint32),
    )


@step
def write_block(rows: Rows, slab: Slab, row: int, block: Array) -> tuple[int, int]:
    """Write the keys of the rows from `row` on, until half of the block is full.

    The other half is room for the last row. Returns the next row, and the number of keys.

    A row is written in whole vectors, and the next row overwrites the excess. Most rows take one
    vector whatever their size, so that no branch is mispredicted.
    """
    right_keys = rows.right_keys
    row_count = len(rows.lefts)
    half = len(block) // 2
    end = 0
    while row < row_count and end < half:
        start, size = partners(rows, slab, row)
        left_key = rows.left_keys[np.uint64(row)]
        subtract_lanes(block, end, right_keys, start, left_key)
        done = LANES
        while done < size:
            subtract_lanes(block, end + done, right_keys, start + done, left_key)
            done += LANES
        end += size
        row += 1
    return row, end


@step
def name_items(rows: Rows, slab: Slab, places: Array, chosen: Array, pairs: Array) -> None:
    """Write to `pairs` the left and the right item of each of `places[chosen]`, in turn.

    A place is a block's first row, joined with a position in that block. The places are in
    rising order, so each block is walked only once.
    """
    walked_block = _NO_BLOCK
    row = integer(0)
    # The position in the block at which `row` starts.
    row_position = 0
    for pair in range(len(chosen)):
        place = places[chosen[pair]]
        first_row = place >> HALF_BITS
        position = place & LOW_HALF
        if first_row != walked_block:
            walked_block = first_row
            row = first_row
            row_position = 0

        start, size = partners(rows, slab, row)
        while row_position + size <= position:
            row += 1
            row_position += size
            start, size = partners(rows, slab, row)
        within_row = position - row_position
        pairs[2 * pair] = rows.lefts[row]
        pairs[2 * pair + 1] = rows.rights[start + within_row]


@inlined_step
def partners(rows: Rows, slab: Slab, row: int) -> tuple[int, int]:
    """Where the right items that a row meets start in `rights`, and their number."""
    residue, modulus = slab
    own_bucket = np.int64(rows.buckets[np.uint64(row)])
    # The modulus is a power of two, so the high bits are the list and the low ones go round.
    list_start = own_bucket & -modulus
    within_list = (own_bucket + residue) & (modulus - 1)
    bucket = np.uint64(list_start | within_list)
    start = np.int64(rows.starts[bucket])
    end = rows.starts[bucket + np.uint64(1)]
    return int(start), int(end - start)
