"""Clusters as columns of numbers, since a search may find too many to make an object of each.

Three columns have an item for each cluster, and three have a row for each pair. This table has a
cluster of three pairs and one of two. `left` and `right` are numbers of strings in the corpus.

    firsts  sizes  distance        row  left  right  analogies
    0       3      3               0    0     1      3
    3       2      6               1    2     3      3
                                   2    4     5      3
                                   3    0     2      2
                                   4    1     3      2
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from padan.analogy.jit import Array
from padan.analogy.number_pairs import join

# One analogy takes two pairs.
SMALLEST_CLUSTER = 2


class Table(NamedTuple):
    """Cluster `c` has the `sizes[c]` rows from `firsts[c]` on."""

    firsts: Array
    sizes: Array
    distance: Array
    left: Array
    right: Array
    # For each pair, its analogies in its cluster, with itself included.
    analogies: Array

    def columns(self) -> tuple[Array, ...]:
        """What `from_columns` takes: all but `firsts`. A checkpoint stores them in this order."""
        return self.sizes, self.distance, self.left, self.right, self.analogies

    def take(self, chosen: Array | slice) -> "Table":
        """The chosen clusters as int64, with their rows copied in their new order."""
        sizes = self.sizes[chosen].astype(np.int64)
        firsts = np.cumsum(sizes) - sizes
        # All the rows of a cluster move as far as its first row does.
        moves = self.firsts[chosen] - firsts
        row_count = sizes.sum()
        rows = np.repeat(moves, sizes) + np.arange(row_count)
        return Table(
            firsts,
            sizes,
            _as_int64(self.distance[chosen]),
            _as_int64(self.left[rows]),
            _as_int64(self.right[rows]),
            _as_int64(self.analogies[rows]),
        )

    def sort_keys(self) -> tuple[Array, Array]:
        """Two joined numbers for each cluster, which give the order of the output.

        The first sorts by size, largest first, and then by distance. The second breaks ties by
        the strings of the first pair.
        """
        size_and_distance = join(-self.sizes, self.distance)
        first_left = self.left[self.firsts]
        first_right = self.right[self.firsts]
        return size_and_distance, join(first_left, first_right)

    def largest(self, top: int) -> "Table":
        """The first `top` clusters, in the order of the output."""
        size_and_distance, first_pair = self.sort_keys()
        chosen = np.arange(len(self.sizes))
        if len(chosen) > top:
            last_wanted = np.partition(size_and_distance, top - 1)[top - 1]
            chosen = np.flatnonzero(size_and_distance <= last_wanted)
        # `lexsort` takes its main key last.
        order = np.lexsort((first_pair[chosen], size_and_distance[chosen]))
        return self.take(chosen[order[:top]])

    def rates(self) -> Array:
        """Each cluster's rate. The rows must be in the order of the clusters, as after `take`."""
        analogies = np.add.reduceat(self.analogies, self.firsts)
        rates: Array = analogies / self.sizes**2
        return rates


def from_columns(columns: Sequence[Array]) -> Table:
    """The table with these `Table.columns`, whose rows are in the order of the clusters."""
    sizes, *others = columns
    firsts = np.cumsum(sizes, dtype=np.int64) - sizes
    return Table(firsts, sizes, *others)


def empty_table() -> Table:
    columns = [np.zeros(0, np.int64) for _ in Table._fields]
    return Table(*columns)


def concatenate(tables: list[Table]) -> Table:
    """One table with the clusters of all. Their rows must be in the order of their clusters."""
    each_tables_columns = [table.columns() for table in tables]
    each_columns_pieces = zip(*each_tables_columns, strict=True)
    columns = [np.concatenate(pieces) for pieces in each_columns_pieces]
    return from_columns(columns)


def _as_int64(column: Array) -> Array:
    return column.astype(np.int64, copy=False)
