"""Tab-separated output in which users' strings stay text.

A spreadsheet would run the cell `=1+1` as a formula, so it is written `'=1+1`. A cell is put in
quotation marks only where a reader of TSV needs them.
"""

import logging
from collections.abc import Iterable, Iterator
from functools import lru_cache

log = logging.getLogger("padan")

_FORMULA_STARTS = ("=", "+", "-", "@")
# The same strings come back in row after row, so each is escaped only once.
_CELLS_REMEMBERED = 1_000_000
_LONGEST_EXAMPLE = 40


def tsv_lines(rows: Iterable[Iterable[str]]) -> Iterator[str]:
    """A line for each row. After the last, a note says if any string was given an apostrophe."""
    guarded = set()

    @lru_cache(maxsize=_CELLS_REMEMBERED)
    def cell(text: str) -> str:
        if text.startswith(_FORMULA_STARTS):
            guarded.add(text)
            text = "'" + text
        has_separator = "\t" in text or "\n" in text or "\r" in text
        if has_separator or text.startswith('"'):
            return '"' + text.replace('"', '""') + '"'
        return text

    for row in rows:
        yield "\t".join(map(cell, row)) + "\n"

    if guarded:
        log.warning(
            "An apostrophe was put before %d strings, such as %r, that a spreadsheet would run as "
            "formulas. JSONL keeps them exact.",
            len(guarded),
            min(guarded)[:_LONGEST_EXAMPLE],
        )
