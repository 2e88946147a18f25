"""The quotations of `padan.quotes` as a terminal report, as rows or as a file."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, TextIO

from rich.text import Text

from padan.files.jsonl import json_lines
from padan.report.html.page import page
from padan.report.html.views.quotes import quotes_view
from padan.report.terminal import console_for, counted, heading, new_table, plain
from padan.report.tsv import tsv_lines

if TYPE_CHECKING:
    from padan import Quote


def write_quotes(quotes: Sequence["Quote"], file: TextIO, kind: str) -> None:
    """Write them in the format `kind`."""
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
        start, end = quote.span
        place = (quote.document.id, str(start), str(end))
        speaker = quote.speaker or ""
        yield *place, quote.text, speaker, _attribution(quote), str(quote.confidence)


def _print_quotes(quotes: Iterable["Quote"], file: TextIO) -> None:
    console = console_for(file)
    # Two documents may have the same `id` field, so they are told apart as objects.
    for _, group in groupby(quotes, key=lambda quote: id(quote.document)):
        of_document = list(group)
        table = new_table("speaker", ">conf.", "speech", "attribution")
        for quote in of_document:
            speaker = plain(quote.speaker, "bold cyan") if quote.speaker else Text("unknown", "dim")
            confidence = f"{quote.confidence:.2f}" if quote.speaker else ""
            table.add_row(speaker, confidence, plain(quote.text), plain(_attribution(quote), "dim"))

        document = of_document[0].document
        console.print(heading(document.id, counted(len(of_document), "quotation")))
        console.print(table, "")


def _attribution(quote: "Quote") -> str:
    """The words that say who speaks, such as `kata Rina`."""
    return quote.document[quote.attribution] if quote.attribution else ""
