"""Paradigms, and the inventory of their affixes, in each output format.

Tables show a form in its pieces, with the stem in bold: `di·tulis·kan`.
"""

from collections.abc import Iterator, Sequence
from typing import TextIO

from rich.text import Text

from padan.analogy.morphology.paradigms.api import Affix, Paradigm, affixes
from padan.analogy.morphology.paradigms.segmenting import Segments
from padan.files.jsonl import json_lines
from padan.report.html.page import page
from padan.report.html.views.paradigms import paradigms_view
from padan.report.terminal import (
    console_for,
    counted,
    new_table,
    plain,
    print_remainder,
    spread_over,
)
from padan.report.tsv import tsv_lines

_JOINT = "·"
_FORMS_SHOWN = 12
_AFFIXES_SHOWN = 15


def write_paradigms(found: Sequence[Paradigm], file: TextIO, kind: str, rows: int) -> None:
    """Write them in the format `kind`. `rows` limits only the table."""
    if kind == "jsonl":
        file.writelines(json_lines(paradigm.to_dict() for paradigm in found))
    elif kind == "tsv":
        file.writelines(tsv_lines(form_rows(found)))
    elif kind == "html":
        file.write(page(paradigms_view(found)))
    elif found:
        _print_paradigms(found, file, rows)


def write_affixes(found: Sequence[Paradigm], file: TextIO, kind: str, rows: int) -> None:
    """Write only the paradigms' inventory. A page has both in any case."""
    inventory = affixes(found)
    if kind == "jsonl":
        file.writelines(json_lines(affix.to_dict() for affix in inventory))
    elif kind == "tsv":
        file.writelines(tsv_lines(affix_rows(inventory)))
    elif kind == "html":
        write_paradigms(found, file, kind, rows)
    elif inventory:
        _print_affixes(inventory[:rows], file)
        print_remainder(file, rows, len(inventory), "row")


def form_rows(found: Sequence[Paradigm]) -> Iterator[Sequence[str]]:
    """A header, then one row for each word. Several affixes in a cell are parted by spaces."""
    yield "lemma", "form", "prefixes", "stem", "suffixes"
    for paradigm in found:
        for form, (prefixes, stem, suffixes) in zip(paradigm.forms, paradigm.segments, strict=True):
            yield paradigm.lemma, form, " ".join(prefixes), stem, " ".join(suffixes)


def affix_rows(inventory: Sequence[Affix]) -> Iterator[Sequence[str]]:
    """A header, then one row for each affix."""
    yield "affix", "position", "forms", "lexemes", "examples"
    for affix in inventory:
        counts = (str(affix.forms), str(affix.lexemes))
        yield affix.label, affix.position, *counts, " | ".join(affix.examples)


def _print_paradigms(found: Sequence[Paradigm], file: TextIO, rows: int) -> None:
    console = console_for(file)
    grouped = [paradigm for paradigm in found if len(paradigm.forms) > 1]
    if grouped:
        table = new_table(">Forms", "Lemma", "Cut into stem and affixes")
        for paradigm in spread_over(grouped, min(rows, len(grouped))):
            forms = Text("  ").join(map(_in_pieces, paradigm.segments[:_FORMS_SHOWN]))
            if len(paradigm.forms) > _FORMS_SHOWN:
                forms.append(f"  + {len(paradigm.forms) - _FORMS_SHOWN} more", "dim")
            table.add_row(f"{len(paradigm.forms):,}", plain(paradigm.lemma, "bold"), forms)
        console.print(table, "")
        _print_affixes(affixes(found)[:_AFFIXES_SHOWN], file)

    alone = len(found) - len(grouped)
    note = (
        f"{counted(len(grouped), 'paradigm')} of several forms, and {counted(alone, 'lone word')}."
    )
    if len(grouped) > rows:
        note += f" {rows} are shown, from the largest to the smallest; -o FILE.html has all."
    console.print(note, style="dim")


def _in_pieces(segments: Segments) -> Text:
    prefixes, stem, suffixes = segments
    pieces = [*map(plain, prefixes), plain(stem, "bold"), *map(plain, suffixes)]
    return Text(_JOINT).join(pieces)


def _print_affixes(inventory: Sequence[Affix], file: TextIO) -> None:
    table = new_table("Affix", ">Forms", ">Lexemes", "Examples")
    for affix in inventory:
        counts = (f"{affix.forms:,}", f"{affix.lexemes:,}")
        table.add_row(plain(affix.label, "bold"), *counts, plain(", ".join(affix.examples)))
    if inventory:
        console_for(file).print(table)
