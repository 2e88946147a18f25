"""Clusters as columns of numbers."""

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
        """The chosen clusters, with their rows copied in their new order."""
        sizes = self.sizes[chosen]
        firsts = np.cumsum(sizes) - sizes
        rows = np.repeat(self.firsts[chosen] - firsts, sizes) + np.arange(sizes.sum())
        return Table(firsts, sizes, self.distance[chosen], self.left[rows], self.right[rows], self.analogies[rows])

    def largest(self, top: int | None) -> "Table":
        """Sorted by size, then by distance, then by the strings of the first pair."""
        order = np.argsort(self.left[self.firsts].astype(np.int64) << 32 | self.right[self.firsts])
        rank = self.distance - (self.sizes << 32)
        return self.take(order[np.argsort(rank[order], kind="stable")][:top])

    def rates(self) -> Array:
        rates: Array = np.add.reduceat(self.analogies, self.firsts) / self.sizes**2
        return rates


def concatenate(tables: list[Table]) -> Table:
    table = Table(*map(np.concatenate, zip(*tables, strict=True)))
    return table._replace(firsts=np.cumsum(table.sizes) - table.sizes)
