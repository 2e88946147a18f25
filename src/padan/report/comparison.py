"""A comparison of corpora in each output format."""

from collections.abc import Iterator, Sequence
from typing import TextIO

from padan.analogy.space.comparison import Comparison
from padan.files.jsonl import json_lines
from padan.report.terminal import console_for, new_table, plain, print_remainder
from padan.report.tsv import tsv_lines

_SIDES = {-1: "left", 1: "right"}
_CORPORA_SHOWN = 4


def write_comparisons(
    comparisons: Sequence[Comparison], file: TextIO, kind: str, rows: int
) -> None:
    if kind == "jsonl":
        file.writelines(json_lines(comparison.to_dict() for comparison in comparisons))
    elif kind == "tsv":
        file.writelines(tsv_lines(comparison_rows(comparisons)))
    elif comparisons:
        _print(comparisons, file, rows)


def comparison_rows(comparisons: Sequence[Comparison]) -> Iterator[Sequence[str]]:
    yield "key label kind keyness favoured_by favoured_side corpus strings left right pairs".split()
    for each in comparisons:
        shared = (
            each.key,
            each.label,
            each.kind,
            str(each.keyness),
            each.favoured_by,
            _SIDES[each.favoured_side],
        )
        for name in each.strings:
            yield (
                *shared,
                name,
                *(
                    str(counts[name])
                    for counts in (each.strings, each.left, each.right, each.pairs)
                ),
            )


def _print(comparisons: Sequence[Comparison], file: TextIO, rows: int) -> None:
    console, sizes = console_for(file), comparisons[0].strings
    numbers = {name: number for number, name in enumerate(sizes, 1)}
    for name, number in numbers.items():
        console.print(plain(f"Corpus {number}: {name}, {sizes[name]:,} strings"), soft_wrap=True)
    shown = list(sizes)[:_CORPORA_SHOWN]
    table = new_table(
        "Opposition", ">G²", "Favoured", *(f">Corpus {numbers[name]}" for name in shown), ">Pairs"
    )
    for each in comparisons[:rows]:
        rates = (
            " : ".join(f"{1000 * side[n] / sizes[n]:.0f}" for side in (each.left, each.right))
            for n in shown
        )
        favoured = f"{_SIDES[each.favoured_side]}, in {numbers[each.favoured_by]}"
        pairs = ", ".join(str(each.pairs[name]) for name in shown)
        table.add_row(plain(each.label, "bold"), f"{each.keyness:,.0f}", favoured, *rates, pairs)
    console.print("", table)
    shared = sum(comparison.shared for comparison in comparisons)
    console.print(
        f"Left : right in 1,000 strings. Oppositions with pairs in every corpus: {shared:,}.",
        style="dim",
    )
    print_remainder(file, rows, len(comparisons), "opposition")
