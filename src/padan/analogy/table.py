"""Clusters as columns of numbers."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from padan.analogy.jit import Array


class Table(NamedTuple):
    """Cluster `c` is the `sizes[c]` rows from `firsts[c]` of `left`, `right` and `analogies`."""

    firsts: Array
    sizes: Array
    distance: Array
    left: Array
    right: Array
    analogies: Array

    def take(self, chosen: Array | slice) -> "Table":
        """The chosen clusters as int64, with their rows copied in their new order."""
        sizes = self.sizes[chosen].astype(np.int64)
        firsts = np.cumsum(sizes) - sizes
        rows = np.repeat(self.firsts[chosen] - firsts, sizes) + np.arange(sizes.sum())
        columns = self.distance[chosen], self.left[rows], self.right[rows], self.analogies[rows]
        return Table(firsts, sizes, *(column.astype(np.int64, copy=False) for column in columns))

    def sort_keys(self) -> tuple[Array, Array]:
        """By size, largest first, and distance; then by the strings of the first pair."""
        first_pair = self.left[self.firsts].astype(np.int64) << 32 | self.right[self.firsts]
        return self.distance - (self.sizes.astype(np.int64) << 32), first_pair

    def largest(self, top: int) -> "Table":
        return self.take(np.lexsort(self.sort_keys()[::-1])[:top])

    def rates(self) -> Array:
        rates: Array = np.add.reduceat(self.analogies, self.firsts) / self.sizes**2
        return rates


def from_columns(columns: Sequence[Array]) -> Table:
    """From all but `firsts`, if the rows are in the order of the clusters."""
    return Table(np.cumsum(columns[0], dtype=np.int64) - columns[0], *columns)


def concatenate(tables: list[Table]) -> Table:
    return from_columns([np.concatenate(columns) for columns in zip(*tables, strict=True)][1:])
