"""The data of the view of clusters, which `clusters.js` draws.

A page may hold tens of thousands of clusters, so the data is compact. Each string is stored once,
in `strings`, and pairs refer to it by its number. `clusters` has one list for each field, not one
record for each cluster.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, count, zip_longest
from typing import Any

from padan import limits
from padan.analogy.graphemes import over_whole_graphemes
from padan.analogy.oppositions.differences import cuts_of
from padan.analogy.oppositions.feature_list import Feature
from padan.analogy.oppositions.productivity import Productivity, productivities
from padan.analogy.oppositions.repeats import mark
from padan.analogy.results import Cluster, Clusters, largest_first, members_of, settings_of
from padan.analogy.strings import normalise
from padan.analogy.summary import summarise
from padan.files.corpus import Places
from padan.report.html.views.data import View

# A word list has large clusters, so the pairs are bounded too: by this many for each cluster that
# the limit allows, but never by fewer than the second figure.
_PAIRS_FOR_A_CLUSTER = 6
_LEAST_ROOM_FOR_PAIRS = 50_000

_REPEATS_NONE = -1
# The places of one phrase that are shown in their context. The others have only their line.
_MOST_CONTEXTS = 5


def clusters_view(
    clusters: Sequence[Cluster], limit: int, feature_of: Mapping[str, Feature] | None = None
) -> View:
    """`feature_of` has the clusters' features by id, if they were judged in their whole corpus."""
    ordered = clusters if isinstance(clusters, Clusters) else largest_first(clusters)
    shown = _those_that_fit(ordered, limit)
    # Only the largest are judged, since it takes time and a small cluster cannot score high.
    judged = productivities(shown[: limits.DIMENSIONS], members_of(shown))
    if feature_of:
        for position, cluster in enumerate(shown[: len(judged)]):
            feature = feature_of[cluster.id]
            judged[position] = judged[position]._replace(
                score=feature.productivity, example=feature.example
            )
    number_of = _numbering()
    columns: dict[str, list[Any]] = {
        "id": [cluster.id for cluster in shown],
        "label": [cluster.label for cluster in shown],
        "kind": [cluster.kind for cluster in shown],
        "distance": [cluster.distance for cluster in shown],
        "rate": [round(100 * cluster.rate) for cluster in shown],
        "repeats": list(_repeated_positions(shown)),
        "productivity": [round(each.score, 1) for each in judged],
        "pairs": list(_pairs(shown, judged, number_of)),
    }
    return {
        "view": "clusters",
        "notes": _notes(shown, len(ordered)),
        "strings": list(number_of),
        "clusters": columns,
        "summary": summarise(ordered),
    }


def sources_of(view: View, clusters: Sequence[Cluster], places: Places) -> View:
    """More data for the view: the number of the file, and the line, wherever each string stands.

    The place of a phrase goes on with the text before it, itself, and the text after it.
    """
    # The clusters hold normalised strings, and `places` has them as they were written.
    unit, lowercase = settings_of(clusters[:1])
    normalised = normalise(places, unit, lowercase)

    number_of_file = _numbering()
    places_of: dict[str, list[list[Any]]] = {string: [] for string in view["strings"]}
    for string, own_places in zip(normalised, places.values(), strict=True):
        if string in places_of:
            for number, place in enumerate(own_places):
                file, line = place
                context = getattr(place, "context", ()) if number < _MOST_CONTEXTS else ()
                places_of[string].append([number_of_file[file], line, *context])
    return {"places": list(map(sorted, places_of.values())), "files": list(number_of_file)}


def _numbering() -> dict[str, int]:
    """A dictionary that gives each new key the next number, from 0."""
    return defaultdict(count().__next__)


def _those_that_fit(clusters: Sequence[Cluster], limit: int) -> list[Cluster]:
    shown: list[Cluster] = []
    room_for_pairs = max(_LEAST_ROOM_FOR_PAIRS, _PAIRS_FOR_A_CLUSTER * limit)
    for cluster in clusters:
        if len(shown) == limit or room_for_pairs <= 0:
            break
        shown.append(cluster)
        room_for_pairs -= len(cluster)
    return shown


def _repeated_positions(clusters: list[Cluster]) -> Iterator[int]:
    """For each cluster, the position of the one that it transposes or is a part of."""
    position_of = {cluster.id: position for position, cluster in enumerate(clusters)}
    for marked in mark(clusters):
        original = marked.transposes or marked.part_of
        yield position_of[original.id] if original else _REPEATS_NONE


def _pairs(
    clusters: list[Cluster], judged: list[Productivity], number_of: dict[str, int]
) -> Iterator[list[list[int]]]:
    """Each cluster's pairs: the numbers of the two strings, and four offsets for each edit."""
    unit, _ = settings_of(clusters)
    all_cuts = cuts_of([cluster.pairs for cluster in clusters], unit)
    for cluster, cuts, productivity in zip_longest(clusters, all_cuts, judged):
        cut_of = dict(zip(cluster.pairs, cuts, strict=True))
        pairs = productivity.best_first(cluster.pairs) if productivity else cluster.pairs
        rows = []
        for pair in pairs:
            edits = over_whole_graphemes(pair, cut_of[pair].edits)
            rows.append([*map(number_of.__getitem__, pair), *chain(*edits)])
        yield rows


def _notes(shown: list[Cluster], total: int) -> list[str]:
    if not shown:
        return ["No clusters were found. Try more text, or take phrases or words as the strings."]
    if len(shown) == total:
        return []
    smallest = shown[-1]
    return [
        f"This page holds the largest {len(shown):,} of {total:,} clusters, "
        f"down to {len(smallest):,} pairs. The plots count them all, and JSONL holds them all."
    ]
