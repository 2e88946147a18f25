"""Which earlier items each item is compared with.

The candidates of an item are the nearest items, a few far ones that share a word with it, and the
last mentions of the most frequent names. Their number is bounded, so time is linear in the text.

"Earlier" is by the order of reading. That is the order of the text, except that speech, and its
first and second persons, wait until after the words that attribute them. So the items of
`"Saya lelah," kata Rina.` ("I am tired," said Rina) are read as `Rina`, the speech, `Saya`, and
the last two can have the name as their antecedent.
"""

from bisect import bisect_right
from collections import Counter
from typing import NamedTuple

import numpy as np

from padan.coref.resolvers.encoder.arrays import Floats, Numbers
from padan.coref.resolvers.encoder.descriptions import NO_SPEECH, Description, describe
from padan.coref.resolvers.encoder.head_inputs import item_features
from padan.coref.resolvers.encoder.items import Item
from padan.coref.resolvers.encoder.pair_inputs import pair_features
from padan.coref.resolvers.encoder.reading import Reading, Window
from padan.indonesian.pronoun_classes import CLASSES, PARTICIPANTS

# So many items just before an item are always its candidates.
NEAREST = 56

# However far back they are, so many of the last items with each of its words are candidates too,
_LAST_WITH_A_WORD = 3
# up to so many for all its words together.
_MOST_BY_WORDS = 12

# The last mention of each of so many of the most frequent names is a candidate for every item.
_MAIN_NAMES = 6

# An item that is less likely to be a mention is a candidate only while it is near.
_LEAST_CHANCE_FROM_AFAR = 0.5

# Added to a token's number, it gives a place between that token and the next.
_JUST_AFTER = 0.5


class Questions(NamedTuple):
    """The pairs of items to score for one window.

    Attributes:
        pool: the numbers of the items in any pair, in order. The window's own items come last.
        new: how many items are the window's own.
        own: for each pair, the place in the pool of its later item. Pairs are sorted by it.
        other: for each pair, the place in the pool of the candidate.
        item_features: a row for each of the window's own items.
        pair_features: a row for each pair.
    """

    pool: Numbers
    new: int
    own: Numbers
    other: Numbers
    item_features: Floats
    pair_features: Floats


