"""What the terminal reports share."""

from typing import TextIO

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

# One visible character for each control character, so that offsets hold and no escape sequence runs.
_VISIBLE = {
    **{point: 0x2400 + point for point in range(32)},
    **dict.fromkeys(range(0x7F, 0xA0), 0xFFFD),
    **dict.fromkeys([*range(0xD800, 0xE000), 0xFFFE, 0xFFFF], 0xFFFD),
    **dict.fromkeys(map(ord, "\t\n\r\f\x85\u2028\u2029"), ord(" ")),
}


def console_for(file: TextIO) -> Console:
    return Console(
        file=file, markup=False, emoji=False, highlight=False, width=None if file.isatty() else 120
    )


def plain(text: str, style: str = "") -> Text:
    """A user's text, as text."""
    return Text(text.translate(_VISIBLE), style)


def new_table(*headings: str) -> Table:
    """A heading that starts with `>` is of a column of numbers."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for heading in headings:
        numeric = heading.startswith(">")
        table.add_column(
            heading.lstrip(">"),
            justify="right" if numeric else "left",
            no_wrap=numeric,
            overflow="fold",
        )
    return table


def print_remainder(file: TextIO, shown: int, total: int, noun: str) -> None:
    if shown < total:
        hint = "--rows N shows more, and -o FILE.jsonl saves all."
        console_for(file).print(f"The first {shown} of {counted(total, noun)}. {hint}", style="dim")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
