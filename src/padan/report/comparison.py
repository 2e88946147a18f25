"""The result of `padan.compare` in each output format."""

from collections.abc import Iterator, Sequence
from typing import TextIO

from padan.analogy.space.comparison import Comparison
from padan.files.jsonl import json_lines
from padan.report.terminal import console_for, new_table, plain, print_remainder
from padan.report.tsv import tsv_lines

_SIDES = {-1: "left", 1: "right"}
# The table has a column for each corpus, up to this many.
_CORPORA_SHOWN = 4
# Corpora differ in size, so the table gives counts in this many strings.
_PER_STRINGS = 1000

_OPPOSITION_COLUMNS = ("key", "label", "kind", "keyness", "favoured_by", "favoured_side")
_CORPUS_COLUMNS = ("corpus", "strings", "left", "right", "pairs")


def write_comparisons(
    comparisons: Sequence[Comparison], file: TextIO, kind: str, rows: int
) -> None:
    """Write them in the format `kind`. `rows` limits only the table."""
    if kind == "jsonl":
        file.writelines(json_lines(comparison.to_dict() for comparison in comparisons))
    elif kind == "tsv":
        file.writelines(tsv_lines(comparison_rows(comparisons)))
    elif comparisons:
        _print(comparisons, file, rows)


def comparison_rows(comparisons: Sequence[Comparison]) -> Iterator[Sequence[str]]:
    """A header, then one row for each opposition and corpus."""
    yield *_OPPOSITION_COLUMNS, *_CORPUS_COLUMNS
    for each in comparisons:
        side = _SIDES[each.favoured_side]
        opposition = (each.key, each.label, each.kind, str(each.keyness), each.favoured_by, side)
        for corpus, strings in each.strings.items():
            counts = (strings, each.left[corpus], each.right[corpus], each.pairs[corpus])
            yield *opposition, corpus, *map(str, counts)


def _print(comparisons: Sequence[Comparison], file: TextIO, rows: int) -> None:
    console = console_for(file)
    sizes = comparisons[0].strings
    # A corpus may be named by a long path, so the table refers to it by a number.
    number_of = {corpus: number for number, corpus in enumerate(sizes, 1)}
    for corpus, number in number_of.items():
        legend = f"Corpus {number}: {corpus}, {sizes[corpus]:,} strings"
        console.print(plain(legend), soft_wrap=True)

    shown = list(sizes)[:_CORPORA_SHOWN]
    corpus_headings = [f">Corpus {number_of[corpus]}" for corpus in shown]
    table = new_table("Opposition", ">G²", "Favoured", *corpus_headings, ">Pairs")
    for each in comparisons[:rows]:
        favoured = f"{_SIDES[each.favoured_side]}, in {number_of[each.favoured_by]}"
        rates = [_rates(each, corpus) for corpus in shown]
        pairs = ", ".join(str(each.pairs[corpus]) for corpus in shown)
        table.add_row(plain(each.label, "bold"), f"{each.keyness:,.0f}", favoured, *rates, pairs)
    console.print("", table)

    shared = sum(comparison.shared for comparison in comparisons)
    unit = f"Left : right in {_PER_STRINGS:,} strings."
    console.print(f"{unit} Oppositions with pairs in every corpus: {shared:,}.", style="dim")
    print_remainder(file, rows, len(comparisons), "opposition")


def _rates(comparison: Comparison, corpus: str) -> str:
    """`12 : 3`, for the corpus's strings on the left side and on the right."""
    strings = comparison.strings[corpus]
    left = _PER_STRINGS * comparison.left[corpus] / strings
    right = _PER_STRINGS * comparison.right[corpus] / strings
    return f"{left:.0f} : {right:.0f}"
