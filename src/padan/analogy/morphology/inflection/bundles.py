"""Bundles of features, and the analogies between them.

A bundle that no example has may be the solution of three that are known. Its form is then the
solution of their forms. In Turkish, for `ev` (house):

    N;LOC;SG : N;LOC;PL :: N;ABL;SG : N;ABL;PL
    evde     : evlerde  :: evden    : evlerden
"""

from collections import defaultdict
from collections.abc import Iterable
from itertools import combinations
from typing import NamedTuple

from padan.analogy.morphology.changes import readings_of

# The order of features does not matter.
Bundle = frozenset[str]

# The bundle of the lemma itself.
LEMMA: Bundle = frozenset()

# The known bundles, nearest first, among which analogies are looked for.
_MOST_NEIGHBOURS = 30
_MOST_SQUARES = 4
_WEIGHT_OF_ANY_SOLUTION = 0.5
# For one with the letter counts that the definition of analogy asks for.
_GAIN_OF_A_FORMAL_SOLUTION = 4


class Square(NamedTuple):
    """Three known bundles, for `opposite : one :: other : wanted`. The first may be `LEMMA`."""

    opposite: Bundle
    one: Bundle
    other: Bundle


def bundle_of(features: str) -> Bundle:
    """`V;PST` gives `{"V", "PST"}`."""
    return frozenset(filter(None, map(str.strip, features.split(";"))))


def nearest_first(wanted: Bundle, known: Iterable[Bundle]) -> list[Bundle]:
    """The known bundles that differ least from this one."""
    return sorted(known, key=lambda bundle: len(bundle ^ wanted))[:_MOST_NEIGHBOURS]


def squares_for(wanted: Bundle, neighbours: list[Bundle], known: set[Bundle]) -> list[Square]:
    """The analogies whose solution is `wanted`, first those that change the fewest features."""
    squares = []
    for one, other in combinations(neighbours, 2):
        # The two must depart from the wanted bundle in different features.
        if wanted in (one, other) or (one ^ wanted) & (other ^ wanted):
            continue
        opposite = one ^ other ^ wanted
        if opposite in known:
            squares.append(Square(opposite, one, other))
        elif opposite == one & other:
            # Each only adds a feature, as `PL` and `PSS1S` do, so the lemma stands for neither.
            squares.append(Square(LEMMA, one, other))
    squares.sort(key=lambda square: len(square.one ^ square.other))
    return squares[:_MOST_SQUARES]


def fourth_forms(opposite: str, one: str, other: str, vowels: frozenset[str]) -> dict[str, float]:
    """The solutions of `opposite : one :: other : x`, with weights.

    A solution weighs most if it is found again with `one` and `other` exchanged.
    """
    solutions: dict[str, float] = defaultdict(float)
    for model, carried_to in ((one, other), (other, one)):
        readings = readings_of(opposite, model, vowels, with_copies=False)
        total = sum(readings.values())
        shares: dict[str, float] = {}
        for change, prior in readings.items():
            if form := change.apply(carried_to):
                shares[form] = shares.get(form, _WEIGHT_OF_ANY_SOLUTION) + prior / total
        for form, share in shares.items():
            is_formal = sorted(opposite + form) == sorted(one + other)
            solutions[form] += share * (_GAIN_OF_A_FORMAL_SOLUTION if is_formal else 1)
    return solutions
