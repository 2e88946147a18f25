"""Features and extensions as terminal tables or as rows."""

from collections.abc import Iterator, Sequence
from typing import TextIO

from rich.text import Text

from padan.analogy.oppositions.extensions import Extension
from padan.analogy.oppositions.feature_list import Feature
from padan.report.terminal import console_for, new_table, plain, print_remainder

_FILLERS_SHOWN = 8


def print_features(features: Sequence[Feature], file: TextIO, rows: int) -> None:
    table = new_table(">Pairs", "Opposition", "Kind", "Example, or a slot's fillers", "Id")
    table.columns[-1].no_wrap = True
    for feature in features[:rows]:
        cluster = feature.cluster
        if feature.transposes or feature.part_of:
            note = (
                f"transposes {feature.transposes}"
                if feature.transposes
                else f"part of {feature.part_of}"
            )
        elif feature.fillers:
            note = " | ".join(feature.fillers[:_FILLERS_SHOWN]) + " | …" * (
                len(feature.fillers) > _FILLERS_SHOWN
            )
        else:
            note = " : ".join(cluster.typical_pair)
        kind = "slot" if feature.role == "slot" else cluster.kind
        table.add_row(
            f"{feature.size:,}",
            plain(cluster.label, "bold"),
            kind,
            plain(note),
            plain(cluster.id, "dim"),
        )
    if features:
        console_for(file).print(table)
    print_remainder(file, rows, len(features), "feature")


def print_extensions(extensions: Sequence[Extension], file: TextIO, rows: int) -> None:
    table = new_table(">Pairs", "Extension", "Forms", "Examples")
    for extension in extensions[:rows]:
        labels = [cluster.label for cluster in extension.clusters] or [extension.label]
        examples = [cluster.typical_pair for cluster in extension.clusters] or extension.pairs[:3]
        cells = (
            Text("\n").join(map(plain, lines)) for lines in (labels, map(" : ".join, examples))
        )
        table.add_row(f"{len(extension.pairs):,}", extension.kind, *cells, end_section=True)
    console = console_for(file)
    console.print(
        "Outside the formal definition: these pairs are not all analogies with one another.",
        style="dim",
    )
    console.print(table if extensions else "None found.")
    print_remainder(file, rows, len(extensions), "extension")


def feature_rows(features: Sequence[Feature]) -> Iterator[Sequence[str]]:
    yield (
        "id",
        "key",
        "label",
        "kind",
        "role",
        "size",
        "left",
        "right",
        "fillers",
        "transposes",
        "part_of",
    )
    for feature in features:
        cluster, marks = feature.cluster, (feature.transposes or "", feature.part_of or "")
        named = (
            cluster.id,
            cluster.key,
            cluster.label,
            cluster.kind,
            feature.role,
            str(feature.size),
        )
        yield *named, *cluster.typical_pair, " | ".join(feature.fillers), *marks


def extension_rows(extensions: Sequence[Extension]) -> Iterator[Sequence[str]]:
    yield "extension", "label", "left", "right"
    yield from ((each.kind, each.label, *pair) for each in extensions for pair in each.pairs)
