"""`padan.to_html`, which chooses the view for a result. `table.py` says how to add a view."""

from importlib import import_module
from typing import TYPE_CHECKING

from padan import limits
from padan.errors import InputError
from padan.report.html.views.data import View
from padan.report.html.views.table import VIEWS
from padan.report.results import items_of
from padan.settings import setting

if TYPE_CHECKING:
    from padan.files.corpus import Places


def to_html(
    result: object, *, places: "Places | None" = None, limit: int = limits.IN_A_PAGE
) -> str:
    """A result as one page of HTML, which works offline.

    Args:
        result: clusters, features, extensions, grids, paradigms, inflections, documents,
            quotations, rewritten texts, entities or scores. It may be one result, or several of
            one kind.
        places: from `padan.read_places`, to show where each string of clusters or features is.
        limit: the most results to hold. The page says what it leaves out.

    Returns:
        The page, with its scripts and styles. Save it as UTF-8.

    Raises:
        InputError: if the results are of several kinds or have no view, or if `limit` is below 1.

    Example:
        >>> page = padan.to_html(padan.resolve("Sari membaca bukunya."))
        >>> "<title>Coreference chains · Padan</title>" in page
        True
    """
    # The page goes by this package's table, so it cannot be imported before the package is.
    from padan.report.html.page import page

    return page(view_of(result, places, limit))


def view_of(result: object, places: "Places | None" = None, limit: int = limits.IN_A_PAGE) -> View:
    """The data of the view that shows this result."""
    if limit < 1:
        raise InputError(f"{setting('limit')} must be 1 or more, not {limit}.")
    name_of = {listing.kind: name for name, listing in VIEWS.items()}
    kind, results = items_of(result, list(name_of))
    name = name_of[kind]

    # Only this view is imported, so that a page of chains does not wait for Numba to load.
    module = import_module(f"{__name__}.{name}")
    view: View = getattr(module, f"{name}_view")(results, limit)
    if places and kind in ("Cluster", "Feature"):
        view |= module.sources_of(view, results, places)
    return view
