"""Two 32-bit numbers joined in one int64, so that a single sort or comparison handles both.

`join(3, 5)` is `3 << 32 | 5`. Joined numbers sort by their high half, and then by their low one.
The high half may be negative, but the low half may not.

The functions are for NumPy arrays. A kernel uses the two constants instead.
"""

import numpy as np

from padan.analogy.jit import Array

HALF_BITS = 32
LOW_HALF = (1 << HALF_BITS) - 1


def join(high: Array, low: Array) -> Array:
    wide = high.astype(np.int64, copy=False)
    joined: Array = (wide << HALF_BITS) | low
    return joined


def high_half(joined: Array) -> Array:
    high: Array = joined >> HALF_BITS
    return high


def low_half(joined: Array) -> Array:
    low: Array = joined & LOW_HALF
    return low
