"""Scores as a terminal table."""

from typing import Any, TextIO

from rich.table import Table

from padan.report.terminal import console_for, counted

_NAMES = {"muc": "MUC", "b3": "B³", "ceafe": "CEAF-e"}


def print_scores(scores: dict[str, Any], file: TextIO) -> None:
    table = Table("", box=None, header_style="dim")
    for heading in ("precision", "recall", "F1"):
        table.add_column(heading, justify="right")
    for metric, name in _NAMES.items():
        table.add_row(name, *(f"{100 * value:.2f}" for value in scores[metric].values()))
    table.add_row("CoNLL", "", "", f"{100 * scores['conll']:.2f}", style="bold")
    console = console_for(file)
    console.print(table)
    console.print(f"{counted(scores['documents'], 'document')}; {scores['signature']}", style="dim")
