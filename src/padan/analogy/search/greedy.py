"""Cutting a group into clusters, by the greedy method of Lepage and Goh (2009, section 4.3).

Take a group of five ratios, in which the lines are analogies, and a quality of 90%:

    Q --- P --- S --- T
    |     |
    +---- R

1. The *seed* is the ratio with the most analogies: P. With the ratios that form an analogy with
   it, which the paper calls its analogy set, it makes the `members` P, Q, R and S.
2. Each member's analogies `inside` the set are counted, with itself included: 4, 3, 3 and 2. The
   rate is their sum over the square of the size, 12 / 16, which is too low.
3. So the member with the fewest is dropped: S. The rate is now 9 / 9, and P, Q, R is a cluster.
4. Its members leave the group, and all begins again. S and T are the second cluster.

Among anagrams a group holds each ratio both ways round, as *twins*. A cluster takes at most one of
the two, and the other leaves the group with it.
"""

import numpy as np

from padan.analogy.intrinsics import count_ones, trailing_zeros
from padan.analogy.jit import Array, clear, integer, kernel, step
from padan.analogy.lcs import Workspace
from padan.analogy.search.analogy_matrix import (
    WORD_BITS,
    WORD_SHIFT,
    are_analogous,
    bit_of,
    fill_matrix,
    is_linked,
)
from padan.analogy.search.wide_matrix import fill_by_tiles, suits_tiles
from padan.analogy.table import SMALLEST_CLUSTER

# The rows of one array of counters, so that a group needs one allocation for all three.
_DEGREE = 0
_MEMBERS = 1
_INSIDE = 2
_COUNTER_ROWS = 3

# The degree of a ratio that has left its group. It only falls from there.
_GONE = -1
# In place of a position in `members`.
_NOBODY = -1


@kernel
def cluster_groups(
    space: Workspace,
    left: Array,
    right: Array,
    bounds: Array,
    reverse: Array,
    quality: float,
    least: int,
    tiles: Array,
    stop: Array,
) -> tuple[Array, Array]:
    """Cluster each of the `Groups`, until no cluster of `least` ratios can come of it.

    Returns two numbers for each ratio: the seed of its cluster, and its analogies there, with
    itself included. A ratio that is in no cluster has 0 analogies. In the example above, the
    seeds are P, P, P, S, S and the analogies 3, 3, 3, 2, 2.
    """
    seed_of = np.zeros(len(left), np.int64)
    analogies = np.zeros(len(left), np.int64)
    for group in range(len(bounds) - 1):
        start = bounds[group]
        end = bounds[group + 1]
        ratios = end - start

        # Nearly every group has only two ratios, and needs no matrix.
        if ratios == SMALLEST_CLUSTER:
            second = start + 1
            if are_analogous(space, left, right, start, second):
                seed_of[start] = seed_of[second] = start
                analogies[start] = analogies[second] = SMALLEST_CLUSTER
            continue

        # From here on, ratios are numbered from the start of their group.
        width = (ratios + WORD_BITS - 1) // WORD_BITS
        matrix = np.zeros((ratios, width), np.uint64)
        member_bits = np.zeros(width, np.uint64)
        counters = np.zeros((_COUNTER_ROWS, ratios), np.int64)
        degree = counters[_DEGREE]
        members = counters[_MEMBERS]
        inside = counters[_INSIDE]
        own_left = left[start:end]
        own_right = right[start:end]
        if suits_tiles(space, own_right, tiles):
            fill_by_tiles(space, own_left, own_right, tiles, matrix, stop)
        else:
            fill_matrix(space, own_left, own_right, matrix, stop)
        _count_degrees(matrix, degree)

        while not stop[0]:
            seed = _best_seed(degree)
            if degree[seed] + 1 < least:
                break
            size = _analogy_set(matrix, degree, seed, member_bits, members, inside)
            twins = reverse[start:end]
            size = _trim(matrix, seed, members, size, inside, twins, start, quality)
            for member in members[:size]:
                ratio = start + member
                seed_of[ratio] = start + seed
                analogies[ratio] = inside[member]
                inside[member] = 0
                _remove(matrix, degree, member)
                if reverse[start] >= 0:
                    twin = reverse[ratio] - start
                    _remove(matrix, degree, twin)
    return seed_of, analogies


@step
def _count_degrees(matrix: Array, degree: Array) -> None:
    for ratio in range(len(degree)):
        for word in matrix[ratio]:
            degree[ratio] += count_ones(word)


@step
def _best_seed(degree: Array) -> int:
    """The ratio with the most analogies. Of equals, it is the first in the order of the strings."""
    best = np.int64(0)
    for ratio in range(len(degree)):
        if degree[ratio] > degree[best]:
            best = np.int64(ratio)
    return int(best)


@step
def _analogy_set(
    matrix: Array,
    degree: Array,
    seed: int,
    member_bits: Array,
    members: Array,
    inside: Array,
) -> int:
    """Fill `members` and `inside` for this seed, as in steps 1 and 2. Returns the set's size."""
    clear(member_bits, len(member_bits))
    size = 0
    for ratio in range(len(degree)):
        is_in_group = degree[ratio] > _GONE
        if ratio == seed or (is_in_group and is_linked(matrix, seed, ratio)):
            member_bits[ratio >> WORD_SHIFT] |= bit_of(ratio)
            members[size] = ratio
            size += 1

    for member in members[:size]:
        inside[member] = 1  # The rate counts each member with itself.
        for word in range(len(member_bits)):
            linked_members = matrix[member, word] & member_bits[word]
            inside[member] += count_ones(linked_members)
    return size


@step
def _trim(
    matrix: Array,
    seed: int,
    members: Array,
    size: int,
    inside: Array,
    twins: Array,
    start: int,
    quality: float,
) -> int:
    """Drop members until the rate reaches `quality`, as in step 3. Returns the size that is left.

    The member with the fewest analogies goes, and of equals the last. The seed never does. While
    the set holds both of two twins, only such members are dropped, whatever the rate is.
    """
    while True:
        total = 0
        weakest = _NOBODY
        weakest_twin = _NOBODY
        for place in range(size):
            member = members[place]
            count = inside[member]
            total += count
            if member != seed and (weakest < 0 or count <= inside[members[weakest]]):
                weakest = place
            # Only a member has analogies inside the set.
            twin = twins[member]
            has_twin_inside = twin >= 0 and inside[twin - start] > 0
            if has_twin_inside and (weakest_twin < 0 or count <= inside[members[weakest_twin]]):
                weakest_twin = place

        if weakest_twin >= 0:
            weakest = weakest_twin
        elif total / (size * size) >= quality:
            return size

        dropped = members[weakest]
        inside[dropped] = 0
        size -= 1
        # Close the gap, and take away the analogies with the dropped member.
        for place in range(size):
            is_after_gap = place >= weakest
            staying = members[place + is_after_gap]
            members[place] = staying
            inside[staying] -= is_linked(matrix, dropped, staying)


@step
def _remove(matrix: Array, degree: Array, ratio: int) -> None:
    """Take a ratio out of its group, so that the others no longer count their analogies with it."""
    degree[ratio] = _GONE
    for word in range(matrix.shape[1]):
        linked = matrix[ratio, word]
        while linked:
            other = (word << WORD_SHIFT) + integer(trailing_zeros(linked))
            degree[other] -= 1
            linked &= linked - np.uint64(1)  # Clears the lowest bit.
