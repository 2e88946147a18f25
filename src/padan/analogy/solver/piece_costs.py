"""What it costs to cut A, B and C into the pieces that `pieces.py` describes.

A cut goes through all three strings. Its cost is that of cutting A and B at those places, plus that
of cutting A and C. Two places are cheap if they are alike: at the same offset from the start or the
end, between symbols of the same classes, and between the same symbols.

In `buku : bukunya :: teh : x` (book : the book :: tea : x), `buku|` and `teh|` are both at the end,
after a letter. So `tehnya` is cheaper than `tenyah`, which cuts `te|h` and needs a second cut.
"""

import math

import numpy as np

from padan.analogy.jit import Array, kernel, step

# The modes of a path.
COPYING_C = 0  # A is read together with B, and C is copied to x.
COPYING_B = 1  # A is read together with C, and B is copied to x.
_MODES = 2

# The cost of any cut, so that fewer are better.
_CUT = 3.0
# For the logarithm of how far two cuts are from the same offset, from the start or from the end.
_SHIFT = 0.8
# For the logarithm of that offset: a cut near the end is more likely to be counted from the end.
_REMOTE = 0.2
# For a neighbour that is a letter in one string, and a space, a sign or the edge in the other.
_OTHER_CLASS = 3.0
# This many symbols on each side of a cut are compared, outwards, until two differ.
_CONTEXT = 3
# For each of them from that difference on.
_OTHER_SYMBOL = 0.3

# A cut has two sides: 0 is before it, and 1 is after it. The classes start with one for the edge,
# so `classes[position + side]` is that of the symbol on that side.
_BEFORE = 0
_SIDES = 2


@kernel
def cut_costs(one: Array, one_classes: Array, other: Array, other_classes: Array) -> Array:
    """The cost of cutting one string at each position, and the other at each position."""
    one_end = len(one)
    other_end = len(other)
    shape = (one_end + 1, other_end + 1)
    costs = np.zeros(shape, np.float32)
    for at_one in range(one_end + 1):
        for at_other in range(other_end + 1):
            from_start = _misplacement(at_one, at_other)
            from_end = _misplacement(one_end - at_one, other_end - at_other)
            cost = _CUT + min(from_start, from_end)
            for side in range(_SIDES):
                one_class = one_classes[at_one + side]
                other_class = other_classes[at_other + side]
                if one_class != other_class:
                    cost += _OTHER_CLASS
                shared = _shared_context(one, at_one, other, at_other, side)
                cost += _OTHER_SYMBOL * (_CONTEXT - shared)
            costs[at_one, at_other] = cost
    return costs


@step
def _misplacement(one_offset: int, other_offset: int) -> float:
    """The cost of two cuts at these offsets, which are both from the start or both from the end."""
    shift = abs(one_offset - other_offset)
    remoteness = min(one_offset, other_offset)
    shift_cost = _SHIFT * math.log(1.0 + shift)
    remoteness_cost = _REMOTE * math.log(1.0 + remoteness)
    return float(shift_cost + remoteness_cost)


@step
def _shared_context(one: Array, at_one: int, other: Array, at_other: int, side: int) -> int:
    """How many symbols on one side of two cuts are the same: 2 before `wal|k` and `tal|k`."""
    for depth in range(_CONTEXT):
        offset = -1 - depth if side == _BEFORE else depth
        in_one = at_one + offset
        in_other = at_other + offset
        is_inside_one = 0 <= in_one < len(one)
        is_inside_other = 0 <= in_other < len(other)
        if not (is_inside_one and is_inside_other):
            return depth
        if one[in_one] != other[in_other]:
            return depth
    return _CONTEXT


@kernel
def costs_to_go(a: Array, b: Array, c: Array, cuts_with_b: Array, cuts_with_c: Array) -> Array:
    """The least cost from each state to the ends of the strings, or infinity if no path leads on.

    A state is a position in each of A, B and C, and a mode. The table is filled from the ends
    backwards, so that the states to which a move leads are known already.
    """
    a_end = len(a)
    b_end = len(b)
    c_end = len(c)
    shape = (a_end + 1, b_end + 1, c_end + 1, _MODES)
    costs = np.empty(shape, np.float32)
    for at_a in range(a_end, -1, -1):
        for at_b in range(b_end, -1, -1):
            for at_c in range(c_end, -1, -1):
                # The cheapest way on in each mode that does not start with a cut.
                is_goal = at_a == a_end and at_b == b_end and at_c == c_end
                copying_c = copying_b = 0.0 if is_goal else np.inf
                if at_c < c_end:
                    copying_c = costs[at_a, at_b, at_c + 1, COPYING_C]
                    if at_a < a_end and a[at_a] == c[at_c]:
                        copying_b = costs[at_a + 1, at_b, at_c + 1, COPYING_B]
                if at_b < b_end:
                    after_copy = costs[at_a, at_b + 1, at_c, COPYING_B]
                    copying_b = min(copying_b, after_copy)
                    if at_a < a_end and a[at_a] == b[at_b]:
                        after_shared = costs[at_a + 1, at_b + 1, at_c, COPYING_C]
                        copying_c = min(copying_c, after_shared)

                # Or it is cheaper to cut here, and go on in the other mode.
                cut = cuts_with_b[at_a, at_b] + cuts_with_c[at_a, at_c]
                costs[at_a, at_b, at_c, COPYING_C] = min(copying_c, copying_b + cut)
                costs[at_a, at_b, at_c, COPYING_B] = min(copying_b, copying_c + cut)
    return costs
