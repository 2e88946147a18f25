"""`padan.Grid`: a paradigm table, which can predict its own empty cells.

    makan (eat)    dimakan (be eaten)
    beli (buy)     ?

An empty cell is the fourth corner of a rectangle, so it is the solution of an equation. Here that
is `makan : dimakan :: beli : x`, which gives `dibeli`. Each other row may give such an equation,
and the first few vote.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

from padan.analogy.nlg_text import nlg_line
from padan.analogy.solver.api import best_solution
from padan.display import Shown

# The equations that are solved for one cell.
_VOTERS = 3
_MAJORITY = _VOTERS // 2 + 1


@dataclass(frozen=True, slots=True)
class Grid(Shown):
    """A row for each lexeme or sentence, and a column for each of its forms.

    Attributes:
        cells: the rows. An empty cell is None.
        columns: the heading of each column. That is its opposition to the first column, or the
            features that the input gave.
        unit: the symbols that the strings are read as, `char` or `word`.

    Example:
        >>> grid = padan.Grid((("makan", "dimakan"), ("beli", None)), ("base", "… : di…"))
        >>> grid.cells[0]
        ('makan', 'dimakan')
    """

    cells: tuple[tuple[str | None, ...], ...]
    columns: tuple[str, ...]
    unit: str = "char"

    @property
    def filled(self) -> int:
        """The number of cells that are not empty.

        Example:
            >>> padan.Grid((("makan", "dimakan"), ("beli", None)), ("base", "… : di…")).filled
            3
        """
        return sum(cell is not None for cell in chain.from_iterable(self.cells))

    @property
    def saturation(self) -> float:
        """The share of the cells that are filled.

        Example:
            >>> padan.Grid((("makan", "dimakan"), ("beli", None)), ("base", "… : di…")).saturation
            0.75
        """
        size = len(self.cells) * len(self.columns)
        return self.filled / size

    def predict(self, row: int, column: int) -> str | None:
        """A filler for an empty cell. It is formal, so it may not exist in the language.

        Args:
            row: the cell's row, from 0.
            column: its column, from 0.

        Returns:
            The commonest solution of a few of the cell's equations. None if the cell is filled, or
            if they have no solution.

        Raises:
            IndexError: if the grid has no such cell.

        Example:
            >>> grid = padan.Grid((("makan", "dimakan"), ("beli", None)), ("base", "… : di…"))
            >>> grid.predict(1, 1)
            'dibeli'
        """
        if self.cells[row][column] is not None:
            return None
        votes: Counter[str] = Counter()
        for equation in islice(self._equations(row, column), _VOTERS):
            solution = best_solution(*equation, self.unit)
            if solution:
                votes[solution] += 1
                if votes[solution] == _MAJORITY:
                    break
        return max(votes, key=votes.__getitem__, default=None)

    def _equations(self, row: int, column: int) -> Iterator[tuple[str, str, str]]:
        """One equation from each row that has this column, and another in common with this row."""
        own_row = self.cells[row]
        for model_row in self.cells:
            model_form = model_row[column]
            if not model_form:
                continue
            for model_base, own_base in zip(model_row, own_row, strict=True):
                if model_base and own_base:
                    yield model_base, model_form, own_base
                    break

    def to_dict(self) -> dict[str, Any]:
        """The grid's JSONL record.

        Returns:
            Its `columns`, `cells` and `saturation`, and as `predicted` the row, the column and the
            filler of each empty cell that has one.

        Example:
            >>> grid = padan.Grid((("makan", "dimakan"), ("beli", None)), ("base", "… : di…"))
            >>> grid.to_dict()["predicted"]
            [[1, 1, 'dibeli']]
        """
        predicted = []
        for row in range(len(self.cells)):
            for column in range(len(self.columns)):
                filler = self.predict(row, column)
                if filler:
                    predicted.append([row, column, filler])
        return {
            "columns": list(self.columns),
            "cells": [list(row) for row in self.cells],
            "saturation": self.saturation,
            "predicted": predicted,
        }

    def to_nlg(self) -> str:
        """The grid in the text format of nlg, the Lepage laboratory's package.

        Returns:
            One line, without a line end and without the headings.

        Raises:
            InputError: if a string holds something that the format reserves, such as ` : `.

        Example:
            >>> padan.Grid((("makan", "dimakan"), ("beli", None)), ("base", "… : di…")).to_nlg()
            'makan : dimakan :: beli : None'
        """
        return nlg_line(self.cells, is_grid=True)
