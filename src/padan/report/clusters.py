"""Clusters as a terminal table or as rows."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TextIO

from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from padan.analogy.oppositions.differences import cuts_of
from padan.analogy.oppositions.repeats import mark
from padan.analogy.results import Cluster
from padan.report.terminal import console_for, counted, plain

_CLUSTERS_SHOWN = 15
_PAIRS_SHOWN = 5
_STYLES = ("bold underline red", "bold underline green")


def print_clusters(
    clusters: Sequence[Cluster], file: TextIO, top: int | None, repeats: bool
) -> None:
    """The largest clusters as the paper's ladders, with the differing parts highlighted. Without `repeats`, each
    opposition is shown once."""
    console, shown, hidden = console_for(file), 0, 0
    for rank, marked in enumerate(mark(clusters), 1):
        if shown == (top or _CLUSTERS_SHOWN):
            break
        if marked.repeats and not repeats:
            hidden += 1
            continue
        cluster, original = marked.cluster, marked.transposes or marked.part_of
        facts = f"   {cluster.kind}, {len(cluster):,} pairs, rate {cluster.rate:.0%}, distance {cluster.distance}"
        if original:
            facts += f", {'transposes' if marked.transposes else 'part of'} {original.label}"
        console.print(Text.assemble(f"{rank}. ", plain(cluster.label, "bold"), plain(facts, "dim")))
        console.print(Padding(_ladder(cluster), (0, 0, 1, 3), expand=False))
        shown += 1
    if hidden:
        console.print(
            f"Hidden, since they repeat another: {counted(hidden, 'cluster')}. --all shows them.",
            style="dim",
        )
    if shown + hidden < len(clusters):
        hint = "--top N shows more, and -o FILE.jsonl saves all."
        console.print(
            f"The largest {shown + hidden} of {counted(len(clusters), 'cluster')}. {hint}",
            style="dim",
        )


def _ladder(cluster: Cluster) -> Table:
    ladder = Table.grid(padding=(0, 1))
    for _ in range(3):
        ladder.add_column(overflow="fold")
    [cuts] = cuts_of([cluster.pairs], cluster.unit)
    count = len(cluster) if len(cluster) <= _PAIRS_SHOWN + 1 else _PAIRS_SHOWN
    for row in (sample * len(cluster) // count for sample in range(count)):
        left, right = sides = [plain(string) for string in cluster.pairs[row]]
        for side, style in enumerate(_STYLES):
            for start, end in cuts[row].spans(side):
                sides[side].stylize(style, start, end)
        ladder.add_row(left, Text(":", "dim"), right)
    if count < len(cluster):
        ladder.add_row(Text(f"+ {len(cluster) - count:,} more", "dim"))
    return ladder


def cluster_rows(clusters: Iterable[Cluster]) -> Iterator[Sequence[str]]:
    """A header, then one row for each pair."""
    yield "id", "label", "size", "distance", "rate", "left", "right", "analogies", "kind"
    for cluster in clusters:
        shared = (
            cluster.id,
            cluster.label,
            str(len(cluster)),
            str(cluster.distance),
            f"{cluster.rate:.4f}",
        )
        for pair, count in zip(cluster.pairs, cluster.analogies, strict=True):
            yield *shared, *pair, str(count), cluster.kind
