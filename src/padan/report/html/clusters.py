"""The data of the view of clusters: columns, with each string stored once."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, count
from typing import Any

from padan.analogy.oppositions.differences import cuts_of
from padan.analogy.oppositions.repeats import mark
from padan.analogy.results import Cluster, Clusters, largest_first, settings_of
from padan.analogy.strings import normalise
from padan.analogy.summary import summarise
from padan.files.corpus import Places
from padan.report.html.page import View

_PAIRS_FOR_A_CLUSTER = 6
"""On average. It bounds the page for a word list, whose clusters are large."""


def clusters_view(clusters: Sequence[Cluster], places: Places | None, limit: int) -> View:
    shown, room = list[Cluster](), max(50_000, _PAIRS_FOR_A_CLUSTER * limit)
    ordered = clusters if isinstance(clusters, Clusters) else largest_first(clusters)
    for cluster in ordered:
        if len(shown) == limit or room <= 0:
            break
        shown.append(cluster)
        room -= len(cluster)
    unit, lowercase = settings_of(shown)
    number_of: dict[str, int] = defaultdict(count().__next__)
    position_of = {cluster.id: position for position, cluster in enumerate(shown)}
    originals = (marked.transposes or marked.part_of for marked in mark(shown))
    columns: dict[str, list[Any]] = {
        **{
            name: [getattr(cluster, name) for cluster in shown]
            for name in ("id", "label", "kind", "distance")
        },
        "rate": [round(100 * cluster.rate) for cluster in shown],
        "repeats": [position_of[original.id] if original else -1 for original in originals],
        "pairs": [
            [
                [number_of[a], number_of[b], *chain(*cut.edits)]
                for (a, b), cut in zip(cluster.pairs, cuts, strict=True)
            ]
            for cluster, cuts in zip(
                shown, cuts_of([cluster.pairs for cluster in shown], unit), strict=True
            )
        ],
    }
    notes = [] if shown else ["No clusters were found."]
    if len(shown) < len(ordered):
        notes.append(
            f"This page holds the largest {len(shown):,} of {len(ordered):,} clusters, down to {len(shown[-1]):,} "
            "pairs. The plots count them all, and JSONL holds them all."
        )
    view = {"view": "clusters", "notes": notes, "strings": list(number_of), "clusters": columns}
    return (
        view
        | {"summary": summarise(ordered)}
        | (_sources(places, number_of, unit, lowercase) if places else {})
    )


def _sources(places: Places, number_of: dict[str, int], unit: str, lowercase: bool) -> View:
    files: dict[str, int] = defaultdict(count().__next__)
    found: list[list[tuple[int, int]]] = [[] for _ in number_of]
    for string, own in zip(normalise(places, unit, lowercase), places.values(), strict=True):
        if string in number_of:
            found[number_of[string]] += [(files[file], line) for file, line in own]
    return {"places": list(map(sorted, found)), "files": list(files)}
