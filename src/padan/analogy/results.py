"""Clusters as users see them: `padan.Cluster` and `padan.Clusters`.

A search may find millions of clusters. They stay in the arrays of a `Table`, and a cluster becomes
an object, with its id and its label, only when it is read.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, compress
from operator import attrgetter
from statistics import median_high
from typing import Any, overload

import numpy as np

from padan.analogy.cluster_ids import as_hex, hashes_of
from padan.analogy.corpus import Corpus, digests
from padan.analogy.jit import Array
from padan.analogy.nlg_text import nlg_line
from padan.analogy.oppositions.characters import Text, as_text
from padan.analogy.oppositions.labels import labels_of_table
from padan.analogy.records import FORMAT_VERSION, RecordWriter
from padan.analogy.table import Table
from padan.display import Shown, ShownList
from padan.errors import InputError
from padan.runtime.progress import in_turn
from padan.runtime.workers import Progress, map_in_threads

# The clusters that are turned into objects, or into JSONL, at a time.
_CHUNK = 4096
# NumPy copies an array of indices to int64, so a table's rows are read this many at a time.
_ROWS_AT_A_TIME = 1 << 22


@dataclass(frozen=True, slots=True)
class Cluster(Shown):
    """Pairs of strings that show one opposition. `len` gives their number.

    Attributes:
        id: a hash of the pairs and the unit. The same cluster has the same id in every run.
        key: a hash of the count difference and the distance. It is the same in any corpus that
            shows the opposition.
        pairs: each pair's left and right string.
        analogies: for each pair, the number of the cluster's pairs with which it forms an analogy,
            itself included.
        rate: the share of the pairs of pairs that are analogies.
        distance: the symbols to insert and delete, to turn a left string into its right.
        label: the opposition written out. It is only for reading, so renaming it changes no result.
        unit: the symbols that the strings were read as, `char` or `word`.
        lowercase: whether case was folded first.
        kind: `insertion`, `substitution`, `affix`, `reordering`, `spelling`, `punctuation` or
            `case`.

    Example:
        >>> cluster = padan.clusters(["buku", "bukunya", "sepeda", "sepedanya"])[0]
        >>> cluster.label, cluster.kind, len(cluster)
        ('… : …nya', 'affix', 2)
        >>> cluster.pairs
        (('buku', 'bukunya'), ('sepeda', 'sepedanya'))
    """

    id: str
    key: str
    pairs: tuple[tuple[str, str], ...]
    analogies: tuple[int, ...]
    rate: float
    distance: int
    label: str
    unit: str
    lowercase: bool
    kind: str = ""

    def __len__(self) -> int:
        return len(self.pairs)

    @property
    def typical_pair(self) -> tuple[str, str]:
        """Of the half of the pairs with the most analogies, one of middling length.

        Example:
            >>> words = ["teh", "tehnya", "buku", "bukunya", "sepeda", "sepedanya"]
            >>> padan.clusters(words)[0].typical_pair
            ('buku', 'bukunya')
        """
        # A cluster that was built by hand may have no counts.
        usual = median_high(self.analogies or [0])
        counted = zip(self.pairs, self.analogies, strict=False)
        best = [pair for pair, count in counted if count >= usual] or self.pairs
        by_length = sorted(best, key=lambda pair: len(pair[0]))
        return by_length[len(by_length) // 2]

    def to_dict(self) -> dict[str, Any]:
        """The cluster's JSONL record.

        Returns:
            Its fields, with lists in place of tuples, and the `version` of the format.

        Example:
            >>> cluster = padan.clusters(["buku", "bukunya", "sepeda", "sepedanya"])[0]
            >>> cluster.to_dict()["pairs"]
            [['buku', 'bukunya'], ['sepeda', 'sepedanya']]
        """
        return {
            "id": self.id,
            "key": self.key,
            "pairs": [list(pair) for pair in self.pairs],
            "analogies": list(self.analogies),
            "rate": self.rate,
            "distance": self.distance,
            "label": self.label,
            "unit": self.unit,
            "lowercase": self.lowercase,
            "kind": self.kind,
            "version": FORMAT_VERSION,
        }

    def to_nlg(self) -> str:
        """The cluster in the text format of nlg, the Lepage laboratory's package.

        Returns:
            One line, without a line end.

        Raises:
            InputError: if a string holds something that the format reserves, such as ` : `.

        Example:
            >>> padan.clusters(["buku", "bukunya", "sepeda", "sepedanya"])[0].to_nlg()
            'buku : bukunya :: sepeda : sepedanya'
        """
        return nlg_line(self.pairs, is_grid=False)


def size_order(cluster: Cluster) -> tuple[int, int]:
    """A key that sorts as `padan.clusters` does: the largest first, then by distance."""
    return -len(cluster.pairs), cluster.distance


def largest_first(clusters: Iterable[Cluster]) -> list[Cluster]:
    """Each cluster once, in the order of `padan.clusters`."""
    by_id = {cluster.id: cluster for cluster in clusters}
    return sorted(by_id.values(), key=size_order)


def members_of(clusters: Iterable[Cluster]) -> set[str]:
    """All the strings of the clusters' pairs."""
    pairs = chain.from_iterable(map(attrgetter("pairs"), clusters))
    return set(chain.from_iterable(pairs))


