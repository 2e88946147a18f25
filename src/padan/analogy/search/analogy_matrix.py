"""Which ratios of a group form an analogy with one another, as a matrix of bits.

The ratios of a group have one count difference and one distance. So for `A : B` and `C : D`, only
`d(A, C) = d(B, D)` is left to test. Since `d(A, C) = |A| + |C| - 2 LCS(A, C)`, and both ratios add
the same length, that is the same as

    LCS(B, D) - LCS(A, C) = |B| - |A|

    buku : bukunya :: teh : tehnya             3 - 0 = 3, and 3 is added: an analogy
    tunjuk : telunjuk :: patuk : pelatuk       4 - 3 = 1, but 2 is added: none

The matrix has a row of 64-bit words for each ratio. It is symmetric, and its diagonal is empty. A
ratio's *degree* is the number of bits in its row.

This file fills it cell by cell. `wide_matrix.py` is faster for large groups of short strings.
"""

import numpy as np

from padan.analogy.jit import Array, boolean, step
from padan.analogy.lcs import BLOCK_LENGTH, Workspace, common_with, distance, set_masks

# Column `c` of a row is `bit_of(c)` in the word `c >> WORD_SHIFT`.
WORD_SHIFT = 6
WORD_BITS = 1 << WORD_SHIFT


@step
def bit_of(column: int) -> np.uint64:
    """A word with only this column's bit set."""
    place = column & (WORD_BITS - 1)
    return np.uint64(1) << np.uint64(place)


@step
def is_linked(matrix: Array, row: int, column: int) -> bool:
    """Whether the matrix says that these two ratios form an analogy."""
    word = matrix[row, column >> WORD_SHIFT]
    return bool(word & bit_of(column))


@step
def are_analogous(space: Workspace, left: Array, right: Array, one: int, other: int) -> bool:
    """Whether two ratios of a group form an analogy, by measuring both distances."""
    a = left[one]
    b = right[one]
    c = left[other]
    d = right[other]
    # `A : B :: B : A` is trivial.
    if a == d and b == c:
        return False
    return distance(space, a, c) == distance(space, b, d)


@step
def fill_matrix(space: Workspace, left: Array, right: Array, matrix: Array, stop: Array) -> None:
    """Fill a group's matrix, which starts as zeros. A row is `A : B`."""
    symbols, starts, masks, _ = space
    alphabet_size = len(masks) // 2
    a_masks = masks[:alphabet_size]
    b_masks = masks[alphabet_size:]
    for row in range(len(left)):
        a = left[row]
        b = right[row]
        a_symbols = symbols[starts[a] : starts[a + 1]]
        b_symbols = symbols[starts[b] : starts[b + 1]]
        added = len(b_symbols) - len(a_symbols)
        # If B fits one block then so does A, and their masks are set once for the whole row.
        is_short = len(b_symbols) <= BLOCK_LENGTH
        if is_short:
            set_masks(a_symbols, a_masks, boolean(True))
            set_masks(b_symbols, b_masks, boolean(True))

        for column in range(row):
            if stop[0]:
                break
            if is_short:
                c = left[column]
                d = right[column]
                d_symbols = symbols[starts[d] : starts[d + 1]]
                gain = common_with(d_symbols, b_masks)
                c_symbols = symbols[starts[c] : starts[c + 1]]
                gain -= common_with(c_symbols, a_masks)
                is_analogy = gain == added and not (a == d and b == c)
            else:
                is_analogy = are_analogous(space, left, right, row, column)
            if is_analogy:
                matrix[row, column >> WORD_SHIFT] |= bit_of(column)
                matrix[column, row >> WORD_SHIFT] |= bit_of(row)

        set_masks(a_symbols, a_masks, boolean(False))
        set_masks(b_symbols, b_masks, boolean(False))
