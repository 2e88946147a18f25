"""The greedy clustering of Lepage and Goh (2009, section 4.3), on a bit matrix of a group's analogies."""

import numpy as np

from padan.analogy.intrinsics import count_ones
from padan.analogy.jit import Array, boolean, clear, kernel, step
from padan.analogy.lcs import Workspace, common_with, distance, set_masks


@kernel
def cluster_groups(
    space: Workspace,
    left: Array,
    right: Array,
    bounds: Array,
    reverse: Array,
    quality: float,
    least: int,
    stop: Array,
) -> tuple[Array, Array]:
    """For each ratio: the seed of its cluster, and its analogies there with itself included (0 if in none).

    A group is left once no cluster of `least` ratios can come of it.
    """
    seed_of = np.zeros(len(left), np.int64)
    analogies = np.zeros(len(left), np.int64)
    for group in range(len(bounds) - 1):
        start, end = bounds[group], bounds[group + 1]
        if end - start == 2:  # Nearly every group; it needs no matrix.
            if _analogous(space, left, right, start, start + 1):
                seed_of[start] = seed_of[start + 1] = start
                analogies[start] = analogies[start + 1] = 2
            continue
        width = (end - start + 63) // 64
        matrix, chosen = np.zeros((end - start, width), np.uint64), np.zeros(width, np.uint64)
        counters = np.zeros((3, end - start), np.int64)
        degree, members, inside = counters[0], counters[1], counters[2]
        _fill_matrix(space, left[start:end], right[start:end], matrix, degree, stop)
        while not stop[0]:
            seed = _best_seed(degree)
            if degree[seed] < least - 1:
                break
            size = _analogy_set(matrix, degree, seed, chosen, members, inside)
            size = _trim(matrix, seed, members, size, inside, reverse[start:end], start, quality)
            for member in members[:size]:
                seed_of[start + member], analogies[start + member] = start + seed, inside[member]
                inside[member] = 0
                _remove(matrix, degree, member)
                if reverse[start] >= 0:
                    _remove(matrix, degree, reverse[start + member] - start)
    return seed_of, analogies


@step
def _analogous(space: Workspace, left: Array, right: Array, one: int, other: int) -> bool:
    a, b, c, d = left[one], right[one], left[other], right[other]
    return not (a == d and b == c) and distance(space, a, c) == distance(space, b, d)


@step
def _bit(column: int) -> np.uint64:
    return np.uint64(1) << np.uint64(column & 63)


@step
def _linked(matrix: Array, row: int, column: int) -> bool:
    return bool(matrix[row, column >> 6] & _bit(column))


@step
def _fill_matrix(
    space: Workspace, left: Array, right: Array, matrix: Array, degree: Array, stop: Array
) -> None:
    """Which ratios form an analogy, and each ratio's degree: its analogies with the others."""
    symbols, starts, masks, _ = space
    left_masks, right_masks = masks[: len(masks) // 2], masks[len(masks) // 2 :]
    for row in range(len(left)):
        a, b = (
            symbols[starts[left[row]] : starts[left[row] + 1]],
            symbols[starts[right[row]] : starts[right[row] + 1]],
        )
        short = len(b) <= 64  # Then the row's masks are set once for all the columns.
        set_masks(a if short else a[:0], left_masks, boolean(True))
        set_masks(b if short else b[:0], right_masks, boolean(True))
        for column in range(row):
            if stop[0]:
                break
            if short:
                c, d = left[column], right[column]
                # d(A, C) = d(B, D) where |B| - |A| = |D| - |C|.
                gain = common_with(symbols[starts[d] : starts[d + 1]], right_masks)
                gain -= common_with(symbols[starts[c] : starts[c + 1]], left_masks)
                linked = gain == len(b) - len(a) and not (left[row] == d and right[row] == c)
            else:
                linked = _analogous(space, left, right, row, column)
            if linked:
                matrix[row, column >> 6] |= _bit(column)
                matrix[column, row >> 6] |= _bit(row)
                degree[row] += 1
                degree[column] += 1
        set_masks(a, left_masks, boolean(False))
        set_masks(b, right_masks, boolean(False))


@step
def _best_seed(degree: Array) -> int:
    """The ratio with the most analogies; of equals, the first in the order of the strings."""
    best = np.int64(0)
    for ratio in range(len(degree)):
        if degree[ratio] > degree[best]:
            best = np.int64(ratio)
    return int(best)


@step
def _analogy_set(
    matrix: Array, degree: Array, seed: int, chosen: Array, members: Array, inside: Array
) -> int:
    """List the seed and its analogy set in `members`, and count each one's analogies `inside` the set."""
    clear(chosen, len(chosen))
    size = 0
    for ratio in range(len(degree)):
        if ratio == seed or (degree[ratio] >= 0 and _linked(matrix, seed, ratio)):
            chosen[ratio >> 6] |= _bit(ratio)
            members[size] = ratio
            size += 1
    for member in members[:size]:
        inside[member] = 1
        for word in range(len(chosen)):
            inside[member] += count_ones(matrix[member, word] & chosen[word])
    return size


@step
def _trim(
    matrix: Array,
    seed: int,
    members: Array,
    size: int,
    inside: Array,
    reverse: Array,
    start: int,
    quality: float,
) -> int:
    """Drop the member with the fewest analogies (of equals, the last) until the rate reaches `quality`.

    While the set holds a ratio and its reverse, only such members are dropped.
    """
    while True:
        total, weakest, weakest_twin = 0, -1, -1
        for place in range(size):
            member = members[place]
            total += inside[member]
            if member != seed and (weakest < 0 or inside[member] <= inside[members[weakest]]):
                weakest = place
            twinned = reverse[member] >= 0 and inside[reverse[member] - start] > 0
            if twinned and (weakest_twin < 0 or inside[member] <= inside[members[weakest_twin]]):
                weakest_twin = place
        if weakest_twin >= 0:
            weakest = weakest_twin
        elif total / (size * size) >= quality:
            return size
        dropped = members[weakest]
        inside[dropped] = 0
        size -= 1
        for place in range(size):
            members[place] = members[place + (place >= weakest)]
            inside[members[place]] -= _linked(matrix, dropped, members[place])


@step
def _remove(matrix: Array, degree: Array, ratio: int) -> None:
    """Take a ratio out of its group. A negative degree marks it as gone."""
    degree[ratio] = -1
    for other in range(len(degree)):
        degree[other] -= _linked(matrix, ratio, other)
