"""A text as the encoder's subwords, cut into overlapping windows.

The encoder reads only so many subwords at once. Each subword is the *own* of one window, and may be
context in the next. A text of 600 subwords, in windows of at most 512, is read like this:

    window 1    reads 0 to 332      owns 0 to 300
    window 2    reads 268 to 600    owns 300 to 600
"""

from itertools import pairwise
from math import ceil
from typing import Any, NamedTuple

import numpy as np

from padan.coref.resolvers.ranker.forest import Array
from padan.coref.resolvers.ranker.words import Words

# A window has one special token before its subwords, and one after them.
SPECIAL_TOKENS = 2

# So many subwords at each side of a window only give context.
_CONTEXT = 32

# The tokenizer is given so many tokens at a time, to bound its memory.
_TOKENS_AT_ONCE = 2048


class Window(NamedTuple):
    """What the encoder reads at once.

    Attributes:
        ids: the subwords, between the two special tokens.
        own: the places in `ids` whose states are kept. Those of all windows together are the
            text's subwords.
        start: the number in the text of the subword after the opening special token.
    """

    ids: list[int]
    own: slice
    start: int


class Subwords:
    """The subwords of a text as `ids`, and where in the text each starts."""

    def __init__(self, words: Words, tokenizer: Any) -> None:
        self._special_ids = tokenizer("")["input_ids"]
        self.ids: list[int] = []
        starts: list[int] = []
        count = len(words.tokens)
        for first in range(0, count, _TOKENS_AT_ONCE):
            end = min(count, first + _TOKENS_AT_ONCE)
            text, origins = _spaced(words, range(first, end))
            encoded = tokenizer(
                text,
                add_special_tokens=False,
                return_offsets_mapping=True,
                verbose=False,
            )
            self.ids += encoded["input_ids"]
            starts += [origins[start] for start, _ in encoded["offset_mapping"]]
        if not self.ids:  # The blank token of an empty text still needs a subword.
            self.ids = [tokenizer.unk_token_id]
            starts = [0]
        # `at` searches these, so they must never fall.
        self._starts = np.maximum.accumulate(starts)

    def at(self, offsets: Array) -> Array:
        """The subword that holds each of these characters of the text."""
        started = np.searchsorted(self._starts, offsets, "right")
        return np.maximum(started - 1, 0)

    def windows(self, size: int) -> list[Window]:
        """As few windows as hold the text, of equal length, each with at most `size` ids."""
        opening = self._special_ids[0]
        closing = self._special_ids[-1]
        windows = []
        for own_start, own_end in pairwise(self._cuts(size - SPECIAL_TOKENS)):
            start = max(0, own_start - _CONTEXT)
            ids = [opening, *self.ids[start : own_end + _CONTEXT], closing]
            # The opening special token moves every subword on by one place.
            own = slice(own_start - start + 1, own_end - start + 1)
            windows.append(Window(ids, own, start))
        return windows

    def _cuts(self, room: int) -> list[int]:
        """Where each window's own subwords start, and where the last end, if `room` fit in one."""
        total = len(self.ids)
        # The two ends of the text need no context, so their windows own that much more.
        inner_total = total - 2 * _CONTEXT
        inner_room = room - 2 * _CONTEXT
        count = max(1, ceil(inner_total / inner_room))
        inner_cuts = [_CONTEXT + inner_total * number // count for number in range(1, count)]
        return [0, *inner_cuts, total]


def _spaced(words: Words, positions: range) -> tuple[str, list[int]]:
    """These tokens with at most one space between two, and each character's offset in the text.

    A clitic is set off by a space, as in `buku nya` (her book), so that it has a subword of its own
    in any vocabulary.
    """
    pieces = []
    origins = []
    for position in positions:
        token = words.tokens[position]
        if position > positions.start:
            previous = words.tokens[position - 1]
            is_apart = previous.end < token.start
            is_in_one_word = previous.text[-1].isalnum() and token.text[0].isalnum()
            if is_apart or is_in_one_word:
                pieces.append(" ")
                origins.append(token.start)
        pieces.append(token.text)
        # NFC may have made the token longer than it is in the text.
        last = token.end - 1
        origins += [min(token.start + place, last) for place in range(len(token.text))]
    # An empty subword may start after the last character.
    origins.append(origins[-1])
    return "".join(pieces), origins
