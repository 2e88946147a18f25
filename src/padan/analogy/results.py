"""Clusters as users see them. Millions may be found, so they stay in arrays until they are read."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Any, overload

import numpy as np

from padan.analogy.corpus import Corpus, digests
from padan.analogy.jit import Array
from padan.analogy.nlg_text import nlg_line
from padan.analogy.oppositions.characters import Text, as_text
from padan.analogy.oppositions.labels import label_points, labels_and_kinds
from padan.analogy.records import FORMAT_VERSION, Records
from padan.analogy.table import Table
from padan.display import Shown, ShownList
from padan.errors import InputError
from padan.runtime.workers import map_in_threads

_CHUNK = 4096


@dataclass(frozen=True, slots=True)
class Cluster(Shown):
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
    kind: str = ""
    """`insertion`, `substitution`, `affix`, `reordering`, `spelling`, `punctuation` or `case`."""

    def __len__(self) -> int:
        return len(self.pairs)

    @property
    def typical_pair(self) -> tuple[str, str]:
        """The pair with the most analogies; of equals, one of middling length."""
        most = max(self.analogies, default=0)
        best = [
            pair for pair, count in zip(self.pairs, self.analogies, strict=False) if count == most
        ] or self.pairs
        return sorted(best, key=lambda pair: len(pair[0]))[len(best) // 2]

    def to_dict(self) -> dict[str, Any]:
        """The cluster's JSONL record."""
        lists = {"pairs": [list(pair) for pair in self.pairs], "analogies": list(self.analogies)}
        return (
            {name: getattr(self, name) for name in self.__slots__}
            | lists
            | {"version": FORMAT_VERSION}
        )

    def to_nlg(self) -> str:
        """The cluster as a line of nlg's text."""
        return nlg_line(self.pairs, is_grid=False)


def largest_first(clusters: Iterable[Cluster]) -> list[Cluster]:
    """Each cluster once, in the order of `padan.clusters`."""
    return sorted(
        {cluster.id: cluster for cluster in clusters}.values(), key=lambda c: (-len(c), c.distance)
    )


def members_of(clusters: Iterable[Cluster]) -> set[str]:
    return {string for cluster in clusters for pair in cluster.pairs for string in pair}


def settings_of(clusters: Iterable[Cluster]) -> tuple[str, bool]:
    """The unit and `lowercase`, which the clusters must share."""
    settings = {(cluster.unit, cluster.lowercase) for cluster in clusters} or {("char", False)}
    if len(settings) > 1:
        raise InputError(
            "These clusters were found with different --unit or --lowercase. Use one kind at a time."
        )
    return settings.pop()


class Clusters(Shown, Sequence[Cluster]):
    """A read-only sequence of clusters, largest first. `padan.clusters` makes it."""

    def __init__(self, corpus: Corpus, table: Table, jobs: int) -> None:
        self._corpus, self._table, self._jobs = corpus, table, jobs
        members = self._members = np.zeros(len(corpus.strings), bool)
        for start in range(0, len(table.left), 1 << 22):
            members[table.left[start : start + (1 << 22)]] = members[
                table.right[start : start + (1 << 22)]
            ] = True
        strings = list(compress(corpus.strings, members.tolist()))
        characters, starts = as_text(strings, corpus.unit)
        self._text = Text(characters, starts[np.cumsum(np.insert(members, 0, False))])
        self._digests = np.zeros(len(corpus.strings), np.uint64)
        self._digests[members] = digests(strings)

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
            return ShownList(self._objects(self._table.take(index)))
        position = range(len(self))[index]
        return self[position : position + 1][0]

    def __iter__(self) -> Iterator[Cluster]:
        for start in range(0, len(self), _CHUNK):
            yield from self[start : start + _CHUNK]

    def jsonl(self) -> Iterator[str]:
        """The JSONL file in pieces of whole lines: `file.writelines(clusters.jsonl())`."""
        return map(bytes.decode, self._utf8())

    def _utf8(self) -> Iterator[bytes]:
        records = Records(self._corpus, self._members)

        def write(start: int) -> bytes:
            table = self._table.take(slice(start, start + _CHUNK))
            return records.format(
                table, *self._hashes(table), label_points(self._text, table, self._corpus.unit)
            )

        return map_in_threads(write, range(0, len(self), _CHUNK), self._jobs)

    def _objects(self, table: Table) -> list[Cluster]:
        corpus = self._corpus
        sides = (
            map(corpus.strings.__getitem__, side.tolist()) for side in (table.left, table.right)
        )
        pairs, counts = tuple(zip(*sides, strict=True)), tuple(table.analogies.tolist())
        spans = map(slice, table.firsts.tolist(), (table.firsts + table.sizes).tolist())
        names = (
            *map(_as_hex, self._hashes(table)),
            *labels_and_kinds(self._text, table, corpus.unit),
        )
        columns = zip(*names, spans, table.rates().tolist(), table.distance.tolist(), strict=True)
        return [
            Cluster(
                id_,
                key,
                pairs[rows],
                counts[rows],
                rate,
                distance,
                label,
                corpus.unit,
                corpus.lowercase,
                kind,
            )
            for id_, key, label, kind, rows, rate, distance in columns
        ]

    def _hashes(self, table: Table) -> tuple[Array, Array]:
        """Ids and keys."""
        firsts, _, distance, left, right, _ = table
        unit = digests([self._corpus.unit])
        ids = np.add.reduceat(_mix(_mix(self._digests[left]) + self._digests[right]), firsts) + unit
        keys = _mix(self._corpus.differences(left[firsts], right[firsts]) + unit) + distance.astype(
            np.uint64
        )
        return _mix(ids), _mix(keys)


def _mix(words: Array) -> Array:
    """The finaliser of SplitMix64."""
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1)):
        words = (words ^ (words >> np.uint64(shift))) * np.uint64(factor)
    return words


def _as_hex(words: Array) -> list[str]:
    return words.astype(">u8").tobytes().hex(" ", 8).split()
