"""Whether a sentence opens as a cluster's members do.

The joints of an insertion cannot tell a request from a report, or the past from the future: `he left , please .`
has good bigrams. The classes of the first two tokens often can.
"""

import numpy as np

from padan.analogy.jit import Array
from padan.analogy.space.bigrams import Bigrams

_TOKENS = 2
_PRIOR = 10.0
"""Members that a cluster is assumed to have had with the corpus's usual opening."""


class Openings:
    def __init__(self, bigrams: Bigrams, corpus: list[str]) -> None:
        self._bigrams = bigrams
        self._usual = self._classes(corpus).sum(axis=0) / max(1, len(corpus)) + 1e-9

    def of(self, strings: list[str]) -> Array:
        """Each string's classes, for each of its first tokens. An unseen token has the usual ones."""
        classes = self._classes(strings)
        known: Array = np.where(classes.any(axis=2, keepdims=True), classes, self._usual)
        return known.astype(np.float32)

    def learn(self, members: list[str], sizes: Array) -> tuple[Array, Array]:
        """For groups of these sizes, weights whose dot product with a string's classes is a lift; and each member's
        lift with itself left out."""
        own = self.of(members)
        sums = np.add.reduceat(own, np.cumsum(sizes) - sizes) + _PRIOR * self._usual
        weights = sums / (sizes + _PRIOR)[:, None, None] / self._usual
        others = (np.repeat(sums, sizes, axis=0) - own) / np.repeat(sizes - 1 + _PRIOR, sizes)[
            :, None, None
        ]
        return weights.astype(np.float32), (others / self._usual * own).sum(axis=2).prod(axis=1)

    def _classes(self, strings: list[str]) -> Array:
        slots, starts = self._bigrams.tokens_of(strings)
        classes: Array = self._bigrams.tables.as_first[
            slots[np.minimum(starts[:-1, None] + np.arange(_TOKENS), starts[1:, None] - 1)]
        ]
        return classes
