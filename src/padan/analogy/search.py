"""From a corpus to its groups: the ratios that share a count difference and a distance."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

import numpy as np

from padan.analogy import lcs
from padan.analogy.corpus import Corpus
from padan.analogy.counts import confirm
from padan.analogy.jit import Array
from padan.analogy.slabs import Slabs
from padan.errors import InputError
from padan.runtime.workers import Progress, map_in_threads

Result = TypeVar("Result")

_PAIRS_IN_A_TASK = 12_000_000
"""About 20 ms of search: long enough to hide Python's overhead, short enough to bound the survivors' memory."""


class Groups(NamedTuple):
    """Group `g` is the ratios `bounds[g]:bounds[g + 1]`, in the order of their strings."""

    left: Array
    right: Array
    bounds: Array
    distance: Array
    reverse: Array
    """Where the same ratio stands the other way round, which it does only among anagrams; else -1."""


class Search:
    def __init__(self, corpus: Corpus, min_size: int, max_group: int, focus: int | None = None) -> None:
        """Groups with fewer than `min_size` ratios, or without the string `focus`, are skipped."""
        self._corpus, self._min_size, self._max_group, self._focus = corpus, min_size, max_group, focus
        self._founders = corpus.class_members[corpus.class_starts]
        # Two classes of several anagrams make a group by themselves: tap : taps :: pat : pats.
        self._slabs = Slabs(corpus.fingerprints[self._founders], twice=corpus.class_sizes > 1)
        self._stop = np.zeros(1, np.uint8)

    def run(
        self, consume: Callable[[Groups, lcs.Workspace, Array], Result], jobs: int, progress: Progress | None
    ) -> list[Result]:
        """Hand each batch of groups to `consume` in a worker thread, with a flag that asks it to stop."""
        symbols, starts, alphabet = self._corpus.packed

        def work(residues: range) -> Result:
            space = lcs.workspace(symbols, starts, len(alphabet))
            return consume(self._split_by_distance(*self._ratios(residues), space), space, self._stop)

        slabs = self._slabs
        stride = max(1, min(_PAIRS_IN_A_TASK // slabs.mean_size, slabs.count // (16 * jobs)))
        tasks = [range(first, min(first + stride, slabs.count)) for first in range(0, slabs.count, stride)]
        results = []
        try:
            for result in map_in_threads(work, tasks, jobs):
                results.append(result)
                if progress:
                    progress(len(results) / len(tasks))
        finally:
            self._stop[0] = 1
        return results

    def _ratios(self, residues: range) -> tuple[Array, Array, Array]:
        """Left string, right string and count-difference group of each ratio that may be in an analogy."""
        corpus = self._corpus
        left, right, group = self._confirmed_classes(residues)
        widths = corpus.class_sizes[right]
        counts = corpus.class_sizes[left] * widths
        sizes = np.bincount(group, counts - widths * (left == right))[group]
        if sizes.max(initial=0) > self._max_group:
            worst = np.lexsort((counts, sizes))[-1]
            a, b = (corpus.strings[self._founders[side[worst]]][:40] for side in (left, right))
            kind = f"are anagrams, as of {a!r}" if left[worst] == right[worst] else f"differ as {a!r} : {b!r} do"
            raise InputError(
                f"{int(sizes[worst]):,} pairs of strings {kind}, over the limit of {self._max_group:,} in one "
                "group. Remove such strings (lists of numbers or codes cause this), or raise --max-group."
            )
        counts[sizes < self._min_size] = 0
        pair = np.repeat(np.arange(len(counts)), counts)
        row, column = np.divmod(np.arange(len(pair)) - (np.cumsum(counts) - counts)[pair], widths[pair])
        left = corpus.class_members[corpus.class_starts[left[pair]] + row]
        right = corpus.class_members[corpus.class_starts[right[pair]] + column]
        group, keep = group[pair], left != right
        if self._focus is not None:
            keep &= np.isin(group, group[(left == self._focus) | (right == self._focus)])
        return left[keep], right[keep], group[keep]

    def _confirmed_classes(self, residues: range) -> tuple[Array, Array, Array]:
        """Pairs of anagram classes, each the right way round, and their exact groups."""
        symbols, starts, alphabet = self._corpus.packed
        left, right = self._slabs.repeats(residues)
        differences = self._corpus.differences(self._founders[left], self._founders[right])
        order = np.argsort(differences)
        left, right, differences = left[order], right[order], differences[order]
        group, facing = confirm(
            symbols, starts, len(alphabet), self._founders[left], self._founders[right], differences
        )
        # Slabs 0 and M/2 are their own mirrors, and so hold each pair both ways.
        keep = (facing >= 0) | (differences % np.uint64(self._slabs.modulus // 2) != 0)
        backward = facing < 0
        return np.where(backward, right, left)[keep], np.where(backward, left, right)[keep], group[keep]

    def _split_by_distance(self, left: Array, right: Array, group: Array, space: lcs.Workspace) -> Groups:
        size = len(self._corpus.strings)
        distance = lcs.distances(space, left, right, self._stop)
        group = group * (distance.max(initial=0) + 1) + distance
        order = np.argsort(left * size + right)
        order = order[np.argsort(group[order], kind="stable")]
        sizes = np.diff(run_bounds(group[order]))
        order = order[np.repeat(sizes >= self._min_size, sizes)]
        left, right = left[order], right[order]

        reverse = np.full(len(left), -1)
        anagrams = np.flatnonzero(self._corpus.class_of[left] == self._corpus.class_of[right])
        a, b = left[anagrams], right[anagrams]
        reverse[anagrams[np.argsort(a * size + b)]] = anagrams[np.argsort(b * size + a)]
        return Groups(left, right, run_bounds(group[order]), distance[order], reverse)


def run_bounds(labels: Array) -> Array:
    """Where each run of equal, non-negative labels starts, and where the last one ends."""
    return np.flatnonzero(np.diff(labels, prepend=-1, append=-2)) if len(labels) else np.zeros(1, np.int64)
