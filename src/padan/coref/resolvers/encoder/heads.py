"""The small networks on top of the encoder.

They are written once for two libraries: NumPy runs them to resolve, and PyTorch to train.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from padan.coref.resolvers.encoder.candidates import Questions
from padan.coref.resolvers.encoder.head_inputs import (
    ITEM_FEATURES,
    PAIR_FEATURES,
    SPAN_FEATURES,
    span_features,
)
from padan.coref.resolvers.encoder.reading import MARKS, Numbers, Reading, Window
from padan.coref.resolvers.encoder.selection import Item, softmax

Array = Any
"""Of NumPy or of PyTorch."""

TYPES = ("person", "group", "organisation", "place", "animal", "work", "event", "other")
LINK, MEMBER, SAME = range(3)
"""A pair's scores: as the item's antecedent, as a member of its group, and as any other mention of its entity."""

_LEAST_ATTENTION = 1e-3


class Sizes(NamedTuple):
    """Of the vectors for a token, a span, an item, the product of two items, and a pair."""

    token: int = 384
    span: int = 160
    item: int = 384
    product: int = 128
    pair: int = 160

    @classmethod
    def usual(cls, width: int) -> "Sizes":
        return cls(*(min(size, 2 * width) for size in cls()))

    @classmethod
    def of(cls, weights: Mapping[str, Array]) -> "Sizes":
        return cls(*(len(weights[name]) for name in ("first", "span", "item", "product", "pair")))


def head_shapes(width: int, attention_heads: int, sizes: Sizes) -> dict[str, tuple[int, ...]]:
    """Those of all weights, for an encoder of this width that shows so many attention heads."""
    token, span, item, product, pair = sizes
    matrices = {
        "token": (width, token),
        "marks": (MARKS, token),
        **dict.fromkeys(("before", "start", "end", "after"), (token, span)),
        "span_features": (SPAN_FEATURES, span),
        "span": (span, 2),
        **dict.fromkeys(("speech_before", "speech_at"), (token, span)),
        "speech": (span, 3),
        **dict.fromkeys(("first", "last", "mean"), (token, item)),
        "item_features": (ITEM_FEATURES, item),
        "item": (item, item),
        "type": (item, len(TYPES)),
        "alone": (item, 1),
        **dict.fromkeys(("own_factor", "other_factor"), (item, product)),
        **dict.fromkeys(("own", "other"), (item, pair)),
        "product": (product, pair),
        "pair_features": (PAIR_FEATURES, pair),
        **dict.fromkeys(("attends", "attended"), (attention_heads, pair)),
        "pair_hidden": (pair, pair),
        "pair": (pair, 3),
        "product_scores": (product, 3),
    }
    biases = {f"{name}_bias": shape[1:] for name, shape in matrices.items()}
    return {**matrices, **biases, "centre": (width,), "spread": (width,)}


class Encoded(NamedTuple):
    """What the encoder makes of one window."""

    states: Array
    queries: Array
    keys: Array
    """Of the attention heads that it shows, in the shape (heads, subwords, size)."""


class NumPyOperations:
    """What the two libraries spell differently."""

    def array(self, values: Any) -> Array:
        return np.asarray(values, np.float32)

    def linear(self, inputs: Array, weights: Array, bias: Array) -> Array:
        outputs = inputs @ weights
        outputs += bias
        return outputs

    def rows(self, table: Array, numbers: Numbers) -> Array:
        return table[numbers]

    def joined(self, tables: list[Array]) -> Array:
        return np.concatenate(tables)

    def remembered(self, values: Array) -> Array:
        """As they are kept until the end of a document."""
        return values.astype(np.float16)

    def relu(self, values: Array) -> Array:
        return np.maximum(values, 0)

    def softmax(self, values: Array) -> Array:
        return softmax(values)

    def log1p(self, values: Array) -> Array:
        return np.log1p(values)

    def dropout(self, values: Array) -> Array:
        return values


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
        self._weights, self._do, self._window, self._encoded = weights, do, window, encoded
        self._reading = reading
        self._first_subword, self._last_subword = reading.subword_places(window)
        edges = do.rows(encoded.states, self._first_subword) + do.rows(
            encoded.states, self._last_subword
        )
        standard = (edges / 2 - weights["centre"]) / weights["spread"]
        marks = do.array(reading.marks[window.context : window.end])
        self._tokens = self._linear("token", do.dropout(standard)) + self._linear("marks", marks)
        places = np.arange(window.end - window.context)
        self._previous = do.rows(self._tokens, np.maximum(places - 1, 0))
        self._next = do.rows(self._tokens, np.minimum(places + 1, places[-1]))

    def spans(self, first: Numbers, last: Numbers) -> Array:
        """The log-odds that each is a mention: by Padan's convention, and by a training corpus's own."""
        do, offset = self._do, self._window.context
        starts = self._linear("before", self._previous) + self._linear("start", self._tokens)
        ends = self._linear("end", self._tokens) + self._linear("after", self._next)
        inside = self._linear("span_features", do.array(span_features(self._reading, first, last)))
        return self._linear(
            "span", do.relu(do.rows(starts, first - offset) + do.rows(ends, last - offset) + inside)
        )

    def speech(self) -> Array:
        """For each of the window's own tokens, a score for each label of speech."""
        hidden = self._linear("speech_before", self._previous) + self._linear(
            "speech_at", self._tokens
        )
        return self._linear("speech", self._do.relu(hidden))[
            self._window.first - self._window.context :
        ]

    def items(self, items: list[Item], questions: Questions) -> Array:
        """A vector for each of the window's own items."""
        do = self._do
        first, last = self._places(items)
        places = np.arange(len(self._tokens))
        inside = (first[:, None] <= places) & (places <= last[:, None])
        vectors = (
            self._linear("first", do.rows(self._tokens, first))
            + self._linear("last", do.rows(self._tokens, last))
            + self._linear("mean", do.array(inside / inside.sum(1, keepdims=True)) @ self._tokens)
            + self._linear("item_features", do.array(questions.item_features))
        )
        return do.dropout(vectors + self._linear("item", do.relu(vectors)))

    def types(self, vectors: Array) -> Array:
        return self._linear("type", vectors)

    def alone(self, vectors: Array) -> Array:
        """Each item's score for having no antecedent."""
        return self._linear("alone", vectors)[:, 0]

    def pairs(self, pool: list[Item], vectors: Array, questions: Questions) -> Array:
        """The three scores of each pair. `vectors` has a row for each item of the pool."""
        do, own, other = self._do, questions.own, questions.other
        product = do.rows(self._linear("own_factor", vectors), own)
        product = product * do.rows(self._linear("other_factor", vectors), other)
        attention, row_of = self._attention(pool)
        hidden = (
            do.rows(self._linear("own", vectors), own)
            + do.rows(self._linear("other", vectors), other)
            + self._linear("product", product)
            + self._linear("pair_features", do.array(questions.pair_features))
            + self._linear("attends", do.rows(attention, row_of[own, other]))
            + self._linear("attended", do.rows(attention, row_of[other, own]))
        )
        hidden = do.relu(hidden)
        hidden = hidden + do.relu(self._linear("pair_hidden", hidden))
        return self._linear("pair", hidden) + self._linear("product_scores", product)

    def _attention(self, pool: list[Item]) -> tuple[Array, Numbers]:
        """How much each head attends from one item to another, and the table's row for each two items of the pool.

        A mention looks from its first subword, and speech from its last. Speech is seen only at its two ends.
        """
        do, (_, queries, keys) = self._do, self._encoded
        is_read = np.array([item.first >= self._window.context for item in pool])
        read = [item for item, here in zip(pool, is_read, strict=True) if here]
        first, last = self._places(read)
        first, last = self._first_subword[first, None], self._last_subword[last, None]
        is_speech = np.array([[item.is_speech] for item in read])
        places = np.arange(keys.shape[1])
        seen = np.where(
            is_speech, (places == first) | (places == last), (first <= places) & (places <= last)
        )
        # A last column of zeros stands for the items outside the window.
        seen = np.concatenate([seen, np.zeros_like(seen[:1])])
        lookers = queries[:, np.where(is_speech, last, first)[:, 0]] * keys.shape[2] ** -0.5
        shares = do.softmax(lookers @ keys.mT) @ do.array(seen.T)
        table = do.log1p(shares.reshape(len(keys), -1).T / _LEAST_ATTENTION) / 2
        number = is_read.cumsum() - 1
        return table, np.where(
            is_read[:, None] & is_read, number[:, None] * len(seen) + number, len(read)
        )

    def _places(self, items: list[Item]) -> tuple[Numbers, Numbers]:
        """Of their first and last tokens in the window."""
        first, last = np.array([(item.first, item.last) for item in items]).T - self._window.context
        return first, last.clip(max=len(self._tokens) - 1)

    def _linear(self, name: str, inputs: Array) -> Array:
        return self._do.linear(inputs, self._weights[name], self._weights[f"{name}_bias"])
