"""What the layout of a dialogue says about its speakers.

The network alone often gives two lines in a row to one person. Three rules shift its odds:

    "Sudah makan, Bu?"   Have you eaten, ma'am?   The speaker is not the one addressed,
    "Belum."             Not yet.                 nor the speaker of the line before,
    "Ayo makan."         Let's eat.               but likely that of the line before last.
"""

from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

from padan.coref.resolvers.encoder.descriptions import CAPITALISED
from padan.coref.resolvers.encoder.items import Item
from padan.coref.resolvers.encoder.reading import Reading
from padan.coref.resolvers.encoder.scored_item import Scored
from padan.indonesian.quotations import MARKS as QUOTATION_MARKS

# Factors on the odds that the speaker is ...
_LINE_BEFORE = 0.02  # the speaker of the line before,
_LINE_BEFORE_LAST = 4.0  # the speaker of the line before that,
_ADDRESSED = 0.1  # or someone whom the speech addresses.

# In tokens. Side by side in one line, short speeches are a dialogue, and long ones are the
# paragraphs of one speech.
_SHORT_REPLY = 20


class Leaning(NamedTuple):
    """A `factor` on the odds that an item joins the chain of the `earlier` item."""

    earlier: int
    factor: float


# By the number of a speech's item.
Leanings = dict[int, list[Leaning]]


def leanings_of(scored: list[Scored], reading: Reading) -> Leanings:
    """What the three rules say about each stretch of speech."""
    # The number of each speech's item, by its first token.
    speech_at: dict[int, int] = {}
    for number, each in enumerate(scored):
        if each.item.is_speech:
            speech_at[each.item.first] = number

    leanings: Leanings = defaultdict(list)
    in_order = [speech_at[first] for first in sorted(speech_at)]
    answered = _answered(in_order, scored, reading)
    for reply, before in answered.items():
        leanings[reply].append(Leaning(before, _LINE_BEFORE))
        if before in answered:
            before_last = answered[before]
            leanings[reply].append(Leaning(before_last, _LINE_BEFORE_LAST))

    for number, each in enumerate(scored):
        speech = speech_at.get(each.speech)
        # An item can lean only on one that is read before it.
        if speech is None or speech <= number:
            continue
        if each.form == CAPITALISED and _is_address(each.item, reading):
            leanings[speech].append(Leaning(number, _ADDRESSED))
    return leanings


def _answered(speeches: list[int], scored: list[Scored], reading: Reading) -> dict[int, int]:
    """For each speech that is a reply, the speech that it answers."""
    answered = {}
    for earlier, later in pairwise(speeches):
        if earlier >= later:
            continue
        if _answers(scored[later].item, scored[earlier].item, reading):
            answered[later] = earlier
    return answered


def _answers(later: Item, earlier: Item, reading: Reading) -> bool:
    """Whether the later speech opens the next line, or follows a short speech at once.

    Both must be in quotation marks, as in `"Sudah makan?" "Belum."` (Have you eaten? Not yet.)
    """
    if reading.words[earlier.last] not in QUOTATION_MARKS:
        return False
    if reading.words[later.first] not in QUOTATION_MARKS:
        return False

    line = reading.line
    next_line = line[earlier.last] + 1
    is_in_next_line = line[later.first] == next_line
    is_first_in_it = line[later.first - 1] != next_line
    if is_in_next_line and is_first_in_it:
        return True

    earlier_is_short = earlier.last - earlier.first < _SHORT_REPLY
    later_is_short = later.last - later.first < _SHORT_REPLY
    follows_at_once = later.first == earlier.last + 1
    return earlier_is_short and later_is_short and follows_at_once


def _is_address(item: Item, reading: Reading) -> bool:
    """Whether it is set off as `Bu` (ma'am) is in `"Sudah makan, Bu?"` and `"Bu, sudah makan?"`."""
    words = reading.words
    following = item.last + 1
    before = words[item.first - 1]
    after = words[following] if following < len(words) else ""
    ends_clause = before == "," and not after.isalnum()
    opens_speech = before in QUOTATION_MARKS and after in (",", "!")
    return ends_clause or opens_speech
