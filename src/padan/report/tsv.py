"""Tab-separated output in which users' strings stay text."""

import logging
from collections.abc import Iterable, Iterator
from functools import lru_cache

log = logging.getLogger("padan")


def tsv_lines(rows: Iterable[Iterable[str]]) -> Iterator[str]:
    """Cells are quoted only where a reader needs it, and a spreadsheet finds no formula in them."""
    guarded = set()

    @lru_cache(maxsize=1 << 20)
    def cell(text: str) -> str:
        if text.startswith(("=", "+", "-", "@")):
            guarded.add(text)
            text = "'" + text
        if text.startswith('"') or "\t" in text or "\n" in text or "\r" in text:
            return '"' + text.replace('"', '""') + '"'
        return text

    for row in rows:
        yield "\t".join(map(cell, row)) + "\n"
    if guarded:
        log.warning(
            "An apostrophe was put before %d strings, such as %r, that a spreadsheet would run as formulas. "
            "--format jsonl keeps them exact.",
            len(guarded),
            min(guarded)[:40],
        )
