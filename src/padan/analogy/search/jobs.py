"""What is done with a slab's groups. A job is pickled whole for another machine, and its results are plain arrays."""

import numpy as np

from padan.analogy.jit import Array
from padan.analogy.search.greedy import cluster_groups
from padan.analogy.search.groups import Search, run_bounds
from padan.analogy.search.listing import list_analogies
from padan.analogy.table import Table

Part = tuple[Array, ...]

_RECORD_BYTES = 190
"""Of a cluster's record, apart from its strings and its label."""


class Job:
    def __init__(self, search: Search, settings: dict[str, object]) -> None:
        """`settings` is all that the results depend on, apart from the strings."""
        self.search, self.settings = search, settings
        self.least = 2
        """The fewest ratios that a group needs to matter, as far as is known."""
        self._lengths = np.fromiter(map(len, search.corpus.strings), np.int64)

    def work(self, residues: range, least: int) -> Part:
        raise NotImplementedError

    def output_bytes(self, part: Part) -> int:
        raise NotImplementedError


class Listing(Job):
    def __init__(self, search: Search, store: bool) -> None:
        super().__init__(search, {"command": "analogies", "count": not store})
        self._store = store

    def work(self, residues: range, least: int) -> Part:
        """The number of analogies, and their strings four by four."""
        (left, right, bounds, _, reverse), space = self.search.groups(residues, least)
        count, found = list_analogies(
            space, left, right, bounds, reverse, self._store, self.search.stop
        )
        return np.array([count]), found.astype(np.int32)

    def output_bytes(self, part: Part) -> int:
        return int(self._lengths[part[1]].sum()) + len(part[1])


class Clustering(Job):
    def __init__(
        self, search: Search, min_size: int, max_size: int | None, quality: float, top: int | None
    ) -> None:
        focus = search.corpus.strings[search.focus] if search.focus is not None else None
        selection = {
            "min-size": min_size,
            "max-size": max_size,
            "quality": float(quality),
            "top": top,
            "focus": focus,
        }
        super().__init__(search, {"command": "clusters", **selection})
        self.least, self._max_size, self._quality, self._top = (
            min_size,
            max_size,
            float(quality),
            top,
        )

    def work(self, residues: range, least: int) -> Part:
        """The columns of a `Table`, without `firsts`."""
        (left, right, bounds, distance, reverse), space = self.search.groups(residues, least)
        seed_of, analogies = cluster_groups(
            space, left, right, bounds, reverse, self._quality, least, self.search.stop
        )
        rows = np.flatnonzero(analogies)
        rows = rows[np.argsort(seed_of[rows], kind="stable")]
        edges = run_bounds(seed_of[rows])
        firsts, sizes = edges[:-1], np.diff(edges)
        table = Table(
            firsts, sizes, distance[rows[firsts]], left[rows], right[rows], analogies[rows]
        )
        wanted = (sizes >= least) & (sizes <= (self._max_size or len(rows)))
        if (focus := self.search.focus) is not None:
            wanted &= np.logical_or.reduceat((table.left == focus) | (table.right == focus), firsts)
        table = table.take(wanted)
        return tuple(
            column.astype(np.int32)
            for column in (table.largest(self._top) if self._top else table)[1:]
        )

    def output_bytes(self, part: Part) -> int:
        sizes, distance, left, right, _ = part
        strings = self._lengths[left].sum() + self._lengths[right].sum() + 13 * len(left)
        return 0 if self._top else int(strings + _RECORD_BYTES * len(sizes) + 1.3 * distance.sum())
