"""Working out all the fields of a cluster from its pairs, for files that give no more than those.

From `buku : bukunya :: teh : tehnya` (book, tea : their …) come the distance 3 and the analogy
counts 2 and 2. The id, the key, the label and the kind then follow as they do after a search.
"""

import sys
from collections.abc import Sequence
from itertools import chain

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist

from padan.analogy.corpus import Corpus
from padan.analogy.jit import Array
from padan.analogy.results import Cluster, Clusters
from padan.analogy.strings import normalise, symbols_of
from padan.analogy.table import Table

Pairs = Sequence[tuple[str, str]]
Symbols = Sequence[str]


def clusters_from_pairs(clusters: list[Pairs], unit: str, lowercase: bool) -> list[Cluster]:
    """A cluster for each list of pairs, in the same order."""
    pairs = chain.from_iterable(clusters)
    strings = normalise(chain.from_iterable(pairs), unit, lowercase)
    # The file has been read already, so no string is too long.
    corpus = Corpus(strings, unit, lowercase, sys.maxsize)
    numbers = np.searchsorted(np.array(corpus.strings, object), np.array(strings, object))

    # Left and right strings alternate.
    lefts = [symbols_of(string, unit) for string in strings[0::2]]
    rights = [symbols_of(string, unit) for string in strings[1::2]]
    sizes = np.array(list(map(len, clusters)), np.int64)
    ends = np.cumsum(sizes)
    firsts = ends - sizes

    analogies = np.zeros(len(lefts), np.int64)
    distances = np.zeros(len(clusters), np.int64)
    for cluster, rows in enumerate(map(slice, firsts, ends)):
        analogies[rows], distances[cluster] = _measure(lefts[rows], rights[rows])

    table = Table(firsts, sizes, distances, numbers[0::2], numbers[1::2], analogies)
    return list(Clusters(corpus, table, jobs=1))


def _measure(lefts: list[Symbols], rights: list[Symbols]) -> tuple[Array, int]:
    """The number of analogies of each pair in one cluster, and the pairs' commonest distance."""
    # `A : B :: C : D` needs d(A, B) = d(C, D), and d(A, C) = d(B, D).
    within_pairs = np.array(list(map(Indel.distance, lefts, rights)))
    among_lefts = cdist(lefts, lefts, scorer=Indel.distance)
    among_rights = cdist(rights, rights, scorer=Indel.distance)
    is_analogy = among_lefts == among_rights
    is_analogy &= within_pairs == within_pairs[:, None]
    commonest_distance = int(np.bincount(within_pairs).argmax())
    return is_analogy.sum(axis=1), commonest_distance
