"""What the layout of a dialogue says about its speakers. The network alone often gives two lines to one person.

"Sudah makan, Bu?"      The speaker is not the one addressed,
"Belum."                nor the speaker of the line before,
"Ayo makan."            but likely that of the line before last.
"""

from collections import defaultdict
from itertools import pairwise

from padan.coref.resolvers.encoder.reading import Reading
from padan.coref.resolvers.encoder.scores import Scored
from padan.coref.resolvers.encoder.selection import Item
from padan.indonesian.quotations import MARKS

Leanings = dict[int, list[tuple[int, float]]]
"""For a speech's item, earlier items and a factor on the odds that it joins the chain of each."""

_LINE_BEFORE, _LINE_BEFORE_LAST, _ADDRESSED = 0.02, 4.0, 0.1
_SHORT_REPLY = 20
"""Tokens. Side by side in one line, short speeches are a dialogue, and long ones the paragraphs of one speech."""


def leanings_of(scored: list[Scored], reading: Reading) -> Leanings:
    speech_at = {
        each.item.first: number for number, each in enumerate(scored) if each.item.is_speech
    }
    in_order = [speech_at[first] for first in sorted(speech_at)]
    answered = {
        later: earlier
        for earlier, later in pairwise(in_order)
        if earlier < later and _answers(scored[later].item, scored[earlier].item, reading)
    }
    leanings: Leanings = defaultdict(list)
    for later, earlier in answered.items():
        leanings[later].append((earlier, _LINE_BEFORE))
        if earlier in answered:
            leanings[later].append((answered[earlier], _LINE_BEFORE_LAST))
    for number, each in enumerate(scored):
        speech = speech_at.get(each.speech, -1)
        if number < speech and each.form == "capitalised" and _is_address(each.item, reading):
            leanings[speech].append((number, _ADDRESSED))
    return leanings


def _answers(later: Item, earlier: Item, reading: Reading) -> bool:
    """Whether it opens the next line, or follows a short speech at once. Both must be in quotation marks."""
    line = reading.line
    opens_next_line = line[later.first] == line[earlier.last] + 1 != line[later.first - 1]
    are_short = max(each.last - each.first for each in (earlier, later)) < _SHORT_REPLY
    are_marked = reading.words[earlier.last] in MARKS and reading.words[later.first] in MARKS
    return are_marked and (bool(opens_next_line) or (are_short and later.first == earlier.last + 1))


def _is_address(item: Item, reading: Reading) -> bool:
    """`Bu` in `"Sudah makan, Bu?"` and in `"Bu, sudah makan?"`"""
    before, after = (
        reading.words[item.first - 1],
        "".join(reading.words[item.last + 1 : item.last + 2]),
    )
    return (before == "," and not after.isalnum()) or (before in MARKS and after in (",", "!"))
