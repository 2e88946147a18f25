"""New strings: those that clusters generate, and the solutions of an equation."""

from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, TextIO

from padan.files.jsonl import json_lines
from padan.report.terminal import console_for, new_table, plain
from padan.report.tsv import tsv_lines

if TYPE_CHECKING:
    from padan.analogy.space.space import Evidence

_FIELDS = ("text", "source", "cluster", "label", "side")


def _values(made: "Evidence") -> tuple[Any, ...]:
    return made.counterpart, made.text, made.cluster.id, made.cluster.label, -made.side


def write_generated(generated: Iterable["Evidence"], file: TextIO, kind: str, rows: int) -> None:
    if kind == "jsonl":
        file.writelines(
            json_lines(dict(zip(_FIELDS, _values(made), strict=True)) for made in generated)
        )
    elif (
        kind == "tsv"
    ):  # A spreadsheet would take -1 for a formula's start, and it would get an apostrophe.
        cells = ((*_values(made)[:-1], "right" if made.side < 0 else "left") for made in generated)
        file.writelines(tsv_lines(chain([_FIELDS], cells)))
    elif kind == "txt":
        file.writelines(" ".join(made.counterpart.split("\n")) + "\n" for made in generated)
    elif shown := list(islice(generated, rows + 1)):
        table, console = new_table("From", "New", "By"), console_for(file)
        for before, made in zip([None, *shown], shown[:rows], strict=False):
            source = "" if before and before.text == made.text else made.text
            table.add_row(plain(source), plain(made.counterpart, "bold"), plain(made.cluster.label))
        console.print(table)
        if len(shown) > rows:
            console.print(
                f"The first {rows}. --rows N shows more, and -o FILE.jsonl saves all.", style="dim"
            )


def print_solutions(solutions: Sequence[str], file: TextIO, shown: int) -> None:
    console = console_for(file)
    for rank, solution in enumerate(solutions[:shown], 1):
        console.print(plain(f"{rank:2}. {solution}", "bold" if rank == 1 else ""), soft_wrap=True)
    if len(solutions) > shown:
        console.print("There are more. --top N shows them.", style="dim")
