"""The data of the view of a collection's entities, which `entities.js` draws.

A sentence is stored once in `sentences`, however many entities it mentions. An entity's `about`
has the number of each of its sentences, and the offsets of its mentions in that sentence.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from padan import limits
from padan.report.html.views.data import View, left_out
from padan.report.html.views.quotes import quote_record

if TYPE_CHECKING:
    from padan import NamedEntity


def entities_view(entities: Sequence["NamedEntity"], limit: int = limits.IN_A_PAGE) -> View:
    # By the document's id and the sentence's text.
    number_of: dict[tuple[str, str], int] = {}
    records = []
    for entity in entities[:limit]:
        about = []
        for sentence in entity.sentences:
            stored = (sentence.document.id, sentence.text)
            number = number_of.setdefault(stored, len(number_of))
            offset, _ = sentence.span
            mentions = [[start - offset, end - offset] for start, end in sentence.mentions]
            about.append([number, mentions])
        quotes = list(map(quote_record, entity.quotes))
        records.append(entity.to_dict() | {"about": about, "quotes": quotes})

    return {
        "view": "entities",
        "entities": records,
        "sentences": list(number_of),
        "notes": left_out(records, entities, "entities"),
    }
