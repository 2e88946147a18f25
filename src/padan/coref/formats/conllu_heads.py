"""Which word of a mention is its head. CorefUD writes that with every mention.

The head is given by its place among the mention's words, from 1. In `sebuah rumah besar` (a big
house) it is `rumah`, and so 2. A real tree says which word it is; without one, Padan's rules do.
"""

from bisect import bisect_left, bisect_right

from padan.coref.document import Document, Span
from padan.coref.formats.conllu_rows import Row
from padan.coref.formats.conllu_writing import PLACEHOLDER_RELATIONS
from padan.coref.mentions import describe

_FIRST_PLACE = 1


def head_places(
    document: Document, mentions: list[Span], words: list[Span], rows: list[Row]
) -> dict[Span, int]:
    """The place of each mention's head. `rows` has the row of each of `words`."""
    word_starts = [start for start, _ in words]
    is_parsed = any(row.relation not in PLACEHOLDER_RELATIONS for row in rows)
    if not is_parsed:
        return _places_by_rule(document, mentions, word_starts)
    places = {}
    for start, end in mentions:
        first = bisect_left(word_starts, start)
        after = bisect_left(word_starts, end)
        places[start, end] = _place_by_tree(rows[first:after])
    return places


def _place_by_tree(rows: list[Row]) -> int:
    """The head is the first word that depends on something outside the mention."""
    inside = {row.id for row in rows}
    for place, row in enumerate(rows, _FIRST_PLACE):
        if row.head not in inside:
            return place
    return _FIRST_PLACE


def _places_by_rule(
    document: Document, mentions: list[Span], word_starts: list[int]
) -> dict[Span, int]:
    places = {}
    for mention in describe(document, mentions).mentions:
        start, _ = mention.span
        words_before = bisect_left(word_starts, start)
        words_up_to_head = bisect_right(word_starts, mention.head[0].start)
        places[mention.span] = max(_FIRST_PLACE, words_up_to_head - words_before)
    return places
