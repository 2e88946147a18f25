"""What a learned pass asks of a model: which of these chains does the mention join, if any?"""

from collections.abc import Callable
from typing import NamedTuple

from padan.coref.mentions import Mention
from padan.coref.ranker.forest import MISSING, Row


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
        return [{**self.own, **row, "given": self.given, "alone": row is alone} for row in (*self.candidates, alone)]


Chooser = Callable[[Question], tuple[int, float] | None]
"""Gives the number of the chosen candidate and the confidence in it."""
