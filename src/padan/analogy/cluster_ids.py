"""The `id` and the `key` of a cluster. Both are 64-bit hashes, written as 16 hexadecimal digits.

The id comes from the pairs, so the same cluster has the same id in every run. The key comes from
the count difference and the distance, so `buku : bukunya` and `teh : tehnya` (book, tea : their …)
give the same key even in two different corpora. Users store both, so neither may ever change.
"""

from typing import NamedTuple

import numpy as np

from padan.analogy.corpus import Corpus, digests
from padan.analogy.jit import Array
from padan.analogy.table import Table

# The finaliser of SplitMix64, as a shift and a factor for each round.
_MIXING_ROUNDS = (
    (30, 0xBF58476D1CE4E5B9),
    (27, 0x94D049BB133111EB),
    (31, 1),
)

_BYTES_IN_A_HASH = 8


class Hashes(NamedTuple):
    """One id and one key for each cluster of a table."""

    ids: Array
    keys: Array


def hashes_of(table: Table, corpus: Corpus, string_hashes: Array) -> Hashes:
    """`string_hashes` has the digest of each of the corpus's strings that is in a cluster."""
    unit_hash = digests([corpus.unit])

    # The left string is mixed once more than the right, so a pair differs from its reverse. The
    # pairs are summed, so their order does not matter.
    pair_hashes = _mix(_mix(string_hashes[table.left]) + string_hashes[table.right])
    ids = np.add.reduceat(pair_hashes, table.firsts) + unit_hash

    # All the pairs of a cluster have one count difference, so the first will do.
    differences = corpus.differences(table.left[table.firsts], table.right[table.firsts])
    keys = _mix(differences + unit_hash) + table.distance.astype(np.uint64)
    return Hashes(_mix(ids), _mix(keys))


def as_hex(hashes: Array) -> list[str]:
    big_endian = hashes.astype(">u8").tobytes()
    return big_endian.hex(" ", _BYTES_IN_A_HASH).split()


def _mix(words: Array) -> Array:
    for shift, factor in _MIXING_ROUNDS:
        shifted = words >> np.uint64(shift)
        words = (words ^ shifted) * np.uint64(factor)
    return words
