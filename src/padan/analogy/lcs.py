"""Insertion and deletion distance, by the bit-parallel LCS of Allison and Dix (1986) in Hyyrö's form (2004)."""

import numpy as np

from padan.analogy.jit import Array, count_ones, kernel, step

Workspace = tuple[Array, Array, Array, Array]
"""Symbols, starts, a zeroed match mask for each symbol, and a carry for each position of the longest string."""


def workspace(symbols: Array, starts: Array, alphabet_size: int) -> Workspace:
    longest = int(np.diff(starts).max(initial=0))
    return symbols, starts, np.zeros(alphabet_size, np.uint64), np.zeros(longest, np.uint64)


@step
def distance(space: Workspace, a: int, b: int) -> int:
    symbols, starts, masks, carries = space
    return distance_between(symbols[starts[a] : starts[a + 1]], symbols[starts[b] : starts[b + 1]], masks, carries)


@step
def distance_between(a: Array, b: Array, masks: Array, carries: Array) -> int:
    """`|a| + |b| - 2 LCS`. Each block of 64 symbols of `a` runs over all of `b` and hands its carries to the
    next, so the masks need one word a symbol for any length and alphabet."""
    common = 0
    for block in range(0, len(a), 64):
        size = min(64, len(a) - block)
        for bit in range(size):
            masks[a[np.uint64(block + bit)]] |= np.uint64(1) << np.uint64(bit)
        unmatched = ~np.uint64(0)  # Hyyrö's V: a zero for each symbol of the block that is in the LCS.
        if len(a) <= 64:
            for position in range(len(b)):
                matches = unmatched & masks[b[position]]
                unmatched = (unmatched + matches) | (unmatched - matches)
        else:
            for position in range(len(b)):
                matches = unmatched & masks[b[position]]
                partial = unmatched + matches
                total = partial + (carries[position] if block else np.uint64(0))
                carries[position] = partial < unmatched or total < partial
                unmatched = total | (unmatched - matches)
        common += count_ones(~unmatched)
        for bit in range(size):
            masks[a[np.uint64(block + bit)]] = 0
    return int(len(a) + len(b) - 2 * common)


@kernel
def distances(space: Workspace, left: Array, right: Array, stop: Array) -> Array:
    result = np.zeros(len(left), np.int64)
    for pair in range(len(left)):
        if stop[0]:
            break
        result[pair] = distance(space, left[pair], right[pair])
    return result
