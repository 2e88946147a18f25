"""Rewritten texts as a terminal report, as rows of edits or as a file."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, TextIO

from rich.text import Text

from padan.files.jsonl import json_lines
from padan.report.html.page import page
from padan.report.html.uses import rewritten_view
from padan.report.terminal import console_for, counted, new_table, plain
from padan.report.tsv import tsv_lines

if TYPE_CHECKING:
    from padan import Rewritten


def write_rewritten(texts: Iterable["Rewritten"], file: TextIO, kind: str) -> None:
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
    """With a blank line between two texts."""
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
        console.print(
            Text.assemble(
                plain(each.document.id, "bold"), (f"   {counted(len(each.edits), 'edit')}", "dim")
            )
        )
        marked = Text("\n").join(map(plain, each.text.rstrip().split("\n")))
        table = new_table("was", "now", ">conf.")
        for edit, (span, _) in zip(each.details, each.edits, strict=True):
            marked.stylize("bold cyan", *span)
            table.add_row(
                plain(each.document[edit.mention]),
                plain(edit.replacement),
                f"{edit.confidence:.2f}",
            )
        console.print(marked, end="\n\n")
        if each.edits:
            console.print(table, "")