def settings_of(clusters: Iterable[Cluster]) -> tuple[str, bool]:
    """The `unit` and `lowercase`, which the clusters must share. Without clusters, the defaults."""
    settings = {(cluster.unit, cluster.lowercase) for cluster in clusters}
    if len(settings) > 1:
        raise InputError(
            "These clusters were found with different units, or only some in lower case. "
            "Use one kind at a time."
        )
    return settings.pop() if settings else ("char", False)


class Clusters(Shown, Sequence[Cluster]):
    """A read-only sequence of clusters, largest first. `padan.clusters` makes it.

    An index gives a `Cluster`, and a slice gives a list of them. They are made as they are read,
    so a result with millions of clusters takes little memory.

    Example:
        >>> clusters = padan.clusters(padan.read_corpus("examples/kata.txt"), min_size=10)
        >>> [cluster.label for cluster in clusters[:2]]
        ['… : di…', '… : …nya']
    """

    def __init__(self, corpus: Corpus, table: Table, jobs: int) -> None:
        self._corpus = corpus
        self._table = table
        self._jobs = jobs

        # Most strings of a large corpus are in no cluster, so only the members are prepared.
        self._is_member = _find_members(table, len(corpus.strings))
        members = list(compress(corpus.strings, self._is_member.tolist()))
        self._string_hashes = np.zeros(len(corpus.strings), np.uint64)
        self._string_hashes[self._is_member] = digests(members)

        # The other strings are empty in this text, so every string keeps its number.
        text = as_text(members, corpus.unit)
        members_before = np.cumsum(np.insert(self._is_member, 0, False))
        self._text = Text(text.characters, text.starts[members_before])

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
        # A range takes a negative index, and refuses one that is too large, as a list does.
        position = range(len(self))[index]
        return self[position : position + 1][0]

    def __iter__(self) -> Iterator[Cluster]:
        for start in range(0, len(self), _CHUNK):
            yield from self[start : start + _CHUNK]

    def jsonl(self) -> Iterator[str]:
        """The JSONL file of the clusters, much faster than from each one's `to_dict`.

        Returns:
            The file in pieces of whole lines, for `file.writelines(clusters.jsonl())`.

        Example:
            >>> clusters = padan.clusters(["buku", "bukunya", "sepeda", "sepedanya"])
            >>> with open("clusters.jsonl", "w", encoding="utf-8") as file:
            ...     file.writelines(clusters.jsonl())
            >>> padan.read_clusters("clusters.jsonl") == list(clusters)
            True
        """
        return map(bytes.decode, self._utf8())

    def _utf8(self, progress: Progress | None = None) -> Iterator[bytes]:
        """The same pieces as bytes, for a caller that would only encode them again."""
        writer = RecordWriter(self._corpus, self._is_member)

        def write_chunk(start: int) -> bytes:
            table = self._table.take(slice(start, start + _CHUNK))
            hashes = hashes_of(table, self._corpus, self._string_hashes)
            labels = labels_of_table(self._text, table, self._corpus.unit)
            return writer.write(table, hashes, labels)

        starts = range(0, len(self), _CHUNK)
        chunks = map_in_threads(write_chunk, starts, self._jobs)
        # The large clusters come first, and the time goes with the pairs.
        pair_counts = [int(self._table.sizes[start : start + _CHUNK].sum()) for start in starts]
        return in_turn(chunks, pair_counts, progress)

    def _objects(self, table: Table) -> list[Cluster]:
        """The table's clusters as objects. Each column is converted whole, which is faster."""
        corpus = self._corpus
        unit = corpus.unit
        lowercase = corpus.lowercase
        lefts = map(corpus.strings.__getitem__, table.left.tolist())
        rights = map(corpus.strings.__getitem__, table.right.tolist())
        pairs = tuple(zip(lefts, rights, strict=True))
        analogies = tuple(table.analogies.tolist())

        hashes = hashes_of(table, corpus, self._string_hashes)
        labels = labels_of_table(self._text, table, unit)
        ends = table.firsts + table.sizes
        columns = zip(
            as_hex(hashes.ids),
            as_hex(hashes.keys),
            map(slice, table.firsts.tolist(), ends.tolist()),
            table.rates().tolist(),
            table.distance.tolist(),
            labels.texts(),
            labels.kind_names(),
            strict=True,
        )
        return [
            Cluster(
                id_, key, pairs[rows], analogies[rows], rate, distance, label, unit, lowercase, kind
            )
            for id_, key, rows, rate, distance, label, kind in columns
        ]


def _find_members(table: Table, string_count: int) -> Array:
    """For each string of the corpus, whether it is in any of the table's pairs."""
    is_member = np.zeros(string_count, bool)
    for start in range(0, len(table.left), _ROWS_AT_A_TIME):
        rows = slice(start, start + _ROWS_AT_A_TIME)
        is_member[table.left[rows]] = True
        is_member[table.right[rows]] = True
    return is_member
