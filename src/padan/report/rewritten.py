"""The texts of `padan.rewrite` as a terminal report, as rows of edits or as a file."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, TextIO

from rich.text import Text

from padan.files.jsonl import json_lines
from padan.report.html.page import page
from padan.report.html.views.rewritten import rewritten_view
from padan.report.terminal import console_for, counted, heading, new_table, plain
from padan.report.tsv import tsv_lines

if TYPE_CHECKING:
    from padan import Rewritten


def write_rewritten(texts: Iterable["Rewritten"], file: TextIO, kind: str) -> None:
    """Write them in the format `kind`."""
    if kind == "table":
        _print_texts(texts, file)
    elif kind == "html":
        file.write(page(rewritten_view(list(texts))))
    elif kind == "tsv":
        file.writelines(tsv_lines(edit_rows(texts)))
    elif kind == "text":
        file.writelines(text_lines(texts))
    else:
        file.writelines(json_lines(each.to_dict() for each in texts))


def text_lines(texts: Iterable["Rewritten"]) -> Iterator[str]:
    """The texts alone, with a blank line between two of them."""
    for number, each in enumerate(texts):
        opening = "\n" if number else ""
        ending = "" if each.text.endswith(("\n", "\r")) else "\n"
        yield opening + each.text + ending


def edit_rows(texts: Iterable["Rewritten"]) -> Iterator[Sequence[str]]:
    """A header, then one row for each edit."""
    yield "document start end mention replacement antecedent confidence".split()
    for each in texts:
        source = each.document
        for edit in each.details:
            words = source[edit.mention], edit.replacement, source[edit.antecedent]
            yield source.id, *map(str, edit.mention), *words, str(edit.confidence)


def _print_texts(texts: Iterable["Rewritten"], file: TextIO) -> None:
    console = console_for(file)
    for each in texts:
        console.print(heading(each.document.id, counted(len(each.edits), "edit")))

        lines = each.text.rstrip().split("\n")
        marked = Text("\n").join(map(plain, lines))
        table = new_table("was", "now", ">conf.")
        for edit, (new_span, _) in zip(each.details, each.edits, strict=True):
            marked.stylize("bold cyan", *new_span)
            table.add_row(
                plain(each.document[edit.mention]),
                plain(edit.replacement),
                f"{edit.confidence:.2f}",
            )
        console.print(marked, end="\n\n")
        if each.edits:
            console.print(table, "")
