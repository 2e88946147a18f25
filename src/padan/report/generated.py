"""New strings in each output format: those that clusters generate, and an equation's solutions."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any, TextIO

from padan.files.jsonl import json_lines
from padan.report.terminal import console_for, new_table, plain
from padan.report.tsv import tsv_lines

if TYPE_CHECKING:
    from padan.analogy.space.evidence import Evidence

# A spreadsheet would take -1 for the start of a formula, so TSV names the sides.
_SIDES = {-1: "left", 1: "right"}


def write_generated(generated: Iterable["Evidence"], file: TextIO, kind: str, rows: int) -> None:
    """Write them in the format `kind`. `rows` limits only the table.

    The new string is each one's `counterpart`, and was made from its `text`.
    """
    if kind == "jsonl":
        file.writelines(json_lines(map(_record, generated)))
    elif kind == "tsv":
        file.writelines(tsv_lines(_rows(generated)))
    elif kind == "txt":
        file.writelines(made.counterpart.replace("\n", " ") + "\n" for made in generated)
    else:
        _print_generated(generated, file, rows)


def print_solutions(solutions: Sequence[str], file: TextIO, shown: int) -> None:
    console = console_for(file)
    for rank, solution in enumerate(solutions[:shown], 1):
        style = "bold" if rank == 1 else ""
        console.print(plain(f"{rank:2}. {solution}", style), soft_wrap=True)
    if len(solutions) > shown:
        console.print("There are more. --top N shows them.", style="dim")


def _record(made: "Evidence") -> dict[str, Any]:
    return {
        "text": made.counterpart,
        "source": made.text,
        "cluster": made.cluster.id,
        "label": made.cluster.label,
        # The new string stands opposite its source.
        "side": -made.side,
    }


def _rows(generated: Iterable["Evidence"]) -> Iterator[Sequence[str]]:
    yield "text", "source", "cluster", "label", "side"
    for made in generated:
        cluster = made.cluster
        yield made.counterpart, made.text, cluster.id, cluster.label, _SIDES[-made.side]


def _print_generated(generated: Iterable["Evidence"], file: TextIO, rows: int) -> None:
    # Strings are generated as they are read. One beyond the table tells whether there are more.
    first = list(islice(generated, rows + 1))
    if not first:
        return

    table = new_table("From", "New", "By")
    previous_source = None
    for made in first[:rows]:
        source = "" if made.text == previous_source else made.text
        table.add_row(plain(source), plain(made.counterpart, "bold"), plain(made.cluster.label))
        previous_source = made.text

    console = console_for(file)
    console.print(table)
    if len(first) > rows:
        hint = "--rows N shows more, and -o FILE.jsonl saves all."
        console.print(f"The first {rows}. {hint}", style="dim")
