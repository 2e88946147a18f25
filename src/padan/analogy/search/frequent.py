"""The last and tightest filter: keeping the pairs whose difference can make a cluster.

The ratios of each fingerprint difference are counted in a hash table with linear probing. An item
is a class of anagrams, and its weight is its number of strings. So one pair of items may stand for
several ratios:

    pairs of items with one difference    ratios  can they form an analogy?
    {buku} : {bukunya}                    1       no
    {buku} : {bukunya}, {teh} : {tehnya}  2       yes
    {pat, tap} : {taps}                   2       no, as both have one string on the right
    {pat, tap} : {pats, taps}             4       yes

The table is one array, with room for a power of two of slots, and at least two for each pair:

    difference, tally, difference, tally, …    two words for each slot; an empty one has no tally
    slot, slot, …                              then, for each pair, the slot of its difference
"""

import numpy as np

from padan.analogy.corpus import BUCKET_LANE, KEY_LANE
from padan.analogy.jit import Array, clear, step
from padan.analogy.number_pairs import HALF_BITS

# In place of the item that a group must hold.
NO_FOCUS = -1

# Words of the table for each slot: two of its own, and one that a pair may use.
TABLE_WORDS = 3

# A tally is a number of ratios, with these flags above it.
_SEVERAL = 1 << 60  # Some two of the ratios could form an analogy.
_FOCUSED = 1 << 61  # A ratio holds the focus, or there is no focus.
_BOTH_FLAGS = _SEVERAL | _FOCUSED

# The bits of a key above these choose the slot at which probing starts.
_SKIPPED_BITS = 6
# For a pair that stands for no ratio: one string with itself.
_NO_SLOT = -1


@step
def keep_frequent(
    pairs: Array, items: tuple[Array, ...], least: int, focus: int, table: Array
) -> int:
    """Keep the pairs whose difference has `least` ratios or more, of which one holds `focus`.

    `pairs` has left and right items in turn, and `items` has their fingerprints and weights. What
    is kept moves to the front of `pairs`, and its length is returned.
    """
    fingerprints, weights = items
    pair_count = len(pairs) // 2
    slots = len(table) // TABLE_WORDS
    slot_mask = slots - 1
    slots_end = 2 * slots
    clear(table, slots_end)

    for pair in range(pair_count):
        left = pairs[2 * pair]
        right = pairs[2 * pair + 1]
        # Each lane wraps round at 32 bits.
        key_lane = fingerprints[right, KEY_LANE] - fingerprints[left, KEY_LANE]
        bucket_lane = fingerprints[right, BUCKET_LANE] - fingerprints[left, BUCKET_LANE]
        key = np.int64(np.uint32(key_lane))
        high = np.int64(np.uint32(bucket_lane)) << HALF_BITS
        difference = high | key

        slot = (key >> _SKIPPED_BITS) & slot_mask
        # Pass over the slots that are taken by other differences.
        while table[2 * slot + 1] and table[2 * slot] != difference:
            slot = (slot + 1) & slot_mask
        difference_at = 2 * slot
        tally_at = difference_at + 1
        tally = table[tally_at]

        # Within one class, a string makes no ratio with itself.
        partners = weights[right] - (left == right)
        ratios = weights[left] * partners
        if ratios:
            lighter = min(weights[left], weights[right])
            several = _SEVERAL if tally or lighter > 1 else 0
            is_focused = focus < 0 or left == focus or right == focus
            focused = _FOCUSED if is_focused else 0
            flags = several | focused
            table[difference_at] = difference
            table[tally_at] = (tally + ratios) | flags
        table[slots_end + pair] = slot if ratios else _NO_SLOT

    # The flags are the highest bits, so one comparison tests both of them and the count.
    least_tally = _BOTH_FLAGS + least
    kept = 0
    for pair in range(pair_count):
        slot = table[slots_end + pair]
        if slot < 0:
            continue
        tally = table[2 * slot + 1]
        if tally >= least_tally:
            pairs[kept] = pairs[2 * pair]
            pairs[kept + 1] = pairs[2 * pair + 1]
            kept += 2
    return kept
