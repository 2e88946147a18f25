"""The results of `padan.features` and `padan.extensions`, as terminal tables or as rows."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TextIO

from rich.text import Text

from padan.analogy.oppositions.extensions import Extension
from padan.analogy.oppositions.feature_list import Feature
from padan.report.terminal import console_for, new_table, plain, print_remainder

_FILLERS_SHOWN = 8
_EXAMPLES_SHOWN = 3


def print_features(features: Sequence[Feature], file: TextIO, rows: int) -> None:
    table = new_table(
        ">Score", ">Pairs", "Opposition", "Kind", "Example, or a slot's fillers", "Id"
    )
    # Users copy the id into `--cluster`, so it must stay in one piece.
    table.columns[-1].no_wrap = True
    for feature in features[:rows]:
        cluster = feature.cluster
        table.add_row(
            f"{feature.productivity:,.0f}",
            f"{feature.size:,}",
            plain(cluster.label, "bold"),
            "slot" if feature.role == "slot" else cluster.kind,
            plain(_example(feature)),
            plain(cluster.id, "dim"),
        )
    if features:
        console_for(file).print(table)
    print_remainder(file, rows, len(features), "feature")


def _example(feature: Feature) -> str:
    if feature.transposes:
        return f"transposes {feature.transposes}"
    if feature.part_of:
        return f"part of {feature.part_of}"
    if feature.fillers:
        more = " | …" if len(feature.fillers) > _FILLERS_SHOWN else ""
        return " | ".join(feature.fillers[:_FILLERS_SHOWN]) + more
    return " : ".join(feature.example)


def print_extensions(extensions: Sequence[Extension], file: TextIO, rows: int) -> None:
    table = new_table(">Pairs", "Extension", "Forms", "Environments", "Examples")
    for extension in extensions[:rows]:
        if extension.clusters:
            # Allomorphs have a cluster for each form.
            labels = [cluster.label for cluster in extension.clusters]
            pairs = list(extension.examples)
        else:
            labels = [extension.label]
            pairs = list(extension.pairs[:_EXAMPLES_SHOWN])
        table.add_row(
            f"{len(extension.pairs):,}",
            extension.kind,
            _stacked(labels),
            _stacked(extension.environments),
            _stacked(map(" : ".join, pairs)),
            end_section=True,
        )

    console = console_for(file)
    caveat = "Outside the formal definition: these pairs are not all analogies with one another."
    console.print(caveat, style="dim")
    console.print(table if extensions else "None found.")
    print_remainder(file, rows, len(extensions), "extension")


def _stacked(lines: Iterable[str]) -> Text:
    return Text("\n").join(map(plain, lines))


def feature_rows(features: Sequence[Feature]) -> Iterator[Sequence[str]]:
    """A header, then one row for each feature."""
    yield "id key label kind role size left right fillers transposes part_of productivity".split()
    for feature in features:
        cluster = feature.cluster
        left, right = feature.example
        yield (
            cluster.id,
            cluster.key,
            cluster.label,
            cluster.kind,
            feature.role,
            str(feature.size),
            left,
            right,
            " | ".join(feature.fillers),
            feature.transposes or "",
            feature.part_of or "",
            str(feature.productivity),
        )


def extension_rows(extensions: Sequence[Extension]) -> Iterator[Sequence[str]]:
    """A header, then one row for each pair."""
    yield "extension", "label", "left", "right", "environment"
    for extension in extensions:
        members = zip(extension.clusters, extension.environments, strict=False)
        environment_of = {pair: text for cluster, text in members for pair in cluster.pairs}
        for pair in extension.pairs:
            yield extension.kind, extension.label, *pair, environment_of.get(pair, "")
