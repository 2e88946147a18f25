"""`padan.Grid`: a paradigm table, which can predict its own empty cells through `fillers.py`."""

from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from padan.analogy.morphology.fillers import Fillers
from padan.analogy.nlg_text import nlg_line
from padan.display import Shown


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
    # What the builder knew of the corpus. A grid that is made by hand knows only its own cells.
    _fillers: Fillers = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        self._fill_by(Fillers(self.cells, self.unit))

    def _fill_by(self, fillers: Fillers) -> None:
        # The class is frozen.
        object.__setattr__(self, "_fillers", fillers)

    def __setstate__(self, state: list[Any]) -> None:
        """An older pickle has no fillers."""
        cells, columns, unit, *fillers = state
        Grid.__init__(self, cells, columns, unit)
        if fillers:
            self._fill_by(*fillers)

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
            A string that the corpus lacks. None if the cell is filled, if no form fits the row's
            base, or if the corpus has the form: `attested` gives it then.

        Raises:
            IndexError: if the grid has no such cell.

        Example:
            >>> grid = padan.Grid((("makan", "dimakan"), ("beli", None)), ("base", "… : di…"))
            >>> grid.predict(1, 1)
            'dibeli'
        """
        filler = self._fillers.filler(row, column)
        return None if filler in self._fillers.corpus else filler

    def attested(self, row: int, column: int) -> str | None:
        """The filler of an empty cell, if the corpus has it.

        Such a string is not among the `cells`, since it does not form an analogy with all of them.

        Args:
            row: the cell's row, from 0.
            column: its column, from 0.

        Returns:
            The string. None if the cell is filled, or if it has no filler in the corpus.

        Raises:
            IndexError: if the grid has no such cell.

        Example:
            >>> words = "makan dimakan makanan minum diminum minuman beli dibeli".split()
            >>> [grid] = padan.grids(padan.clusters(words), corpus=["belian"])
            >>> grid.predict(2, 2), grid.attested(2, 2)
            (None, 'belian')
        """
        filler = self._fillers.filler(row, column)
        return filler if filler in self._fillers.corpus else None

    def _marked_filler(self, row: int, column: int) -> tuple[str | None, bool]:
        """A cell's filler, and whether the corpus has it. A report needs both for each cell."""
        filler = self._fillers.filler(row, column)
        return filler, filler in self._fillers.corpus

    def to_dict(self) -> dict[str, Any]:
        """The grid's JSONL record.

        Returns:
            Its `columns`, `cells` and `saturation`, and as `predicted` the row, the column and the
            filler of each empty cell that has one. The fillers that the corpus has are `attested`.

        Example:
            >>> grid = padan.Grid((("makan", "dimakan"), ("beli", None)), ("base", "… : di…"))
            >>> grid.to_dict()["predicted"]
            [[1, 1, 'dibeli']]
        """
        predicted: list[list[Any]] = []
        attested: list[list[Any]] = []
        for row in range(len(self.cells)):
            for column in range(len(self.columns)):
                filler, is_attested = self._marked_filler(row, column)
                if filler:
                    (attested if is_attested else predicted).append([row, column, filler])
        return {
            "columns": list(self.columns),
            "cells": [list(row) for row in self.cells],
            "saturation": self.saturation,
            "predicted": predicted,
            "attested": attested,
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
