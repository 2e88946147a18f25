"""Whether a sentence opens as the members of a cluster do.

The bigrams around an insertion cannot tell a request from a report, or the past from the future:
`he left , please .` has good bigrams. A sentence's *opening*, which is its first two tokens, often
can. The members of `… . : … , please .` open with words like `give` and `show`, and seldom `he`.

Openings are compared by word class (see `word_classes.py`), so that `hand` counts as like `give`.
A cluster gets a weight for each class: its share among the members' first tokens, divided by its
share among the corpus's. If a class opens 60% of the members and 20% of the corpus, a sentence that
opens with a word wholly of that class has a lift of about 3. The second token has weights of its
own, and the two lifts are multiplied.
"""

import numpy as np

from padan.analogy.jit import Array
from padan.analogy.space.bigrams import Bigrams

# The tokens in an opening.
_TOKENS = 2
# The members that a cluster is assumed to have had with the corpus's usual opening. They keep the
# weights of a small cluster near 1.
_PRIOR = 10.0
# Keeps the usual share of a class above 0, since it is divided by.
_TINY = 1e-9
# It bounds the memory.
_RULES_AT_A_TIME = 2000

# The arrays here have a number for each string, each token of its opening, and each word class.
_STRING_AXIS = 0
_TOKEN_AXIS = 1
_CLASS_AXIS = 2


class Openings:
    """How the strings of a corpus usually open, and how other strings compare with that."""

    def __init__(self, bigrams: Bigrams, corpus: list[str]) -> None:
        self._bigrams = bigrams
        self._corpus_slots = self._slots(corpus)
        totals = bigrams.tables.as_first[self._corpus_slots].sum(axis=_STRING_AXIS)
        self._usual = totals / max(1, len(corpus)) + _TINY

    def of(self, strings: list[str]) -> Array:
        """The classes of each string's first tokens. An unseen token has the usual ones."""
        return self._classes(self._slots(strings))

    def _classes(self, slots: Array) -> Array:
        classes = self._bigrams.tables.as_first[slots]
        is_seen = classes.any(axis=_CLASS_AXIS, keepdims=True)
        filled: Array = np.where(is_seen, classes, self._usual)
        return filled.astype(np.float32)

    def learn(self, members: Array, sizes: Array) -> tuple[Array, Array]:
        """Learn how the members of each of several rules open.

        Args:
            members: those of the first rule, then those of the second, and so on. Each is the
                number of a string of the corpus.
            sizes: how many members each rule has.

        Returns:
            For each rule, weights whose dot product with a token's classes is a lift. And for each
            member, the lift of its opening by the other members of its rule.
        """
        weights = np.empty((len(sizes), *self._usual.shape), np.float32)
        lifts = []
        bounds = np.concatenate([[0], np.cumsum(sizes)])
        for first in range(0, len(sizes), _RULES_AT_A_TIME):
            end = min(first + _RULES_AT_A_TIME, len(sizes))
            own_members = members[bounds[first] : bounds[end]]
            weights[first:end], own_lifts = self._learn(own_members, sizes[first:end])
            lifts.append(own_lifts)
        return weights, np.concatenate([np.zeros(0), *lifts])

    def _learn(self, members: Array, sizes: Array) -> tuple[Array, Array]:
        classes = self._classes(self._corpus_slots[members])
        firsts = np.cumsum(sizes) - sizes
        totals = np.add.reduceat(classes, firsts) + _PRIOR * self._usual
        weights = self._weights(totals, sizes + _PRIOR)

        # A member must not vouch for itself, or it would score higher than a new string can.
        other_totals = np.repeat(totals, sizes, axis=_STRING_AXIS) - classes
        other_counts = np.repeat(sizes - 1 + _PRIOR, sizes)
        other_weights = self._weights(other_totals, other_counts)
        token_lifts = (other_weights * classes).sum(axis=_CLASS_AXIS)
        return weights.astype(np.float32), token_lifts.prod(axis=_TOKEN_AXIS)

    def _weights(self, totals: Array, counts: Array) -> Array:
        """Each class's share among `counts` strings, divided by its usual share."""
        weights: Array = totals / counts[:, None, None] / self._usual
        return weights

    def _slots(self, strings: list[str]) -> Array:
        """For each string, the slots of its first tokens."""
        slots, starts = self._bigrams.tokens_of(strings)
        wanted = starts[:-1, None] + np.arange(_TOKENS)
        # A string with too few tokens has its closing edge in their place.
        closing_edges = starts[1:, None] - 1
        opening_slots: Array = slots[np.minimum(wanted, closing_edges)]
        return opening_slots
