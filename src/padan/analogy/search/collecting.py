"""Putting the results of a search's tasks in their final order, on disk if they are many.

Tasks are cut by a hash, so their results come in no useful order. Each result is given two
numbers to sort by (see `number_pairs.py`), and `runtime/spill.py` does the sorting.
"""

from collections.abc import Iterable, Iterator

import numpy as np

from padan.analogy.jit import Array
from padan.analogy.number_pairs import high_half, join, low_half
from padan.analogy.search.jobs import Job, Part
from padan.analogy.search.listing import TERMS
from padan.analogy.table import Table, concatenate, from_columns
from padan.runtime.spill import Spool, sorted_rows

# The largest clusters are picked again only when an eighth more than are wanted have piled up.
_SURPLUS_DIVISOR = 8


def largest_clusters(parts: Iterable[Part], job: Job, top: int) -> Table:
    """The `top` largest clusters of a `Clustering` job.

    Once that many are known, a group that is smaller than all of them needs no work. So this
    raises `job.least` as it goes, for the tasks that are still to be sent off.
    """
    most_held = top + top // _SURPLUS_DIVISOR
    held: list[Table] = []
    for part in parts:
        held.append(from_columns(part))
        held_count = sum(len(table.sizes) for table in held)
        is_first_chance = held_count >= top and job.least == job.settings["min-size"]
        if held_count >= most_held or is_first_chance:
            held = [concatenate(held).largest(top)]
            smallest_size = int(held[0].sizes[-1])
            job.least = max(job.least, smallest_size)
    return concatenate(held).largest(top)


def all_clusters(parts: Iterable[Part]) -> Table:
    """All the clusters of a `Clustering` job, largest first.

    Only the clusters are sorted. Their rows stay in the order in which they came.
    """
    left = Spool(np.int32)
    right = Spool(np.int32)
    analogies = Spool(np.int32)

    def spool_rows() -> Iterator[Array]:
        """Put each part's rows away, and yield its clusters' sort keys and first rows."""
        for part in parts:
            table = from_columns(part)
            spooled_firsts = table.firsts + len(left)
            yield np.column_stack([*table.sort_keys(), spooled_firsts])
            left.append(table.left)
            right.append(table.right)
            analogies.append(table.analogies)

    firsts = Spool(np.int64)
    sizes = Spool(np.int32)
    distance = Spool(np.int32)
    for chunk in sorted_rows(spool_rows()):
        size_and_distance, _, first_rows = chunk.T
        firsts.append(first_rows)
        # The key has the size negated, so that the largest cluster sorts first.
        sizes.append(-high_half(size_and_distance))
        distance.append(low_half(size_and_distance))
    return Table(
        firsts.whole(),
        sizes.whole(),
        distance.whole(),
        left.whole(),
        right.whole(),
        analogies.whole(),
    )


def sorted_analogies(parts: Iterable[Part]) -> Iterator[Array]:
    """The analogies of a `Listing` job, as chunks of rows of four string numbers.

    The search is over when this returns.
    """
    chunks = sorted_rows(_join_pairs(terms) for _, terms in parts)
    return map(_split_pairs, chunks)


def _join_pairs(terms: Array) -> Array:
    """From `A, B, C, D, A, B, …` to a row for each analogy, with `A : B` and `C : D` joined."""
    a, b, c, d = terms.reshape(-1, TERMS).T
    return np.column_stack([join(a, b), join(c, d)])


def _split_pairs(rows: Array) -> Array:
    """From rows of two joined pairs to rows of four terms."""
    halves = [high_half(rows), low_half(rows)]
    return np.stack(halves, axis=-1).reshape(-1, TERMS)
