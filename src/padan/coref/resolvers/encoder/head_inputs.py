"""What the heads are told about spans, items and pairs, beside what the encoder read. Stored models depend on it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from padan.coref.resolvers.encoder.pretrained import Floats
from padan.coref.resolvers.encoder.reading import MARKS, Numbers, Reading
from padan.coref.resolvers.encoder.selection import Item
from padan.indonesian.phrases import DEMONSTRATIVES, INDEFINITE
from padan.indonesian.pronoun_classes import CLASS_OF, CLASSES
from padan.indonesian.wordlists import synonyms

_FORMS = (*CLASSES, "speech", "turn label", "pointing", "indefinite", "capitalised", "other")
_SPAN_STEPS = (1, 2, 3, 4, 5, 6, 7, 9, 11)
_WIDTH_STEPS = (1, 2, 3, 4, 6, 9)
_ITEM_STEPS = (2, 3, 4, 6, 9, 14, 22, 36, 65)
_TOKEN_STEPS = (-30, -10, -4, -1, 1, 2, 3, 4, 6, 10, 18, 35, 70, 150, 400)
_SENTENCE_STEPS = (0, 1, 2, 3, 5, 9)
_TURN_STEPS = (0, 1, 2, 3, 4, 5)
_FUNCTION_WORDS = frozenset(CLASS_OF) | DEMONSTRATIVES | INDEFINITE
_PREFIX = 3
_SIGNS = 26

SPAN_FEATURES = len(_SPAN_STEPS) + 1 + MARKS
ITEM_FEATURES = len(_FORMS) + len(_WIDTH_STEPS) + 2
PAIR_FEATURES = _SIGNS + sum(
    len(steps) + 1
    for steps in (_ITEM_STEPS, _TOKEN_STEPS, _SENTENCE_STEPS, _TURN_STEPS, _TURN_STEPS)
)


class Description(NamedTuple):
    form: str
    """A class of pronouns, or another of `_FORMS`."""
    words: tuple[str, ...]
    """In lower case, without punctuation. Speech has none."""
    content: tuple[str, ...]
    capitals: tuple[str, ...]
    """Distinct words: those that are no pronoun or article, and of these the capitalised ones."""
    initials: str
    turn: str
    first: int
    last: int
    sentence: int
    line: int
    speech: int
    """The first token of the speech that it is, or is in; else -1."""
    speeches_before: int

    def identity(self) -> tuple[str, str] | None:
        """What no other mention of its entity can contradict: the name that opens a turn, or `Kota` before a name."""
        if self.form == "turn label":
            return "turn", self.turn
        designator = synonyms("designators").get(self.words[0]) if len(self.words) > 1 else None
        return ("designator", designator) if designator and self.words[1] in self.capitals else None


def span_features(reading: Reading, first: Numbers, last: Numbers) -> Floats:
    """Each span's width, and the marks that any token after its first has: a verb, a comma, a new sentence."""
    offset = first.min()
    counts = reading.marks[offset : last.max() + 1].cumsum(0, dtype=np.int16)
    inside = counts[last - offset] > counts[first - offset]
    return _side_by_side([_stepped(last - first, _SPAN_STEPS), inside])


def form_of(reading: Reading, item: Item) -> str:
    first, last = reading.words[item.first], reading.words[item.last]
    if item.is_speech:
        return "speech"
    if item.first == item.last and first in CLASS_OF:
        return CLASS_OF[first]
    if reading.marked("turn label")[item.last]:
        return "turn label"
    if last in DEMONSTRATIVES:
        return "pointing"
    if first in INDEFINITE:
        return "indefinite"
    return "capitalised" if reading.marked("capitalised")[item.last] else "other"


def describe(reading: Reading, item: Item, speech: int, speeches_before: int) -> Description:
    inside = () if item.is_speech else range(item.first, item.last + 1)
    numbers = [number for number in inside if reading.tokens[number].text[0].isalnum()]
    words = tuple(reading.words[number] for number in numbers)
    content = tuple(word for word in dict.fromkeys(words) if word not in _FUNCTION_WORDS)
    capitalised = [
        reading.words[number] for number in numbers if reading.tokens[number].text[0].isupper()
    ]
    return Description(
        form=form_of(reading, item),
        words=words,
        content=content,
        capitals=tuple(word for word in content if word in capitalised),
        initials="".join(word[0] for word in capitalised or words) if len(words) > 1 else "",
        turn=reading.turn[item.first],
        first=item.first,
        last=item.last,
        sentence=int(reading.sentence[item.first]),
        line=int(reading.line[item.first]),
        speech=speech,
        speeches_before=speeches_before,
    )


def item_features(items: list[Description]) -> Floats:
    forms = np.eye(len(_FORMS))[[_FORMS.index(item.form) for item in items]]
    widths = _stepped(np.array([item.last - item.first for item in items]), _WIDTH_STEPS)
    return np.column_stack([forms, widths, [item.speech >= 0 for item in items]]).astype(np.float32)


