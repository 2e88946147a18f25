"""A set of 64-bit keys that kernels can search, and that gives each key a small number.

The table is an array in which 0 marks an empty slot, so no key may be 0. A key's hash picks a slot.
If another key has taken that one, the next is tried, and so on (linear probing). If the keys 17 and
40 both pick slot 2 of eight:

    [0, 0, 17, 40, 0, 0, 0, 0]      17 is number 2, and 40 is number 3

Facts about the keys are kept in other arrays of the same length. The search for an absent key ends
at an empty slot, where those arrays hold 0. So an unseen word simply has a count of 0.
"""

import numpy as np

from padan.analogy.jit import Array, compiled_kernel, step

# A large odd number, from xorshift64*. Multiplying by it scatters keys that are alike.
_SCATTER = 0x2545F4914F6CDD1D
# The lowest bits of a product are the least mixed, so this many are dropped.
_WEAK_BITS = 24
# A table is less than half full, so that a search soon meets an empty slot.
_SLOTS_FOR_A_KEY = 2


def tabulate(keys: Array) -> tuple[Array, Array]:
    """A table of the keys, which may repeat, and the slot of each of them."""
    least_size = _SLOTS_FOR_A_KEY * len(np.unique(keys))
    size = 1 << least_size.bit_length()
    return _tabulate(keys, size)


@compiled_kernel
def _tabulate(keys: Array, size: int) -> tuple[Array, Array]:
    table = np.zeros(size, np.int64)
    for key in keys:
        table[slot_of(table, key)] = key
    return table, look_up(table, keys)


@compiled_kernel
def look_up(table: Array, keys: Array) -> Array:
    """`slot_of` for each of the keys."""
    slots = np.empty(len(keys), np.int64)
    for position in range(len(keys)):
        slots[position] = slot_of(table, keys[position])
    return slots


@step
def slot_of(table: Array, key: int) -> int:
    """Where the key is, or else the empty slot that it would take."""
    # The size is a power of two, so `& mask` is the remainder after dividing by it.
    mask = len(table) - 1
    scattered = (key * _SCATTER) >> _WEAK_BITS
    slot = scattered & mask
    while True:
        # An unsigned index spares Numba its test for a negative one.
        held = table[np.uint64(slot)]
        if not held or held == key:
            return slot
        slot = (slot + 1) & mask
