"""The data of the view of coreference chains, which `chains.js` draws.

The page also has a tab for each use of the chains: quotations, rewritten text and entities.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from padan import limits
from padan.report.html.views.data import View, left_out
from padan.report.html.views.entities import entities_view
from padan.report.html.views.quotes import quotes_view
from padan.report.html.views.rewritten import rewritten_view

if TYPE_CHECKING:
    from padan import Document, Quote


def chains_view(documents: Sequence["Document"], limit: int = limits.IN_A_PAGE) -> View:
    shown = documents[:limit]
    return {
        "view": "chains",
        "documents": list(map(_record, shown)),
        "notes": left_out(shown, documents, "documents"),
        "uses": _views_of_uses(shown, limit),
    }


def _record(document: "Document") -> dict[str, Any]:
    """Without the user's other fields: the page does not show them, and it may be mailed."""
    return replace(document, extra={}, tokens=None, mentions=None).to_dict()


def _views_of_uses(documents: Sequence["Document"], limit: int) -> list[View]:
    """All three, with their usual settings. They share one reading of each document."""
    from padan.coref.uses.document_entities import seen_in
    from padan.coref.uses.entities import collected
    from padan.coref.uses.naming import Naming
    from padan.coref.uses.quotes import quotes_of
    from padan.coref.uses.rewriting import rewritten
    from padan.coref.uses.thresholds import SURE_ENTITY, SURE_SPEAKER

    quotes: list[Quote] = []
    texts = []
    sightings = []
    for naming in map(Naming, documents):
        quotes += quotes_of(naming, SURE_SPEAKER)
        texts.append(rewritten(naming))
        sightings.append(list(seen_in(naming, SURE_ENTITY)))
    return [
        quotes_view(quotes, limit),
        rewritten_view(texts, limit),
        entities_view(collected(sightings), limit),
    ]
