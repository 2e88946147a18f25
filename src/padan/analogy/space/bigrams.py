"""How well two tokens go together, by the bigrams of a corpus.

The measure is lift: how much more often the pair occurs than chance would have it. Counts are sparse, so the prior
comes from soft word classes (the aggregate Markov model of Saul and Pereira), and the counts update it as a Poisson
rate. An unseen pair is therefore implausible only where the corpus gave it chances to occur.

A token is a word; in word lists and in scripts without spaces, a character. Its number is its slot in a hash table.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from padan.analogy.intrinsics import add_in_any_order
from padan.analogy.jit import Array, inlined_step, integer, kernel, step
from padan.analogy.oppositions.characters import (
    POINT,
    SPACE,
    UNSPACED,
    WORD,
    Text,
    as_text,
    at_boundary,
)

EDGE = 1
"""The hash of a string's start and end."""

_CLASSES = 32
_ROUNDS = 30
_CLASS_PRIOR = 1.0
"""Occurrences that each token is assumed to have had with no particular class."""
_DOUBT = 0.05
"""The share of any token's occurrences that have no particular class."""
_LIFT_PRIOR = 0.5
"""The shape of the Gamma prior: how many occurrences the classes' guess is worth."""


class Tables(NamedTuple):
    tokens: Array
    """Hashes, 0 in an empty slot. The other arrays of tokens are zero there too."""
    counts: Array
    pairs: Array
    pair_counts: Array
    as_first: Array
    as_second: Array
    """The classes' lift for a pair is the dot product of its tokens' rows."""
    total: float


class Bigrams:
    def __init__(self, strings: list[str], unit: str) -> None:
        self._unit = unit
        self._by_letters = unit == "char" and 2 * sum(" " in string for string in strings) < len(
            strings
        )
        text = self.text(strings)
        self.is_unspaced = 2 * int(np.count_nonzero(text.characters & UNSPACED)) > len(
            text.characters
        )
        self.is_word_list = self._by_letters and not self.is_unspaced
        hashes, lengths = _hash_tokens(*text)
        tokens, stream = _tabulate(hashes, _slots_for(len(np.unique(hashes))))
        keys = stream[:-1] * len(tokens) + stream[1:] + 1
        pairs, slots = _tabulate(keys, _slots_for(len(np.unique(keys))))
        together = sparse.csr_array(
            (np.ones(len(keys), np.float32), (stream[:-1], stream[1:])), (len(tokens),) * 2
        )
        self.neighbours = (
            np.diff(together.indptr),
            np.bincount(together.indices, minlength=len(tokens)),
        )
        """For each token, how many different ones follow it, and how many precede it."""
        self.lengths = np.zeros(len(tokens), np.int64)
        self.lengths[stream] = lengths
        counts = np.bincount(stream[1:], minlength=len(tokens))
        pair_counts = np.bincount(slots, minlength=len(pairs))
        self.tables = Tables(
            tokens, counts, pairs, pair_counts, *_soft_classes(together), float(len(keys))
        )

    def text(self, strings: list[str]) -> Text:
        """The strings, with word boundaries between all tokens."""
        characters, starts = as_text(strings, self._unit)
        if self._unit == "char":
            characters[self._by_letters | (characters & UNSPACED > 0)] &= ~WORD
        return Text(characters, starts)

    def tokens_of(self, strings: list[str]) -> tuple[Array, Array]:
        """The slots of all the tokens, and where each string starts among them. Each ends with an `EDGE`."""
        hashes, _ = _hash_tokens(*self.text(strings))
        return _look_up(self.tables.tokens, hashes), np.flatnonzero(hashes == EDGE) + 1


def _slots_for(entries: int) -> int:
    return 1 << (2 * entries).bit_length()


