"""Grids in each output format."""

from collections.abc import Iterator, Sequence
from typing import TextIO

from padan.analogy.morphology.grid import Grid
from padan.files.jsonl import json_lines
from padan.report.html.page import page
from padan.report.html.views import grids_view
from padan.report.terminal import console_for, counted, new_table, plain
from padan.report.tsv import tsv_lines

_GRIDS_SHOWN = 6


def write_grids(grids: Sequence[Grid], file: TextIO, kind: str, rows: int) -> None:
    if kind == "jsonl":
        file.writelines(json_lines(grid.to_dict() for grid in grids))
    elif kind == "nlg":
        file.writelines([grid.to_nlg() + "\n" for grid in grids])
    elif kind == "html":
        file.write(page(grids_view(grids)))
    elif kind == "tsv":
        file.writelines(tsv_lines(grid_rows(grids)))
    elif grids:
        _print(grids, file, rows)


def _cell(grid: Grid, row: int, column: int) -> str:
    """A predicted filler gets the linguist's asterisk for a form that is not attested."""
    predicted = grid.predict(row, column)
    return grid.cells[row][column] or (f"*{predicted}" if predicted else "")


def grid_rows(grids: Sequence[Grid]) -> Iterator[Sequence[str]]:
    for number, grid in enumerate(grids, 1):
        yield f"grid {number}", *grid.columns
        yield from (
            ("", *(_cell(grid, r, c) for c in range(len(grid.columns))))
            for r in range(len(grid.cells))
        )


def _print(grids: Sequence[Grid], file: TextIO, rows: int) -> None:
    console = console_for(file)
    for number, grid in enumerate(grids[:_GRIDS_SHOWN], 1):
        height, width = len(grid.cells), len(grid.columns)
        table = new_table()
        table.show_header = any(grid.columns)
        for heading in grid.columns:
            table.add_column(plain(heading), overflow="fold")
        count = min(rows, height)
        for row in (sample * height // count for sample in range(count)):
            table.add_row(
                *(
                    plain(_cell(grid, row, c), "" if grid.cells[row][c] else "dim italic")
                    for c in range(width)
                )
            )
        sample = f"; {count} are shown" if count < height else ""
        console.print(
            f"{number}. {counted(height, 'row')}, saturation {grid.saturation:.0%}{sample}",
            style="bold",
        )
        console.print(table, "")
    more = f"The fullest {_GRIDS_SHOWN} of {len(grids):,} grids; -o FILE.jsonl saves all. " * (
        len(grids) > _GRIDS_SHOWN
    )
    console.print(f"{more}* marks a predicted filler.", style="dim")
