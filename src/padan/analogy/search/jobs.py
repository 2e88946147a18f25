"""What one task of a search does with its groups: list their analogies, or cluster them.

A job is pickled whole to go to another machine. A task's result, a *part*, is a tuple of plain
arrays. A checkpoint stores the parts of several tasks as one, joined array by array, so whatever
reads a part must also be able to read such a joined one.
"""

import numpy as np

from padan.analogy.jit import Array
from padan.analogy.search.greedy import cluster_groups
from padan.analogy.search.groups import Groups, Search, run_bounds
from padan.analogy.search.listing import list_analogies
from padan.analogy.search.wide_matrix import new_tiles
from padan.analogy.table import SMALLEST_CLUSTER, Table, concatenate, empty_table

Part = tuple[Array, ...]

# The typical sizes of the pieces of a cluster's JSONL record.
_RECORD_BYTES = 190  # All but its pairs and its label.
_PAIR_BYTES = 13  # A pair's punctuation and its count of analogies.
_LABEL_BYTES = 1.3  # For each unit of the cluster's distance.

_GROWTH_OF_A_STAGE = 3


class Job:
    """A search, and the work to do on its groups.

    Attributes:
        settings: All that the results depend on, apart from the strings. A checkpoint stores it,
            so its keys must not change.
        least: The fewest ratios that a group needs to matter, as far as is known.
    """

    def __init__(self, search: Search, settings: dict[str, object]) -> None:
        self.search = search
        self.settings = settings
        self.least = SMALLEST_CLUSTER
        lengths = map(len, search.corpus.strings)
        self._lengths = np.fromiter(lengths, np.int64)

    def work(self, residues: range, least: int) -> Part:
        """Do one task: the groups in these slabs that have `least` ratios or more."""
        raise NotImplementedError

    def output_bytes(self, part: Part) -> int:
        """About how much output this part will make."""
        raise NotImplementedError

    def _characters(self, strings: Array) -> int:
        """The total length of the strings with these numbers."""
        return int(self._lengths[strings].sum())


class Listing(Job):
    """Counts the analogies, and with `store` lists them too."""

    def __init__(self, search: Search, store: bool) -> None:
        super().__init__(search, {"command": "analogies", "count": not store})
        self._store = store

    def work(self, residues: range, least: int) -> Part:
        """The number of analogies, and the numbers of their strings, four by four."""
        groups, space = self.search.groups(residues, least)
        count, terms = list_analogies(
            space,
            groups.left,
            groups.right,
            groups.bounds,
            groups.reverse,
            self._store,
            self.search.stop,
        )
        return np.array([count]), terms.astype(np.int32)

    def output_bytes(self, part: Part) -> int:
        _, terms = part
        # A tab or a line break follows each term.
        return self._characters(terms) + len(terms)


class Clustering(Job):
    """Finds the clusters, and selects among them as `padan.clusters` describes."""

    def __init__(
        self, search: Search, min_size: int, max_size: int | None, quality: float, top: int | None
    ) -> None:
        focus = None
        if search.focus is not None:
            focus = search.corpus.strings[search.focus]
        settings: dict[str, object] = {
            "command": "clusters",
            "min-size": min_size,
            "max-size": max_size,
            "quality": float(quality),
            "top": top,
            "focus": focus,
        }
        super().__init__(search, settings)
        self.least = min_size
        self._max_size = max_size
        # A quality of 1 as an integer would compile the kernel a second time.
        self._quality = float(quality)
        self._top = top

    def work(self, residues: range, least: int) -> Part:
        """The `Table.columns` of the clusters that are wanted."""
        if self._top and least == self.settings["min-size"]:
            table = self._largest_by_stages(residues, least, self._top)
        else:
            table = self._clusters(residues, least)
        return tuple(column.astype(np.int32) for column in table.columns())

    def _largest_by_stages(self, residues: range, least: int, top: int) -> Table:
        """For a task that starts before any size is ruled out: 1 slab, then 3, then 9 and so on.

        In a word list one slab may have `top` clusters, which spares the others much of their work.
        """
        table = empty_table()
        slab_count = 1
        while residues:
            found = self._clusters(residues[:slab_count], least)
            table = concatenate([table, found]).largest(top)
            if len(table.sizes) == top:
                least = int(table.sizes[-1])
            residues = residues[slab_count:]
            slab_count *= _GROWTH_OF_A_STAGE
        return table

    def _clusters(self, residues: range, least: int) -> Table:
        groups, space = self.search.groups(residues, least)
        seed_of, analogies = cluster_groups(
            space,
            groups.left,
            groups.right,
            groups.bounds,
            groups.reverse,
            self._quality,
            least,
            new_tiles(space),
            self.search.stop,
        )
        # Most clusters of a large group are too small, and sorting them would take long.
        analogies[np.bincount(seed_of, analogies > 0)[seed_of] < least] = 0
        table = _tabulate(groups, seed_of, analogies)
        table = table.take(self._are_wanted(table, least))
        return table.largest(self._top) if self._top else table

    def output_bytes(self, part: Part) -> int:
        # Which of a task's clusters will be among the largest is not known yet.
        if self._top:
            return 0
        sizes, distance, left, right, _ = part
        strings = self._characters(left) + self._characters(right)
        pairs = strings + _PAIR_BYTES * len(left)
        records = _RECORD_BYTES * len(sizes)
        labels = _LABEL_BYTES * distance.sum()
        return int(pairs + records + labels)

    def _are_wanted(self, table: Table, least: int) -> Array:
        """For each cluster, whether its size is in range and it holds the focus."""
        wanted: Array = table.sizes >= least
        if self._max_size:
            wanted &= table.sizes <= self._max_size
        focus = self.search.focus
        if focus is not None:
            holds_focus = (table.left == focus) | (table.right == focus)
            wanted &= np.logical_or.reduceat(holds_focus, table.firsts)
        return wanted


def _tabulate(groups: Groups, seed_of: Array, analogies: Array) -> Table:
    """Turn the result of `cluster_groups` into a table. The ratios with one seed are a cluster."""
    ratios = np.flatnonzero(analogies)
    # A stable sort leaves each cluster's ratios in the order of their strings.
    ratios = ratios[np.argsort(seed_of[ratios], kind="stable")]
    bounds = run_bounds(seed_of[ratios])
    firsts = bounds[:-1]
    return Table(
        firsts=firsts,
        sizes=np.diff(bounds),
        distance=groups.distance[ratios[firsts]],
        left=groups.left[ratios],
        right=groups.right[ratios],
        analogies=analogies[ratios],
    )
