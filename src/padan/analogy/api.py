"""The public functions that search a corpus: for its clusters, its analogies or their number.

Each checks its options, turns the strings into a `Corpus`, runs one job of `search/jobs.py` on
it, and puts the results of the job's tasks together.
"""

import logging
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import chain
from typing import Any

import numpy as np

from padan import limits
from padan.analogy.compiling.ahead import helped
from padan.analogy.corpus import Corpus
from padan.analogy.jit import Array
from padan.analogy.results import Clusters
from padan.analogy.search.collecting import all_clusters, largest_clusters, sorted_analogies
from padan.analogy.search.groups import Search
from padan.analogy.search.jobs import Clustering, Listing
from padan.analogy.search.running import Venue, run
from padan.analogy.strings import normalise
from padan.analogy.table import SMALLEST_CLUSTER, empty_table
from padan.errors import InputError
from padan.files.reading import PathLike
from padan.runtime.workers import Progress, count_jobs
from padan.settings import setting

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
    """Find the analogy clusters of a corpus: the sets of pairs that differ in the same way.

    Neither the order of `strings` nor `jobs` changes the result. `min_size`, `max_size`, `top`
    and `focus` select among the finished clusters, and never change one.

    Args:
        strings: The corpus, as sentences or words. A repeated string counts once.
        min_size: Keep the clusters with at least this many pairs.
        max_size: Keep the clusters with at most this many pairs.
        quality: The least share of a cluster's pairs of pairs that are analogies, from 0 to 1.
        top: Keep this many of the largest clusters.
        focus: Keep the clusters in which this whole string is a member.
        unit: The symbols that strings are made of, `char` or `word`.
        lowercase: Whether to put the strings in lower case first.
        jobs: The number of threads. By default, all usable cores.
        max_length: Refuse a string with more characters than this.
        max_group: Refuse a corpus in which more pairs than this have one count difference.
        progress: A function that is called with the share of the search that is done.
        checkpoint: A folder in which the search saves its work, and from which it goes on if it
            was stopped.
        scheduler: A Dask client, or a scheduler's address, on which to search.

    Returns:
        A sequence of `Cluster`, largest first.

    Raises:
        InputError: If an item is not a string, an option is out of range, a limit is passed, or
            the checkpoint or the scheduler cannot be used.

    Example:
        >>> words = ["buku", "bukunya", "kopi", "kopinya", "teh", "tehnya"]
        >>> [cluster] = padan.clusters(words, min_size=3)
        >>> cluster.label
        '… : …nya'
        >>> cluster.pairs
        (('buku', 'bukunya'), ('kopi', 'kopinya'), ('teh', 'tehnya'))
    """
    check_selection(min_size, max_size, quality, top)
    venue = Venue(count_jobs(jobs), checkpoint, scheduler, progress)
    with helped(venue.jobs):
        corpus = Corpus(strings, unit, lowercase, max_length)

    focus_number = None
    if focus is not None:
        focus_number = _find_focus(corpus, focus)
        if focus_number is None:
            return Clusters(corpus, empty_table(), 1)

    search = Search(corpus, max_group, focus_number)
    job = Clustering(search, min_size, max_size, quality, top)
    with helped(venue.jobs), closing(run(job, venue)) as parts:
        table = largest_clusters(parts, job, top) if top else all_clusters(parts)
        return Clusters(corpus, table, venue.jobs)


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
    """Find every analogy `A : B :: C : D` among the strings of a corpus.

    One analogy can be written in eight ways. It is given once, in the spelling that sorts first.

    Args:
        strings: The corpus, as sentences or words. A repeated string counts once.
        unit: The symbols that strings are made of, `char` or `word`.
        lowercase: Whether to put the strings in lower case first.
        jobs: The number of threads. By default, all usable cores.
        max_length: Refuse a string with more characters than this.
        max_group: Refuse a corpus in which more pairs than this have one count difference.
        progress: A function that is called with the share of the search that is done.
        checkpoint: A folder in which the search saves its work, and from which it goes on if it
            was stopped.
        scheduler: A Dask client, or a scheduler's address, on which to search.

    Returns:
        An iterator of `(A, B, C, D)`, in sorted order. The search is over when it is returned.

    Raises:
        InputError: If an item is not a string, an option is out of range, a limit is passed, or
            the checkpoint or the scheduler cannot be used.

    Example:
        >>> list(padan.analogies(["tehnya", "teh", "kopi", "bukunya", "buku"]))
        [('buku', 'bukunya', 'teh', 'tehnya')]
    """
    venue = Venue(count_jobs(jobs), checkpoint, scheduler, progress)
    corpus = Corpus(strings, unit, lowercase, max_length)
    job = Listing(Search(corpus, max_group), store=True)
    with closing(run(job, venue)) as parts:
        chunks = sorted_analogies(parts)
    return _as_strings(chunks, np.array(corpus.strings, object))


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
    """Count the analogies of a corpus, without storing them.

    Args:
        strings: The corpus, as sentences or words. A repeated string counts once.
        unit: The symbols that strings are made of, `char` or `word`.
        lowercase: Whether to put the strings in lower case first.
        jobs: The number of threads. By default, all usable cores.
        max_length: Refuse a string with more characters than this.
        max_group: Refuse a corpus in which more pairs than this have one count difference.
        progress: A function that is called with the share of the search that is done.
        checkpoint: A folder in which the search saves its work, and from which it goes on if it
            was stopped.
        scheduler: A Dask client, or a scheduler's address, on which to search.

    Returns:
        The number of analogies that `analogies` would give.

    Raises:
        InputError: If an item is not a string, an option is out of range, a limit is passed, or
            the checkpoint or the scheduler cannot be used.

    Example:
        >>> padan.count_analogies(["buku", "bukunya", "kopi", "kopinya", "teh", "tehnya"])
        3
    """
    venue = Venue(count_jobs(jobs), checkpoint, scheduler, progress)
    corpus = Corpus(strings, unit, lowercase, max_length)
    job = Listing(Search(corpus, max_group), store=False)
    total = 0
    for counts, _ in run(job, venue):
        # A part from a checkpoint has the counts of several tasks.
        total += int(counts.sum())
    return total


