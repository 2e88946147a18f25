"""The text format of nlg, the Lepage laboratory's package: a cluster or a grid on each line.

`::` parts the rows and `:` the cells. `None` is an empty cell of a grid, and `#` starts a comment.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

from padan.errors import ErrorHandler, InputError
from padan.files.reading import lines_of

Rows = Sequence[Sequence[str | None]]

_ROW, _CELL, _EMPTY = " :: ", " : ", "None"


def is_nlg(text: str) -> bool:
    """Whether the text has lines other than comments, and the first 20 are all tables."""
    lines = [line for _, line in islice(_content(text), 20)]
    return bool(lines) and all(_is_table(_cells(line)) for line in lines)


def read_tables(
    text: str, name: str, on_error: ErrorHandler
) -> Iterator[tuple[int, list[list[str]]]]:
    """The number and the rows of each line."""
    for number, line in _content(text):
        if _is_table(rows := _cells(line)):
            yield number, rows
        else:
            problem = "not two or more rows of equal width. Write it as `a : b :: c : d`."
            on_error(InputError(f"{name}, line {number}: {problem}"))


def with_gaps(rows: list[list[str]]) -> tuple[tuple[str | None, ...], ...]:
    return tuple(tuple(None if cell == _EMPTY else cell for cell in row) for row in rows)


def nlg_line(rows: Rows, is_grid: bool) -> str:
    for cell in (cell for row in rows for cell in row if cell is not None):
        if not _can_hold(cell, is_grid):
            raise InputError(
                f"nlg's text cannot hold the string {cell[:60]!r}. Use --format jsonl."
            )
    return _ROW.join(_CELL.join(_EMPTY if cell is None else cell for cell in row) for row in rows)


def _can_hold(cell: str, is_grid: bool) -> bool:
    parted = any(mark in f" {cell} " for mark in (_ROW, _CELL, "\n", "\r"))
    return not (parted or cell.startswith("#") or (is_grid and cell == _EMPTY))


def _content(text: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(map(str.strip, lines_of(text)), 1):
        if line and not line.startswith("#"):
            yield number, line


def _cells(line: str) -> list[list[str]]:
    return [[cell.strip() for cell in row.split(_CELL)] for row in line.split(_ROW)]


def _is_table(rows: list[list[str]]) -> bool:
    return (
        len(rows) > 1
        and len(rows[0]) > 1
        and all(len(row) == len(rows[0]) and all(row) for row in rows)
    )
