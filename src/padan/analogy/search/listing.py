"""The analogies of a batch of groups, each once."""

import numpy as np

from padan.analogy.jit import Array, grow, kernel, step
from padan.analogy.lcs import Workspace, distance

Spelling = tuple[int, int, int, int]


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
    """Their number and, with `store`, their strings four by four.

    An analogy is in two groups, one for A : B and one for A : C. It is reported by the group that holds the
    least of its eight spellings.
    """
    found = np.empty(1024, np.int64)
    count = 0
    for group in range(len(bounds) - 1):
        for first in range(bounds[group], bounds[group + 1]):
            if stop[0]:
                break
            a, b = left[first], right[first]
            for second in range(first + 1, bounds[group + 1]):
                c, d = left[second], right[second]
                written = _least((a, b, c, d), (c, d, a, b))
                spelling = _least(written, _least((b, a, d, c), (d, c, b, a)))
                swapped = _least(
                    _least((a, c, b, d), (b, d, a, c)), _least((c, a, d, b), (d, b, c, a))
                )
                # Among anagrams the two inverted ratios are in this group too, and report it themselves.
                elsewhere = swapped < spelling or (reverse[first] >= 0 and spelling != written)
                if (
                    elsewhere
                    or second == reverse[first]
                    or distance(space, a, c) != distance(space, b, d)
                ):
                    continue
                if store:
                    if 4 * count == len(found):
                        found = grow(found, len(found))
                    for corner in range(4):
                        found[4 * count + corner] = spelling[corner]
                count += 1
    return count, found[: 4 * count * store]


@step
def _least(one: Spelling, other: Spelling) -> Spelling:
    return one if one < other else other
