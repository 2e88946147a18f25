"""Grids from nlg's text, and inflections from UniMorph's."""

import re
from collections.abc import Iterable, Iterator

from padan import limits
from padan.analogy.morphology.grid import Grid
from padan.analogy.nlg_text import read_tables, with_gaps
from padan.display import ShownList
from padan.errors import ErrorHandler, InputError, reject
from padan.files.reading import PathLike, display_name, lines_of, list_files, read_text
from padan.files.records import table_rows

_INFLECTION = re.compile(r'[^\t]+\t[^\t]+\t"?[A-Z][^\ta-z]*(\t.*)?')


def read_grids(
    paths: PathLike | Iterable[PathLike],
    *,
    encoding: str | None = None,
    max_bytes: int = limits.MAX_BYTES,
    on_error: ErrorHandler = reject,
) -> list[Grid]:
    """Read nlg's grids as they stand. Options as in `read_corpus`."""
    return ShownList(
        grid
        for path in list_files(paths)
        for grid in parse_grids(read_text(path, encoding, max_bytes), display_name(path), on_error)
    )


def parse_grids(text: str, name: str, on_error: ErrorHandler) -> list[Grid]:
    return [
        Grid(with_gaps(rows), ("",) * len(rows[0])) for _, rows in read_tables(text, name, on_error)
    ]


def holds_grids(text: str) -> bool:
    """Whether any line of nlg's text is more than a cluster."""
    tables = (rows for _, rows in read_tables(text, "", lambda _: None))
    return any(len(rows[0]) > 2 or any(None in row for row in with_gaps(rows)) for rows in tables)


def holds_inflections(text: str) -> bool:
    """Whether the first lines, after a possible header, have three columns with features in the last."""
    lines = [
        line for line in lines_of(text[:5000])[: -1 if len(text) > 5000 else None] if line.strip()
    ][1:20]
    return bool(lines) and all(map(_INFLECTION.fullmatch, lines))


def parse_inflections(
    text: str, name: str, on_error: ErrorHandler
) -> Iterator[tuple[str, str, str]]:
    """Further columns, such as UniMorph's segmentations, are not read."""
    for number, row in table_rows(text, name, "\t"):
        match [cell.strip() for cell in row]:
            case cells if not any(cells):
                pass
            case [lemma, form, features, *_] if lemma and form and features:
                yield lemma, form, features
            case _:
                on_error(
                    InputError(
                        f"{name}, line {number}: not a lemma, a form and features. Part them with tabs."
                    )
                )
