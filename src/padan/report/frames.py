"""`padan.to_frame`"""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from padan.errors import needs_extra
from padan.report.chains import mention_rows
from padan.report.clusters import cluster_rows
from padan.report.comparison import comparison_rows
from padan.report.entities import entity_rows
from padan.report.feature_tables import extension_rows, feature_rows
from padan.report.quotes import quote_rows
from padan.report.results import items_of
from padan.report.rewritten import edit_rows

if TYPE_CHECKING:
    from pandas import DataFrame

    from padan import Evidence, Grid


def to_frame(result: object) -> "DataFrame":
    """One result, or several of a kind, as a pandas data frame.

    A row is a pair for clusters and extensions, a mention for documents, a cell for grids, a metric for scores, and
    a corpus for comparisons. For rewritten texts it is an edit. Other results have a row each.
    """
    with needs_extra("pandas", "padan.to_frame"):
        import pandas as pd

    kind, items = items_of(result, list(_TABLES))
    rows_of, numbers = _TABLES[kind]
    header, *rows = rows_of(items)
    frame = pd.DataFrame(rows, columns=header)
    return frame.assign(**{name: pd.to_numeric(frame[name]) for name in numbers.split()})


def _cell_rows(grids: Sequence["Grid"]) -> Iterator[Sequence[Any]]:
    yield "grid", "row", "column", "heading", "text", "predicted"
    for number, grid in enumerate(grids):
        for row, cells in enumerate(grid.cells):
            for column, text in enumerate(cells):
                yield number, row, column, grid.columns[column], text, grid.predict(row, column)


def _metric_rows(results: Sequence[dict[str, Any]]) -> Iterator[Sequence[Any]]:
    yield "metric", "precision", "recall", "f1"
    for scores in results:
        metrics = (
            name
            for name, value in scores.items()
            if isinstance(value, dict) and "precision" in value
        )
        yield from ((name, *scores[name].values()) for name in metrics)
        yield "conll", None, None, scores["conll"]


def _evidence_rows(found: Sequence["Evidence"]) -> Iterator[Sequence[Any]]:
    yield "text", "cluster", "label", "side", "counterpart", "member"
    yield from (
        (e.text, e.cluster.id, e.cluster.label, e.side, e.counterpart, e.member) for e in found
    )


def _analogy_rows(analogies: Sequence[Sequence[str]]) -> Iterator[Sequence[Any]]:
    yield "a", "b", "c", "d"
    yield from analogies


_TABLES: dict[str, tuple[Callable[[Any], Iterator[Sequence[Any]]], str]] = {
    "Cluster": (cluster_rows, "size distance rate analogies"),
    "Feature": (feature_rows, "size"),
    "Extension": (extension_rows, ""),
    "Comparison": (comparison_rows, "keyness strings left right pairs"),
    "Evidence": (_evidence_rows, ""),
    "Grid": (_cell_rows, ""),
    "Document": (mention_rows, "chain start end confidence"),
    "Quote": (quote_rows, "start end confidence"),
    "Rewritten": (edit_rows, "start end confidence"),
    "NamedEntity": (entity_rows, "mentions documents"),
    "Scores": (_metric_rows, ""),
    "tuple": (_analogy_rows, ""),
}
"""For each class its header and rows, and the columns in which they write numbers as text."""