def pair_features(
    pool: list[Description], own: Numbers, other: Numbers, distance: Numbers
) -> Floats:
    """A row for each pair of `pool[own]` and its candidate `pool[other]`, which is `distance` items back."""
    pairs = _Pairs(pool, own, other)
    (first, other_first), (last, other_last) = pairs.numbers("first"), pairs.numbers("last")
    speech, other_speech = pairs.numbers("speech")
    gap = np.where(first > other_last, first - other_last, np.minimum(0, last - other_first))
    places = [
        (other_first <= first) & (last <= other_last),
        (first <= other_first) & (other_last <= last),
        first == other_first,
        last == other_last,
        (speech >= 0) & (speech == other_speech),
        (speech >= 0) & (other_speech >= 0) & (speech != other_speech),
    ]
    distances = [
        _stepped(distance, _ITEM_STEPS),
        _stepped(gap, _TOKEN_STEPS),
        _stepped(np.subtract(*pairs.numbers("sentence")), _SENTENCE_STEPS),
        _stepped(np.subtract(*pairs.numbers("line")), _TURN_STEPS),
        _stepped(np.subtract(*pairs.numbers("speeches_before")), _TURN_STEPS),
    ]
    return _side_by_side([*places, *_turn_signs(pairs), *_word_signs(pairs), *distances])


class _Pairs(NamedTuple):
    pool: list[Description]
    own: Numbers
    other: Numbers

    def sides(self, values: list[int]) -> tuple[Numbers, Numbers]:
        column = np.array(values)
        return column[self.own], column[self.other]

    def numbers(self, field: str) -> tuple[Numbers, Numbers]:
        return self.sides([getattr(item, field) for item in self.pool])

    def equal(self, own_texts: list[str], other_texts: list[str]) -> NDArray[np.bool_]:
        """Whether the one's text is the other's, and not empty."""
        codes = {"": 0}
        own, other = (
            np.array([codes.setdefault(t, len(codes)) for t in texts])
            for texts in (own_texts, other_texts)
        )
        return np.asarray((own[self.own] == other[self.other]) & (own[self.own] > 0))

    def tables(self, *word_lists: Sequence[Sequence[str]]) -> list[Floats]:
        """For each list, which words each item has. The tables have the same columns."""
        columns: dict[str, int] = {}
        cells = [
            [columns.setdefault(word, len(columns)) for words in each for word in words]
            for each in word_lists
        ]
        tables = np.zeros((len(word_lists), len(self.pool), len(columns)), np.float32)
        for table, each, places in zip(tables, word_lists, cells, strict=True):
            table[np.arange(len(each)).repeat(list(map(len, each))), places] = 1
        return list(tables)

    def shared(self, own_table: Floats, other_table: Floats) -> Floats:
        """How many of the one's words the other has."""
        return np.asarray((own_table @ other_table.T)[self.own, self.other])


def _turn_signs(pairs: _Pairs) -> list[NDArray[np.bool_]]:
    turns = [item.turn for item in pairs.pool]
    last_words = ["".join(item.words[-1:]) for item in pairs.pool]
    same_turn = pairs.equal(turns, turns)
    both_in_turns = np.logical_and(*pairs.sides([bool(turn) for turn in turns]))
    return [
        same_turn,
        both_in_turns & ~same_turn,
        pairs.equal(turns, last_words),
        pairs.equal(last_words, turns),
    ]


def _word_signs(pairs: _Pairs) -> list[NDArray[np.bool_]]:
    pool = pairs.pool
    texts, initials = [" ".join(item.words) for item in pool], [item.initials for item in pool]
    first_words, last_words = (
        ["".join(i.words[:1]) for i in pool],
        ["".join(i.words[-1:]) for i in pool],
    )
    forms = [item.form if item.form in CLASSES else "" for item in pool]
    content, capitals, heads = pairs.tables(
        [item.content for item in pool],
        [item.capitals for item in pool],
        [item.content[:1] if item.content[:1] == item.words[:1] else () for item in pool],
    )
    (prefixes,) = pairs.tables([[word[:_PREFIX] for word in item.content] for item in pool])
    shared, shared_capitals = pairs.shared(content, content), pairs.shared(capitals, capitals)
    own_size, other_size = pairs.sides([len(item.content) for item in pool])
    own_capitals, other_capitals = pairs.sides([len(item.capitals) for item in pool])
    return [
        pairs.equal(texts, texts),
        pairs.equal(first_words, first_words),
        pairs.equal(last_words, last_words),
        pairs.equal(forms, forms),
        pairs.equal(texts, initials) | pairs.equal(initials, texts),
        shared > 0,
        shared > 1,
        (shared > 0) & (shared == own_size),
        (shared > 0) & (shared == other_size),
        (shared > 0) & (shared < own_size) & (shared < other_size),
        shared_capitals > 0,
        (shared_capitals > 0) & (shared_capitals == np.minimum(own_capitals, other_capitals)),
        (shared_capitals < own_capitals) & (shared_capitals < other_capitals),
        pairs.shared(prefixes, prefixes) > shared,
        pairs.shared(heads, content) > 0,
        pairs.shared(content, heads) > 0,
    ]


def _stepped(values: Numbers, steps: tuple[int, ...]) -> NDArray[np.bool_]:
    """A column for each range between the steps."""
    return np.asarray(
        np.arange(len(steps) + 1)[:, None] == np.searchsorted(steps, values, "right")
    ).T


def _side_by_side(columns: list[NDArray[np.bool_]]) -> Floats:
    """As `np.column_stack`, but quicker, since each column stays in one piece in memory."""
    return np.vstack([each.T for each in columns]).astype(np.float32).T
