"""Listing the analogies of some groups, so that each is listed once in the whole search.

Every two ratios `A : B` and `C : D` of a group are tried, and form an analogy if
`d(A, C) = d(B, D)`. But an analogy is in two groups, one for `A : B` and one for `A : C`, which
different tasks may hold. Each group stands for four of its eight spellings, and the one with the
least spelling reports it:

    group                          its least spelling
    buku : bukunya, teh : tehnya   buku : bukunya :: teh : tehnya    reported
    teh : buku, tehnya : bukunya   buku : teh :: bukunya : tehnya    left to the other
"""

import numpy as np

from padan.analogy.jit import Array, grow, kernel, step
from padan.analogy.lcs import Workspace, distance

# The numbers of the strings A, B, C and D. Comparing them compares the strings.
Spelling = tuple[int, int, int, int]
TERMS = 4

# The list starts with room for this many terms, and doubles when it is full.
_FIRST_ROOM = 256 * TERMS


@kernel
def list_analogies(
    space: Workspace,
    left: Array,
    right: Array,
    bounds: Array,
    reverse: Array,
    store: bool,
    stop: Array,
) -> tuple[int, Array]:
    """How many analogies these `Groups` report and, with `store`, their terms four by four."""
    terms = np.empty(_FIRST_ROOM, np.int64)
    count = 0
    for group in range(len(bounds) - 1):
        end = bounds[group + 1]
        for first in range(bounds[group], end):
            if stop[0]:
                break
            a = left[first]
            b = right[first]
            for second in range(first + 1, end):
                c = left[second]
                d = right[second]

                # This group's four spellings.
                written = _least((a, b, c, d), (c, d, a, b))
                inverted = _least((b, a, d, c), (d, c, b, a))
                spelling = _least(written, inverted)
                # The other group's four, in which B and C have changed places.
                swapped = _least(
                    _least((a, c, b, d), (b, d, a, c)),
                    _least((c, a, d, b), (d, b, c, a)),
                )
                if swapped < spelling:
                    continue
                # Among anagrams, the two inverted ratios are in this group too, and have a turn.
                if reverse[first] >= 0 and spelling != written:
                    continue
                # `A : B :: B : A` is trivial.
                if second == reverse[first]:
                    continue
                # The costly test comes last.
                if distance(space, a, c) != distance(space, b, d):
                    continue

                if store:
                    used = TERMS * count
                    if used == len(terms):
                        terms = grow(terms, len(terms))
                    for term in range(TERMS):
                        terms[used + term] = spelling[term]
                count += 1
    stored = TERMS * count if store else 0
    return count, terms[:stored]


@step
def _least(one: Spelling, other: Spelling) -> Spelling:
    return one if one < other else other
