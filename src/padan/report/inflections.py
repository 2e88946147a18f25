"""The results of `padan.inflect` in each output format."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, TextIO

from padan.files.jsonl import json_lines
from padan.report.html.page import page
from padan.report.html.views.inflections import inflections_view
from padan.report.terminal import console_for, new_table, plain, print_remainder
from padan.report.tsv import tsv_lines

if TYPE_CHECKING:
    from padan import Candidate, Inflection

# What the table says before a candidate's example. An example with the same features needs nothing.
_LEADS = {"given": "given as ", "analogy": "", "features": "from ", "spelling": "a guess, near "}


def write_inflections(found: Sequence["Inflection"], file: TextIO, kind: str, rows: int) -> None:
    """Write them in the format `kind`. `rows` limits only the table."""
    if kind == "jsonl":
        file.writelines(json_lines(each.to_dict() for each in found))
    elif kind == "tsv":
        file.writelines(tsv_lines(unimorph_rows(found)))
    elif kind == "html":
        file.write(page(inflections_view(found)))
    elif found:
        _print(found, file, rows)


def unimorph_rows(found: Sequence["Inflection"]) -> Iterator[Sequence[str]]:
    """One row for each query, with its best form, and no header."""
    return ((each.lemma, each.form, each.features) for each in found)


def candidate_rows(found: Sequence["Inflection"]) -> Iterator[Sequence[object]]:
    """A header, then one row for each candidate."""
    yield "lemma", "features", "rank", "form", "confidence", "basis"
    for each in found:
        for rank, candidate in enumerate(each.candidates, 1):
            facts = (candidate.form, candidate.confidence, candidate.basis)
            yield each.lemma, each.features, rank, *facts


def _print(found: Sequence["Inflection"], file: TextIO, rows: int) -> None:
    table = new_table("Lemma", "Features", "Form", ">Confidence", "Like")
    for each in found[:rows]:
        for rank, candidate in enumerate(each.candidates):
            query = (each.lemma, each.features) if rank == 0 else ("", "")
            table.add_row(
                *map(plain, query),
                plain(candidate.form, "bold" if rank == 0 else ""),
                f"{candidate.confidence:.0%}",
                plain(_evidence(candidate)),
                style="dim" if rank else "",
            )
    console_for(file).print(table)
    print_remainder(file, rows, len(found), "answer")


def _evidence(candidate: "Candidate") -> str:
    examples = candidate.examples if candidate.basis == "features" else candidate.examples[:1]
    if candidate.basis == "analogy":
        shown = [f"{lemma} : {form}" for lemma, form, _ in examples]
    else:
        shown = [f"{lemma} : {form} ({features})" for lemma, form, features in examples]
    return _LEADS[candidate.basis] + ", ".join(shown)
