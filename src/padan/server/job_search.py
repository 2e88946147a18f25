"""Finding a job's clusters. It keeps the largest, and says how many there are if it can.

A search for the largest skips most groups, and so cannot count them all. That takes a second, whole
search, which is made only where it is quick.
"""

import logging
from collections.abc import Collection, Sequence
from typing import Any

import padan
from padan.server.job_input import pick
from padan.server.job_protocol import Options, tell_progress
from padan.settings import setting

log = logging.getLogger("padan")

# All are counted if the corpus has at most so many strings, and the last cluster that is kept so
# many pairs. With 15 pairs there, a word list had 2 million clusters; with 35 it had 12 million.
_MOST_STRINGS_TO_COUNT = 100_000
_MOST_PAIRS_OF_THE_LAST = 20


def clusters_of_source(source: "padan.Source", options: Options) -> "Sequence[padan.Cluster]":
    if not source.saved:
        return search(source.strings, options)
    saved = source.clusters(min_size=options["min_size"])
    if len(saved) > options["top"]:
        _note_kept(options, len(saved))
    return saved[: options["top"]]


def search(strings: Collection[str], options: Options, **more: Any) -> "Sequence[padan.Cluster]":
    from padan.analogy.sources.advice import advice_on_none_found

    top = options["top"]
    settings = pick(options, "unit", "lowercase", "min_size", "jobs") | more
    # One more than is kept shows whether any is left out.
    found = padan.clusters(strings, top=top + 1, progress=tell_progress, **settings)
    if not found:
        log.warning("%s", advice_on_none_found(strings, options["min_size"]))
    if len(found) <= top:
        return found

    if "top" in options["asked"]:
        message = "Only the largest %s clusters were kept, as %s asks."
        log.warning(message, f"{top:,}", setting("top"))
    elif len(strings) <= _MOST_STRINGS_TO_COUNT and len(found[-1]) <= _MOST_PAIRS_OF_THE_LAST:
        total = len(padan.clusters(strings, progress=tell_progress, **settings))
        _note_kept(options, total)
    else:
        message = "The largest %s clusters were kept. The others are too many to count. %s"
        log.warning(message, f"{top:,}", _remedy())
    return found[:top]


def _note_kept(options: Options, total: int) -> None:
    kept = f"{options['top']:,} of {total:,}"
    log.warning("The largest %s clusters were kept. %s", kept, _remedy())


def _remedy() -> str:
    return f"Raise {setting('top')} to keep more."
