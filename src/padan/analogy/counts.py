"""Exact comparisons of symbol counts, which confirm what fingerprints only suggest.

Two different sets of symbols can add up to one fingerprint by chance. So wherever fingerprints
are equal, the symbols are counted in a tally. For `A : B :: C : D`, the symbols of A and D are
added and those of B and C are subtracted. The count differences are equal if nothing is left:

                  b  u  k  t  e  h  n  y  a
    + buku        1  2  1
    - bukunya    -1 -2 -1          -1 -1 -1
    - teh                 -1 -1 -1
    + tehnya               1  1  1  1  1  1

The tally is read and cleared by going over the same strings again, so the cost does not depend
on the size of the alphabet.
"""

import numpy as np

from padan.analogy.jit import Array, integer, kernel, step

# The symbols and starts of `Packed`, and a tally for each symbol of the alphabet. Each comparison
# leaves the tallies at zero.
Counter = tuple[Array, Array, Array]

# The direction of a pair `A : B`.
FORWARD = 1  # A belongs on the left.
BACKWARD = -1  # A belongs on the right.
ANAGRAMS = 0  # Either may be on the left.


@kernel
def classify(
    symbols: Array, starts: Array, alphabet_size: int, fingerprints: Array, order: Array
) -> Array:
    """The number of each string's anagram class. `order` sorts the fingerprints.

    It is one sweep in that order. A string joins a class that has its fingerprint and its symbol
    counts, or else it founds a new one. So `a`, `ab`, `ba`, `ac` get the classes 0, 1, 1, 2.
    """
    tally = np.zeros(alphabet_size, np.int64)
    counter = symbols, starts, tally
    class_of = np.zeros(len(order), np.int64)
    founders = np.zeros(len(order), np.int64)
    class_count = 0
    for string in order:
        own_class = class_count
        # The classes with this fingerprint are the latest ones. There is seldom more than one.
        for known in range(class_count - 1, -1, -1):
            founder = founders[known]
            if fingerprints[founder] != fingerprints[string]:
                break
            if _direction(counter, founder, string) == ANAGRAMS:
                own_class = known
        if own_class == class_count:
            founders[class_count] = string
            class_count += 1
        class_of[string] = own_class
    return class_of


@kernel
def confirm(
    symbols: Array, starts: Array, alphabet_size: int, left: Array, right: Array, differences: Array
) -> tuple[Array, Array]:
    """Group pairs by their true count difference. They come sorted by fingerprint `differences`.

    A pair `A : B` that has no group yet founds one, and each later `C : D` with the same
    fingerprint difference is compared with it. If `buku : bukunya`, `es : esku` and `teh : tehnya`
    had one fingerprint difference by chance, they would get the groups 1, 2 and 1.

    Returns each pair's group, which is a positive number, and its direction.
    """
    tally = np.zeros(alphabet_size, np.int64)
    counter = symbols, starts, tally
    group = np.zeros(len(left), np.int64)
    direction = np.zeros(len(left), np.int64)
    for first in range(len(left)):
        if group[first]:
            continue
        a = left[first]
        b = right[first]
        group[first] = first + 1
        direction[first] = _direction(counter, a, b)
        for later in range(first + 1, len(left)):
            if differences[later] != differences[first]:
                break
            if group[later]:
                continue
            if _same_difference(counter, a, b, left[later], right[later]):
                group[later] = group[first]
                direction[later] = direction[first]
    return group, direction


@step
def _direction(counter: Counter, a: int, b: int) -> int:
    """Whether `a : b` is written `FORWARD` or `BACKWARD`, or is a pair of `ANAGRAMS`.

    The shorter string belongs on the left. At equal length, it is the one with more of the first
    symbol whose count differs: `dia : dua` is forward, since `i` comes before `u`.
    """
    symbols, starts, tally = counter
    a_length = starts[a + 1] - starts[a]
    b_length = starts[b + 1] - starts[b]
    if a_length != b_length:
        return FORWARD if a_length < b_length else BACKWARD

    _add(counter, a, integer(1))
    _add(counter, b, integer(-1))
    first_symbol = len(tally)  # Beyond every symbol, until one is found to differ.
    direction = ANAGRAMS
    for string in (a, b):
        start = starts[string]
        end = starts[string + 1]
        for symbol in symbols[start:end]:
            if tally[symbol] and symbol < first_symbol:
                first_symbol = symbol
                direction = FORWARD if tally[symbol] > 0 else BACKWARD
            tally[symbol] = 0
    return direction


@step
def _same_difference(counter: Counter, a: int, b: int, c: int, d: int) -> bool:
    """Whether `a : b` and `c : d` have one count difference."""
    symbols, starts, tally = counter
    for string, sign in ((a, 1), (b, -1), (c, -1), (d, 1)):
        _add(counter, string, sign)
    left_over = 0
    for string in (a, b, c, d):
        start = starts[string]
        end = starts[string + 1]
        for symbol in symbols[start:end]:
            left_over |= tally[symbol]
            tally[symbol] = 0
    return left_over == 0


@step
def _add(counter: Counter, string: int, sign: int) -> None:
    """Add a string's symbols to the tally, or with a sign of -1 subtract them."""
    symbols, starts, tally = counter
    start = starts[string]
    end = starts[string + 1]
    for symbol in symbols[start:end]:
        tally[symbol] += sign
