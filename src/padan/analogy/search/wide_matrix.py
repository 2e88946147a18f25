"""Filling the matrix of `analogy_matrix.py` for a large group of short strings, many cells at once.

The algorithm of `lcs.py` takes one string as a block of bits, and reads the other symbol by symbol.
Here the blocks of 64 columns lie side by side, as a *tile*. Reading one symbol of a row's string is
then the same few operations on all of them, as vector instructions:

    masks[symbol]    teh   kopi   buku   …      one uint32 for each column
    t                001   0000   0000
    k                000   0001   0100
"""

import numpy as np

from padan.analogy.intrinsics import gains_in_tile, trailing_zeros
from padan.analogy.jit import Array, boolean, inlined_step, integer, step
from padan.analogy.lcs import Workspace
from padan.analogy.search.analogy_matrix import WORD_BITS, WORD_SHIFT, bit_of

# A block is a uint32.
_LONGEST_STRING = 32
# A smaller group would leave most of a tile empty.
_FEWEST_RATIOS = 12
# A tile has a row for each symbol, and would take too much memory for a larger alphabet.
_MOST_SYMBOLS = 1 << 14


def new_tiles(space: Workspace) -> Array:
    """A tile for the left strings and one for the right. They have no rows if they cannot serve."""
    _, _, masks, _ = space
    alphabet_size = len(masks) // 2
    height = alphabet_size if alphabet_size <= _MOST_SYMBOLS else 0
    return np.zeros((2, height, WORD_BITS), np.uint32)


@step
def suits_tiles(space: Workspace, right: Array, tiles: Array) -> bool:
    """Whether a group with these right strings, which are the longer ones, can be filled here."""
    _, starts, _, _ = space
    suits = len(right) >= _FEWEST_RATIOS and tiles.shape[1] > 0
    for string in right:
        suits &= starts[string + 1] - starts[string] <= _LONGEST_STRING
    return bool(suits)


@step
def fill_by_tiles(
    space: Workspace, left: Array, right: Array, tiles: Array, matrix: Array, stop: Array
) -> None:
    """Fill the matrix, which starts as zeros. The tiles are zeros before and after."""
    _, starts, _, _ = space
    added = starts[right[0] + 1] - starts[right[0]] - starts[left[0] + 1] + starts[left[0]]
    for word in range(matrix.shape[1]):
        first = word << WORD_SHIFT
        end = min(first + WORD_BITS, len(left))
        _set_tile(space, left[first:end], tiles[0], boolean(True))
        _set_tile(space, right[first:end], tiles[1], boolean(True))

        # The matrix is symmetric, so only the cells below its diagonal are worked out.
        for row in range(first + 1, len(left)):
            if stop[0]:
                break
            linked = _analogies_in_tile(space, left[row], right[row], added, tiles)
            if row < end:
                linked &= bit_of(row) - np.uint64(1)
            while linked:
                column = first + integer(trailing_zeros(linked))
                linked &= linked - np.uint64(1)  # Clears the lowest bit.
                # `A : B :: B : A` is trivial.
                if left[row] != right[column] or right[row] != left[column]:
                    matrix[row, word] |= bit_of(column)
                    matrix[column, row >> WORD_SHIFT] |= bit_of(row)

        _set_tile(space, left[first:end], tiles[0], boolean(False))
        _set_tile(space, right[first:end], tiles[1], boolean(False))


@step
def _set_tile(space: Workspace, strings: Array, tile: Array, on: bool) -> None:
    """Set the masks of these strings, one in each column, or with `on` false clear them again."""
    symbols, starts, _, _ = space
    for column in range(len(strings)):
        start = starts[strings[column]]
        for place in range(starts[strings[column] + 1] - start):
            symbol = symbols[start + place]
            tile[symbol, column] = (tile[symbol, column] | 1 << place) * on


@inlined_step
def _analogies_in_tile(space: Workspace, a: int, b: int, added: int, tiles: Array) -> np.uint64:
    """A bit for each column `C : D` for which `LCS(B, D) - LCS(A, C)` is the length added."""
    symbols, starts, _, _ = space
    a_symbols = symbols[starts[a] : starts[a + 1]]
    b_symbols = symbols[starts[b] : starts[b + 1]]
    return gains_in_tile(a_symbols, tiles[0], b_symbols, tiles[1], added)
