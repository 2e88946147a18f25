"""The public functions of the analogy half."""

import logging
from collections.abc import Iterable, Iterator

import numpy as np

from padan import limits
from padan.analogy.corpus import Corpus
from padan.analogy.greedy import cluster_groups
from padan.analogy.jit import Array
from padan.analogy.lcs import Workspace
from padan.analogy.listing import list_analogies
from padan.analogy.results import Clusters
from padan.analogy.search import Groups, Search, run_bounds
from padan.analogy.strings import normalise
from padan.analogy.table import Table, concatenate
from padan.errors import InputError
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
    """
    check_selection(min_size, max_size, quality, top)
    jobs = count_jobs(jobs)
    corpus = Corpus(strings, unit, lowercase, max_length)
    member = None if focus is None else _find(corpus, focus)

    def consume(groups: Groups, space: Workspace, stop: Array) -> Table:
        left, right, bounds, distance, reverse = groups
        seed_of, analogies = cluster_groups(space, left, right, bounds, reverse, float(quality), stop)
        rows = np.flatnonzero(analogies)
        rows = rows[np.argsort(seed_of[rows], kind="stable")]
        edges = run_bounds(seed_of[rows])
        firsts, sizes = edges[:-1], np.diff(edges)
        table = Table(firsts, sizes, distance[rows[firsts]], left[rows], right[rows], analogies[rows])
        wanted = (sizes >= min_size) & (sizes <= (max_size or len(rows)))
        if member is not None:
            wanted &= np.logical_or.reduceat((table.left == member) | (table.right == member), firsts)
        return table.take(wanted).largest(top) if top else table.take(wanted)

    table = concatenate(Search(corpus, min_size, max_group, member).run(consume, jobs, progress))
    return Clusters(corpus, table.largest(top), jobs)


def analogies(
    strings: Iterable[str],
    *,
    unit: str = "char",
    lowercase: bool = False,
    jobs: int | None = None,
    max_length: int = limits.MAX_STRING_LENGTH,
    max_group: int = limits.MAX_GROUP,
    progress: Progress | None = None,
) -> Iterator[tuple[str, str, str, str]]:
    """Every analogy `(A, B, C, D)` once, sorted, in the least of its eight spellings. Options as in `clusters`."""
    corpus = Corpus(strings, unit, lowercase, max_length)
    parts = _list(corpus, True, jobs, max_group, progress)
    found = np.concatenate([rows for _, rows in parts]).reshape(-1, 4)
    del parts
    size = len(corpus.strings)
    order = np.lexsort((found[:, 2] * size + found[:, 3], found[:, 0] * size + found[:, 1]))
    names = np.array(corpus.strings, object)
    return (
        (a, b, c, d)
        for start in range(0, len(order), 8192)
        for a, b, c, d in names[found[order[start : start + 8192]]].tolist()
    )


def count_analogies(
    strings: Iterable[str],
    *,
    unit: str = "char",
    lowercase: bool = False,
    jobs: int | None = None,
    max_length: int = limits.MAX_STRING_LENGTH,
    max_group: int = limits.MAX_GROUP,
    progress: Progress | None = None,
) -> int:
    """The number of distinct analogies, without storing them. Options as in `clusters`."""
    corpus = Corpus(strings, unit, lowercase, max_length)
    return sum(count for count, _ in _list(corpus, False, jobs, max_group, progress))


def _list(
    corpus: Corpus, store: bool, jobs: int | None, max_group: int, progress: Progress | None
) -> list[tuple[int, Array]]:
    def consume(groups: Groups, space: Workspace, stop: Array) -> tuple[int, Array]:
        return list_analogies(space, groups.left, groups.right, groups.bounds, groups.reverse, store, stop)

    return Search(corpus, 2, max_group).run(consume, count_jobs(jobs), progress)


def _find(corpus: Corpus, focus: str) -> int:
    [string] = normalise([focus], corpus.unit, corpus.lowercase)
    if string in corpus.strings:
        return corpus.strings.index(string)
    log.warning("%r is not in the corpus. --focus takes a whole string, not a part of one.", focus)
    return -1


def check_selection(min_size: int, max_size: int | None, quality: float, top: int | None) -> None:
    if min_size < 2:
        raise InputError(f"--min-size must be 2 or more, not {min_size}: one analogy takes two pairs.")
    if max_size is not None and max_size < min_size:
        raise InputError(f"--max-size {max_size} is below --min-size {min_size}. Raise it or leave it out.")
    if not 0 <= quality <= 1:
        raise InputError(f"--quality must be from 0 to 1, not {quality}. For 90%, write 0.9.")
    if top is not None and top < 1:
        raise InputError(f"--top must be 1 or more, not {top}. Leave it out to get every cluster.")
