"""The data of the view of who said what, which `quotes.js` draws."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from padan import limits
from padan.report.html.views.data import View, left_out

if TYPE_CHECKING:
    from padan import Quote


def quotes_view(quotes: Sequence["Quote"], limit: int = limits.IN_A_PAGE) -> View:
    records = list(map(quote_record, quotes[:limit]))
    return {"view": "quotes", "quotes": records, "notes": left_out(records, quotes, "quotations")}


def quote_record(quote: "Quote") -> dict[str, Any]:
    """The page does not hold the documents, so it gets words in place of offsets."""
    attribution = quote.document[quote.attribution] if quote.attribution else None
    return {
        "document": quote.document.id,
        "text": quote.text,
        "speaker": quote.speaker,
        "attribution": attribution,
        "confidence": quote.confidence,
    }
