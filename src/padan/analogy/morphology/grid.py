"""`padan.Grid`"""

from collections import Counter
from dataclasses import dataclass
from itertools import islice
from typing import Any

from padan.analogy.nlg_text import nlg_line
from padan.analogy.solver.api import best_solution
from padan.display import Shown

_VOTERS = 3


@dataclass(frozen=True, slots=True)
class Grid(Shown):
    """A row for each lexeme or sentence, and a column for each of its forms."""

    cells: tuple[tuple[str | None, ...], ...]
    columns: tuple[str, ...]
    """The opposition to the first column, or the features that the input gave."""
    unit: str = "char"

    @property
    def filled(self) -> int:
        return sum(cell is not None for row in self.cells for cell in row)

    @property
    def saturation(self) -> float:
        """The share of the cells that are filled."""
        return self.filled / (len(self.cells) * len(self.columns))

    def predict(self, row: int, column: int) -> str | None:
        """A filler for an empty cell: the commonest solution of a few of its equations. It is formal, so it may not
        exist in the language."""
        own = self.cells[row]
        if own[column] is not None:
            return None
        equations = (
            next(((a, b, c) for a, c in zip(other, own, strict=True) if a and c), None)
            for other in self.cells
            if (b := other[column])
        )
        votes: Counter[str] = Counter()
        for equation in islice(filter(None, equations), _VOTERS):
            if solution := best_solution(*equation, self.unit):
                votes[solution] += 1
                if 2 * votes[solution] > _VOTERS:
                    break
        return max(votes, key=votes.__getitem__, default=None)

    def to_dict(self) -> dict[str, Any]:
        """The grid's JSONL record."""
        record = {"columns": list(self.columns), "cells": [list(row) for row in self.cells]}
        places = [
            (row, column) for row in range(len(self.cells)) for column in range(len(self.columns))
        ]
        predicted = [[*place, filler] for place in places if (filler := self.predict(*place))]
        return record | {"saturation": self.saturation, "predicted": predicted}

    def to_nlg(self) -> str:
        """The grid as a line of nlg's text."""
        return nlg_line(self.cells, is_grid=True)
