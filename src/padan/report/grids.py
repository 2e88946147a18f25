"""Grids in each output format.

Tables and TSV fill an empty cell with its predicted form, after the linguist's asterisk for a form
that is not attested. If the corpus has that form, it is in brackets instead:

    makan   dimakan
    minum   *diminum
    beli    (dibeli)
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import TextIO

from rich.table import Table

from padan.analogy.morphology.grid import Grid
from padan.files.jsonl import json_lines
from padan.report.html.page import page
from padan.report.html.views.grids import grids_view
from padan.report.terminal import console_for, counted, new_table, plain, spread_over
from padan.report.tsv import tsv_lines
from padan.runtime.progress import in_turn
from padan.runtime.workers import Progress

_GRIDS_SHOWN = 6


def write_grids(
    grids: Sequence[Grid], file: TextIO, kind: str, rows: int, progress: Progress | None = None
) -> None:
    """Write them in the format `kind`. `rows` limits only the tables."""
    # The time goes into the empty cells.
    gaps = [len(grid.cells) * len(grid.columns) - grid.filled for grid in grids]
    one_by_one = in_turn(grids, gaps, progress)
    if kind == "jsonl":
        file.writelines(json_lines(grid.to_dict() for grid in one_by_one))
    elif kind == "nlg":
        # This format refuses some strings, so nothing is written until all have passed.
        lines = [grid.to_nlg() + "\n" for grid in grids]
        file.writelines(lines)
    elif kind == "html":
        file.write(page(grids_view(grids)))
    elif kind == "tsv":
        file.writelines(tsv_lines(grid_rows(one_by_one)))
    elif grids:
        _print(grids, file, rows)


def grid_rows(grids: Iterable[Grid]) -> Iterator[Sequence[str]]:
    """For each grid, a row with its number and its headings, and then its own rows."""
    for number, grid in enumerate(grids, 1):
        yield f"grid {number}", *grid.columns
        for row in range(len(grid.cells)):
            yield "", *_filled_row(grid, row)


def _filled_row(grid: Grid, row: int) -> Iterator[str]:
    for column, cell in enumerate(grid.cells[row]):
        filler, is_attested = grid._marked_filler(row, column)
        if filler:
            yield f"({filler})" if is_attested else f"*{filler}"
        else:
            yield cell or ""


def _print(grids: Sequence[Grid], file: TextIO, rows: int) -> None:
    console = console_for(file)
    for number, grid in enumerate(grids[:_GRIDS_SHOWN], 1):
        height = len(grid.cells)
        title = f"{number}. {counted(height, 'row')}, saturation {grid.saturation:.0%}"
        if rows < height:
            title += f"; {rows} are shown"
        console.print(title, style="bold")
        console.print(_table(grid, min(rows, height)), "")

    note = "* marks a predicted filler, and ( ) one that the corpus has."
    if len(grids) > _GRIDS_SHOWN:
        shown = f"The fullest {_GRIDS_SHOWN} of {len(grids):,} grids"
        note = f"{shown}; -o FILE.jsonl saves all. {note}"
    console.print(note, style="dim")


def _table(grid: Grid, rows: int) -> Table:
    table = new_table()
    table.show_header = any(grid.columns)
    for title in grid.columns:
        table.add_column(plain(title), overflow="fold")
    for row in spread_over(range(len(grid.cells)), rows):
        styles = ["" if attested else "dim italic" for attested in grid.cells[row]]
        table.add_row(*map(plain, _filled_row(grid, row), styles))
    return table
