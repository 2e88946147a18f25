"""The pairs of all a space's clusters as arrays, since a file may have millions.

A string is in many pairs, and is kept once. Pair `p` is `strings[numbers[p, 0]]` and
`strings[numbers[p, 1]]`, and cluster `c` has the pairs `bounds[c]:bounds[c + 1]`.
"""

from collections.abc import Sequence
from itertools import chain
from operator import attrgetter

import numpy as np

from padan.analogy.jit import Array
from padan.analogy.results import Cluster
from padan.analogy.space.rules import SIDES


class PairTable:
    """`strings` must hold every member of the clusters.

    Attributes:
        cluster_of: for each pair, the number of its cluster.
    """

    def __init__(self, clusters: Sequence[Cluster], strings: list[str]) -> None:
        self.strings = strings
        self._number_of = {string: number for number, string in enumerate(strings)}
        all_pairs = list(map(attrgetter("pairs"), clusters))
        sizes = np.fromiter(map(len, all_pairs), np.int64, len(clusters))
        self.bounds = np.concatenate([[0], np.cumsum(sizes)])
        self.cluster_of = np.repeat(np.arange(len(clusters), dtype=np.int32), sizes)

        members = chain.from_iterable(chain.from_iterable(all_pairs))
        numbers = np.fromiter(map(self._number_of.__getitem__, members), np.int32)
        self.numbers = numbers.reshape(-1, SIDES)
        # A *member* is one side of one pair, `SIDES * pair + side`. These are sorted by string.
        self._members = np.argsort(numbers, kind="stable").astype(np.int32)
        counts = np.bincount(numbers, minlength=len(strings))
        self._first_members = np.concatenate([[0], np.cumsum(counts)])

    def pair(self, number: int) -> tuple[str, str]:
        left, right = self.numbers[number].tolist()
        return self.strings[left], self.strings[right]

    def memberships(self, string: str) -> Array:
        """Each place that a string has in a pair, as `SIDES * pair + side`."""
        number = self._number_of.get(string)
        if number is None:
            return self._members[:0]
        return self._members[self._first_members[number] : self._first_members[number + 1]]
