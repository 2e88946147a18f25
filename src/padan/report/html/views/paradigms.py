"""The data of the view of paradigms and their affixes, which `paradigms.js` draws.

A form is its prefixes, its stem and its suffixes, and then the numbers of its affixes in `affixes`.
"""

from collections.abc import Sequence

from padan import limits
from padan.analogy.morphology.paradigms.api import Paradigm, affixes, affixes_of
from padan.report.html.views.data import View, left_out


def paradigms_view(found: Sequence[Paradigm], limit: int = limits.IN_A_PAGE) -> View:
    inventory = affixes(found)
    number_of = {(affix.text, affix.position): number for number, affix in enumerate(inventory)}
    records = []
    for paradigm in found[:limit]:
        forms = []
        for segments in paradigm.segments:
            numbers = [number_of[affix] for affix in affixes_of(segments) if affix in number_of]
            forms.append([*segments, numbers])
        records.append({"lemma": paradigm.lemma, "forms": forms, "links": paradigm.oppositions})
    return {
        "view": "paradigms",
        "paradigms": records,
        "affixes": [affix.to_dict() | {"label": affix.label} for affix in inventory],
        "notes": left_out(records, found, "paradigms"),
    }
