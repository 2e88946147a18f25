"""The distance of two strings, by way of their longest common subsequence (LCS).

What is not in the LCS must be deleted or inserted, so `d(A, B) = |A| + |B| - 2 LCS(A, B)`.

The LCS is found by the bit-parallel algorithm of Allison and Dix (1986), in Hyyrö's form (2004).
One string, the block, has a bit for each of its places. The other is read symbol by symbol.

    here            Hyyrö
    masks[symbol]   PM      a one at each place where the block has this symbol
    unmatched       V       as many zeros as the LCS is long so far; at first, all ones
    matches         U       V & PM, after which V becomes (V + U) | (V - U)

For the block `teh`, whose first place is the lowest bit, and the string `the`:

    symbol  mask  matches  unmatched
                           111
    t       001   001      110
    h       100   100      010
    e       010   010      100

Two zeros are left. So the LCS has two symbols, and the distance is 3 + 3 - 2 * 2 = 2.
"""

import numpy as np

from padan.analogy.intrinsics import count_ones
from padan.analogy.jit import Array, boolean, inlined_step, kernel, step

# The most symbols in a block: one for each bit of a word.
BLOCK_LENGTH = 64

# The symbols and starts of `Packed`, then the masks, then the carries.
Workspace = tuple[Array, Array, Array, Array]


def workspace(symbols: Array, starts: Array, alphabet_size: int) -> Workspace:
    """What one thread needs to measure distances between these packed strings."""
    # Two masks a symbol, so that both strings of a pair can be set at once. Unused, they are zero.
    masks = np.zeros(2 * alphabet_size, np.uint64)
    longest = int(np.diff(starts).max(initial=0))
    carries = np.zeros(longest, np.uint64)
    return symbols, starts, masks, carries


@kernel
def distances(space: Workspace, left: Array, right: Array, stop: Array) -> Array:
    """The distance of each pair of string numbers. It gives up once `stop[0]` is set."""
    result = np.zeros(len(left), np.int64)
    for pair in range(len(left)):
        if stop[0]:
            break
        result[pair] = distance(space, left[pair], right[pair])
    return result


@step
def distance(space: Workspace, one: int, other: int) -> int:
    """The distance of the strings with these numbers."""
    symbols, starts, masks, carries = space
    return distance_between(
        symbols[starts[one] : starts[one + 1]],
        symbols[starts[other] : starts[other + 1]],
        masks,
        carries,
    )


@step
def distance_between(one: Array, other: Array, masks: Array, carries: Array) -> int:
    """The distance of two arrays of symbols. `carries` needs an item for each symbol of `other`.

    If `one` is long, it is cut into blocks. Each block runs over all of `other`, and hands the
    carries of its additions to the next. So one mask a symbol does for any length and alphabet.
    """
    both_lengths = len(one) + len(other)
    if len(one) <= BLOCK_LENGTH:
        set_masks(one, masks, boolean(True))
        common = common_with(other, masks)
        set_masks(one, masks, boolean(False))
        return both_lengths - 2 * common

    common = 0
    for start in range(0, len(one), BLOCK_LENGTH):
        block = one[start : start + BLOCK_LENGTH]
        set_masks(block, masks, boolean(True))
        unmatched = ~np.uint64(0)
        for position in range(len(other)):
            matches = unmatched & masks[other[position]]
            # The first block has no block before it to carry from.
            carry = carries[position] if start else np.uint64(0)
            partial = unmatched + matches
            total = partial + carry
            # A sum has overflowed if it is less than what was added to.
            carries[position] = partial < unmatched or total < partial
            unmatched = total | (unmatched - matches)
        common += count_ones(~unmatched)
        set_masks(block, masks, boolean(False))
    return both_lengths - 2 * common


@inlined_step
def set_masks(block: Array, masks: Array, on: bool) -> None:
    """Set the masks of a block's symbols, or with `on` false clear them again."""
    for place in range(len(block)):
        symbol = block[place]
        if on:
            bit = np.uint64(1) << np.uint64(place)
            masks[symbol] |= bit
        else:
            masks[symbol] = np.uint64(0)


@inlined_step
def common_with(string: Array, masks: Array) -> int:
    """The length of the LCS of a string and the block whose masks are set."""
    unmatched = ~np.uint64(0)
    for position in range(len(string)):
        matches = unmatched & masks[string[position]]
        unmatched = (unmatched + matches) | (unmatched - matches)
    return int(count_ones(~unmatched))
