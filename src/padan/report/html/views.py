"""`padan.to_html`, and the data of the smaller views."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from padan import limits
from padan.errors import InputError
from padan.report.html import uses
from padan.report.html.page import View, left_out, page
from padan.report.results import items_of

if TYPE_CHECKING:
    from padan import Document, Grid
    from padan.coref.evaluation.scoring import Scores
    from padan.files.corpus import Places

_CELLS_FOR_A_GRID = 0.5
"""Of `limit`. Each empty cell is an equation to solve."""
_USES: dict[str, Callable[[Any, int], View]] = {
    "Quote": uses.quotes_view,
    "Rewritten": uses.rewritten_view,
    "NamedEntity": uses.entities_view,
}


def to_html(
    result: object, *, places: "Places | None" = None, limit: int = limits.IN_A_PAGE
) -> str:
    """A page that works offline, for clusters, grids, documents, quotes, rewritten texts, entities or scores.

    Args:
        places: from `read_places`, to show the file and line of each string of the clusters.
        limit: the most clusters, grids or documents to hold. The page says what it leaves out.
    """
    return page(view_of(result, places, limit))


def view_of(result: object, places: "Places | None" = None, limit: int = limits.IN_A_PAGE) -> View:
    if limit < 1:
        raise InputError(f"The limit must be 1 or more, not {limit}.")
    kind, items = items_of(result, ("Cluster", "Grid", "Document", "Scores", *_USES))
    if kind in _USES:
        return _USES[kind](items, limit)
    if kind == "Cluster":
        from padan.report.html.clusters import clusters_view

        return clusters_view(items, places, limit)
    if kind == "Scores":
        return _scores_view(items[0], limit)
    return grids_view(items, limit) if kind == "Grid" else chains_view(items, limit)


def grids_view(grids: Sequence["Grid"], limit: int = limits.IN_A_PAGE) -> View:
    records, room = [], max(5_000, _CELLS_FOR_A_GRID * limit)
    for grid in grids[:limit]:
        if room > 0:
            records.append(grid.to_dict())
            room -= len(grid.cells) * len(grid.columns)
    return {"view": "grids", "grids": records, "notes": left_out(records, grids, "grids")}


def chains_view(documents: Sequence["Document"], limit: int = limits.IN_A_PAGE) -> View:
    records = [_record(document) for document in documents[:limit]]
    notes = left_out(records, documents, "documents")
    return {
        "view": "chains",
        "documents": records,
        "notes": notes,
        "uses": uses.views_of(documents[:limit], limit),
    }


def _record(document: "Document") -> dict[str, Any]:
    """Without the user's other fields, which the page does not show and which a mailed file should not carry."""
    return replace(document, extra={}, tokens=None, mentions=None).to_dict()


def _scores_view(scores: "Scores", limit: int) -> View:
    from padan.coref.evaluation.mistakes import judge_mentions
    from padan.report.scores import remarks, tables

    documents = []
    for key, response in scores.pairs[:limit]:
        errors = {
            j.mention: j._asdict()
            for j in judge_mentions(key, response, *scores.ignored)
            if j.outcome != "right"
        }
        sides = {
            side: [
                chain
                for chain in document.clusters
                if len(chain) > scores.ignored[0] or chain[0] in errors
            ]
            for side, document in (("key", key), ("response", response))
        }
        links = response.to_dict()["links"]
        documents.append(
            {
                "id": key.id,
                "text": key.text,
                **sides,
                "links": links,
                "errors": list(errors.values()),
            }
        )
    notes = left_out(documents, scores.pairs, "documents")
    return {
        "view": "scores",
        "tables": tables(scores),
        "remarks": remarks(scores),
        "documents": documents,
        "notes": notes,
    }
