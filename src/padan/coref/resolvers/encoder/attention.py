"""How much the encoder attends from one item to another.

In `Sari membaca bukunya` (Sari reads her book), some of the encoder's attention heads may look from
`nya` to `Sari`. That is evidence for a link, so the head that scores pairs is shown it.

An item looks from one subword: a mention from its first, and speech from its last. It is seen at
several, whose shares of the attention are summed: a mention at all its subwords, and speech only at
its two ends.
"""

from typing import NamedTuple

import numpy as np

from padan.coref.resolvers.encoder.arrays import Array, Flags, Numbers, NumPyOperations

# Shares are given on a logarithmic scale, on which those below this one are all near 0.
_LEAST_ATTENTION = 1e-3

# Their logarithms are divided by this, which leaves them between 0 and about 3.5.
_LOG_SCALE = 2


class Encoded(NamedTuple):
    """What the encoder makes of one window.

    Attributes:
        states: a vector for each subword.
        queries: of the attention heads that it shows, in the shape (heads, subwords, size).
        keys: of the same heads, in the same shape.
    """

    states: Array
    queries: Array
    keys: Array


def attention_table(
    do: NumPyOperations,
    encoded: Encoded,
    first: Numbers,
    last: Numbers,
    is_speech: Flags,
) -> Array:
    """A column for each attention head, and a row for each item that looks and each that is seen.

    `first`, `last` and `is_speech` describe the items in the window, the first two as places of
    subwords. Each item that looks has a row for each of them in turn, and then a row of zeros.
    """
    heads, subwords, head_size = encoded.keys.shape
    seen = _seen_subwords(subwords, first, last, is_speech)
    looking = np.where(is_speech, last, first)
    scale = head_size**-0.5
    queries = encoded.queries[:, looking] * scale

    # For each head and each item that looks: a share for each subword, then one for each item.
    by_subword = do.softmax(queries @ encoded.keys.mT)
    by_item = by_subword @ do.array(seen.T)
    by_pair = by_item.reshape(heads, -1).T
    return do.log1p(by_pair / _LEAST_ATTENTION) / _LOG_SCALE


def attention_rows(is_read: Flags) -> Numbers:
    """For each two items of a pool, the row of `attention_table` from the one to the other.

    `is_read` tells which of them are in the window. A pair with any other gets a row of zeros.
    """
    count = np.count_nonzero(is_read)
    place = is_read.cumsum() - 1
    rows_for_each = count + 1
    rows = place[:, None] * rows_for_each + place
    first_row_of_zeros = count
    both_are_read = is_read[:, None] & is_read
    return np.where(both_are_read, rows, first_row_of_zeros)


def _seen_subwords(subwords: int, first: Numbers, last: Numbers, is_speech: Flags) -> Flags:
    """For each item, the subwords at which it is seen; and last a row with none."""
    places = np.arange(subwords)
    starts = first[:, None]
    ends = last[:, None]
    at_an_end = (places == starts) | (places == ends)
    inside = (starts <= places) & (places <= ends)
    seen = np.where(is_speech[:, None], at_an_end, inside)
    nowhere = np.zeros_like(seen[:1])
    return np.concatenate([seen, nowhere])
