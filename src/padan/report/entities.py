"""The entities of `padan.entities` as a terminal report, as rows or as a file."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, TextIO

from rich.table import Table
from rich.text import Text

from padan.files.jsonl import json_lines
from padan.report.html.page import page
from padan.report.html.views.entities import entities_view
from padan.report.terminal import console_for, counted, heading, new_table, plain, print_remainder
from padan.report.tsv import tsv_lines

if TYPE_CHECKING:
    from padan import NamedEntity

# The most aliases, or offices, in one cell of the table.
_NAMES_SHOWN = 4


def write_entities(
    entities: Sequence["NamedEntity"], file: TextIO, kind: str, evidence: bool, rows: int
) -> None:
    """Write them in the format `kind`. `rows` limits only the table.

    With `evidence`, each entity comes with the sentences about it and with what it said.
    """
    if kind == "table" and evidence:
        _print_evidence(entities, file)
    elif kind == "table":
        _print_list(entities, file, rows)
    elif kind == "html":
        file.write(page(entities_view(entities)))
    elif kind == "tsv":
        rows_of = _evidence_rows if evidence else entity_rows
        file.writelines(tsv_lines(rows_of(entities)))
    else:
        file.writelines(json_lines(entity.to_dict(evidence) for entity in entities))


def entity_rows(entities: Iterable["NamedEntity"]) -> Iterator[Sequence[str]]:
    """A header, then one row for each entity."""
    yield "name", "type", "aliases", "offices", "mentions", "documents", "ids"
    for entity in entities:
        yield (
            entity.name,
            entity.type,
            "; ".join(entity.aliases),
            "; ".join(entity.offices),
            str(entity.mentions),
            str(len(entity.documents)),
            "; ".join(map(str, entity.documents)),
        )


def _evidence_rows(entities: Iterable["NamedEntity"]) -> Iterator[Sequence[str]]:
    """A header, then one row for each sentence about an entity and for each of its quotations."""
    yield "name", "kind", "document", "start", "end", "text"
    for entity in entities:
        for kind, passages in (("sentence", entity.sentences), ("quote", entity.quotes)):
            for passage in passages:
                start, end = passage.span
                yield entity.name, kind, passage.document.id, str(start), str(end), passage.text


def _print_list(entities: Sequence["NamedEntity"], file: TextIO, rows: int) -> None:
    table = new_table("name", "type", ">mentions", ">documents", "aliases", "offices")
    for entity in entities[:rows]:
        table.add_row(
            plain(entity.name, "bold"),
            plain(entity.type),
            f"{entity.mentions:,}",
            f"{len(entity.documents):,}",
            _first_few(entity.aliases),
            _first_few(entity.offices),
        )
    if entities:
        console_for(file).print(table)
    print_remainder(file, rows, len(entities), "row")


def _first_few(names: Sequence[str]) -> Text:
    shown = list(names[:_NAMES_SHOWN])
    if len(names) > _NAMES_SHOWN:
        shown.append(f"and {len(names) - _NAMES_SHOWN} more")
    return plain(" · ".join(shown))


def _print_evidence(entities: Iterable["NamedEntity"], file: TextIO) -> None:
    console = console_for(file)
    for entity in entities:
        mentions = counted(entity.mentions, "mention")
        documents = counted(len(entity.documents), "document")
        console.print(heading(entity.name, f"{entity.type}, {mentions} in {documents}"))

        for title, names in (("Also called: ", entity.aliases), ("Offices: ", entity.offices)):
            if names:
                console.print(Text.assemble((title, "dim"), plain(" · ".join(names))))
        if entity.sentences:
            console.print(_sentence_table(entity), "")
        if entity.quotes:
            console.print(_quote_table(entity), "")


def _sentence_table(entity: "NamedEntity") -> Table:
    table = new_table("document", "sentence")
    for sentence in entity.sentences:
        marked = plain(sentence.text)
        sentence_start, _ = sentence.span
        for start, end in sentence.mentions:
            marked.stylize("bold cyan", start - sentence_start, end - sentence_start)
        table.add_row(plain(sentence.document.id, "dim"), marked)
    return table


def _quote_table(entity: "NamedEntity") -> Table:
    table = new_table("document", "said")
    for quote in entity.quotes:
        table.add_row(plain(quote.document.id, "dim"), plain(quote.text))
    return table