def _soft_classes(together: sparse.csr_array) -> tuple[Array, Array]:
    """Expectation maximisation of P(first, second) = Σ P(class) P(first | class) P(second | class)."""
    used = np.flatnonzero(np.diff(together.indptr))
    counts = together[used][:, used]
    rows = np.repeat(np.arange(len(used)), np.diff(counts.indptr))
    first, second = (
        np.random.default_rng(0).uniform(0.5, 1.5, (2, len(used), _CLASSES)).astype(np.float32)
    )
    for _ in range(_ROUNDS):
        second = second / second.sum(axis=0)
        ratios = counts.copy()
        ratios.data = counts.data / _dot_products(
            first, second, rows, counts.indices.astype(np.int64)
        )
        first, second = first * (ratios @ second) + 1e-9, second * (ratios.T @ first) + 1e-9
    shares = first.sum(axis=0) / max(1, first.sum())
    as_first, as_second = np.zeros((2, together.shape[0], _CLASSES), np.float32)
    for target, expected, scale in ((as_first, first, 1), (as_second, second, shares)):
        smoothed = expected + _CLASS_PRIOR * shares
        target[used] = (
            (1 - _DOUBT) * smoothed / smoothed.sum(axis=1, keepdims=True) + _DOUBT * shares
        ) / scale
    return as_first, as_second


@kernel
def _dot_products(first: Array, second: Array, rows: Array, columns: Array) -> Array:
    products = np.empty(len(rows), np.float32)
    for entry in range(len(rows)):
        products[entry] = dot(first[rows[entry]], second[columns[entry]])
    return products


@inlined_step
def dot(one: Array, other: Array) -> float:
    total = np.float32(0)
    for k in range(_CLASSES):
        total = add_in_any_order(total, one[k] * other[k])
    return float(total)


@inlined_step
def lift(tables: Tables, first: int, second: int, left_out: int) -> float:
    """1 for chance, and for a token that was never seen. `left_out` occurrences of the pair are ignored."""
    if tables.counts[first] <= left_out or tables.counts[second] <= left_out:
        return 1.0
    seen = max(
        0,
        tables.pair_counts[slot_of(tables.pairs, first * len(tables.tokens) + second + 1)]
        - left_out,
    )
    expected = tables.counts[first] * tables.counts[second] / tables.total
    guess = dot(tables.as_first[first], tables.as_second[second])
    return float((seen + _LIFT_PRIOR) / (expected + _LIFT_PRIOR / guess))


@step
def slot_of(table: Array, key: int) -> int:
    """Where the key is, or else the empty slot that it would take."""
    mask = len(table) - 1
    slot = (key * 0x2545F4914F6CDD1D >> 24) & mask
    while table[np.uint64(slot)] and table[np.uint64(slot)] != key:
        slot = (slot + 1) & mask
    return slot


@step
def token_start(string: Array, position: int) -> int:
    while not at_boundary(string, position):
        position -= 1
    return position


@step
def token_end(string: Array, position: int) -> int:
    while not at_boundary(string, position):
        position += 1
    return position


@step
def hash_of(token: Array) -> int:
    value = np.int64(EDGE)
    for character in token:
        value = (value ^ value >> 29) * 0x5851F42D4C957F2D + (character & POINT)
    return int(value)


@step
def token_before(tokens: Array, string: Array, position: int) -> int:
    while position and string[position - 1] & SPACE:
        position -= 1
    return slot_of(tokens, hash_of(string[token_start(string, max(0, position - 1)) : position]))


@step
def token_after(tokens: Array, string: Array, position: int) -> int:
    while position < len(string) and string[position] & SPACE:
        position += 1
    return slot_of(
        tokens, hash_of(string[position : token_end(string, min(len(string), position + 1))])
    )


@kernel
def _hash_tokens(characters: Array, starts: Array) -> tuple[Array, Array]:
    """The tokens of all the strings, with an `EDGE` before, between and after them; and their lengths."""
    hashes = np.full(len(characters) + len(starts), EDGE, np.int64)
    lengths, count = np.zeros(len(hashes), np.int64), 1
    for number in range(len(starts) - 1):
        string, position = characters[starts[number] : starts[number + 1]], integer(0)
        while position < len(string):
            end = token_end(string, position + 1)
            if not string[position] & SPACE:
                hashes[count], lengths[count] = hash_of(string[position:end]), end - position
                count += 1
            position = end
        count += 1
    return hashes[:count], lengths[:count]


@kernel
def _tabulate(keys: Array, size: int) -> tuple[Array, Array]:
    table = np.zeros(size, np.int64)
    for key in keys:
        table[slot_of(table, key)] = key
    return table, _look_up(table, keys)


@kernel
def _look_up(table: Array, keys: Array) -> Array:
    slots = np.empty(len(keys), np.int64)
    for position in range(len(keys)):
        slots[position] = slot_of(table, keys[position])
    return slots
