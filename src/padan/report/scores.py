"""The result of `padan.score` as tables of text, and those in a terminal.

The HTML report shows the same tables and remarks.
"""

from itertools import groupby
from operator import itemgetter
from typing import Any, TextIO

from rich.console import Console
from rich.table import Table
from rich.text import Text

from padan.report.terminal import console_for, counted, plain

Scores = dict[str, Any]
# The first row has the headings.
Rows = list[list[str]]

_METRICS = {
    "mentions": "Mentions",
    "muc": "MUC",
    "b3": "B³",
    "ceafm": "CEAF-m",
    "ceafe": "CEAF-e",
    "lea": "LEA",
    "blanc": "BLANC",
}
_PERSONS = {"third": "third person", "first_and_second": "first and second"}
# The ways in which errors are counted, and the heading of each table's first column.
_ERROR_TABLES = {"mentions": "mention", "passes": "pass"}


def tables(scores: Scores) -> list[Rows]:
    """The metrics, the pronouns, and then any groups and counts of errors."""
    found = [_metric_rows(scores), _pronoun_rows(scores)]
    if "groups" in scores:
        found.append(_group_rows(scores))
    errors = scores.get("errors", {})
    for field, title in _ERROR_TABLES.items():
        if errors.get(field):
            found.append(_error_rows(title, errors[field]))
    return found


def remarks(scores: Scores) -> list[str]:
    """Any comparison with another response, and then the signature."""
    lines = []
    if comparison := scores.get("comparison"):
        other = _percent(comparison["other"])
        difference = _signed_points(comparison["difference"])
        low, high = map(_signed_points, comparison["interval"])
        lines.append(
            f"The other response scores {other}. This one differs by {difference} "
            f"(95% interval {low} to {high}, p = {comparison['p']:.3f})."
        )
    documents = counted(scores["documents"], "document")
    return [*lines, f"{documents}; {scores['signature']}"]


def print_scores(scores: Scores, file: TextIO) -> None:
    console = console_for(file)
    metrics, *other_tables = tables(scores)
    *comparison, signature = remarks(scores)

    console.print(_table(metrics), *comparison)
    # On one line, so that it can be copied into a paper.
    console.print(signature, style="dim", soft_wrap=True)
    for rows in other_tables:
        console.print("", _table(rows))
    if "errors" in scores:
        _print_examples(scores["errors"]["examples"], console)


def _metric_rows(scores: Scores) -> Rows:
    header = ["", "precision", "recall", "F1"]
    row_of = {metric: [name, *_shares(scores[metric])] for metric, name in _METRICS.items()}
    row_of["conll"] = ["CoNLL", "", "", _percent(scores["conll"])]

    if intervals := scores.get("intervals"):
        header.append("95% interval")
        for metric, row in row_of.items():
            low, high = map(_percent, intervals[metric])
            row.append(f"{low} to {high}")
    return [header, *row_of.values()]


def _pronoun_rows(scores: Scores) -> Rows:
    rows = [["pronouns", "precision", "recall", "F1", "in the key"]]
    for person, name in _PERSONS.items():
        score = scores["pronouns"][person]
        rows.append([name, *_shares(score), f"{score['in_key']:,}"])
    return rows


def _group_rows(scores: Scores) -> Rows:
    """One row for each value of the field that the documents were grouped by, such as `genre`."""
    person_headings = [f"{name} F1" for name in _PERSONS.values()]
    rows = [[scores["by"], "documents", "CoNLL", *person_headings]]
    for value, group in scores["groups"].items():
        row = [value, f"{group['documents']:,}", _percent(group["conll"])]
        for person in _PERSONS:
            score = group["pronouns"][person]
            row.append(_percent(score["f1"]) if score["in_key"] else "–")
        rows.append(row)
    return rows


def _error_rows(title: str, counts_of: dict[str, dict[str, int]]) -> Rows:
    """One row for each kind of mention or each pass, and one column for each outcome."""
    outcomes = next(iter(counts_of.values())).keys()
    rows = [[title, *outcomes]]
    for name, counts in counts_of.items():
        rows.append([name, *(f"{count:,}" for count in counts.values())])
    return rows


def _print_examples(examples: list[dict[str, Any]], console: Console) -> None:
    for (group, outcome), of_a_kind in groupby(examples, itemgetter("group", "outcome")):
        console.print("", plain(f"{group}: {outcome}", "bold"), sep="\n")
        for example in of_a_kind:
            sides = [side for side in ("chosen", "expected") if example[side]]
            antecedents = [f"{side} “{example[side]}”" for side in sides]
            details = plain("; ".join([*antecedents, example["id"]]), "dim")
            console.print(Text.assemble("  ", plain(example["context"]), "\n    ", details))


def _table(rows: Rows) -> Table:
    (first_heading, *number_headings), *body = rows
    table = Table(box=None, header_style="dim")
    table.add_column(first_heading)
    for title in number_headings:
        table.add_column(title, justify="right")
    for row in body:
        is_headline = row[0] == "CoNLL"
        table.add_row(*map(plain, row), style="bold" if is_headline else None)
    return table


def _shares(score: dict[str, float]) -> list[str]:
    return [_percent(score[name]) for name in ("precision", "recall", "f1")]


def _percent(share: float) -> str:
    return f"{100 * share:.2f}"


def _signed_points(difference: float) -> str:
    return f"{100 * difference:+.2f}"
