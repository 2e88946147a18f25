"""From a corpus to its groups: the ratios that share a count difference and a distance."""

from collections.abc import Iterable
from copy import copy
from typing import NamedTuple

import numpy as np

from padan.analogy import lcs
from padan.analogy.corpus import Corpus
from padan.analogy.counts import confirm
from padan.analogy.jit import Array
from padan.analogy.search.pruning import prune
from padan.analogy.search.slabs import Slabs
from padan.analogy.search.squares import Squares
from padan.errors import InputError


class Groups(NamedTuple):
    """Group `g` is the ratios `bounds[g]:bounds[g + 1]`, in the order of their strings."""

    left: Array
    right: Array
    bounds: Array
    distance: Array
    reverse: Array
    """Where the same ratio stands the other way round, which it does only among anagrams; else -1."""


class Search:
    def __init__(self, corpus: Corpus, max_group: int, focus: int | None = None) -> None:
        """Groups without the string `focus` are skipped."""
        self.corpus, self.focus, self._max_group = corpus, focus, max_group
        self._founders = corpus.class_members[corpus.class_starts]
        classes = corpus.fingerprints[self._founders], corpus.class_sizes
        pruned = prune(corpus.packed, self._founders, *classes)
        self.near = pruned[0] if pruned else None
        """In a pruned search, the first stage, which must run before `groups` is called."""
        self.slabs = Squares(*classes, pruned[1]) if pruned else Slabs(*classes)
        self.plan = {
            "pruned": bool(self.near),
            "modulus": self.slabs.modulus,
            "stride": len(self.slabs.tasks[0]),
        }
        self.stop = np.zeros(1, np.uint8)
        """Asks the kernels that are running to give up."""

    def adopt(self, parts: Iterable[tuple[Array, ...]]) -> None:
        """Take the results of `near`."""
        assert isinstance(self.slabs, Squares)
        self.slabs.adopt(parts)

    def unpruned(self) -> "Search":
        plain = copy(self)
        plain.near, plain.slabs = (
            None,
            Slabs(self.corpus.fingerprints[self._founders], self.corpus.class_sizes),
        )
        return plain

    def groups(self, residues: range, least: int) -> tuple[Groups, lcs.Workspace]:
        """The groups of `least` ratios or more in these slabs, and a workspace for their distances."""
        symbols, starts, alphabet = self.corpus.packed
        space = lcs.workspace(symbols, starts, len(alphabet))
        return self._split_by_distance(*self._ratios(residues, least), least, space), space

    def _ratios(self, residues: range, least: int) -> tuple[Array, Array, Array]:
        """Left string, right string and count-difference group of each ratio that may be in an analogy."""
        corpus = self.corpus
        left, right, group = self._confirmed_classes(residues, least)
        widths = corpus.class_sizes[right]
        counts = corpus.class_sizes[left] * widths
        sizes = np.bincount(group, counts - widths * (left == right))[group]
        if sizes.max(initial=0) > self._max_group:
            worst = np.lexsort((counts, sizes))[-1]
            a, b = (corpus.strings[self._founders[side[worst]]][:40] for side in (left, right))
            kind = (
                f"are anagrams, as of {a!r}"
                if left[worst] == right[worst]
                else f"differ as {a!r} : {b!r} do"
            )
            raise InputError(
                f"{int(sizes[worst]):,} pairs of strings {kind}, over the limit of {self._max_group:,} in one "
                "group. Remove such strings (lists of numbers or codes cause this), or raise --max-group."
            )
        counts[sizes < least] = 0
        pair = np.repeat(np.arange(len(counts)), counts)
        row, column = np.divmod(
            np.arange(len(pair)) - (np.cumsum(counts) - counts)[pair], widths[pair]
        )
        left = corpus.class_members[corpus.class_starts[left[pair]] + row]
        right = corpus.class_members[corpus.class_starts[right[pair]] + column]
        group, keep = group[pair], left != right
        return left[keep], right[keep], group[keep]

    def _confirmed_classes(self, residues: range, least: int) -> tuple[Array, Array, Array]:
        """Pairs of anagram classes, each the right way round, and their exact groups."""
        symbols, starts, alphabet = self.corpus.packed
        focus = -1 if self.focus is None else int(self.corpus.class_of[self.focus])
        left, right = self.slabs.repeats(residues, least, focus)
        differences = self.corpus.differences(self._founders[left], self._founders[right])
        order = np.argsort(differences)
        left, right, differences = left[order], right[order], differences[order]
        group, facing = confirm(
            symbols, starts, len(alphabet), self._founders[left], self._founders[right], differences
        )
        # Slabs 0 and M/2 are their own mirrors, and so hold each pair both ways.
        keep = (facing >= 0) | (differences % np.uint64(self.slabs.modulus // 2) != 0)
        backward = facing < 0
        return (
            np.where(backward, right, left)[keep],
            np.where(backward, left, right)[keep],
            group[keep],
        )

    def _split_by_distance(
        self, left: Array, right: Array, group: Array, least: int, space: lcs.Workspace
    ) -> Groups:
        size = len(self.corpus.strings)
        distance = lcs.distances(space, left, right, self.stop)
        group = group * (distance.max(initial=0) + 1) + distance
        order = np.argsort(left * size + right)
        order = order[np.argsort(group[order], kind="stable")]
        sizes = np.diff(run_bounds(group[order]))
        order = order[np.repeat(sizes >= least, sizes)]
        if self.focus is not None:
            order = order[
                np.isin(group[order], group[(left == self.focus) | (right == self.focus)])
            ]
        left, right = left[order], right[order]

        reverse = np.full(len(left), -1)
        anagrams = np.flatnonzero(self.corpus.class_of[left] == self.corpus.class_of[right])
        a, b = left[anagrams], right[anagrams]
        reverse[anagrams[np.argsort(a * size + b)]] = anagrams[np.argsort(b * size + a)]
        return Groups(left, right, run_bounds(group[order]), distance[order], reverse)


def run_bounds(labels: Array) -> Array:
    """Where each run of equal, non-negative labels starts, and where the last one ends."""
    return (
        np.flatnonzero(np.diff(labels, prepend=-1, append=-2))
        if len(labels)
        else np.zeros(1, np.int64)
    )
