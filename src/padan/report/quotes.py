"""Quotations as a terminal report, as rows or as a file."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, TextIO

from rich.text import Text

from padan.files.jsonl import json_lines
from padan.report.html.page import page
from padan.report.html.uses import quotes_view
from padan.report.terminal import console_for, counted, new_table, plain
from padan.report.tsv import tsv_lines

if TYPE_CHECKING:
    from padan import Quote


def write_quotes(quotes: Sequence["Quote"], file: TextIO, kind: str) -> None:
    if kind == "table":
        _print_quotes(quotes, file)
    elif kind == "html":
        file.write(page(quotes_view(quotes)))
    elif kind == "tsv":
        file.writelines(tsv_lines(quote_rows(quotes)))
    else:
        file.writelines(json_lines(quote.to_dict() for quote in quotes))


def quote_rows(quotes: Iterable["Quote"]) -> Iterator[Sequence[str]]:
    """A header, then one row for each quotation."""
    yield "document start end text speaker attribution confidence".split()
    for quote in quotes:
        place = quote.document.id, *map(str, quote.span)
        yield *place, quote.text, quote.speaker or "", _attribution(quote), str(quote.confidence)


def _print_quotes(quotes: Iterable["Quote"], file: TextIO) -> None:
    console = console_for(file)
    for _, group in groupby(quotes, key=lambda quote: id(quote.document)):
        own = list(group)
        table = new_table("speaker", ">conf.", "speech", "attribution")
        for quote in own:
            speaker = plain(quote.speaker, "bold cyan") if quote.speaker else Text("unknown", "dim")
            confidence = f"{quote.confidence:.2f}" if quote.speaker else ""
            table.add_row(speaker, confidence, plain(quote.text), plain(_attribution(quote), "dim"))
        console.print(
            Text.assemble(
                plain(own[0].document.id, "bold"), (f"   {counted(len(own), 'quotation')}", "dim")
            )
        )
        console.print(table, "")


def _attribution(quote: "Quote") -> str:
    return quote.document[quote.attribution] if quote.attribution else ""
