"""Cutting the text of a table into rows and cells, and finding its delimiter.

A quotation mark is markup in CSV, and may be in TSV: spreadsheets quote its cells, and scripts do
not. A script's file shows itself by not parsing with quotes, or by a quotation that would swallow
whole rows:

    1 <tab> "Halo,
    2 <tab> apa kabar?"
"""

import csv
import io
import logging
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from padan.errors import ErrorHandler, InputError

log = logging.getLogger("padan")

# The delimiters that a file of each format may have. If none parts its rows, it has the first.
_DELIMITERS = {"csv": ",;\t", "tsv": "\t"}

# The delimiter is told by so many rows. The header is among them, below any title.
_OPENING_ROWS = 20

# A cell may hold a whole document. This is the greatest limit that every platform takes.
_LONGEST_CELL = 2**31 - 1
csv.field_size_limit(_LONGEST_CELL)

# The number of the line on which a row starts, and its cells.
Row = tuple[int, list[str]]


class Opening(NamedTuple):
    """The first rows of a table, as one delimiter cuts them."""

    delimiter: str
    rows: list[Row]

    @property
    def usual_width(self) -> int:
        """The number of cells that the most rows have. Of two such numbers, it is the greater."""
        widths = [len(cells) for _, cells in self.rows]
        return max(widths, key=lambda width: (widths.count(width), width), default=0)

    @property
    def regularity(self) -> int:
        """How many rows have the usual width. It is 0 if most are not split at all."""
        width = self.usual_width
        return sum(len(cells) == width for _, cells in self.rows) if width > 1 else 0

    @property
    def looks_like_punctuation(self) -> bool:
        """Whether a space follows most of the delimiters, as in `Ya, saya tahu`."""
        later_cells = [cell for _, cells in self.rows for cell in cells[1:]]
        after_a_space = sum(cell.startswith(" ") for cell in later_cells)
        return self.delimiter != "\t" and after_a_space > len(later_cells) / 2


def openings_of(text: str, kind: str) -> list[Opening]:
    """The table's opening by each delimiter that its format allows, the likeliest first."""
    openings = []
    for delimiter in _DELIMITERS[kind]:
        rows = _rows(text, delimiter, _quoting(text, delimiter, name=None), strict=False)
        first_rows = islice(rows, _OPENING_ROWS)
        openings.append(Opening(delimiter, [row for row in first_rows if isinstance(row, tuple)]))
    if not any(opening.regularity for opening in openings):
        return openings
    return sorted(openings, key=_unlikeliness)


def _unlikeliness(opening: Opening) -> tuple[int, bool, bool]:
    # Text and numbers hold commas more often than they hold the other delimiters.
    return -opening.regularity, opening.looks_like_punctuation, opening.delimiter == ","


def table_rows(text: str, name: str, delimiter: str, on_error: ErrorHandler) -> Iterator[Row]:
    """Each row that is not empty. After a misplaced quotation mark, the next line is a new row."""
    for row in _rows(text, delimiter, _quoting(text, delimiter, name), strict=True):
        if isinstance(row, tuple):
            yield row
        else:
            remedy = "Put the whole cell in quotes, and double those inside it."
            on_error(InputError(f"{name}, line {row}: a quotation mark is misplaced. {remedy}"))


def _rows(text: str, delimiter: str, quoting: Any, strict: bool) -> Iterator[Row | int]:
    """Each row that is not empty, or only the number of its line if it cannot be parsed."""
    file = io.StringIO(text, newline="")
    reader = csv.reader(file, delimiter=delimiter, quoting=quoting, strict=strict)
    number = 1
    while (start := file.tell()) < len(text):
        lines_before = reader.line_num
        try:
            cells = next(reader)
        except csv.Error:
            yield number
            file.seek(start)
            file.readline()
            number += 1
            continue
        if cells:
            yield number, cells
        # A quoted cell may hold line ends, so a row can take several lines.
        number += reader.line_num - lines_before


def _quoting(text: str, delimiter: str, name: str | None) -> int:
    """How to take quotation marks. Given the file's `name`, it notes a choice that is in doubt."""
    if delimiter != "\t":
        return csv.QUOTE_MINIMAL
    if '"' not in text:
        return csv.QUOTE_NONE
    for row in _rows(text, delimiter, csv.QUOTE_MINIMAL, strict=True):
        if not isinstance(row, tuple):
            return csv.QUOTE_NONE
        number, cells = row
        if _swallows_rows(cells):
            if name is not None:
                log.warning(
                    "%s, line %d: its quotation mark is read as text, and each line as a row. "
                    "If a cell does hold line ends, save the table as CSV.",
                    name,
                    number,
                )
            return csv.QUOTE_NONE
    return csv.QUOTE_MINIMAL


def _swallows_rows(cells: list[str]) -> bool:
    """Whether a row takes several lines, of which the first and the last are whole rows too."""
    first, *later = io.StringIO("\t".join(cells), newline="").readlines() or [""]
    if not later:
        return False
    tabs_in_a_row = len(cells) - 1
    return min(first.count("\t"), later[-1].count("\t")) >= tabs_in_a_row
