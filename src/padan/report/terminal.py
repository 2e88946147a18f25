"""What the terminal reports share: a console, a look for tables, and safe printing of text."""

from collections.abc import Sequence
from typing import TextIO, TypeVar

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from padan.control_codes import printable

Item = TypeVar("Item")

# The columns of a report that goes to a file or a pipe.
_WIDTH_WITHOUT_TERMINAL = 120


def console_for(file: TextIO) -> Console:
    """A console that prints `[bold]` and `:smile:` as they stand."""
    width = None if file.isatty() else _WIDTH_WITHOUT_TERMINAL
    return Console(file=file, markup=False, emoji=False, highlight=False, width=width)


def plain(text: str, style: str = "") -> Text:
    """A user's text on one line, with nothing in it that a terminal would run as an escape."""
    return Text(printable(text), style)


def heading(title: str, facts: str) -> Text:
    """A title in bold, and after it some facts in grey: `cerita.txt   3 quotations`."""
    return Text.assemble(plain(title, "bold"), plain(f"   {facts}", "dim"))


def new_table(*headings: str) -> Table:
    """An empty table. A heading that starts with `>` is of a column of numbers."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for title in headings:
        is_numeric = title.startswith(">")
        table.add_column(
            title.lstrip(">"),
            justify="right" if is_numeric else "left",
            no_wrap=is_numeric,
            overflow="fold",
        )
    return table


def spread_over(items: Sequence[Item], count: int) -> list[Item]:
    """So many of the items, evenly spaced. The first few of a sorted list would all look alike."""
    return [items[step * len(items) // count] for step in range(count)]


def print_remainder(file: TextIO, shown: int, total: int, noun: str) -> None:
    """If a table was cut short, say how to see the rest."""
    if shown < total:
        hint = "--rows N shows more, and -o FILE.jsonl saves all."
        message = f"The first {shown} of {counted(total, noun)}. {hint}"
        console_for(file).print(message, style="dim")


def counted(number: int, noun: str) -> str:
    """`1 cluster`, or `1,200 clusters`."""
    ending = "" if number == 1 else "s"
    return f"{number:,} {noun}{ending}"
