"""A collection's entities as a terminal report, as rows or as a file."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, TextIO

from rich.text import Text

from padan.files.jsonl import json_lines
from padan.report.html.page import page
from padan.report.html.uses import entities_view
from padan.report.terminal import console_for, counted, new_table, plain, print_remainder
from padan.report.tsv import tsv_lines

if TYPE_CHECKING:
    from padan import NamedEntity

_NAMES_SHOWN = 4


def write_entities(
    entities: Sequence["NamedEntity"], file: TextIO, kind: str, evidence: bool, rows: int
) -> None:
    """With `evidence`, each entity comes with its sentences and what it said. `rows` limits only the table."""
    if kind == "table" and evidence:
        _print_evidence(entities, file)
    elif kind == "table":
        _print_list(entities, file, rows)
    elif kind == "html":
        file.write(page(entities_view(entities)))
    elif kind == "tsv":
        file.writelines(tsv_lines(_evidence_rows(entities) if evidence else entity_rows(entities)))
    else:
        file.writelines(json_lines(entity.to_dict(evidence) for entity in entities))


def entity_rows(entities: Iterable["NamedEntity"]) -> Iterator[Sequence[str]]:
    """A header, then one row for each entity."""
    yield "name type aliases offices mentions documents ids".split()
    for each in entities:
        counts = str(each.mentions), str(len(each.documents))
        ids = "; ".join(map(str, each.documents))
        yield each.name, each.type, "; ".join(each.aliases), "; ".join(each.offices), *counts, ids


def _evidence_rows(entities: Iterable["NamedEntity"]) -> Iterator[Sequence[str]]:
    yield "name kind document start end text".split()
    for each in entities:
        for sentence in each.sentences:
            yield (
                each.name,
                "sentence",
                sentence.document.id,
                *map(str, sentence.span),
                sentence.text,
            )
        for quote in each.quotes:
            yield each.name, "quote", quote.document.id, *map(str, quote.span), quote.text


def _print_list(entities: Sequence["NamedEntity"], file: TextIO, rows: int) -> None:
    table = new_table("name", "type", ">mentions", ">documents", "aliases", "offices")
    for each in entities[:rows]:
        counts = f"{each.mentions:,}", f"{len(each.documents):,}"
        table.add_row(
            plain(each.name, "bold"),
            plain(each.type),
            *counts,
            _some(each.aliases),
            _some(each.offices),
        )
    if entities:
        console_for(file).print(table)
    print_remainder(file, min(rows, len(entities)), len(entities), "row")


def _print_evidence(entities: Iterable["NamedEntity"], file: TextIO) -> None:
    console = console_for(file)
    for each in entities:
        facts = f"   {each.type}, {counted(each.mentions, 'mention')} in {counted(len(each.documents), 'document')}"
        console.print(Text.assemble(plain(each.name, "bold"), plain(facts, "dim")))
        for heading, names in (("Also called: ", each.aliases), ("Offices: ", each.offices)):
            if names:
                console.print(Text.assemble((heading, "dim"), plain(" · ".join(names))))
        about, said = new_table("document", "sentence"), new_table("document", "said")
        for sentence in each.sentences:
            marked, offset = plain(sentence.text), sentence.span[0]
            for start, end in sentence.mentions:
                marked.stylize("bold cyan", start - offset, end - offset)
            about.add_row(plain(sentence.document.id, "dim"), marked)
        for quote in each.quotes:
            said.add_row(plain(quote.document.id, "dim"), plain(quote.text))
        for table in (about, said):
            if table.rows:
                console.print(table, "")


def _some(names: Sequence[str]) -> Text:
    rest = [f"and {len(names) - _NAMES_SHOWN} more"] if len(names) > _NAMES_SHOWN else []
    return plain(" · ".join([*names[:_NAMES_SHOWN], *rest]))
