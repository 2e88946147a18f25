"""Clusters as a terminal table or as rows."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TextIO

from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from padan.analogy.labels import differing_parts
from padan.analogy.results import Cluster
from padan.report.terminal import console_for, counted, plain

_CLUSTERS_SHOWN = 15
_PAIRS_SHOWN = 5
_STYLES = ("bold underline red", "bold underline green")


def print_clusters(clusters: Sequence[Cluster], file: TextIO, top: int | None) -> None:
    """The largest clusters as the paper's ladders, with the differing parts highlighted."""
    console = console_for(file)
    shown = clusters[: top or _CLUSTERS_SHOWN]
    for rank, cluster in enumerate(shown, 1):
        facts = f"   {len(cluster):,} pairs, rate {cluster.rate:.0%}, distance {cluster.distance}"
        console.print(Text.assemble(f"{rank}. ", plain(cluster.label, "bold"), (facts, "dim")))
        console.print(Padding(_ladder(cluster), (0, 0, 1, 3), expand=False))
    if len(shown) < len(clusters):
        hint = "--top N shows more, and -o FILE.jsonl saves all."
        console.print(f"The largest {len(shown)} of {counted(len(clusters), 'cluster')}. {hint}", style="dim")


def _ladder(cluster: Cluster) -> Table:
    ladder = Table.grid(padding=(0, 1))
    for _ in range(3):
        ladder.add_column(overflow="fold")
    parts = differing_parts(cluster.pairs, cluster.unit == "word")
    count = len(cluster) if len(cluster) <= _PAIRS_SHOWN + 1 else _PAIRS_SHOWN
    for row in (sample * len(cluster) // count for sample in range(count)):
        left, right = sides = [plain(string) for string in cluster.pairs[row]]
        for side, spans, style in zip(sides, parts[2 * row : 2 * row + 2], _STYLES, strict=True):
            for start, end in spans:
                side.stylize(style, start, end)
        ladder.add_row(left, Text(":", "dim"), right)
    if count < len(cluster):
        ladder.add_row(Text(f"+ {len(cluster) - count:,} more", "dim"))
    return ladder


def cluster_rows(clusters: Iterable[Cluster]) -> Iterator[Sequence[str]]:
    """A header, then one row for each pair."""
    yield "id", "label", "size", "distance", "rate", "left", "right", "analogies"
    for cluster in clusters:
        shared = cluster.id, cluster.label, str(len(cluster)), str(cluster.distance), f"{cluster.rate:.4f}"
        for pair, count in zip(cluster.pairs, cluster.analogies, strict=True):
            yield *shared, *pair, str(count)
