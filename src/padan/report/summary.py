"""A run's statistics in words and as a terminal table."""

from typing import Any, TextIO

from padan.report.terminal import console_for, counted, new_table

_DISTANCES_SHOWN = 20


def headline(summary: dict[str, Any]) -> str:
    if not summary["clusters"]:
        return "No clusters."
    counts = "{small:,} of two pairs and {large:,} larger".format(**summary)
    largest = "The largest has {size:,} pairs, at distance {distance}.".format(**summary["largest"])
    return f"{counted(summary['clusters'], 'cluster')}: {counts}. {largest}"


def print_summary(summary: dict[str, Any], file: TextIO) -> None:
    console, rows = console_for(file), summary["by_distance"]
    console.print(headline(summary))
    table = new_table(">Distance", ">Two pairs", ">Larger", ">Largest size")
    for row in rows[:_DISTANCES_SHOWN]:
        table.add_row(*(f"{row[name]:,}" for name in ("distance", "small", "large", "largest")))
    if rest := rows[_DISTANCES_SHOWN:]:
        sums = (f"{sum(row[name] for row in rest):,}" for name in ("small", "large"))
        table.add_row(f"{rest[0]['distance']}+", *sums, f"{max(row['largest'] for row in rest):,}")
    if rows:
        console.print("", table)
