"""Running the heads over a document, window by window."""

import threading
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from padan.coref.document import Span
from padan.coref.resolvers.encoder.candidates import NEAREST, Candidates, Questions
from padan.coref.resolvers.encoder.head_inputs import Description
from padan.coref.resolvers.encoder.heads import TYPES, Array, Encoded, Heads, NumPyOperations
from padan.coref.resolvers.encoder.pretrained import Floats
from padan.coref.resolvers.encoder.reading import Numbers, Reading, Window
from padan.coref.resolvers.encoder.selection import (
    Item,
    possible_spans,
    select_mentions,
    select_speech,
    softmax,
)

_BLAS, _HEADS_AT_WORK = ThreadpoolController(), threading.Lock()
"""NumPy's products get one thread, since more would only spin beside the encoder's. That limit is the process's, and
the thread that set it must lift it, so the heads work on one window at a time."""
_FORGETS_EVERY = 64
"""Windows."""


class Answers(NamedTuple):
    """The heads' scores for one window's items, in the library that ran them."""

    questions: Questions
    types: Array
    alone: Array
    pairs: Array


class Memory:
    """The items that have been read, with their vectors. Training uses it too."""

    def __init__(self, reading: Reading, do: NumPyOperations) -> None:
        self.candidates = Candidates(reading)
        self._do = do
        self._vectors: list[Array] = []
        self._numbers: list[Numbers] = []
        """For each window, a matrix and the items that its rows are of."""
        self._firsts: list[int] = []
        """The number of each window's first item."""

    def answer(self, heads: Heads, window: Window, items: list[Item]) -> Answers:
        questions = self.candidates.add(window, items)
        known = self.candidates.items
        vectors = heads.items(known[-questions.new :], questions)
        pooled = self._do.joined([*self._recalled(questions.pool[: -questions.new]), vectors])
        self._vectors.append(self._do.remembered(vectors))
        self._numbers.append(questions.pool[-questions.new :].copy())
        self._firsts.append(len(known) - questions.new)
        pairs = heads.pairs([known[number] for number in questions.pool], pooled, questions)
        return Answers(questions, heads.types(vectors), heads.alone(vectors), pairs)

    def forget(self) -> None:
        """Keep only the items that can still be candidates. In a novel that is a quarter of them."""
        self.candidates.forget()
        is_kept = np.zeros(len(self.candidates.items), bool)
        is_kept[list(self.candidates.descriptions)] = True
        for window, numbers in enumerate(self._numbers):
            rows = is_kept[numbers]
            self._numbers[window], self._vectors[window] = (
                numbers[rows],
                self._vectors[window][rows],
            )

    def _recalled(self, numbers: Numbers) -> Iterator[Array]:
        """The vectors of earlier windows' items, window by window."""
        windows = np.searchsorted(self._firsts, numbers, "right") - 1
        for window in np.unique(windows).tolist():
            rows = self._numbers[window].searchsorted(numbers[windows == window])
            yield self._do.rows(self._vectors[window], rows)


class Scored:
    """An item with what the network thinks of it.

    A novel has 80,000 of them, so the scores are kept as bytes, in 16 bits.
    """

    __slots__ = ("_far", "_near", "_scores", "alone", "form", "identity", "item", "speech")

    def __init__(
        self,
        item: Item,
        description: Description,
        types: Floats,
        alone: float,
        candidates: Numbers,
        pairs: Floats,
    ) -> None:
        self.item, self.alone = item, alone
        self.form, self.identity, self.speech = (
            description.form,
            description.identity(),
            description.speech,
        )
        self._scores = np.concatenate([types, pairs.ravel()], dtype=np.float16).tobytes()
        self._far = candidates[:-NEAREST].astype(np.int32).tobytes()
        self._near = int(candidates[-1]) + 1 if len(candidates) else 0

    @property
    def types(self) -> NDArray[np.float16]:
        """A probability for each of `TYPES`."""
        return np.frombuffer(self._scores, np.float16, len(TYPES))

    @property
    def candidates(self) -> Numbers:
        """The numbers of earlier items: a few far ones, and all the nearest."""
        return np.concatenate(
            [
                np.frombuffer(self._far, np.int32),
                np.arange(max(0, self._near - NEAREST), self._near),
            ]
        )

    @property
    def pairs(self) -> NDArray[np.float16]:
        """The three scores of each candidate."""
        return np.frombuffer(self._scores, np.float16)[len(TYPES) :].reshape(-1, 3)


def score_items(
    weights: Mapping[str, Floats],
    reading: Reading,
    encoded: Iterable[Encoded],
    given: list[Span] | None,
) -> list[Scored]:
    """The document's items in the order of reading. `encoded` has what the encoder made of each window."""
    do = NumPyOperations()
    memory = Memory(reading, do)
    given_items = None if given is None else by_window(reading, items_at(reading, given))
    scored: list[Scored] = []
    for number, (window, read) in enumerate(zip(reading.windows, encoded, strict=True)):
        with _HEADS_AT_WORK, _BLAS.limit(limits=1, user_api="blas"):
            heads = Heads(weights, do, reading, window, read)
            if given_items is None:
                spans = possible_spans(reading, window)
                mentions = select_mentions(reading, window, spans, heads.spans(*spans)[:, 0])
            else:
                mentions = given_items[number]
            if items := mentions + select_speech(reading, window, heads.speech()):
                scored += _by_item(memory.candidates, memory.answer(heads, window, items))
        if (number + 1) % _FORGETS_EVERY == 0:
            memory.forget()
    return scored


def items_at(reading: Reading, spans: Iterable[Span], is_speech: bool = False) -> list[Item]:
    """One for each distinct span that holds a token."""
    tokens = {span: reading.tokens_in(span) for span in spans}
    return [
        Item(inside[0], inside[-1], span, is_speech) for span, inside in tokens.items() if inside
    ]


def by_window(reading: Reading, items: list[Item]) -> list[list[Item]]:
    """Each item goes to the window in which it starts."""
    found: list[list[Item]] = [[] for _ in reading.windows]
    numbers = np.searchsorted(
        [window.end for window in reading.windows], [item.first for item in items], "right"
    )
    for item, number in zip(items, numbers, strict=True):
        found[number].append(item)
    return found


def _by_item(candidates: Candidates, answers: Answers) -> Iterable[Scored]:
    questions, types = answers.questions, softmax(answers.types)
    first_new = len(questions.pool) - questions.new
    bounds = questions.own.searchsorted(np.arange(first_new, len(questions.pool) + 1)).tolist()
    others = questions.pool[questions.other]
    for place, number in enumerate(questions.pool[first_new:]):
        rows = slice(bounds[place], bounds[place + 1])
        item, description = candidates.items[number], candidates.descriptions[number]
        yield Scored(
            item,
            description,
            types[place],
            float(answers.alone[place]),
            others[rows],
            answers.pairs[rows],
        )
