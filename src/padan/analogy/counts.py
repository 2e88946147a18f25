"""Exact comparisons of symbol counts, which confirm what fingerprints only suggest."""

import numpy as np

from padan.analogy.jit import Array, integer, kernel, step

Counter = tuple[Array, Array, Array]
"""Symbols, starts, and a tally for each symbol of the alphabet, which every step leaves at zero."""


@kernel
def classify(
    symbols: Array, starts: Array, alphabet_size: int, fingerprints: Array, order: Array
) -> Array:
    """The number of each string's anagram class. `order` sorts the fingerprints."""
    counter = symbols, starts, np.zeros(alphabet_size, np.int64)
    class_of = np.zeros(len(order), np.int64)
    founders = np.zeros(len(order), np.int64)
    classes = 0
    for string in order:
        found = classes
        for known in range(classes - 1, -1, -1):
            if fingerprints[founders[known]] != fingerprints[string]:
                break
            if _direction(counter, founders[known], string) == 0:
                found = known
        if found == classes:
            founders[classes] = string
            classes += 1
        class_of[string] = found
    return class_of


@kernel
def confirm(
    symbols: Array, starts: Array, alphabet_size: int, left: Array, right: Array, differences: Array
) -> tuple[Array, Array]:
    """Group pairs, sorted by their fingerprint `differences`, by their true count difference.

    Returns each pair's group, a positive number, and its `_direction`.
    """
    counter = symbols, starts, np.zeros(alphabet_size, np.int64)
    group = np.zeros(len(left), np.int64)
    facing = np.zeros(len(left), np.int64)
    for first in range(len(left)):
        if group[first]:
            continue
        a, b = left[first], right[first]
        group[first], facing[first] = first + 1, _direction(counter, a, b)
        for pair in range(first + 1, len(left)):
            if differences[pair] != differences[first]:
                break
            if not group[pair] and _same_difference(counter, a, b, left[pair], right[pair]):
                group[pair], facing[pair] = group[first], facing[first]
    return group, facing


@step
def _direction(counter: Counter, a: int, b: int) -> int:
    """1 if `a` belongs on the left of `b`, -1 if on its right, 0 for anagrams.

    The shorter string is on the left; at equal length, the one with more of the first symbol that differs.
    """
    symbols, starts, tally = counter
    longer = (starts[b + 1] - starts[b]) - (starts[a + 1] - starts[a])
    if longer:
        return 1 if longer > 0 else -1
    _add(counter, a, integer(1))
    _add(counter, b, integer(-1))
    first, direction = len(tally), 0
    for string in (a, b):
        for symbol in symbols[starts[string] : starts[string + 1]]:
            if tally[symbol] and symbol < first:
                first, direction = symbol, 1 if tally[symbol] > 0 else -1
            tally[symbol] = 0
    return direction


@step
def _same_difference(counter: Counter, a: int, b: int, c: int, d: int) -> bool:
    symbols, starts, tally = counter
    for string, sign in ((a, 1), (b, -1), (c, -1), (d, 1)):
        _add(counter, string, sign)
    residue = 0
    for string in (a, b, c, d):
        for symbol in symbols[starts[string] : starts[string + 1]]:
            residue |= tally[symbol]
            tally[symbol] = 0
    return residue == 0


@step
def _add(counter: Counter, string: int, sign: int) -> None:
    symbols, starts, tally = counter
    for symbol in symbols[starts[string] : starts[string + 1]]:
        tally[symbol] += sign
