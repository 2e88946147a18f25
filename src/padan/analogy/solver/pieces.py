"""Solutions that are put together from pieces of B and C, the likeliest first.

The strings are cut into the same number of pieces, which may be empty. Each piece of A must be the
same as B's or as C's. Where it is B's, x takes C's piece, and where it is C's, x takes B's:

    A   buku  |         (book)
    B   buku  |  nya    (the book)
    C   teh   |         (tea)
    x   teh   |  nya    (the tea)

So a solution is a path through the positions of A, B and C, in one of two *modes*. In the first
piece above the mode is `COPYING_C`: A and B are read together, and C is copied to x. In the second
it is `COPYING_B`. Each change of mode is a *cut*.

Few cuts make a simple solution (their number gives the degree of Stroppa and Yvon), and of those
the best one cuts at like places in all three strings. `piece_costs.py` turns that into costs, and
this file lists the paths from the cheapest on. Nothing here knows a language.
"""

import heapq
from collections.abc import Iterator
from itertools import count
from math import prod
from typing import NamedTuple

import numpy as np

from padan.analogy.jit import Array, expect
from padan.analogy.solver.piece_costs import COPYING_B, COPYING_C, costs_to_go, cut_costs

# An equation with up to so many states is solved sooner than the kernels are loaded.
_MOST_PLAIN_STATES = 50_000

# The largest table of costs: three strings of 250 symbols.
_MAX_CELLS = 16_000_000

# Costs that agree to this many decimals are equal, so that rounding errors decide no order.
_DECIMALS = 3

# How far a path has read A, B and C, and its mode. Paths are plain tuples, since there are many.
_State = tuple[int, int, int, int]
# The cost at the goal, a number that breaks ties, the cost so far, the state, and x so far.
_Path = tuple[float, int, float, _State, str]


class Term(NamedTuple):
    """One of A, B and C.

    Attributes:
        text: the string, with one character for each symbol.
        symbols: the same as numbers, for the kernels.
        classes: the class of each symbol, as a positive number, with a 0 added at either end.
    """

    text: str
    symbols: Array
    classes: Array


def fits_in_table(*terms: str) -> bool:
    """Whether the three terms are short enough for `assemble`."""
    cells = prod(len(term) + 1 for term in terms)
    return cells <= _MAX_CELLS


def assemble(a: Term, b: Term, c: Term, steps: int) -> Iterator[str]:
    """The x of each path, the cheapest first. It stops after `steps` states.

    This is the A* search. Its estimate of the cost to go is exact, so it never follows a path that
    is dearer than the next solution.
    """
    expect(len(a.symbols) * len(b.symbols) * len(c.symbols), _MOST_PLAIN_STATES)
    cuts_with_b = cut_costs(a.symbols, a.classes, b.symbols, b.classes)
    cuts_with_c = cut_costs(a.symbols, a.classes, c.symbols, c.classes)
    to_go = costs_to_go(a.symbols, b.symbols, c.symbols, cuts_with_b, cuts_with_c)
    # The symbol at each position, and an empty string at the end.
    a_symbols = [*a.text, ""]
    b_symbols = [*b.text, ""]
    c_symbols = [*c.text, ""]

    heap: list[_Path] = []
    # Of equal costs the newest goes first, so that a path is followed to its end.
    newest_first = count(0, -1)

    def push(cost: float, state: _State, written: str) -> None:
        remaining = to_go.item(state)
        if remaining < np.inf:
            total = round(cost + remaining, _DECIMALS)
            heapq.heappush(heap, (total, next(newest_first), cost, state, written))

    push(0, (0, 0, 0, COPYING_B), "")
    push(0, (0, 0, 0, COPYING_C), "")
    seen: set[tuple[_State, str]] = set()
    while heap and len(seen) < steps:
        _, _, cost, state, written = heapq.heappop(heap)
        if (state, written) in seen:
            continue
        seen.add((state, written))
        at_a, at_b, at_c, mode = state
        next_of_a = a_symbols[at_a]
        next_of_b = b_symbols[at_b]
        next_of_c = c_symbols[at_c]
        if not (next_of_a or next_of_b or next_of_c):
            yield written
            continue

        # A path can cut, read a symbol that A shares, or copy one to x. Only cutting has a cost.
        cut_with_b = cuts_with_b.item(at_a, at_b)
        cut_with_c = cuts_with_c.item(at_a, at_c)
        after_cut = cost + cut_with_b + cut_with_c
        if mode == COPYING_C:
            push(after_cut, (at_a, at_b, at_c, COPYING_B), written)
            if next_of_a and next_of_a == next_of_b:
                push(cost, (at_a + 1, at_b + 1, at_c, mode), written)
            if next_of_c:
                push(cost, (at_a, at_b, at_c + 1, mode), written + next_of_c)
        else:
            push(after_cut, (at_a, at_b, at_c, COPYING_C), written)
            if next_of_a and next_of_a == next_of_c:
                push(cost, (at_a + 1, at_b, at_c + 1, mode), written)
            if next_of_b:
                push(cost, (at_a, at_b + 1, at_c, mode), written + next_of_b)
