"""Insertion and deletion distance, by the bit-parallel LCS of Allison and Dix (1986) in Hyyrö's form (2004)."""

import numpy as np

from padan.analogy.intrinsics import count_ones
from padan.analogy.jit import Array, boolean, inlined_step, kernel, step

Workspace = tuple[Array, Array, Array, Array]
"""Symbols, starts, two zeroed match masks for each symbol, and a carry for each position of the longest string."""


def workspace(symbols: Array, starts: Array, alphabet_size: int) -> Workspace:
    longest = int(np.diff(starts).max(initial=0))
    return symbols, starts, np.zeros(2 * alphabet_size, np.uint64), np.zeros(longest, np.uint64)


@step
def distance(space: Workspace, a: int, b: int) -> int:
    symbols, starts, masks, carries = space
    return distance_between(
        symbols[starts[a] : starts[a + 1]], symbols[starts[b] : starts[b + 1]], masks, carries
    )


@step
def distance_between(a: Array, b: Array, masks: Array, carries: Array) -> int:
    """`|a| + |b| - 2 LCS`. Each block of 64 symbols of `a` runs over all of `b` and hands its carries to the
    next, so the masks need one word a symbol for any length and alphabet."""
    if len(a) <= 64:
        set_masks(a, masks, boolean(True))
        common = common_with(b, masks)
        set_masks(a, masks, boolean(False))
        return len(a) + len(b) - 2 * common
    common = 0
    for block in range(0, len(a), 64):
        set_masks(a[block : block + 64], masks, boolean(True))
        unmatched = ~np.uint64(0)
        for position in range(len(b)):
            matches = unmatched & masks[b[position]]
            partial = unmatched + matches
            total = partial + (carries[position] if block else np.uint64(0))
            carries[position] = partial < unmatched or total < partial
            unmatched = total | (unmatched - matches)
        common += count_ones(~unmatched)
        set_masks(a[block : block + 64], masks, boolean(False))
    return len(a) + len(b) - 2 * common


@inlined_step
def set_masks(block: Array, masks: Array, on: bool) -> None:
    """Set a bit for each place at which a symbol stands in the block, or clear its symbols' masks again."""
    for bit in range(len(block)):
        masks[block[bit]] = (
            masks[block[bit]] | np.uint64(1) << np.uint64(bit) if on else np.uint64(0)
        )


@inlined_step
def common_with(string: Array, masks: Array) -> int:
    """The LCS of a string and the block whose masks are set."""
    unmatched = ~np.uint64(0)  # Hyyrö's V: a zero for each symbol of the block that is in the LCS.
    for position in range(len(string)):
        matches = unmatched & masks[string[position]]
        unmatched = (unmatched + matches) | (unmatched - matches)
    return int(count_ones(~unmatched))


@kernel
def distances(space: Workspace, left: Array, right: Array, stop: Array) -> Array:
    result = np.zeros(len(left), np.int64)
    for pair in range(len(left)):
        if stop[0]:
            break
        result[pair] = distance(space, left[pair], right[pair])
    return result
