"""Scores and errors as terminal tables."""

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


def print_scores(scores: dict[str, Any], file: TextIO) -> None:
    console, intervals = console_for(file), scores.get("intervals", {})

    def interval(metric: str) -> list[str]:
        return [" to ".join(map(_percent, intervals[metric]))] if intervals else []

    table = _table("", "precision", "recall", "F1", *["95% interval"] * bool(intervals))
    for metric, name in _NAMES.items():
        table.add_row(name, *map(_percent, scores[metric].values()), *interval(metric))
    table.add_row("CoNLL", "", "", _percent(scores["conll"]), *interval("conll"), style="bold")
    console.print(table)
    if comparison := scores.get("comparison"):
        low, high = (f"{100 * edge:+.2f}" for edge in comparison["interval"])
        console.print(
            f"The other response scores {_percent(comparison['other'])}. This one differs by "
            f"{100 * comparison['difference']:+.2f} (95% interval {low} to {high}, p = {comparison['p']:.3f})."
        )
    console.print(f"{counted(scores['documents'], 'document')}; {scores['signature']}", style="dim", soft_wrap=True)
    if "errors" in scores:
        _print_errors(scores["errors"], console)


def _print_errors(errors: dict[str, Any], console: Console) -> None:
    for heading, groups in (("mention", errors["mentions"]), ("pass", errors["passes"])):
        if groups:
            table = _table(heading, *next(iter(groups.values())))
            for name, counts in groups.items():
                table.add_row(plain(name), *(f"{count:,}" for count in counts.values()))
            console.print("", table)
    last = ""
    for example in errors["examples"]:
        if last != (last := f"{example['group']}: {example['outcome']}"):
            console.print("", plain(last, "bold"), sep="\n")
        sides = [f"{side} “{example[side]}”" for side in ("chosen", "expected") if example[side]]
        console.print(
            Text.assemble("  ", plain(example["context"]), "\n    ", plain("; ".join([*sides, example["id"]]), "dim"))
        )


def _table(first: str, *headings: str) -> Table:
    table = Table(first, box=None, header_style="dim")
    for heading in headings:
        table.add_column(heading, justify="right")
    return table


def _percent(value: float) -> str:
    return f"{100 * value:.2f}"
