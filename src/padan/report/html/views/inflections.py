"""The data of the view of inflected forms, which `inflections.js` draws."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from padan import limits
from padan.report.html.views.data import View, left_out

if TYPE_CHECKING:
    from padan import Inflection


def inflections_view(found: Sequence["Inflection"], limit: int = limits.IN_A_PAGE) -> View:
    records = [each.to_dict() for each in found[:limit]]
    notes = left_out(records, found, "answers")
    return {"view": "inflections", "inflections": records, "notes": notes}