class Candidates:
    """The items that have been read so far, with an index of their words.

    Attributes:
        items: all of them, in the order of reading. An item's number is its place here.
        descriptions: by an item's number, until `forget` drops it.
    """

    def __init__(self, reading: Reading) -> None:
        self.items: list[Item] = []
        self.descriptions: dict[int, Description] = {}
        self._reading = reading
        self._speeches_so_far = 0
        self._last_with_word: dict[str, tuple[int, ...]] = {}
        self._name_counts: Counter[str] = Counter()
        self._main_names: list[str] = []

    def add(self, window: Window, items: list[Item]) -> Questions:
        """Take in the next window's items, of which there is at least one."""
        first_new = len(self.items)
        own_numbers = []
        other_numbers = []
        for item, description in self._in_reading_order(window, items):
            number = len(self.items)
            candidates = self._candidates_of(number, description)
            own_numbers += [number] * len(candidates)
            other_numbers += candidates
            self._remember(item, description)
        return self._questions(
            new=np.arange(first_new, len(self.items)),
            own=np.array(own_numbers, np.int64),
            other=np.array(other_numbers, np.int64),
        )

    def forget(self) -> None:
        """Drop the descriptions of the items that can never be a candidate again."""
        count = len(self.items)
        first_near = max(0, count - NEAREST)
        reachable = set(range(first_near, count))
        reachable.update(*self._last_with_word.values())
        self.descriptions = {number: self.descriptions[number] for number in sorted(reachable)}

    def _questions(self, new: Numbers, own: Numbers, other: Numbers) -> Questions:
        """From the numbers of the window's items, and of the two items of each pair."""
        pool = np.union1d(other, new)
        own_places = pool.searchsorted(own)
        other_places = pool.searchsorted(other)
        described = [self.descriptions[number] for number in pool.tolist()]
        distances = own - other
        return Questions(
            pool=pool,
            new=len(new),
            own=own_places,
            other=other_places,
            item_features=item_features(described[-len(new) :]),
            pair_features=pair_features(described, own_places, other_places, distances),
        )

    def _in_reading_order(
        self,
        window: Window,
        items: list[Item],
    ) -> list[tuple[Item, Description]]:
        """The window's items, each with its description."""
        speeches = sorted(item for item in items if item.is_speech)
        starts = [speech.first for speech in speeches]
        # By a speech's first token, the token after which it is read.
        read_after = {}
        for speech in speeches:
            read_after[speech.first] = self._end_of_attribution(window, speech, starts)

        described = []
        for item in items:
            begun = bisect_right(starts, item.first)
            speech_start = NO_SPEECH
            if begun and item.first <= speeches[begun - 1].last:
                speech_start = starts[begun - 1]
            speeches_before = self._speeches_so_far + begun
            description = describe(self._reading, item, speech_start, speeches_before)
            described.append((item, description))
        self._speeches_so_far += len(speeches)

        def reading_order(entry: tuple[Item, Description]) -> tuple[object, ...]:
            item, description = entry
            place: float = item.first
            waits = item.is_speech or description.form in PARTICIPANTS
            if waits and description.speech != NO_SPEECH:
                place = read_after[description.speech] + _JUST_AFTER
            # Of items that start together, speech comes first, and then the longest.
            return place, item.first, not item.is_speech, -item.last, item.span

        return sorted(described, key=reading_order)

    def _end_of_attribution(self, window: Window, speech: Item, starts: list[int]) -> int:
        """The last token of the words that may say who speaks, such as `kata Rina.` (said Rina).

        They are the rest of the sentence after the speech, up to the next of the speeches that
        open at `starts`. If the speech ends its line, the answer is its own last token.
        """
        line = self._reading.line
        after = speech.last + 1
        if after >= window.end or line[after] != line[speech.last]:
            return speech.last
        sentence = self._reading.sentence
        sentence_end = int(sentence.searchsorted(sentence[after], "right"))
        later_starts = [start for start in starts if start >= after]
        end = min([sentence_end, *later_starts])
        return end - 1

    def _candidates_of(self, number: int, description: Description) -> list[int]:
        """The numbers of the item's candidates, in order."""
        first_near = max(0, number - NEAREST)
        by_words = set()
        for word in _keys(description):
            for other in self._last_with_word.get(word, ()):
                if other < first_near:
                    by_words.add(other)
        far = set(sorted(by_words)[-_MOST_BY_WORDS:])

        for name in self._main_names:
            last_mention = self._last_with_word[name][-1]
            if last_mention < first_near:
                far.add(last_mention)
        return [*sorted(far), *range(first_near, number)]

    def _remember(self, item: Item, description: Description) -> None:
        number = len(self.items)
        self.items.append(item)
        self.descriptions[number] = description
        if item.chance < _LEAST_CHANCE_FROM_AFAR:
            return

        for word in _keys(description):
            with_word = (*self._last_with_word.get(word, ()), number)
            self._last_with_word[word] = with_word[-_LAST_WITH_A_WORD:]

        # A name is counted by its last word, so `Bu Sari` (Mrs Sari) counts for `sari`.
        name = description.words[-1] if description.words else ""
        if name in description.capitals:
            counts = self._name_counts
            counts[name] += 1
            # The name goes first, so that it wins a tie.
            rivals = dict.fromkeys([name, *self._main_names])
            by_count = sorted(rivals, key=lambda rival: -counts[rival])
            self._main_names = by_count[:_MAIN_NAMES]


def _keys(description: Description) -> set[str]:
    """What an item is found by from afar: its words, its whole text and its initials.

    `Bank Indonesia` has `bank`, `indonesia`, `bank indonesia` and `bi`. A pronoun is found by its
    class, and those inside speech are kept apart from those outside.
    """
    if description.form in CLASSES:
        is_in_speech = description.speech != NO_SPEECH
        return {f"{description.form} {is_in_speech}"}
    text = " ".join(description.words)
    keys = {*description.content, text, description.initials}
    keys.discard("")
    return keys
