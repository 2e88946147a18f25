"""The public functions of the analogy half."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import Any

import numpy as np

from padan import limits
from padan.analogy.corpus import Corpus
from padan.analogy.results import Clusters
from padan.analogy.search.collecting import all_clusters, largest_clusters, sorted_analogies
from padan.analogy.search.groups import Search
from padan.analogy.search.jobs import Clustering, Listing
from padan.analogy.search.running import Venue, run
from padan.analogy.strings import normalise
from padan.analogy.table import from_columns
from padan.errors import InputError
from padan.files.reading import PathLike
from padan.runtime.workers import Progress, count_jobs

log = logging.getLogger("padan")


def clusters(
    strings: Iterable[str],
    *,
    min_size: int = 2,
    max_size: int | None = None,
    quality: float = 0.9,
    top: int | None = None,
    focus: str | None = None,
    unit: str = "char",
    lowercase: bool = False,
    jobs: int | None = None,
    max_length: int = limits.MAX_STRING_LENGTH,
    max_group: int = limits.MAX_GROUP,
    progress: Progress | None = None,
    checkpoint: PathLike | None = None,
    scheduler: Any = None,
) -> Clusters:
    """The analogy clusters of a corpus, largest first. Neither the order of `strings` nor `jobs` changes them.

    Args:
        min_size, max_size: keep clusters with this many pairs.
        quality: the least share of a cluster's pairs of pairs that are analogies.
        top: keep this many of the largest clusters.
        focus: keep clusters in which this whole string is a member.
        unit: the symbols that strings are made of: `char` or `word`.
        lowercase: fold case first.
        jobs: threads; all usable cores by default.
        max_length, max_group: refuse a longer string, or more ratios with one count difference.
        progress: called with the share of the search that is done.
        checkpoint: a folder in which the search saves its work, and from which it goes on if it was stopped.
        scheduler: a Dask client, or a scheduler's address, on which to search.
    """
    check_selection(min_size, max_size, quality, top)
    venue = Venue(count_jobs(jobs), checkpoint, scheduler, progress)
    corpus = Corpus(strings, unit, lowercase, max_length)
    member = None if focus is None else _find(corpus, focus)
    if member == -1:
        return Clusters(corpus, from_columns([np.zeros(0, np.int64)] * 5), 1)
    job = Clustering(Search(corpus, max_group, member), min_size, max_size, quality, top)
    with closing(run(job, venue)) as parts:
        return Clusters(
            corpus, largest_clusters(parts, job, top) if top else all_clusters(parts), venue.jobs
        )


def analogies(
    strings: Iterable[str],
    *,
    unit: str = "char",
    lowercase: bool = False,
    jobs: int | None = None,
    max_length: int = limits.MAX_STRING_LENGTH,
    max_group: int = limits.MAX_GROUP,
    progress: Progress | None = None,
    checkpoint: PathLike | None = None,
    scheduler: Any = None,
) -> Iterator[tuple[str, str, str, str]]:
    """Every analogy `(A, B, C, D)` once, sorted, in the least of its eight spellings. Options as in `clusters`."""
    venue = Venue(count_jobs(jobs), checkpoint, scheduler, progress)
    corpus = Corpus(strings, unit, lowercase, max_length)
    with closing(run(Listing(Search(corpus, max_group), store=True), venue)) as parts:
        chunks = sorted_analogies(parts)
    names = np.array(corpus.strings, object)
    return ((a, b, c, d) for chunk in chunks for a, b, c, d in names[chunk].tolist())


def count_analogies(
    strings: Iterable[str],
    *,
    unit: str = "char",
    lowercase: bool = False,
    jobs: int | None = None,
    max_length: int = limits.MAX_STRING_LENGTH,
    max_group: int = limits.MAX_GROUP,
    progress: Progress | None = None,
    checkpoint: PathLike | None = None,
    scheduler: Any = None,
) -> int:
    """The number of distinct analogies, without storing them. Options as in `clusters`."""
    venue = Venue(count_jobs(jobs), checkpoint, scheduler, progress)
    job = Listing(Search(Corpus(strings, unit, lowercase, max_length), max_group), store=False)
    return sum(int(counts.sum()) for counts, _ in run(job, venue))


def _find(corpus: Corpus, focus: str) -> int:
    [string] = normalise([focus], corpus.unit, corpus.lowercase)
    if string in corpus.strings:
        return corpus.strings.index(string)
    log.warning("%r is not in the corpus. --focus takes a whole string, not a part of one.", focus)
    return -1


def check_selection(min_size: int, max_size: int | None, quality: float, top: int | None) -> None:
    if min_size < 2:
        raise InputError(
            f"--min-size must be 2 or more, not {min_size}: one analogy takes two pairs."
        )
    if max_size is not None and max_size < min_size:
        raise InputError(
            f"--max-size {max_size} is below --min-size {min_size}. Raise it or leave it out."
        )
    if not 0 <= quality <= 1:
        raise InputError(f"--quality must be from 0 to 1, not {quality}. For 90%, write 0.9.")
    if top is not None and top < 1:
        raise InputError(f"--top must be 1 or more, not {top}. Leave it out to get every cluster.")
