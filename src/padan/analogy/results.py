"""Clusters as users see them. Millions may be found, so they stay in arrays until they are read."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Any, overload

import numpy as np

from padan.analogy.corpus import Corpus, digests
from padan.analogy.jit import Array
from padan.analogy.labels import as_text, labels_of
from padan.analogy.records import FORMAT_VERSION, Records
from padan.analogy.table import Table
from padan.runtime.workers import map_in_threads

_CHUNK = 4096


@dataclass(frozen=True, slots=True)
class Cluster:
    """Pairs of strings that show one opposition."""

    id: str
    """A hash of the pairs and the unit: the same cluster has the same id in every run."""
    key: str
    """A hash of the count difference and the distance: the same in any corpus that shows the opposition."""
    pairs: tuple[tuple[str, str], ...]
    analogies: tuple[int, ...]
    """For each pair, the pairs of the cluster with which it forms an analogy, itself included."""
    rate: float
    distance: int
    label: str
    unit: str
    lowercase: bool

    def __len__(self) -> int:
        return len(self.pairs)

    def to_dict(self) -> dict[str, Any]:
        """The cluster's JSONL record."""
        lists = {"pairs": [list(pair) for pair in self.pairs], "analogies": list(self.analogies)}
        return {name: getattr(self, name) for name in self.__slots__} | lists | {"version": FORMAT_VERSION}


class Clusters(Sequence[Cluster]):
    """A read-only sequence of clusters, largest first. `padan.clusters` makes it."""

    def __init__(self, corpus: Corpus, table: Table, jobs: int) -> None:
        self._corpus, self._table, self._jobs = corpus, table, jobs
        self._text = as_text(corpus.strings)
        members = np.zeros(len(corpus.strings), bool)
        members[table.left] = members[table.right] = True
        self._digests = np.zeros(len(corpus.strings), np.uint64)
        self._digests[members] = digests(compress(corpus.strings, members.tolist()))

    def __len__(self) -> int:
        return len(self._table.sizes)

    def __repr__(self) -> str:
        return f"<{len(self):,} clusters from {len(self._corpus.strings):,} strings>"

    @overload
    def __getitem__(self, index: int) -> Cluster: ...
    @overload
    def __getitem__(self, index: slice) -> list[Cluster]: ...
    def __getitem__(self, index: int | slice) -> Cluster | list[Cluster]:
        if isinstance(index, slice):
            return self._objects(self._table.take(index))
        position = range(len(self))[index]
        return self[position : position + 1][0]

    def __iter__(self) -> Iterator[Cluster]:
        for start in range(0, len(self), _CHUNK):
            yield from self[start : start + _CHUNK]

    def jsonl(self) -> Iterator[str]:
        """The JSONL file in pieces of whole lines: `file.writelines(clusters.jsonl())`."""
        records = Records(self._corpus)

        def write(start: int) -> str:
            table = self._table.take(slice(start, start + _CHUNK))
            return records.format(table, *self._names(table))

        return map_in_threads(write, range(0, len(self), _CHUNK), self._jobs)

    def _objects(self, table: Table) -> list[Cluster]:
        corpus = self._corpus
        sides = (map(corpus.strings.__getitem__, side.tolist()) for side in (table.left, table.right))
        pairs, counts = tuple(zip(*sides, strict=True)), tuple(table.analogies.tolist())
        spans = map(slice, table.firsts.tolist(), (table.firsts + table.sizes).tolist())
        columns = zip(*self._names(table), spans, table.rates().tolist(), table.distance.tolist(), strict=True)
        return [
            Cluster(id_, key, pairs[rows], counts[rows], rate, distance, label, corpus.unit, corpus.lowercase)
            for id_, key, label, rows, rate, distance in columns
        ]

    def _names(self, table: Table) -> tuple[list[str], list[str], list[str]]:
        """Ids, keys and labels."""
        firsts, sizes, distance, left, right, _ = table
        unit = digests([self._corpus.unit])
        ids = np.add.reduceat(_mix(_mix(self._digests[left]) + self._digests[right]), firsts) + unit
        keys = _mix(self._corpus.differences(left[firsts], right[firsts]) + unit) + distance.astype(np.uint64)
        labels = labels_of(self._text, left, right, firsts, sizes, self._corpus.unit == "word")
        return _as_hex(_mix(ids)), _as_hex(_mix(keys)), labels


def _mix(words: Array) -> Array:
    """The finaliser of SplitMix64."""
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1)):
        words = (words ^ (words >> np.uint64(shift))) * np.uint64(factor)
    return words


def _as_hex(words: Array) -> list[str]:
    return words.astype(">u8").tobytes().hex(" ", 8).split()
