"""The data of the view of rewritten texts, which `rewritten.js` draws."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from padan import limits
from padan.report.html.views.data import View, left_out

if TYPE_CHECKING:
    from padan import Rewritten


def rewritten_view(texts: Sequence["Rewritten"], limit: int = limits.IN_A_PAGE) -> View:
    records = list(map(_record, texts[:limit]))
    notes = left_out(records, texts, "documents")
    return {"view": "rewritten", "documents": records, "notes": notes}


def _record(rewritten: "Rewritten") -> dict[str, Any]:
    source = rewritten.document
    edits = []
    for edit, (new_span, _) in zip(rewritten.details, rewritten.edits, strict=False):
        # In place of a clitic the new span starts with a space, which is not to be marked.
        _, end = new_span
        start = end - len(edit.replacement)
        was = source[edit.mention]
        edits.append({"span": [start, end], "was": was, "confidence": edit.confidence})
    return {"id": source.id, "text": rewritten.text, "edits": edits}
