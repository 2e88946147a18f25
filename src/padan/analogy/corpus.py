"""A corpus as arrays: sorted distinct strings, their symbols, fingerprints and anagram classes."""

from collections.abc import Iterable
from hashlib import blake2b
from typing import NamedTuple

import numpy as np

from padan.analogy.counts import classify
from padan.analogy.jit import Array
from padan.analogy.strings import check_length, normalise


class Packed(NamedTuple):
    """Strings end to end: string `i` is `symbols[starts[i]:starts[i + 1]]`, as indices into `alphabet`."""

    symbols: Array
    starts: Array
    alphabet: list[str]


def pack(strings: list[str], unit: str) -> Packed:
    if unit == "char":
        lengths = [len(string) for string in strings]
        points = np.frombuffer("".join(strings).encode("utf-32-le", "surrogatepass"), np.uint32)
        used = np.zeros(int(points.max(initial=0)) + 1, bool)
        used[points] = True
        alphabet = [chr(point) for point in np.flatnonzero(used)]
        symbols = (np.cumsum(used, dtype=np.uint32) - np.uint32(1))[points]
    else:
        lengths = [string.count(" ") + 1 for string in strings]
        words = " ".join(strings).split()
        alphabet = sorted(set(words))
        index = {word: number for number, word in enumerate(alphabet)}
        symbols = np.array([index[word] for word in words], np.uint32)
    return Packed(symbols, np.cumsum([0, *lengths], dtype=np.int64), alphabet)


def digests(strings: Iterable[str]) -> Array:
    """A 64-bit hash of each string, the same in every run and on every machine."""
    hashes = (
        blake2b(string.encode("utf-8", "surrogatepass"), digest_size=8).digest()
        for string in strings
    )
    return np.frombuffer(b"".join(hashes), "<u8")


def symbol_values(alphabet: list[str]) -> Array:
    """Two random 32-bit values for each symbol. They depend on the symbol alone, as cluster keys require."""
    return digests(alphabet).view("<u4").reshape(-1, 2)


class Corpus:
    """Strings are numbered in sorted order, so that comparing numbers compares strings.

    A fingerprint is the sum of a string's symbol values, in two 32-bit lanes. Equal count differences give
    equal differences of fingerprints; the converse is confirmed on the symbols.
    """

    def __init__(self, strings: Iterable[str], unit: str, lowercase: bool, max_length: int) -> None:
        given = normalise(strings, unit, lowercase)
        check_length(given, max_length)
        self.unit, self.lowercase = unit, lowercase
        self.strings = sorted(set(given) - {""})
        self.packed = symbols, starts, alphabet = pack(self.strings, unit)
        self.fingerprints = np.zeros((len(self.strings), 2), np.uint32)
        for lane, values in enumerate(symbol_values(alphabet).T):
            self.fingerprints[:, lane] = np.add.reduceat(
                values[symbols], starts[:-1], dtype=np.uint32
            )

        whole = as_one_word(self.fingerprints)
        self.class_of = classify(symbols, starts, len(alphabet), whole, np.argsort(whole))
        self.class_members = np.argsort(self.class_of, kind="stable")
        self.class_sizes = np.bincount(self.class_of)
        self.class_starts = np.cumsum(self.class_sizes) - self.class_sizes

    def differences(self, left: Array, right: Array) -> Array:
        """The fingerprint of each pair's count difference, as one 64-bit word."""
        return as_one_word(
            self.fingerprints.take(right, axis=0) - self.fingerprints.take(left, axis=0)
        )


def as_one_word(lanes: Array) -> Array:
    return lanes.astype("<u4", copy=False).view("<u8").ravel()
