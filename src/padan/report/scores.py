"""Scores and errors as tables, and those in a terminal."""

from typing import Any, TextIO

from rich.console import Console
from rich.table import Table
from rich.text import Text

from padan.report.terminal import console_for, counted, plain

_NAMES = {
    "mentions": "Mentions",
    "muc": "MUC",
    "b3": "B³",
    "ceafm": "CEAF-m",
    "ceafe": "CEAF-e",
    "lea": "LEA",
    "blanc": "BLANC",
}
_PERSONS = {"third": "third person", "first_and_second": "first and second"}


def tables(scores: dict[str, Any]) -> list[list[list[str]]]:
    """The metrics, the pronouns, then any groups and counts of errors. Each has its headings first."""
    intervals = scores.get("intervals", {})

    def interval(metric: str) -> list[str]:
        return [" to ".join(map(_percent, intervals[metric]))] if intervals else []

    metrics = [["", "precision", "recall", "F1", *["95% interval"] * bool(intervals)]]
    metrics += [
        [name, *map(_percent, scores[metric].values()), *interval(metric)]
        for metric, name in _NAMES.items()
    ]
    found = [
        [*metrics, ["CoNLL", "", "", _percent(scores["conll"]), *interval("conll")]],
        _pronoun_rows(scores),
    ]
    if "groups" in scores:
        found.append(_group_rows(scores))
    for heading, field in (("mention", "mentions"), ("pass", "passes")):
        if groups := scores.get("errors", {}).get(field):
            rows = (
                [name, *(f"{count:,}" for count in counts.values())]
                for name, counts in groups.items()
            )
            found.append([[heading, *next(iter(groups.values()))], *rows])
    return found


def _pronoun_rows(scores: dict[str, Any]) -> list[list[str]]:
    rows = [["pronouns", "precision", "recall", "F1", "in the key"]]
    for person, name in _PERSONS.items():
        *shares, count = scores["pronouns"][person].values()
        rows.append([name, *map(_percent, shares), f"{count:,}"])
    return rows


def _group_rows(scores: dict[str, Any]) -> list[list[str]]:
    rows = [[scores["by"], "documents", "CoNLL", *(f"{name} F1" for name in _PERSONS.values())]]
    for value, group in scores["groups"].items():
        pronouns = [group["pronouns"][person] for person in _PERSONS]
        cells = [_percent(each["f1"]) if each["in_key"] else "–" for each in pronouns]
        rows.append([value, f"{group['documents']:,}", _percent(group["conll"]), *cells])
    return rows


def remarks(scores: dict[str, Any]) -> list[str]:
    """Any comparison, then the signature."""
    lines = []
    if comparison := scores.get("comparison"):
        low, high = (f"{100 * edge:+.2f}" for edge in comparison["interval"])
        lines.append(
            f"The other response scores {_percent(comparison['other'])}. This one differs by "
            f"{100 * comparison['difference']:+.2f} (95% interval {low} to {high}, p = {comparison['p']:.3f})."
        )
    return [*lines, f"{counted(scores['documents'], 'document')}; {scores['signature']}"]


def print_scores(scores: dict[str, Any], file: TextIO) -> None:
    console, (metrics, *others), (*comparison, signature) = (
        console_for(file),
        tables(scores),
        remarks(scores),
    )
    console.print(_table(metrics), *comparison)
    console.print(signature, style="dim", soft_wrap=True)
    for rows in others:
        console.print("", _table(rows))
    if "errors" in scores:
        _print_examples(scores["errors"], console)


def _print_examples(errors: dict[str, Any], console: Console) -> None:
    last = ""
    for example in errors["examples"]:
        if last != (last := f"{example['group']}: {example['outcome']}"):
            console.print("", plain(last, "bold"), sep="\n")
        sides = [f"{side} “{example[side]}”" for side in ("chosen", "expected") if example[side]]
        console.print(
            Text.assemble(
                "  ",
                plain(example["context"]),
                "\n    ",
                plain("; ".join([*sides, example["id"]]), "dim"),
            )
        )


def _table(rows: list[list[str]]) -> Table:
    table = Table(box=None, header_style="dim")
    for position, heading in enumerate(rows[0]):
        table.add_column(heading, justify="right" if position else "left")
    for row in rows[1:]:
        table.add_row(*map(plain, row), style="bold" if row[0] == "CoNLL" else None)
    return table


def _percent(value: float) -> str:
    return f"{100 * value:.2f}"
