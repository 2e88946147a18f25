"""The machine operations that kernels need, and that Numba has no name for.

These definitions say what each does, and run when a kernel is plain Python. In machine code, the
instructions of `compiling/instructions.py` take their place, which check the bounds of no array.
"""

import numpy as np

from padan.analogy.jit import Array, Function, with_role

# The 32-bit numbers in one vector.
LANES = 16

# The columns of a tile of `search/wide_matrix.py`.
TILE_COLUMNS = 64

# Masking a key with this leaves `key % 32`.
PLACE_IN_A_WORD = 31

# An integer of Python or of NumPy.
_Word = int | np.integer


def _intrinsic(function: Function) -> Function:
    return with_role(function, "intrinsic")


@_intrinsic
def count_ones(word: _Word) -> int:
    """The number of bits that are set: 2 for `0b10100`."""
    return int(word).bit_count()


@_intrinsic
def trailing_zeros(word: _Word) -> int:
    """The place of the lowest bit that is set: 3 for `0b11000`."""
    value = int(word)
    return (value & -value).bit_length() - 1


@_intrinsic
def add_in_any_order(one: np.float32, other: np.float32) -> np.float32:
    """An addition of floats that lets the compiler turn a sum into vector instructions."""
    return one + other


@_intrinsic
def subtract_lanes(target: Array, at: int, source: Array, start: int, value: np.uint32) -> None:
    """One vector of differences. All are uint32."""
    target[at : at + LANES] = source[start : start + LANES] - value


@_intrinsic
def look_up_lanes(keys: Array, at: int, table: Array, shift: np.uint32) -> int:
    """One bit for each of `keys[at:at + LANES]`: `0b101` if the table has the first and the third.

    A key's bit is bit `31 - key % 32` of `table[key >> shift]`. All are uint32.
    """
    lanes = keys[at : at + LANES]
    is_in_table = (table[lanes >> shift] << (lanes & PLACE_IN_A_WORD)) >> PLACE_IN_A_WORD
    return int(is_in_table @ (1 << np.arange(len(lanes))))


@_intrinsic
def prefetch(array: Array, at: _Word) -> None:
    """Start to bring `array[at]` into the cache, for writing. It changes no result."""


@_intrinsic
def gains_in_tile(
    one: Array, one_tile: Array, other: Array, other_tile: Array, gain: int
) -> np.uint64:
    """A bit for each column in which `other` has an LCS that is longer by `gain` than `one` has.

    Each string is read against its own tile, by the algorithm of `lcs.py`. All are uint32.
    """
    common = []
    for string, tile in ((one, one_tile), (other, other_tile)):
        unmatched = ~np.zeros(TILE_COLUMNS, np.uint32)
        for symbol in string:
            matches = unmatched & tile[symbol]
            unmatched = (unmatched + matches) | (unmatched - matches)
        common.append(np.bitwise_count(~unmatched).astype(np.int64))
    has_gain = common[1] - common[0] == gain
    return np.uint64(np.packbits(has_gain, bitorder="little").view("<u8")[0])
