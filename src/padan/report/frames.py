"""`padan.to_frame`: any result as a pandas data frame, mostly with the rows of its TSV."""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from padan.errors import needs_extra
from padan.report.chains import mention_rows
from padan.report.clusters import cluster_rows
from padan.report.comparison import comparison_rows
from padan.report.entities import entity_rows
from padan.report.feature_tables import extension_rows, feature_rows
from padan.report.inflections import candidate_rows
from padan.report.paradigms import affix_rows, form_rows
from padan.report.quotes import quote_rows
from padan.report.results import items_of
from padan.report.rewritten import edit_rows

if TYPE_CHECKING:
    from pandas import DataFrame

    from padan import Evidence, Grid

Rows = Iterator[Sequence[Any]]


def to_frame(result: object) -> "DataFrame":
    """A result as a pandas data frame. It needs the extra `pandas`.

    Args:
        result: one of Padan's results, or several of one kind.

    Returns:
        A frame with one row for each pair of clusters and extensions, each mention of documents,
        each cell of grids, each form of paradigms, each candidate of inflections, each metric of
        scores, each corpus of comparisons, and each edit of rewritten texts.
        Any other result has one row.

    Raises:
        InputError: if the results are of several kinds or are not Padan's, or if pandas is missing.

    Example:
        >>> clusters = padan.clusters(["buku", "bukunya", "sepeda", "sepedanya"])
        >>> padan.to_frame(clusters[0])[["left", "right"]]
             left      right
        0    buku    bukunya
        1  sepeda  sepedanya
    """
    with needs_extra("pandas", "padan.to_frame"):
        import pandas as pd

    kind, items = items_of(result, list(_TABLES))
    table = _TABLES[kind]
    header, *rows = table.rows_of(items)
    frame = pd.DataFrame(rows, columns=header)
    for column in table.numbers_as_text:
        frame[column] = pd.to_numeric(frame[column])
    return frame


def _cell_rows(grids: Sequence["Grid"]) -> Rows:
    yield "grid", "row", "column", "heading", "text", "predicted", "attested"
    for number, grid in enumerate(grids):
        for row, cells in enumerate(grid.cells):
            for column, text in enumerate(cells):
                filler, is_attested = grid._marked_filler(row, column)
                fillers = (None, filler) if is_attested else (filler, None)
                yield number, row, column, grid.columns[column], text, *fillers


def _metric_rows(results: Sequence[dict[str, Any]]) -> Rows:
    yield "metric", "precision", "recall", "f1"
    for scores in results:
        for name, value in scores.items():
            is_metric = isinstance(value, dict) and "precision" in value
            if is_metric:
                yield name, value["precision"], value["recall"], value["f1"]
        # The CoNLL score is a mean of three F1 scores.
        yield "conll", None, None, scores["conll"]


def _evidence_rows(found: Sequence["Evidence"]) -> Rows:
    yield "text", "cluster", "label", "side", "counterpart", "member"
    for each in found:
        cluster = each.cluster
        yield each.text, cluster.id, cluster.label, each.side, each.counterpart, each.member


def _analogy_rows(analogies: Sequence[Sequence[str]]) -> Rows:
    yield "a", "b", "c", "d"
    yield from analogies


class _Table(NamedTuple):
    # Gives a header, and then the rows.
    rows_of: Callable[[Any], Rows]
    # Rows that were made for TSV hold only strings. These columns are turned back into numbers.
    numbers_as_text: Sequence[str] = ()


# By the name of the result's class.
_TABLES = {
    "Cluster": _Table(cluster_rows, ["size", "distance", "rate", "analogies"]),
    "Feature": _Table(feature_rows, ["size", "productivity"]),
    "Extension": _Table(extension_rows),
    "Comparison": _Table(comparison_rows, ["keyness", "strings", "left", "right", "pairs"]),
    "Evidence": _Table(_evidence_rows),
    "Grid": _Table(_cell_rows),
    "Paradigm": _Table(form_rows),
    "Affix": _Table(affix_rows, ["forms", "lexemes"]),
    "Inflection": _Table(candidate_rows),
    "Document": _Table(mention_rows, ["chain", "start", "end", "confidence"]),
    "Quote": _Table(quote_rows, ["start", "end", "confidence"]),
    "Rewritten": _Table(edit_rows, ["start", "end", "confidence"]),
    "NamedEntity": _Table(entity_rows, ["mentions", "documents"]),
    "Scores": _Table(_metric_rows),
    "tuple": _Table(_analogy_rows),
}
