"""The text format of nlg, the Lepage laboratory's package: a cluster or a grid on each line.

    # A cluster has rows of two cells, and a grid may have more.
    buku : bukunya :: teh : tehnya
    main : mainan : None :: makan : makanan : dimakan

`::` parts the rows and `:` the cells. `None` is an empty cell of a grid, and `#` starts a comment.
The format has no escapes, so a string that holds one of these cannot be written.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

from padan.errors import ErrorHandler, InputError
from padan.files.reading import lines_of

Rows = Sequence[Sequence[str | None]]

ROW_SEPARATOR = " :: "
_CELL_SEPARATOR = " : "
_EMPTY_CELL = "None"
_COMMENT = "#"

# A table with wider rows is a grid.
CELLS_IN_A_PAIR = 2

# The lines that are read to recognise the format.
_LINES_TO_RECOGNISE = 20
# The characters of a string that an error shows.
_CHARACTERS_SHOWN = 60


def is_nlg(text: str) -> bool:
    """Whether the text has lines other than comments, and the first 20 are all tables."""
    first_lines = islice(_numbered_lines(text), _LINES_TO_RECOGNISE)
    tables = [_cells(line) for _, line in first_lines]
    return bool(tables) and all(map(_is_table, tables))


def read_tables(
    text: str, name: str, on_error: ErrorHandler
) -> Iterator[tuple[int, list[list[str]]]]:
    """The number and the rows of each line."""
    for number, line in _numbered_lines(text):
        rows = _cells(line)
        if _is_table(rows):
            yield number, rows
        else:
            problem = "not two or more rows of equal width. Write it as `a : b :: c : d`."
            on_error(InputError(f"{name}, line {number}: {problem}"))


def with_gaps(rows: list[list[str]]) -> tuple[tuple[str | None, ...], ...]:
    """The rows of a grid, with None for each empty cell."""
    return tuple(map(_read_row, rows))


def nlg_line(rows: Rows, is_grid: bool) -> str:
    """A cluster or a grid as one line."""
    for cell in chain.from_iterable(rows):
        if cell is not None and not _can_hold(cell, is_grid):
            raise InputError(
                f"nlg's text cannot hold the string {cell[:_CHARACTERS_SHOWN]!r}. "
                "Save the result as JSONL instead."
            )
    return ROW_SEPARATOR.join(map(_write_row, rows))


def _read_row(row: list[str]) -> tuple[str | None, ...]:
    return tuple(None if cell == _EMPTY_CELL else cell for cell in row)


def _write_row(row: Sequence[str | None]) -> str:
    cells = (_EMPTY_CELL if cell is None else cell for cell in row)
    return _CELL_SEPARATOR.join(cells)


def _can_hold(cell: str, is_grid: bool) -> bool:
    """Whether the cell would be read back as it is."""
    if cell.startswith(_COMMENT) or (is_grid and cell == _EMPTY_CELL):
        return False
    # A cell is written between spaces, so `a :` would make a separator too.
    padded = f" {cell} "
    return not any(mark in padded for mark in (ROW_SEPARATOR, _CELL_SEPARATOR, "\n", "\r"))


def _numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that are neither blank nor comments."""
    for number, padded in enumerate(lines_of(text), 1):
        line = padded.strip()
        if line and not line.startswith(_COMMENT):
            yield number, line


def _cells(line: str) -> list[list[str]]:
    rows = []
    for row in line.split(ROW_SEPARATOR):
        rows.append([cell.strip() for cell in row.split(_CELL_SEPARATOR)])
    return rows


def _is_table(rows: list[list[str]]) -> bool:
    """Whether there are at least two rows and two columns, with text in every cell."""
    width = len(rows[0])
    if len(rows) < 2 or width < CELLS_IN_A_PAIR:
        return False
    return all(len(row) == width and all(row) for row in rows)
