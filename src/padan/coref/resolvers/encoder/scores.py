"""Running the heads over a document, window by window.

In each window the heads first choose the mentions and the speech. Each of these items then gets a
vector, and is scored against its candidates. A candidate may be in a window that was read long
ago, so a `Memory` keeps the vectors of earlier items.
"""

import threading
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

import numpy as np
from threadpoolctl import ThreadpoolController

from padan.coref.document import Span
from padan.coref.resolvers.encoder.arrays import Array, Floats, Numbers, NumPyOperations, softmax
from padan.coref.resolvers.encoder.attention import Encoded
from padan.coref.resolvers.encoder.candidates import Candidates, Questions
from padan.coref.resolvers.encoder.heads import PADAN_BOUNDARIES, Heads
from padan.coref.resolvers.encoder.items import Item, by_window, items_at
from padan.coref.resolvers.encoder.reading import Reading, Window
from padan.coref.resolvers.encoder.scored_item import Scored
from padan.coref.resolvers.encoder.selection import possible_spans, select_mentions, select_speech

# NumPy's products get one thread, since more would only spin beside the encoder's.
_BLAS = ThreadpoolController()

# That limit is the whole process's, and the thread that set it must lift it. So the heads work on
# one window at a time.
_HEADS_AT_WORK = threading.Lock()

# After so many windows, the items that are out of reach are dropped from the memory.
_FORGETS_EVERY = 64


class Answers(NamedTuple):
    """The heads' scores for one window's items, in the library that ran them.

    Attributes:
        questions: the items and the pairs that were scored.
        types: for each of the window's own items, a score for each of `TYPES`.
        alone: for each of them, the score for having no antecedent.
        pairs: for each pair, the scores `LINK`, `MEMBER` and `SAME`.
    """

    questions: Questions
    types: Array
    alone: Array
    pairs: Array


class Memory:
    """The items that have been read, with their vectors. Training uses it too."""

    def __init__(self, reading: Reading, do: NumPyOperations) -> None:
        self.candidates = Candidates(reading)
        self._do = do
        # For each window that had items: a matrix of their vectors,
        self._vectors: list[Array] = []
        # the number of the item in each of its rows,
        self._numbers: list[Numbers] = []
        # and the number of its first item, which stays when that item is forgotten.
        self._firsts: list[int] = []

    def answer(self, heads: Heads, window: Window, items: list[Item]) -> Answers:
        """Score the next window's items, of which there is at least one, and remember them."""
        known = self.candidates.items
        first_new = len(known)
        questions = self.candidates.add(window, items)
        earlier_numbers = questions.pool[: -questions.new]
        new_numbers = questions.pool[-questions.new :]

        vectors = heads.items(known[first_new:], questions)
        pool_vectors = self._do.joined([*self._recalled(earlier_numbers), vectors])
        self._vectors.append(self._do.remembered(vectors))
        self._numbers.append(new_numbers.copy())  # A view would keep the whole pool alive.
        self._firsts.append(first_new)

        pool = [known[number] for number in questions.pool]
        pairs = heads.pairs(pool, pool_vectors, questions)
        return Answers(
            questions=questions,
            types=heads.types(vectors),
            alone=heads.alone(vectors),
            pairs=pairs,
        )

    def forget(self) -> None:
        """Keep only the items that can still be candidates: in a novel, a quarter of them."""
        candidates = self.candidates
        candidates.forget()
        is_kept = np.zeros(len(candidates.items), bool)
        is_kept[list(candidates.descriptions)] = True
        for window, numbers in enumerate(self._numbers):
            kept_rows = is_kept[numbers]
            self._numbers[window] = numbers[kept_rows]
            self._vectors[window] = self._vectors[window][kept_rows]

    def _recalled(self, numbers: Numbers) -> Iterator[Array]:
        """The vectors of these items of earlier windows, as a matrix for each window."""
        windows = np.searchsorted(self._firsts, numbers, "right") - 1
        for window in np.unique(windows).tolist():
            wanted = numbers[windows == window]
            rows = self._numbers[window].searchsorted(wanted)
            yield self._do.rows(self._vectors[window], rows)


def score_items(
    weights: Mapping[str, Floats],
    reading: Reading,
    encoded: Iterable[Encoded],
    given: list[Span] | None,
) -> list[Scored]:
    """The document's items with their scores, in the order of reading.

    Args:
        weights: those of the heads.
        reading: the document.
        encoded: what the encoder made of each window.
        given: the mentions, or None if the heads are to find them.
    """
    do = NumPyOperations()
    memory = Memory(reading, do)
    given_mentions = None
    if given is not None:
        given_mentions = by_window(reading, items_at(reading, given))

    scored: list[Scored] = []
    windows = zip(reading.windows, encoded, strict=True)
    for number, (window, read) in enumerate(windows):
        with _HEADS_AT_WORK, _BLAS.limit(limits=1, user_api="blas"):
            heads = Heads(weights, do, reading, window, read)
            if given_mentions is None:
                mentions = _find_mentions(heads, reading, window)
            else:
                mentions = given_mentions[number]
            speech = select_speech(reading, window, heads.speech())
            items = mentions + speech
            if items:
                # The answers are given no name, so that they are freed before the next window.
                scored += _by_item(memory.candidates, memory.answer(heads, window, items))
        if (number + 1) % _FORGETS_EVERY == 0:
            memory.forget()
    return scored


def _find_mentions(heads: Heads, reading: Reading, window: Window) -> list[Item]:
    spans = possible_spans(reading, window)
    scores = heads.spans(*spans)[:, PADAN_BOUNDARIES]
    return select_mentions(reading, window, spans, scores)


def _by_item(candidates: Candidates, answers: Answers) -> Iterator[Scored]:
    """Each of the window's own items, with its share of the answers."""
    questions = answers.questions
    pool = questions.pool
    first_new = len(pool) - questions.new
    type_chances = softmax(answers.types)
    candidate_numbers = pool[questions.other]

    # Pairs are sorted by their later item, so each item's pairs lie between two bounds.
    own_places = np.arange(first_new, len(pool) + 1)
    bounds = questions.own.searchsorted(own_places).tolist()
    for place, number in enumerate(pool[first_new:]):
        rows = slice(bounds[place], bounds[place + 1])
        yield Scored(
            item=candidates.items[number],
            description=candidates.descriptions[number],
            types=type_chances[place],
            alone=float(answers.alone[place]),
            candidates=candidate_numbers[rows],
            pairs=answers.pairs[rows],
        )
