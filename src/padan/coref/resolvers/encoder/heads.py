"""The small networks on top of the encoder, which turn its vectors into scores.

    the encoder's states, marks -> a vector for each token
                                       -> `spans`: is this span a mention?
                                       -> `speech`: is this token in direct speech?
                                       -> `items`: a vector for each item
                                              -> `types`: a person, a place, ...?
                                              -> `alone`: does it lack an antecedent?
                                              -> `pairs`: is this candidate its antecedent?

They are written once for two libraries: NumPy runs them to resolve, and PyTorch to train. `do`
holds the operations of the library in use.

A layer with several inputs is written as a sum, with one linear map for each input. So a token is
mapped once, however many spans start with it, and an item once, however many pairs it is in.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from padan.coref.resolvers.encoder.arrays import Array, Numbers, NumPyOperations
from padan.coref.resolvers.encoder.attention import Encoded, attention_rows, attention_table
from padan.coref.resolvers.encoder.candidates import Questions
from padan.coref.resolvers.encoder.head_inputs import ITEM_FEATURES, SPAN_FEATURES, span_features
from padan.coref.resolvers.encoder.items import Item
from padan.coref.resolvers.encoder.pair_inputs import PAIR_FEATURES
from padan.coref.resolvers.encoder.reading import MARKS, Reading, Window
from padan.coref.resolvers.encoder.selection import SPEECH_LABELS

TYPES = (
    "person",
    "group",
    "organisation",
    "place",
    "animal",
    "work",
    "event",
    "other",
)

# The columns of a span's scores. It is a mention ...
PADAN_BOUNDARIES = 0  # by Padan's convention,
OWN_BOUNDARIES = 1  # or by that of a training corpus which has its own.
_SPAN_SCORES = 2

# The columns of a pair's scores. The candidate is ...
LINK = 0  # the item's antecedent,
MEMBER = 1  # a member of the group that the item refers to,
SAME = 2  # or any mention of the item's entity.
PAIR_SCORES = 3

# No vector of the heads is more than so many times as long as the encoder's.
_MOST_WIDENING = 2


class Sizes(NamedTuple):
    """The lengths of the vectors for a token, a span, an item, a product of items, and a pair."""

    token: int = 384
    span: int = 160
    item: int = 384
    product: int = 128
    pair: int = 160

    @classmethod
    def usual(cls, width: int) -> "Sizes":
        """Those for new heads on an encoder of this width."""
        longest = _MOST_WIDENING * width
        return cls._make(min(size, longest) for size in cls())

    @classmethod
    def of(cls, weights: Mapping[str, Array]) -> "Sizes":
        """Those of trained heads. Each is the number of rows of a matrix that takes that vector."""
        return cls(
            token=len(weights["first"]),
            span=len(weights["span"]),
            item=len(weights["item"]),
            product=len(weights["product"]),
            pair=len(weights["pair"]),
        )


def head_shapes(width: int, attention_heads: int, sizes: Sizes) -> dict[str, tuple[int, ...]]:
    """The shapes of all weights, for an encoder of this width that shows so many attention heads.

    A matrix has the shape (inputs, outputs), and a bias that is named after it. New weights are
    drawn in this order.
    """
    token, span, item, product, pair = sizes
    matrices = {
        # A token's vector.
        "token": (width, token),
        "marks": (MARKS, token),
        # Spans, from their edge tokens and the outer neighbours of these.
        "before": (token, span),
        "start": (token, span),
        "end": (token, span),
        "after": (token, span),
        "span_features": (SPAN_FEATURES, span),
        "span": (span, _SPAN_SCORES),
        # Speech, from a token and the one before it.
        "speech_before": (token, span),
        "speech_at": (token, span),
        "speech": (span, SPEECH_LABELS),
        # An item's vector, and the scores that need no other item.
        "first": (token, item),
        "last": (token, item),
        "mean": (token, item),
        "item_features": (ITEM_FEATURES, item),
        "item": (item, item),
        "type": (item, len(TYPES)),
        "alone": (item, 1),
        # Pairs. `own` is the later item, and `other` its candidate.
        "own_factor": (item, product),
        "other_factor": (item, product),
        "own": (item, pair),
        "other": (item, pair),
        "product": (product, pair),
        "pair_features": (PAIR_FEATURES, pair),
        "attends": (attention_heads, pair),
        "attended": (attention_heads, pair),
        "pair_hidden": (pair, pair),
        "pair": (pair, PAIR_SCORES),
        "product_scores": (product, PAIR_SCORES),
    }
    biases = {}
    for name, shape in matrices.items():
        _, outputs = shape
        biases[f"{name}_bias"] = (outputs,)
    return {
        **matrices,
        **biases,
        # These two standardise the encoder's states.
        "centre": (width,),
        "spread": (width,),
    }


class Heads:
    """The heads at work on one window."""

    def __init__(
        self,
        weights: Mapping[str, Array],
        do: NumPyOperations,
        reading: Reading,
        window: Window,
        encoded: Encoded,
    ) -> None:
        self._weights = weights
        self._do = do
        self._reading = reading
        self._window = window
        self._encoded = encoded
        self._first_subword, self._last_subword = reading.subword_places(window)

        # A row for each token that the window reads, its context too.
        self._tokens = self._token_vectors()
        # At the window's edges, a token is its own neighbour.
        places = np.arange(window.end - window.context)
        previous_places = np.maximum(places - 1, 0)
        next_places = np.minimum(places + 1, places[-1])
        self._previous = do.rows(self._tokens, previous_places)
        self._next = do.rows(self._tokens, next_places)

    def spans(self, first: Numbers, last: Numbers) -> Array:
        """For each span, its log-odds as a mention: `PADAN_BOUNDARIES` and `OWN_BOUNDARIES`."""
        do = self._do
        # What each token says for a span that starts with it, and for one that ends with it.
        before = self._linear("before", self._previous)
        starts = before + self._linear("start", self._tokens)
        at_end = self._linear("end", self._tokens)
        ends = at_end + self._linear("after", self._next)
        features = do.array(span_features(self._reading, first, last))
        inside = self._linear("span_features", features)

        first_places = first - self._window.context
        last_places = last - self._window.context
        hidden = do.rows(starts, first_places) + do.rows(ends, last_places) + inside
        return self._linear("span", do.relu(hidden))

    def speech(self) -> Array:
        """For each of the window's own tokens, a score for each label of speech."""
        before = self._linear("speech_before", self._previous)
        at = self._linear("speech_at", self._tokens)
        hidden = self._do.relu(before + at)
        scores = self._linear("speech", hidden)
        context_tokens = self._window.first - self._window.context
        return scores[context_tokens:]

    def items(self, items: list[Item], questions: Questions) -> Array:
        """A vector for each of the window's own items."""
        do = self._do
        tokens = self._tokens
        first, last = self._places(items)

        # Multiplied with the tokens' vectors, `shares` gives the mean over each item's tokens.
        places = np.arange(len(tokens))
        has_started = first[:, None] <= places
        has_not_ended = places <= last[:, None]
        inside = has_started & has_not_ended
        shares = inside / inside.sum(axis=1, keepdims=True)
        vectors = (
            self._linear("first", do.rows(tokens, first))
            + self._linear("last", do.rows(tokens, last))
            + self._linear("mean", do.array(shares) @ tokens)
            + self._linear("item_features", do.array(questions.item_features))
        )
        refinement = self._linear("item", do.relu(vectors))
        return do.dropout(vectors + refinement)

    def types(self, vectors: Array) -> Array:
        """For each item, a score for each of `TYPES`."""
        return self._linear("type", vectors)

    def alone(self, vectors: Array) -> Array:
        """Each item's score for having no antecedent."""
        return self._linear("alone", vectors)[:, 0]

    def pairs(self, pool: list[Item], vectors: Array, questions: Questions) -> Array:
        """For each pair, `LINK`, `MEMBER` and `SAME`. `vectors` has a row for each of the pool."""
        do = self._do
        own = questions.own
        other = questions.other
        # A sum cannot tell whether two items are alike, but a product can.
        product = do.rows(self._linear("own_factor", vectors), own)
        product = product * do.rows(self._linear("other_factor", vectors), other)

        attention, row_of = self._attention(pool)
        to_candidate = row_of[own, other]
        from_candidate = row_of[other, own]
        # Each term has a row for every pair. In one sum, they need not all be in memory at once.
        hidden = (
            do.rows(self._linear("own", vectors), own)
            + do.rows(self._linear("other", vectors), other)
            + self._linear("product", product)
            + self._linear("pair_features", do.array(questions.pair_features))
            + self._linear("attends", do.rows(attention, to_candidate))
            + self._linear("attended", do.rows(attention, from_candidate))
        )
        hidden = do.relu(hidden)
        hidden = hidden + do.relu(self._linear("pair_hidden", hidden))
        return self._linear("pair", hidden) + self._linear("product_scores", product)

    def _token_vectors(self) -> Array:
        """From the mean of each token's first and last subword, and from its marks."""
        do = self._do
        states = self._encoded.states
        at_first = do.rows(states, self._first_subword)
        at_last = do.rows(states, self._last_subword)
        centred = (at_first + at_last) / 2 - self._weights["centre"]
        standard = centred / self._weights["spread"]
        by_states = self._linear("token", do.dropout(standard))

        window = self._window
        marks = self._reading.marks[window.context : window.end]
        by_marks = self._linear("marks", do.array(marks))
        return by_states + by_marks

    def _attention(self, pool: list[Item]) -> tuple[Array, Numbers]:
        """The table of attention between items, and its row for each two items of the pool."""
        context = self._window.context
        is_read = np.array([item.first >= context for item in pool])
        read = [item for item in pool if item.first >= context]
        first, last = self._places(read)
        table = attention_table(
            self._do,
            self._encoded,
            first=self._first_subword[first],
            last=self._last_subword[last],
            is_speech=np.array([item.is_speech for item in read]),
        )
        return table, attention_rows(is_read)

    def _places(self, items: list[Item]) -> tuple[Numbers, Numbers]:
        """The places in the window of each item's first token, and of its last."""
        edges = np.array([(item.first, item.last) for item in items])
        first, last = edges.T - self._window.context
        # A given mention may run on into the next window.
        last_place = len(self._tokens) - 1
        return first, last.clip(max=last_place)

    def _linear(self, name: str, inputs: Array) -> Array:
        weights = self._weights[name]
        bias = self._weights[f"{name}_bias"]
        return self._do.linear(inputs, weights, bias)
