"""The data of the views of quotations, rewritten texts and entities, which `uses.js` draws."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from padan import limits
from padan.report.html.page import View, left_out

if TYPE_CHECKING:
    from padan import Document, NamedEntity, Quote, Rewritten


def views_of(documents: Sequence["Document"], limit: int) -> list[View]:
    """All three, with their usual settings, for the report of chains. Each document is read only once."""
    from padan.coref.uses.entities import collected
    from padan.coref.uses.naming import Naming
    from padan.coref.uses.quotes import quotes_of
    from padan.coref.uses.rewriting import rewritten
    from padan.coref.uses.sightings import seen_in
    from padan.coref.uses.thresholds import SURE_ENTITY, SURE_SPEAKER

    quotes: list[Quote] = []
    texts, seen = [], []
    for naming in map(Naming, documents):
        quotes += quotes_of(naming, SURE_SPEAKER)
        texts.append(rewritten(naming))
        seen.append(list(seen_in(naming, SURE_ENTITY)))
    return [
        quotes_view(quotes, limit),
        rewritten_view(texts, limit),
        entities_view(collected(seen), limit),
    ]


def quotes_view(quotes: Sequence["Quote"], limit: int = limits.IN_A_PAGE) -> View:
    records = list(map(_quote, quotes[:limit]))
    return {"view": "quotes", "quotes": records, "notes": left_out(records, quotes, "quotations")}


def rewritten_view(texts: Sequence["Rewritten"], limit: int = limits.IN_A_PAGE) -> View:
    records = [
        {"id": each.document.id, "text": each.text, "edits": _edits(each)} for each in texts[:limit]
    ]
    return {
        "view": "rewritten",
        "documents": records,
        "notes": left_out(records, texts, "documents"),
    }


def entities_view(entities: Sequence["NamedEntity"], limit: int = limits.IN_A_PAGE) -> View:
    """A sentence is stored once, however many entities it mentions."""
    numbers: dict[tuple[str, str], int] = {}
    records = []
    for entity in entities[:limit]:
        about = []
        for sentence in entity.sentences:
            number, offset = (
                numbers.setdefault((sentence.document.id, sentence.text), len(numbers)),
                sentence.span[0],
            )
            about.append(
                [number, [[start - offset, end - offset] for start, end in sentence.mentions]]
            )
        records.append(
            entity.to_dict() | {"about": about, "quotes": list(map(_quote, entity.quotes))}
        )
    notes = left_out(records, entities, "entities")
    return {"view": "entities", "entities": records, "sentences": list(numbers), "notes": notes}


def _quote(quote: "Quote") -> dict[str, Any]:
    return {
        "document": quote.document.id,
        "text": quote.text,
        "speaker": quote.speaker,
        "attribution": quote.attribution and quote.document[quote.attribution],
        "confidence": quote.confidence,
    }


def _edits(text: "Rewritten") -> list[dict[str, Any]]:
    return [
        {
            "span": [end - len(edit.replacement), end],
            "was": text.document[edit.mention],
            "confidence": edit.confidence,
        }
        for edit, ((_, end), _) in zip(text.details, text.edits, strict=False)
    ]
