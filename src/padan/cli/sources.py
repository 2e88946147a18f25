"""What the commands of the feature space read: a corpus, or the clusters already found in one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

import padan
from padan.cli.startup import load_numba_without_blas
from padan.cli.streams import log
from padan.errors import ErrorHandler, InputError
from padan.files.corpus import check_options, strings_of
from padan.files.reading import display_name, list_files, read_text
from padan.runtime.progress import progress_bar

if TYPE_CHECKING:
    from padan import Cluster


@dataclass
class Reader:
    """The options that say how to read a command's files."""

    split: str
    input_format: str | None
    column: str | None
    encoding: str | None
    max_bytes: int
    on_error: ErrorHandler

    def texts(
        self, paths: Sequence[Path], other_formats: Sequence[str] = ()
    ) -> Iterator[tuple[Path, str]]:
        check_options(self.split, self.input_format, other_formats)
        return (
            (path, read_text(path, self.encoding, self.max_bytes)) for path in list_files(paths)
        )

    def strings(self, paths: Sequence[Path], keep_blank: bool = False) -> list[str]:
        return [
            string
            for path, text in self.texts(paths)
            for string in self.strings_in(path, text, keep_blank)
        ]

    def strings_in(self, path: Path, text: str, keep_blank: bool = False) -> list[str]:
        return strings_of(
            text, path, self.split, self.input_format, self.column, self.on_error, keep_blank
        )

    def holds_clusters(self, path: Path, text: str) -> bool:
        load_numba_without_blas()
        from padan.analogy.nlg_text import is_nlg
        from padan.analogy.stored import holds_records

        if self.input_format or self.column:
            return self.input_format == "nlg" or (
                not self.column and self.input_format == "jsonl" and holds_records(text)
            )
        if holds_records(text):
            return True
        if nlg := is_nlg(text):
            log.warning(
                "%s: read as nlg's text. If its lines are a corpus, use --input-format text.",
                display_name(path),
            )
        return nlg


@dataclass
class Source:
    strings: list[str] = field(default_factory=list)
    saved: list["Cluster"] = field(default_factory=list)

    @classmethod
    def read(cls, paths: Sequence[Path], reader: Reader) -> "Source":
        source = cls()
        for path, text in reader.texts(paths, ["nlg"]):
            source.add(path, text, reader)
        return source

    def add(self, path: Path, text: str, reader: Reader) -> None:
        if reader.holds_clusters(path, text):
            from padan.analogy.stored import parse_clusters

            self.saved += parse_clusters(text, display_name(path), reader.on_error)
        else:
            self.strings += reader.strings_in(path, text)

    def clusters(
        self, min_size: int, top: int | None, unit: str, lowercase: bool, jobs: int | None
    ) -> Sequence["Cluster"]:
        """The saved clusters if there are any, beside which a corpus is only more text. Else the corpus's."""
        if self.saved:
            found: Sequence[Cluster] = select(self.saved, min_size, top)
        else:
            with progress_bar("Searching") as progress:
                found = padan.clusters(
                    self.strings,
                    min_size=min_size,
                    top=top,
                    unit=unit,
                    lowercase=lowercase,
                    jobs=jobs,
                    progress=progress,
                )
        if len(found) == top:
            log.warning("Only the largest %s clusters are used. --top raises that.", f"{top:,}")
        if not found:
            log.warning("No clusters found.")
        return found


def select(
    clusters: Sequence["Cluster"], min_size: int, top: int | None, names: Sequence[str] = ()
) -> list["Cluster"]:
    """The named clusters in that order, or else the largest."""
    from padan.analogy.api import check_selection
    from padan.analogy.results import largest_first

    check_selection(min_size, None, 1, top)
    ordered = largest_first(clusters)
    return [_named(ordered, name) for name in names] or [c for c in ordered if len(c) >= min_size][
        :top
    ]


def _named(clusters: Sequence["Cluster"], name: str) -> "Cluster":
    def bare(label: str) -> list[str]:
        return label.replace("...", " ").replace("…", " ").split()

    by_id = (cluster for cluster in clusters if name in (cluster.id, cluster.key, cluster.label))
    found = next(by_id, None) or next(
        (cluster for cluster in clusters if bare(cluster.label) == bare(name)), None
    )
    if found is None:
        raise InputError(
            f"No cluster has the id or label {name!r}. `padan features CLUSTERS` lists them."
        )
    return found


def open_space(
    path: Path,
    reader: Reader,
    corpus: Sequence[Path],
    chosen: tuple[int, int | None, Sequence[str]],
    repeats: bool,
    jobs: int | None,
    max_length: int,
) -> "padan.FeatureSpace":
    """The space of a cluster file. `chosen` is `--min-size`, `--top` and `--cluster`; all of the file's strings count
    for the bigrams whichever clusters are chosen."""
    load_numba_without_blas()
    from padan.analogy.oppositions.repeats import distinct
    from padan.analogy.results import members_of

    saved = padan.read_clusters(path, max_bytes=reader.max_bytes, on_error=reader.on_error)
    dimensions = select(saved, *chosen)
    if not dimensions:
        log.warning("%s: no clusters to use.", display_name(path))
    return padan.FeatureSpace(
        dimensions if repeats or chosen[2] else distinct(dimensions),
        corpus=members_of(saved).union(reader.strings(corpus)),
        jobs=jobs,
        max_length=max_length,
    )


def given_strings(
    files: Sequence[Path] | None, texts: Sequence[str] | None, reader: Reader
) -> list[str]:
    """The lines of FILE, blank ones too, and the values of --text."""
    if not files and not texts:
        raise InputError(
            "Name a FILE of strings after CLUSTERS (- for standard input), or give one with --text."
        )
    return [*reader.strings(files or (), keep_blank=True), *(texts or ())]
