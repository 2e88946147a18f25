"""Running the heads over a document, window by window."""

import threading
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np
from threadpoolctl import ThreadpoolController

from padan.coref.document import Span
from padan.coref.resolvers.encoder.candidates import Candidates, Questions
from padan.coref.resolvers.encoder.features import Description
from padan.coref.resolvers.encoder.heads import Array, Encoded, Heads, NumPyOperations
from padan.coref.resolvers.encoder.pretrained import Floats
from padan.coref.resolvers.encoder.reading import Numbers, Reading, Window
from padan.coref.resolvers.encoder.selection import Item, possible_spans, select_mentions, select_speech, softmax

_BLAS, _HEADS_AT_WORK = ThreadpoolController(), threading.Lock()
"""NumPy's products get one thread, since more would only spin beside the encoder's. That limit is the process's, and
the thread that set it must lift it, so the heads work on one window at a time."""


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

    def answer(self, heads: Heads, window: Window, items: list[Item]) -> Answers:
        questions = self.candidates.add(window, items)
        known = self.candidates.items
        vectors = heads.items(known[-questions.new :], questions)
        self._vectors.extend(vectors)
        pooled = self._do.stack([self._vectors[number] for number in questions.pool])
        pairs = heads.pairs([known[number] for number in questions.pool], pooled, questions)
        return Answers(questions, heads.types(vectors), heads.alone(vectors), pairs)


class Scored(NamedTuple):
    """An item with what the network thinks of it."""

    item: Item
    description: Description
    types: Floats
    """A probability for each of `TYPES`."""
    alone: float
    candidates: Numbers
    """The numbers of earlier items."""
    pairs: Floats
    """The three scores of each candidate."""


def score_items(
    weights: Mapping[str, Floats], reading: Reading, encoded: Iterable[Encoded], given: list[Span] | None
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
    return scored


def items_at(reading: Reading, spans: Iterable[Span], is_speech: bool = False) -> list[Item]:
    """One for each distinct span that holds a token."""
    tokens = {span: reading.tokens_in(span) for span in spans}
    return [Item(inside[0], inside[-1], span, is_speech) for span, inside in tokens.items() if inside]


def by_window(reading: Reading, items: list[Item]) -> list[list[Item]]:
    """Each item goes to the window in which it starts."""
    found: list[list[Item]] = [[] for _ in reading.windows]
    numbers = np.searchsorted([window.end for window in reading.windows], [item.first for item in items], "right")
    for item, number in zip(items, numbers, strict=True):
        found[number].append(item)
    return found


def _by_item(candidates: Candidates, answers: Answers) -> Iterable[Scored]:
    questions, types = answers.questions, softmax(answers.types)
    first_new = len(questions.pool) - questions.new
    bounds = questions.own.searchsorted(np.arange(first_new, len(questions.pool) + 1))
    others = questions.pool[questions.other]
    for place, number in enumerate(questions.pool[first_new:]):
        rows = slice(bounds[place], bounds[place + 1])
        item, description = candidates.items[number], candidates.descriptions[number]
        yield Scored(item, description, types[place], float(answers.alone[place]), others[rows], answers.pairs[rows])
