"""How much the encoder attends from one possible mention to another.

Some attention heads of a pretrained encoder already look from a pronoun to its antecedent. A small corpus is enough
to learn which they are, though it is too small to learn the same from the states.
"""

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import pad

from padan.coref.resolvers.blended.subwords import Subwords, Window
from padan.coref.resolvers.ranker.forest import Array
from padan.coref.resolvers.ranker.words import Words

_FAINT = 1e-3
"""Attention is kept as log(1 + share / _FAINT), which is below 7."""
_STEPS = 36
"""So 7 fits a byte."""


def anchors_of(words: Words, subwords: Subwords, heads: Array) -> Array:
    """For each of these head tokens its first and last subword, and the last of the name that it opens, if any.

    Attention is measured between anchors and not between spans, because spans are chosen after all is read.
    """
    tokens, ends = words.tokens, list(range(len(words.tokens)))
    for i in reversed(range(len(tokens) - 1)):
        if words.proper[i] and words.proper[i + 1] and words.place[i + 1]:
            ends[i] = ends[i + 1]
    offsets = [
        (tokens[i].start, tokens[i].end - 1, tokens[ends[i]].end - 1)
        for i in heads
        if i < len(tokens)
    ]
    return subwords.at(np.array(offsets, np.int64).reshape(-1, 3))


class Layout:
    """A table with a row for each ordered pair of anchors in each window, and a column for each attention head.

    Row 0 is blank, for two anchors that share no window.
    """

    def __init__(self, anchors: Array, windows: list[Window]) -> None:
        self.windows = windows
        self._starts, kept = np.unique(anchors[:, 0], return_index=True)
        self._anchors, self._known = anchors[kept], np.append(self._starts, -1)
        extents = np.array(
            [(window.start, window.start + len(window.ids) - 2) for window in windows]
        )
        self._first, self._end = np.searchsorted(self._starts, extents).T
        self.bounds = np.cumsum([1, *(self._end - self._first) ** 2])
        """The rows of window n are from `bounds[n]` to `bounds[n + 1]`."""

    def measure(self, number: int, queries: Tensor, keys: Tensor) -> Tensor:
        """The rows of one window. `queries` and `keys` have the shape (attention heads, subwords, size)."""
        window = self.windows[number]
        inside = self._anchors[self._first[number] : self._end[number]] - window.start + 1
        first, last, name_last = (
            torch.as_tensor(inside, device=keys.device).clamp(max=len(window.ids) - 2).T
        )
        places = torch.arange(len(window.ids), device=keys.device)
        owners, covered = ((first[:, None] <= places) & (places <= name_last[:, None])).nonzero().T
        asking = (queries.index_select(1, first) + queries.index_select(1, last)) / (
            2 * keys.shape[2] ** 0.5
        )
        parts = (keys @ asking.mT).softmax(1).index_select(1, covered).float()
        shares = parts.new_zeros(len(keys), len(first), len(first)).index_add(1, owners, parts)
        return (shares / _FAINT).log1p().permute(2, 1, 0).flatten(0, 1)

    def rows(self, one: Array, other: Array) -> Array:
        """For pairs of anchors, each named by its first subword: the row from one to the other, and the row back."""
        a, b = np.searchsorted(self._starts, one), np.searchsorted(self._starts, other)
        window = (
            np.searchsorted(self._first, np.minimum(a, b), "right") - 1
        )  # The last that holds the earlier one.
        first, end, bound = self._first[window], self._end[window], self.bounds[window]
        found = (
            (self._known[a] == one)
            & (self._known[b] == other)
            & (a != b)
            & (np.maximum(a, b) < end)
        )
        a, b, count = a - first, b - first, end - first
        return np.where(
            found[:, None], np.stack([bound + a * count + b, bound + b * count + a], 1), 0
        )


def table_of(rows: list[Tensor]) -> Tensor:
    """From the rows of each window."""
    return pad(torch.cat(rows), (0, 0, 1, 0))


def packed(rows: Tensor) -> Tensor:
    return (rows * _STEPS).round().to("cpu", torch.uint8)


def unpacked(rows: Tensor) -> Tensor:
    return rows / _STEPS
