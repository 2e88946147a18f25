"""How much the encoder attends from one possible mention to another.

Some attention heads of a pretrained encoder already look from a pronoun to its antecedent. A small
corpus is enough to learn which they are, though it is too small to learn the same from the states.

Mentions are chosen only after all the text is read, so attention is measured between *anchors*:
the tokens that could be the head of one. In `Sari Lestari tiba. Ia duduk.` (Sari Lestari arrived.
She sat down.) the attention from the anchor `Ia` to the anchor `Sari` is the share that the
subwords of `Ia` give to those of the whole name `Sari Lestari`.

The shares of a document are kept in one table, with a column for each attention head. `Layout`
says which row belongs to which pair of anchors.
"""

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import pad

from padan.coref.resolvers.blended.subwords import SPECIAL_TOKENS, Subwords, Window
from padan.coref.resolvers.ranker.forest import Array
from padan.coref.resolvers.ranker.words import Words

# A share of attention is kept as log(1 + share / _FAINT), which is below 7.
_FAINT = 1e-3

# That number is packed in steps of 1/36, so that 7 fits a byte.
_STEPS = 36

# An anchor is a row of three subwords. The first of them names the anchor.
_ANCHOR_COLUMNS = 3
_FIRST_SUBWORD = 0

# The row of the table for two anchors that share no window. It holds zeros.
_BLANK_ROW = 0

# The number of no subword.
_NO_SUBWORD = -1


def anchors_of(words: Words, subwords: Subwords, heads: Array) -> Array:
    """A row for each of these head tokens: its first subword, its last, and the last of its name.

    A token that opens no name of several words has its own last subword twice.
    """
    tokens = words.tokens
    name_ends = _last_tokens_of_names(words)
    offsets = []
    for head in heads:
        if head < len(tokens):
            token = tokens[head]
            last_of_name = tokens[name_ends[head]]
            offsets.append((token.start, token.end - 1, last_of_name.end - 1))
    table = np.array(offsets, np.int64).reshape(-1, _ANCHOR_COLUMNS)
    return subwords.at(table)


def _last_tokens_of_names(words: Words) -> list[int]:
    """For each token the last of the run of proper nouns in its sentence, or else itself."""
    count = len(words.tokens)
    ends = list(range(count))
    for number in reversed(range(count - 1)):
        following = number + 1
        is_same_sentence = words.place[following] > 0
        if words.proper[number] and words.proper[following] and is_same_sentence:
            ends[number] = ends[following]
    return ends


class Layout:
    """Where the attention table has each ordered pair of anchors in each window.

    After the blank row come the rows of each window in turn. If the first window has 3 anchors,
    it has the rows 1 to 9, and the attention from its anchor `i` to its anchor `j` is in the row
    `1 + 3 * i + j`.

    Attributes:
        windows: the windows of the document.
        bounds: the rows of window `n` are from `bounds[n]` to before `bounds[n + 1]`.
    """

    def __init__(self, anchors: Array, windows: list[Window]) -> None:
        self.windows = windows
        self._starts, distinct = np.unique(anchors[:, _FIRST_SUBWORD], return_index=True)
        self._anchors = anchors[distinct]
        # A search for a subword beyond the last anchor ends on the extra entry.
        self._padded_starts = np.append(self._starts, _NO_SUBWORD)

        # The anchors of window `n` are those from `_first[n]` to before `_end[n]`.
        window_starts = np.array([window.start for window in windows])
        window_sizes = np.array([_size(window) for window in windows])
        self._first = np.searchsorted(self._starts, window_starts)
        self._end = np.searchsorted(self._starts, window_starts + window_sizes)
        pair_counts = (self._end - self._first) ** 2
        self.bounds = np.cumsum([_BLANK_ROW + 1, *pair_counts])

    def measure(self, number: int, queries: Tensor, keys: Tensor) -> Tensor:
        """The rows of one window. `queries` and `keys` have the shape (heads, subwords, size)."""
        first, last, name_last = self._places_in_window(number, keys.device)
        head_count, length, head_size = keys.shape
        anchor_count = len(first)

        # Each subword of each anchor's name, as its anchor and its place in the window.
        places = torch.arange(length, device=keys.device)
        has_started = first[:, None] <= places
        has_not_ended = places <= name_last[:, None]
        owners, covered = (has_started & has_not_ended).nonzero().T

        # An anchor asks with the mean of two queries, scaled as in the encoder's own attention.
        summed_queries = queries.index_select(1, first) + queries.index_select(1, last)
        asking = summed_queries / (2 * head_size**0.5)
        to_subwords = (keys @ asking.mT).softmax(dim=1)
        to_names = to_subwords.index_select(1, covered).float()

        shares = to_names.new_zeros(head_count, anchor_count, anchor_count)
        shares = shares.index_add(1, owners, to_names)
        logarithms = (shares / _FAINT).log1p()
        # From (heads, to, from) to a row for each (from, to).
        return logarithms.permute(2, 1, 0).flatten(0, 1)

    def rows(self, one: Array, other: Array) -> Array:
        """For pairs of anchors, each named by its first subword: the row there, and the row back.

        Both are blank if the two share no window, are the same, or are not both anchors.
        """
        source = np.searchsorted(self._starts, one)
        target = np.searchsorted(self._starts, other)
        are_anchors = (self._padded_starts[source] == one) & (self._padded_starts[target] == other)

        # The last window that holds the earlier anchor reaches farthest towards the later.
        earlier = np.minimum(source, target)
        later = np.maximum(source, target)
        window = np.searchsorted(self._first, earlier, "right") - 1
        first = self._first[window]
        end = self._end[window]
        is_measured = are_anchors & (source != target) & (later < end)

        first_row = self.bounds[window]
        count = end - first
        source_place = source - first
        target_place = target - first
        there = first_row + source_place * count + target_place
        back = first_row + target_place * count + source_place
        both = np.stack([there, back], axis=1)
        return np.where(is_measured[:, None], both, _BLANK_ROW)

    def _places_in_window(self, number: int, device: torch.device) -> Tensor:
        """The three columns of a window's anchors, as places in its `ids`."""
        window = self.windows[number]
        anchors = self._anchors[self._first[number] : self._end[number]]
        # The place 0 has the opening special token.
        places = torch.as_tensor(anchors - window.start + 1, device=device)
        # A word or a name may go on beyond the window.
        return places.clamp(max=_size(window)).T


def _size(window: Window) -> int:
    """How many subwords of the text a window has."""
    return len(window.ids) - SPECIAL_TOKENS


def table_of(rows: list[Tensor]) -> Tensor:
    """The attention table, from the rows of each window."""
    one_row_on_top = (0, 0, 1, 0)
    return pad(torch.cat(rows), one_row_on_top)


def packed(rows: Tensor) -> Tensor:
    """Rows of the table as bytes, on the CPU."""
    steps = (rows * _STEPS).round()
    return steps.to("cpu", torch.uint8)


def unpacked(rows: Tensor) -> Tensor:
    return rows / _STEPS
