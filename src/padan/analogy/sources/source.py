"""A corpus or saved clusters, as one source of clusters.

`padan features travel.txt` has to search, and `padan features clusters.jsonl` does not. Both go
through a `Source`, which hides the difference. Each file is judged by its first lines:

    {"pairs": [["buku", "bukunya"], …], …}     a record with `pairs`: clusters that Padan saved
    buku : bukunya :: teh : tehnya             nlg's text: clusters
    anything else                              a corpus
"""

import logging
import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from padan import limits
from padan.analogy import api
from padan.analogy.nlg_text import is_nlg
from padan.analogy.results import Cluster, members_of
from padan.analogy.sources.advice import advice_on_none_found
from padan.analogy.sources.reader import Reader
from padan.analogy.sources.selection import select_clusters
from padan.analogy.stored import holds_records, parse_clusters
from padan.errors import ErrorHandler, reject
from padan.files.corpus import with_phrases
from padan.files.reading import PathLike, display_name
from padan.runtime.workers import Progress
from padan.settings import setting

log = logging.getLogger("padan")


@dataclass(frozen=True, repr=False)
class Source:
    """Corpora, saved clusters, or both. `padan.read_source` makes it.

    Attributes:
        corpora: the strings of each file or folder by its name, as `padan.compare` takes them.
            Those of a cluster file are the members of its clusters.
        saved: the clusters of the cluster files. It is empty if there were only corpora.

    Example:
        >>> source = padan.read_source("examples/kata.txt")
        >>> len(source.corpora), source.saved
        (1, [])
    """

    corpora: dict[str, list[str]]
    saved: list[Cluster]

    def __repr__(self) -> str:
        return f"<source of {len(self.strings):,} strings and {len(self.saved):,} saved clusters>"

    @property
    def strings(self) -> list[str]:
        """The strings of all the corpora: the `corpus` for `features` and `extensions`."""
        return list(chain.from_iterable(self.corpora.values()))

    def clusters(
        self,
        *,
        min_size: int = 2,
        top: int | None = None,
        unit: str = "char",
        lowercase: bool = False,
        jobs: int | None = None,
        progress: Progress | None = None,
        max_length: int = limits.MAX_STRING_LENGTH,
        max_group: int = limits.MAX_GROUP,
    ) -> Sequence[Cluster]:
        """The saved clusters if there are any, and otherwise those that a search finds.

        Beside saved clusters, a corpus is only more text and is not searched.

        Args:
            min_size: keep clusters with at least this many pairs.
            top: keep this many of the largest clusters.
            unit, lowercase, jobs, progress, max_length, max_group: as in `padan.clusters`. Only a
                search uses them.

        Returns:
            The clusters, largest first.

        Raises:
            InputError: an option is out of range.

        Example:
            >>> len(padan.read_source("examples/kata.txt").clusters(top=2))
            2
        """
        found: Sequence[Cluster]
        if self.saved:
            found = select_clusters(self.saved, min_size=min_size, top=top)
        else:
            found = api.clusters(
                self.strings,
                min_size=min_size,
                top=top,
                unit=unit,
                lowercase=lowercase,
                jobs=jobs,
                progress=progress,
                max_length=max_length,
                max_group=max_group,
            )
        if len(found) == top:
            log.warning(
                "Only the largest %s clusters are used. %s raises that.", f"{top:,}", setting("top")
            )
        if not found:
            searched = None if self.saved else self.strings
            log.warning("%s", advice_on_none_found(searched, min_size))
        return found


def read_source(
    paths: PathLike | Iterable[PathLike],
    *,
    by: str | None = None,
    split: str = "lines",
    input_format: str | None = None,
    column: str | None = None,
    encoding: str | None = None,
    max_bytes: int = limits.MAX_BYTES,
    on_error: ErrorHandler = reject,
    max_length: int | None = None,
) -> Source:
    """Read files that may each hold a corpus or saved clusters.

    Args:
        paths: files, folders or `-` (standard input). Each is one of the source's `corpora`.
        by: a column or field. The files are then tables, and each of its values is one corpus.
        split: what one string of a corpus is: `lines` (or cells), `sentences`, `words` or
            `phrases`.
        input_format: a format of `read_corpus`, or `nlg`. By default the extension and the first
            lines decide.
        column: the column or field that holds the text. A file is then always a corpus.
        encoding: overrides the detected encoding.
        max_bytes: refuse a file that is larger after decompression.
        on_error: called for each broken record or file. If it returns, reading goes on.
        max_length: a string of a corpus with more characters than this is a broken record.

    Returns:
        A `Source`, whose `clusters()` searches only if no clusters were saved.

    Raises:
        InputError: a file cannot be read, a record is broken, or an option is unknown.

    Example:
        >>> source = padan.read_source("examples/travel.txt")
        >>> features = padan.features(source.clusters(), corpus=source.strings)
        >>> "He … : She …" in [feature.cluster.label for feature in features]
        True
    """
    reader = Reader(split, input_format, column, encoding, max_bytes, on_error, max_length)
    if by:
        return _read_by_column(paths, by, reader)
    reader.check(other_formats=["nlg"])
    gathered = Gathered(reader)
    listed = [paths] if isinstance(paths, str | os.PathLike) else paths
    for path in map(Path, listed):
        gathered.add_files(display_name(path), reader.texts(path))
    return gathered.source()


def _read_by_column(paths: PathLike | Iterable[PathLike], field: str, reader: Reader) -> Source:
    reader.check()
    corpora: dict[str, list[str]] = defaultdict(list)
    for path, text in reader.texts(paths):
        for value, string in reader.strings_by(field, path, text):
            corpora[value].append(string)
    finished = with_phrases(list(corpora.values()), reader.split)
    return Source(dict(zip(corpora, finished, strict=True)), [])


class Gathered:
    """The files of a source while they are read."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        # Both are by the name of a corpus.
        self._strings: dict[str, list[str]] = {}
        self._saved: dict[str, list[Cluster]] = {}

    def add_files(self, name: str, files: Iterable[tuple[Path, str]]) -> None:
        """Add files, each a path and its content, as the corpus `name`."""
        strings = self._strings.setdefault(name, [])
        saved = self._saved.setdefault(name, [])
        for path, text in files:
            if holds_clusters(path, text, self._reader):
                saved += parse_clusters(text, display_name(path), self._reader.on_error)
            else:
                strings += self._reader.strings_in(path, text)

    def source(self) -> Source:
        finished = with_phrases(list(self._strings.values()), self._reader.split)
        corpora = {
            name: strings + sorted(members_of(saved))
            for strings, (name, saved) in zip(finished, self._saved.items(), strict=True)
        }
        return Source(corpora, list(chain.from_iterable(self._saved.values())))


def holds_clusters(path: Path, text: str, reader: Reader) -> bool:
    """Whether a file is to be read as clusters. The user's options count before its looks."""
    if reader.input_format == "nlg":
        return True
    if reader.column:
        return False
    if reader.input_format:
        # JSONL may hold either clusters or texts.
        return reader.input_format == "jsonl" and holds_records(text)
    if holds_records(text):
        return True
    if is_nlg(text):
        # This is only a guess: the lines of a corpus may have colons too.
        log.warning(
            "%s: read as nlg's text. If its lines are a corpus, use %s.",
            display_name(path),
            setting("input_format", "text"),
        )
        return True
    return False
