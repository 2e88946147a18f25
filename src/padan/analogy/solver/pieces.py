"""Solutions that are built from pieces of B and C, the likeliest first.

A is cut into pieces, each of which B or C shares. Where B does, x takes C's piece; where C does, x takes B's. So a
solution is a path through the positions `(i, j, k)` of A, B and C, in one of two modes. Each change of mode is a cut.
Few cuts make a simple solution (the degree of Stroppa and Yvon), and of those the best cuts at like places in all
three strings. Nothing here knows a language.
"""

import heapq
from collections.abc import Iterator
from itertools import count

import numpy as np

from padan.analogy.jit import Array, kernel, step

MAX_CELLS = 16_000_000
"""The largest table of costs: three strings of 250 symbols."""

_CUT = 3.0
_SHIFT = 0.8
"""For the logarithm of how far two cuts are from the same offset, counted from the start or from the end."""
_REMOTE = 0.2
"""For the logarithm of that offset: a cut near the end is more likely to be counted from the end."""
_OTHER_CLASS = 3.0
"""For a neighbour that is a letter in one string, and a space, a sign or the string's edge in the other."""
_OTHER_SYMBOL = 0.3
_CONTEXT = 3

Term = tuple[Array, Array]
"""A string's symbols, and their classes: positive numbers, padded with a 0 at either end."""


def assemble(a: Term, b: Term, c: Term, steps: int) -> Iterator[tuple[int, ...]]:
    """A* over the paths, with the exact cost to go. It stops after `steps` states."""
    with_b, with_c = _cut_costs(*a, *b), _cut_costs(*a, *c)
    to_go = _costs_to_go(a[0], b[0], c[0], with_b, with_c)
    one, two, three = (term[0].tolist() for term in (a, b, c))
    goal = len(one), len(two), len(three)
    newest = count(
        0, -1
    )  # Of equal costs the newest goes first, so that a path is followed to its end.
    heap: list[tuple[float, int, float, tuple[int, int, int, int], tuple[int, ...]]] = []
    seen: set[object] = set()

    def push(cost: float, state: tuple[int, int, int, int], written: tuple[int, ...]) -> None:
        if (rest := to_go.item(state)) < np.inf:
            heapq.heappush(heap, (round(cost + rest, 3), next(newest), cost, state, written))

    push(0, (0, 0, 0, 1), ())
    push(0, (0, 0, 0, 0), ())
    while heap and len(seen) < steps:
        _, _, cost, state, written = heapq.heappop(heap)
        if (state, written) in seen:
            continue
        seen.add((state, written))
        i, j, k, mode = state
        if (i, j, k) == goal:
            yield written
            continue
        push(cost + with_b.item(i, j) + with_c.item(i, k), (i, j, k, 1 - mode), written)
        if mode == 0 and i < goal[0] and j < goal[1] and one[i] == two[j]:
            push(cost, (i + 1, j + 1, k, 0), written)
        if mode == 1 and i < goal[0] and k < goal[2] and one[i] == three[k]:
            push(cost, (i + 1, j, k + 1, 1), written)
        if mode == 0 and k < goal[2]:
            push(cost, (i, j, k + 1, 0), (*written, three[k]))
        if mode == 1 and j < goal[1]:
            push(cost, (i, j + 1, k, 1), (*written, two[j]))


@kernel
def _cut_costs(one: Array, one_classes: Array, other: Array, other_classes: Array) -> Array:
    """The cost of cutting one string at each place and the other at each place."""
    costs = np.zeros((len(one) + 1, len(other) + 1), np.float32)
    for i in range(len(one) + 1):
        for k in range(len(other) + 1):
            cost = _CUT + min(_misplacement(i, k), _misplacement(len(one) - i, len(other) - k))
            for edge in range(2):
                cost += _OTHER_CLASS * (one_classes[i + edge] != other_classes[k + edge])
                for depth in range(_CONTEXT):
                    p, q = (i + depth, k + depth) if edge else (i - 1 - depth, k - 1 - depth)
                    if not (0 <= p < len(one) and 0 <= q < len(other) and one[p] == other[q]):
                        cost += _OTHER_SYMBOL * (_CONTEXT - depth)
                        break
            costs[i, k] = cost
    return costs


@step
def _misplacement(i: int, k: int) -> float:
    return float(_SHIFT * np.log(1.0 + abs(i - k)) + _REMOTE * np.log(1.0 + min(i, k)))


@kernel
def _costs_to_go(a: Array, b: Array, c: Array, with_b: Array, with_c: Array) -> Array:
    costs = np.empty((len(a) + 1, len(b) + 1, len(c) + 1, 2), np.float32)
    for i in range(len(a), -1, -1):
        for j in range(len(b), -1, -1):
            for k in range(len(c), -1, -1):
                copying_c = copying_b = 0.0 if (i, j, k) == (len(a), len(b), len(c)) else np.inf
                if k < len(c):
                    copying_c = costs[i, j, k + 1, 0]
                    if i < len(a) and a[i] == c[k]:
                        copying_b = costs[i + 1, j, k + 1, 1]
                if j < len(b):
                    copying_b = min(copying_b, costs[i, j + 1, k, 1])
                    if i < len(a) and a[i] == b[j]:
                        copying_c = min(copying_c, costs[i + 1, j + 1, k, 0])
                cut = with_b[i, j] + with_c[i, k]
                costs[i, j, k, 0] = min(copying_c, copying_b + cut)
                costs[i, j, k, 1] = min(copying_b, copying_c + cut)
    return costs
