"""Clusters as a terminal report or as rows.

The report shows each cluster as the paper does, as a ladder with one pair on each rung:

    1. … : …nya   affix, 2 pairs, rate 100%, distance 3
       buku   : bukunya
       sepeda : sepedanya
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import TextIO

from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from padan.analogy.graphemes import over_whole_graphemes
from padan.analogy.oppositions.differences import cuts_of
from padan.analogy.oppositions.repeats import Marked, mark
from padan.analogy.results import Cluster
from padan.report.terminal import console_for, counted, heading, plain, spread_over

_CLUSTERS_SHOWN = 15
_PAIRS_SHOWN = 5
# For what differs in the left string, and in the right one.
_STYLES = ("bold underline red", "bold underline green")
# Top, right, bottom and left.
_AROUND_A_LADDER = (0, 0, 1, 3)


def print_clusters(
    clusters: Sequence[Cluster], file: TextIO, top: int | None, repeats: bool
) -> None:
    """The largest clusters. Without `repeats`, each opposition is shown only once."""
    console = console_for(file)
    shown = 0
    hidden = 0
    for rank, marked in enumerate(mark(clusters), 1):
        if shown == (top or _CLUSTERS_SHOWN):
            break
        if marked.repeats and not repeats:
            hidden += 1
            continue
        cluster = marked.cluster
        console.print(Text.assemble(f"{rank}. ", heading(cluster.label, _facts(marked))))
        console.print(Padding(_ladder(cluster), _AROUND_A_LADDER, expand=False))
        shown += 1

    if hidden:
        note = f"Hidden, since they repeat another: {counted(hidden, 'cluster')}."
        console.print(f"{note} --all shows them.", style="dim")
    if shown + hidden < len(clusters):
        note = f"The largest {shown + hidden} of {counted(len(clusters), 'cluster')}."
        console.print(f"{note} --top N shows more, and -o FILE.jsonl saves all.", style="dim")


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
        for pair, analogies in zip(cluster.pairs, cluster.analogies, strict=True):
            yield *shared, *pair, str(analogies), cluster.kind


def _facts(marked: Marked) -> str:
    cluster = marked.cluster
    facts = [
        cluster.kind,
        f"{len(cluster):,} pairs",
        f"rate {cluster.rate:.0%}",
        f"distance {cluster.distance}",
    ]
    if marked.transposes:
        facts.append(f"transposes {marked.transposes.label}")
    elif marked.part_of:
        facts.append(f"part of {marked.part_of.label}")
    return ", ".join(facts)


def _ladder(cluster: Cluster) -> Table:
    """A few of the pairs, with the parts that differ highlighted."""
    ladder = Table.grid(padding=(0, 1))
    for _ in ("left", "colon", "right"):
        ladder.add_column(overflow="fold")

    # The line "+ 1 more" would take the room of that pair.
    rungs = len(cluster) if len(cluster) <= _PAIRS_SHOWN + 1 else _PAIRS_SHOWN
    [cuts] = cuts_of([cluster.pairs], cluster.unit)
    for row in spread_over(range(len(cluster)), rungs):
        left, right = map(plain, cluster.pairs[row])
        edits = over_whole_graphemes(cluster.pairs[row], cuts[row].edits)
        for side, string in enumerate((left, right)):
            for start, end in cuts[row]._replace(edits=edits).spans(side):
                string.stylize(_STYLES[side], start, end)
        ladder.add_row(left, Text(":", "dim"), right)

    if rungs < len(cluster):
        ladder.add_row(Text(f"+ {len(cluster) - rungs:,} more", "dim"))
    return ladder
