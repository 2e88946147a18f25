"""The feature space of a cluster file.

A string joins a cluster only if its counterpart is plausible, by the bigrams of a corpus. A cluster
file brings its own corpus: the members of all its clusters. All of them count, whichever clusters
become dimensions. So `He is a pilot.` is judged by the same bigrams whether the space has only
`He … : She …` or every cluster of the file.
"""

import logging
from collections.abc import Iterable
from pathlib import Path

from padan import limits
from padan.analogy.oppositions.repeats import distinct
from padan.analogy.results import members_of
from padan.analogy.sources.selection import select_clusters
from padan.analogy.space.space import FeatureSpace
from padan.analogy.stored import read_clusters
from padan.errors import ErrorHandler, InputError, reject
from padan.files.reading import PathLike, display_name
from padan.settings import setting

log = logging.getLogger("padan")


def read_space(
    path: PathLike,
    *,
    min_size: int = 2,
    top: int | None = None,
    names: str | Iterable[str] = (),
    repeats: bool = True,
    corpus: Iterable[str] = (),
    jobs: int | None = None,
    max_length: int = limits.MAX_STRING_LENGTH,
    encoding: str | None = None,
    max_bytes: int = limits.MAX_BYTES,
    on_error: ErrorHandler = reject,
) -> FeatureSpace:
    """Open saved clusters as a feature space. By default it is the one that `padan project` uses.

    Args:
        path: the JSONL that `padan clusters` writes, or nlg's text.
        min_size, top, names: which clusters become dimensions, as in `select_clusters`.
        repeats: keep the clusters that only repeat a larger one. Named clusters are always kept.
        corpus: more strings by which to judge what is plausible, beside all those of the file.
        jobs: threads; all usable cores by default.
        max_length: refuse to project a longer string.
        encoding, max_bytes, on_error: how to read the file, as in `read_clusters`.

    Returns:
        A `FeatureSpace`. Its `clusters` are the chosen ones.

    Raises:
        InputError: the file is not a cluster file, or no cluster has one of the names.

    Example:
        >>> found = padan.clusters(padan.read_corpus("examples/travel.txt"))
        >>> with open("clusters.jsonl", "w", encoding="utf-8") as file:
        ...     file.writelines(found.jsonl())
        >>> space = padan.read_space("clusters.jsonl", names=["He : She"])
        >>> [(each.side, each.counterpart) for each in space.explain("He is a pilot.")]
        [(-1, 'She is a pilot.')]
    """
    if isinstance(corpus, str):
        # It is probably a file's name, and would count as a corpus of its letters.
        raise InputError(
            f"{setting('corpus')} takes a list of strings, not one. "
            "Read a file with padan.read_corpus."
        )
    saved = read_clusters(path, encoding=encoding, max_bytes=max_bytes, on_error=on_error)
    wanted = [names] if isinstance(names, str) else list(names)
    dimensions = select_clusters(saved, min_size=min_size, top=top, names=wanted)
    if not dimensions:
        log.warning("%s: no clusters to use.", display_name(Path(path)))
    if not repeats and not wanted:
        dimensions = list(distinct(dimensions))
    return FeatureSpace(
        dimensions,
        corpus=members_of(saved).union(corpus),
        related=saved,
        jobs=jobs,
        max_length=max_length,
    )
