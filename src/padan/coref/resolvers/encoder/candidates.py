"""Which earlier items each item is compared with. Their number is bounded, so time is linear in the text.

"Earlier" is by the order of reading, in which speech and its first and second persons wait until after the words that
attribute them. So in `"Saya lelah," kata Rina.` the name comes first.
"""

from bisect import bisect_right
from collections import Counter
from typing import NamedTuple

import numpy as np

from padan.coref.resolvers.encoder.head_inputs import (
    Description,
    describe,
    item_features,
    pair_features,
)
from padan.coref.resolvers.encoder.pretrained import Floats
from padan.coref.resolvers.encoder.reading import Numbers, Reading, Window
from padan.coref.resolvers.encoder.selection import Item
from padan.indonesian.pronoun_classes import CLASSES, PARTICIPANTS

NEAREST = 56
_FOR_A_WORD = 3
"""However far back they are, the last items with each of an item's words are candidates."""
_MOST_BY_WORDS = 12
_MAIN_NAMES = 6
"""So is the last mention of each of the most frequent names."""


class Questions(NamedTuple):
    """The pairs to score for one window."""

    pool: Numbers
    """The numbers of the items in any pair, in order. The window's own come last."""
    new: int
    own: Numbers
    other: Numbers
    """For each pair, two places in the pool. Pairs are sorted by the first."""
    item_features: Floats
    pair_features: Floats


class Candidates:
    def __init__(self, reading: Reading) -> None:
        self.items: list[Item] = []
        self.descriptions: dict[int, Description] = {}
        self._reading = reading
        self._speeches = 0
        self._with_word: dict[str, tuple[int, ...]] = {}
        self._name_counts: Counter[str] = Counter()
        self._main_names: list[str] = []

    def add(self, window: Window, items: list[Item]) -> Questions:
        """Take in the next window's items, of which there is at least one."""
        first_new = len(self.items)
        owners, others = [], []
        for item, description in self._in_reading_order(window, items):
            number = len(self.items)
            candidates = self._candidates_of(number, description)
            owners += [number] * len(candidates)
            others += candidates
            self._remember(item, description)
        own, other = np.array(owners, np.int64), np.array(others, np.int64)
        pool = np.union1d(other, np.arange(first_new, len(self.items)))
        places = pool.searchsorted(own), pool.searchsorted(other)
        described = [self.descriptions[number] for number in pool.tolist()]
        features = (
            item_features(described[-len(items) :]),
            pair_features(described, *places, own - other),
        )
        return Questions(pool, len(items), *places, *features)

    def forget(self) -> None:
        """Drop the descriptions of the items that can never be a candidate again."""
        nearest = range(max(0, len(self.items) - NEAREST), len(self.items))
        reachable = set(nearest).union(*self._with_word.values())
        self.descriptions = {number: self.descriptions[number] for number in sorted(reachable)}

    def _in_reading_order(
        self, window: Window, items: list[Item]
    ) -> list[tuple[Item, Description]]:
        speeches = sorted(item for item in items if item.is_speech)
        starts = [speech.first for speech in speeches]
        due = {
            speech.first: self._end_of_attribution(window, speech, starts) for speech in speeches
        }
        keyed = []
        for item in items:
            begun = bisect_right(starts, item.first)
            speech = starts[begun - 1] if begun and item.first <= speeches[begun - 1].last else -1
            description = describe(self._reading, item, speech, self._speeches + begun)
            waits = speech >= 0 and (item.is_speech or description.form in PARTICIPANTS)
            place = due[speech] + 0.5 if waits else item.first
            keyed.append(
                ((place, item.first, not item.is_speech, -item.last, item.span), item, description)
            )
        self._speeches += len(speeches)
        return [
            (item, description)
            for _, item, description in sorted(keyed, key=lambda entry: entry[0])
        ]

    def _end_of_attribution(self, window: Window, speech: Item, starts: list[int]) -> int:
        """The last token of the sentence that goes on after the speech in its line, or else of the speech."""
        reading, after = self._reading, speech.last + 1
        if after >= window.end or reading.line[after] != reading.line[speech.last]:
            return speech.last
        sentence_end = int(reading.sentence.searchsorted(reading.sentence[after], "right"))
        return min([sentence_end, *(start for start in starts if start >= after)]) - 1

    def _candidates_of(self, number: int, description: Description) -> list[int]:
        nearest = range(max(0, number - NEAREST), number)
        by_words = {other for word in _keys(description) for other in self._with_word.get(word, ())}
        far = sorted(other for other in by_words if other < nearest.start)[-_MOST_BY_WORDS:]
        main = [self._with_word[name][-1] for name in self._main_names]
        return [*sorted(other for other in {*far, *main} if other < nearest.start), *nearest]

    def _remember(self, item: Item, description: Description) -> None:
        number = len(self.items)
        self.items.append(item)
        self.descriptions[number] = description
        if item.chance < 0.5:
            return
        for word in _keys(description):
            self._with_word[word] = (*self._with_word.get(word, ()), number)[-_FOR_A_WORD:]
        if description.words and (name := description.words[-1]) in description.capitals:
            self._name_counts[name] += 1
            rivals = dict.fromkeys([name, *self._main_names])
            self._main_names = sorted(rivals, key=lambda rival: -self._name_counts[rival])[
                :_MAIN_NAMES
            ]


def _keys(description: Description) -> set[str]:
    """Its words, its text and its acronym. A pronoun is found by its class, apart inside and outside speech."""
    if description.form in CLASSES:
        return {f"{description.form} {description.speech >= 0}"}
    return {*description.content, " ".join(description.words), description.initials} - {""}
