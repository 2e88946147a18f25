"""The statistics of `padan.summarise`, in words and as a terminal table."""

from typing import Any, TextIO

from padan.report.terminal import console_for, counted, new_table

# Greater distances share one last row.
_DISTANCES_SHOWN = 20


def headline(summary: dict[str, Any]) -> str:
    """`9 clusters: 7 of two pairs and 2 larger. The largest has 5 pairs, at distance 3.`"""
    if not summary["clusters"]:
        return "No clusters."
    total = counted(summary["clusters"], "cluster")
    counts = "{small:,} of two pairs and {large:,} larger".format(**summary)
    largest = "The largest has {size:,} pairs, at distance {distance}.".format(**summary["largest"])
    return f"{total}: {counts}. {largest}"


def print_summary(summary: dict[str, Any], file: TextIO) -> None:
    console = console_for(file)
    console.print(headline(summary))

    rows = summary["by_distance"]
    table = new_table(">Distance", ">Two pairs", ">Larger", ">Largest size")
    for row in rows[:_DISTANCES_SHOWN]:
        numbers = (row["distance"], row["small"], row["large"], row["largest"])
        table.add_row(*(f"{number:,}" for number in numbers))

    if rest := rows[_DISTANCES_SHOWN:]:
        small = sum(row["small"] for row in rest)
        large = sum(row["large"] for row in rest)
        largest = max(row["largest"] for row in rest)
        table.add_row(f"{rest[0]['distance']}+", f"{small:,}", f"{large:,}", f"{largest:,}")
    if rows:
        console.print("", table)
