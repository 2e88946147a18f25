"""A corpus as the arrays that the search works on: symbols, fingerprints and anagram classes.

Each symbol has a fixed random value, and a string's fingerprint is the sum of its symbols'
values. If `a` were worth 1, `b` 10 and `c` 100:

    number  string  fingerprint  anagram class
    0       a         1          0
    1       ab       11          1
    2       abc     111          3
    3       ac      101          2
    4       ba       11          1

`a : ac` and `ab : abc` have one count difference, so their fingerprints differ by one amount,
100. The converse can fail by chance, and so `counts.py` confirms it on the symbols.

A real fingerprint is two such sums, called lanes, each of 32 bits and with its own values. The
first lane says in which slab a pair is searched, and the second tells the pairs of a slab apart.
"""

from collections.abc import Iterable
from hashlib import blake2b
from typing import NamedTuple

import numpy as np

from padan.analogy.counts import classify
from padan.analogy.jit import Array, expect
from padan.analogy.strings import check_length, normalise

# The columns of an array of fingerprints.
BUCKET_LANE = 0
KEY_LANE = 1
_LANE_COUNT = 2

_DIGEST_BYTES = 8

# A corpus up to this size is searched sooner than the kernels are loaded.
MOST_PLAIN_STRINGS = 300
_MOST_PLAIN_SYMBOLS = 10_000


class Packed(NamedTuple):
    """Strings end to end. String `i` is `symbols[starts[i]:starts[i + 1]]`.

    A symbol is an index into the sorted `alphabet`. So `["ab", "ca"]` has the symbols
    `[0, 1, 2, 0]`, the starts `[0, 2, 4]` and the alphabet `["a", "b", "c"]`.
    """

    symbols: Array
    starts: Array
    alphabet: list[str]


class Corpus:
    """The distinct strings of a corpus. They are sorted, so comparing numbers compares strings.

    Attributes:
        strings: The normalised strings, without the empty one.
        packed: Their symbols.
        fingerprints: For each string, a row of two lanes.
        class_of: For each string, the number of its anagram class.
        class_members: The numbers of all the strings, class after class.
        class_sizes: For each class, how many strings it has.
        class_starts: For each class, where its strings start in `class_members`.
    """

    def __init__(self, strings: Iterable[str], unit: str, lowercase: bool, max_length: int) -> None:
        given = normalise(strings, unit, lowercase)
        check_length(given, max_length)
        self.unit = unit
        self.lowercase = lowercase
        self.strings = sorted(set(given) - {""})
        self.packed = pack(self.strings, unit)
        expect(len(self.strings), MOST_PLAIN_STRINGS)
        expect(len(self.packed.symbols), _MOST_PLAIN_SYMBOLS)
        self.fingerprints = _fingerprints(self.packed)

        self.class_of = _anagram_classes(self.packed, self.fingerprints)
        self.class_members = np.argsort(self.class_of, kind="stable")
        self.class_sizes = np.bincount(self.class_of)
        self.class_starts = np.cumsum(self.class_sizes) - self.class_sizes

    def differences(self, left: Array, right: Array) -> Array:
        """For each pair of strings, the fingerprint of its count difference."""
        return fingerprint_differences(self.fingerprints, left, right)


def pack(strings: list[str], unit: str) -> Packed:
    """Lay normalised strings end to end, as characters or as words."""
    if unit == "char":
        lengths = [len(string) for string in strings]
        symbols, alphabet = _number_characters(strings)
    else:
        lengths = [string.count(" ") + 1 for string in strings]
        symbols, alphabet = _number_words(strings)
    starts = np.cumsum([0, *lengths], dtype=np.int64)
    return Packed(symbols, starts, alphabet)


def digests(strings: Iterable[str]) -> Array:
    """A 64-bit hash of each string, the same in every run and on every machine."""
    hashes = (
        blake2b(string.encode("utf-8", "surrogatepass"), digest_size=_DIGEST_BYTES).digest()
        for string in strings
    )
    return np.frombuffer(b"".join(hashes), "<u8")


def symbol_values(alphabet: list[str]) -> Array:
    """For each symbol, a random 32-bit value in each lane.

    The values depend on the symbol alone, because a cluster's key is made from them and must be
    the same in every corpus.
    """
    halves = digests(alphabet).view("<u4")
    return halves.reshape(-1, _LANE_COUNT)


def fingerprint_differences(fingerprints: Array, left: Array, right: Array) -> Array:
    """Each right fingerprint minus its left one, lane by lane, as one 64-bit word."""
    lanes = fingerprints.take(right, axis=0) - fingerprints.take(left, axis=0)
    return _as_one_word(lanes)


def _as_one_word(lanes: Array) -> Array:
    """Each row of two lanes as one number, with the first lane in the low half on any machine."""
    little_endian = lanes.astype("<u4", copy=False)
    return little_endian.view("<u8").ravel()


def _number_characters(strings: list[str]) -> tuple[Array, list[str]]:
    """The symbols and the alphabet of `Packed`, by characters."""
    encoded = "".join(strings).encode("utf-32-le", "surrogatepass")
    code_points = np.frombuffer(encoded, np.uint32)
    highest = int(code_points.max(initial=0))
    is_used = np.zeros(highest + 1, bool)
    is_used[code_points] = True
    alphabet = [chr(point) for point in np.flatnonzero(is_used)]
    # A character's place in the alphabet is the number of used code points below it.
    number_of = np.cumsum(is_used, dtype=np.uint32) - np.uint32(1)
    return number_of[code_points], alphabet


def _number_words(strings: list[str]) -> tuple[Array, list[str]]:
    """The symbols and the alphabet of `Packed`, by words."""
    words = " ".join(strings).split()
    alphabet = sorted(set(words))
    number_of = {word: number for number, word in enumerate(alphabet)}
    symbols = np.array([number_of[word] for word in words], np.uint32)
    return symbols, alphabet


def _fingerprints(packed: Packed) -> Array:
    """The sum of each string's symbol values, in each lane. A sum wraps round at 32 bits."""
    symbols, starts, alphabet = packed
    string_starts = starts[:-1]
    fingerprints = np.zeros((len(string_starts), _LANE_COUNT), np.uint32)
    for lane, values in enumerate(symbol_values(alphabet).T):
        sums = np.add.reduceat(values[symbols], string_starts, dtype=np.uint32)
        fingerprints[:, lane] = sums
    return fingerprints


def _anagram_classes(packed: Packed, fingerprints: Array) -> Array:
    symbols, starts, alphabet = packed
    words = _as_one_word(fingerprints)
    order = np.argsort(words)
    return classify(symbols, starts, len(alphabet), words, order)