def check_selection(min_size: int, max_size: int | None, quality: float, top: int | None) -> None:
    """Refuse options of `clusters` that are out of range."""
    if min_size < SMALLEST_CLUSTER:
        raise InputError(
            f"{setting('min_size')} must be {SMALLEST_CLUSTER} or more, not {min_size}: "
            "one analogy takes two pairs."
        )
    if max_size is not None and max_size < min_size:
        raise InputError(
            f"{setting('max_size', max_size)} is below {setting('min_size', min_size)}. "
            "Raise it or leave it out."
        )
    if not 0 <= quality <= 1:
        raise InputError(
            f"{setting('quality')} must be from 0 to 1, not {quality}. For 90%, write 0.9."
        )
    if top is not None and top < 1:
        raise InputError(
            f"{setting('top')} must be 1 or more, not {top}. Leave it out to get every cluster."
        )


def _find_focus(corpus: Corpus, focus: str) -> int | None:
    """The number of this string in the corpus. None, with a warning, if it is not there."""
    [string] = normalise([focus], corpus.unit, corpus.lowercase)
    if string in corpus.strings:
        return corpus.strings.index(string)
    log.warning(
        "%r is not in the corpus. %s takes a whole string, not a part of one.",
        focus,
        setting("focus"),
    )
    return None


def _as_strings(chunks: Iterable[Array], strings: Array) -> Iterator[tuple[str, str, str, str]]:
    """Turn rows of four string numbers into the strings themselves."""
    rows = chain.from_iterable(strings[chunk].tolist() for chunk in chunks)
    return ((a, b, c, d) for a, b, c, d in rows)
