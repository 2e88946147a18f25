"""A text as the encoder's subwords, in overlapping windows."""

from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from padan.coref.resolvers.ranker.forest import Array
from padan.coref.resolvers.ranker.words import Words

_CONTEXT = 32
"""Subwords at each side of a window that only give context."""
_TOKENS_AT_ONCE = 2048


class Window(NamedTuple):
    ids: list[int]
    own: slice
    """The positions whose states are kept. Those of all windows together are the text's subwords."""
    start: int
    """The number in the text of the subword after the opening special token."""


class Subwords:
    def __init__(self, words: Words, tokenizer: Any) -> None:
        """A clitic is set off by spaces, so that it has a subword of its own in any vocabulary."""
        self._edges = tokenizer("")["input_ids"]
        self.ids: list[int] = []
        starts: list[int] = []
        for first in range(0, len(words.tokens), _TOKENS_AT_ONCE):
            text, origins = _spaced(
                words, range(first, min(len(words.tokens), first + _TOKENS_AT_ONCE))
            )
            encoded = tokenizer(
                text, add_special_tokens=False, return_offsets_mapping=True, verbose=False
            )
            self.ids += encoded["input_ids"]
            starts += [origins[start] for start, _ in encoded["offset_mapping"]]
        if not self.ids:
            self.ids, starts = [tokenizer.unk_token_id], [0]
        self._starts = np.maximum.accumulate(starts)

    def at(self, offsets: Array) -> Array:
        """The subword that holds each of these characters of the text."""
        return np.maximum(np.searchsorted(self._starts, offsets, "right") - 1, 0)

    def windows(self, size: int) -> list[Window]:
        """As few as hold the text, of equal length, each within `size` with its two special tokens."""
        total, room = len(self.ids), size - 2
        count = max(1, -(-(total - 2 * _CONTEXT) // (room - 2 * _CONTEXT)))
        cuts = [
            0,
            *(_CONTEXT + (total - 2 * _CONTEXT) * part // count for part in range(1, count)),
            total,
        ]
        windows = []
        for start, end in pairwise(cuts):
            first = max(0, start - _CONTEXT)
            ids = [self._edges[0], *self.ids[first : end + _CONTEXT], self._edges[-1]]
            windows.append(Window(ids, slice(1 + start - first, 1 + end - first), first))
        return windows


def _spaced(words: Words, positions: range) -> tuple[str, list[int]]:
    """The tokens with at most one space between them, and where in the document each character comes from."""
    pieces, origins = [], []
    for position in positions:
        token, before = words.tokens[position], words.tokens[position - 1]
        in_word = before.text[-1].isalnum() and token.text[0].isalnum()
        space = position > positions.start and (before.end < token.start or in_word)
        pieces.append(" " * space + token.text)
        origins += [token.start] * space + [
            min(token.start + i, token.end - 1) for i in range(len(token.text))
        ]
    return "".join(pieces), [*origins, origins[-1]]
