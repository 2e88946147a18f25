"""What a learned pass asks of a model: which of these chains does the mention join, if any?"""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from padan.coref.mentions import Mention
from padan.coref.resolvers.ranker.forest import MISSING, Array, Row

if TYPE_CHECKING:
    from padan.coref.resolvers.ranker.referents import Referents


class Question(NamedTuple):
    forest: str
    given: bool
    """Whether the mentions are the user's."""
    mention: Mention
    own: Row
    """Features of the mention alone."""
    antecedents: list[Mention]
    """One for each candidate chain."""
    candidates: list[Row]
    lean: float = 0
    """How much better, in log-odds, joining no chain must be than the best candidate."""

    def rows(self) -> list[Row]:
        """One for each candidate, and a last one for joining none."""
        alone = dict.fromkeys(self.candidates[0], MISSING)
        return [
            {**self.own, **row, "given": self.given, "alone": row is alone}
            for row in (*self.candidates, alone)
        ]

    def decide(self, scores: Array | None) -> tuple[int, float] | None:
        """From a score for each of `rows`, what a `Chooser` gives."""
        if scores is None:
            return None
        best = int(scores[:-1].argmax())
        if scores[-1] > scores[best] + self.lean:
            return None
        return best, round(float(1 / np.exp(scores - scores[best]).sum()), 3)

    def chains(self, referents: "Referents") -> list[list[int]]:
        """For each candidate, the indices of its first mention, of the last few before this one, and of the next."""
        views = []
        for antecedent in self.antecedents:
            chain = referents[antecedent]
            count = chain.before(self.mention.index)
            views.append(
                sorted(
                    {
                        chain.indices[0],
                        antecedent.index,
                        *chain.indices[max(0, count - 3) : count + 1],
                    }
                )
            )
        return views


Chooser = Callable[[Question], tuple[int, float] | None]
"""Gives the number of the chosen candidate and the confidence in it."""
