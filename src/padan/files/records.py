"""Reading the text in one column of a table, or in one field of JSONL, with its line numbers.

A table may come as a spreadsheet saved it, with a title and with semicolons:

    My corpus
    id;Text
    1;Sari tiba.

The delimiter is the one that splits the most rows alike. The header is the first row that has the
wanted column, which by default is `text`, whatever its capitals. So this table has one record:
line 3, the text `Sari tiba.`, and the fields `{"id": "1", "text": "Sari tiba."}`.
"""

import csv
import io
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from padan.errors import ErrorHandler, InputError
from padan.files.jsonl import json_objects
from padan.files.reading import display_name, extension
from padan.settings import setting

RECORD_FORMATS = ("csv", "tsv", "jsonl")

_FORMAT_OF_EXTENSION = {
    "csv": "csv",
    "tsv": "tsv",
    "jsonl": "jsonl",
    "ndjson": "jsonl",
    "json": "jsonl",
}
_DEFAULT_COLUMN = "text"

# The delimiters that a file of each format may have. Of two that fit equally, the first is taken.
_DELIMITERS = {"csv": ",;\t", "tsv": "\t"}

# The header is looked for in so many rows, since a title may stand above it.
_OPENING_ROWS = 20

# A cell may hold a whole document. This is the greatest limit that every platform takes.
_LONGEST_CELL = 2**31 - 1
csv.field_size_limit(_LONGEST_CELL)

# The number of the line on which a row starts, and its cells.
Row = tuple[int, list[str]]

# The number of the line on which a record starts, its text, and all its fields by name.
Record = tuple[int, str, dict[str, Any]]


class _Column(NamedTuple):
    """Where a table has its text. A table with no header has the line 0 and no headings."""

    position: int
    header_line: int
    headings: list[str]


def format_of(path: Path, input_format: str | None, column: str | None) -> str:
    """The format that was named, else the one that the extension gives, else `text`."""
    kind = input_format or _FORMAT_OF_EXTENSION.get(extension(path), "text")
    if column is not None:
        check_is_table(path, kind, needed_by="column")
    return kind


def check_is_table(path: Path, kind: str, needed_by: str) -> None:
    """Refuse a file whose format has no columns. `needed_by` is the setting that names one."""
    if kind not in RECORD_FORMATS:
        raise InputError(
            f"{display_name(path)}: {setting(needed_by)} needs a table, "
            f"but this is read as {kind}. Name its format with {setting('input_format')}."
        )


def column_values(
    text: str,
    name: str,
    column: str | None,
    kind: str,
    on_error: ErrorHandler,
) -> Iterator[Record]:
    """The records of the file called `name`, whose `kind` is any of `RECORD_FORMATS`."""
    if kind == "jsonl":
        return _json_records(text, name, column, on_error)
    return _table_records(text, name, column, kind, on_error)


def _json_records(
    text: str,
    name: str,
    column: str | None,
    on_error: ErrorHandler,
) -> Iterator[Record]:
    field = column or _DEFAULT_COLUMN
    for number, record in json_objects(text, name, on_error):
        if field not in record:
            choices = ", ".join(record)
            problem = f"no field {field!r}. Choose one with {setting('column')}: {choices}."
        else:
            value = record[field]
            if isinstance(value, str | None):
                yield number, value or "", record
                continue
            found = type(value).__name__
            problem = f"the field {field!r} holds {found}, not text. Check {setting('column')}."
        on_error(InputError(f"{name}, line {number}: {problem}"))


def _table_records(
    text: str,
    name: str,
    column: str | None,
    kind: str,
    on_error: ErrorHandler,
) -> Iterator[Record]:
    """A record for each row below the header. A row too short to have the column is skipped."""
    if not text.strip():
        return
    delimiter, opening = _find_delimiter(text, name, kind)
    position, header_line, headings = _find_column(opening, column or _DEFAULT_COLUMN, name)
    width = len(headings)
    for number, cells in table_rows(text, name, delimiter):
        if number <= header_line:
            continue
        # Text beyond the last heading is the sign of a delimiter in a cell that is not quoted.
        if headings and any(cells[width:]):
            message = (
                f"{name}, line {number}: {len(cells)} cells under {width} headings. "
                f"Quote cells that hold {delimiter!r}."
            )
            on_error(InputError(message))
        elif position < len(cells):
            fields = dict(zip(headings, cells, strict=False))
            yield number, cells[position], fields


def _find_delimiter(text: str, name: str, kind: str) -> tuple[str, list[Row]]:
    """The delimiter that splits the most of the opening rows alike, and those rows."""
    openings = {}
    for delimiter in _DELIMITERS[kind]:
        rows = table_rows(text, name, delimiter, strict=False)
        openings[delimiter] = list(islice(rows, _OPENING_ROWS))
    best = max(openings, key=lambda delimiter: _regularity(openings[delimiter]))
    return best, openings[best]


def _regularity(rows: list[Row]) -> int:
    """How many rows have the most usual number of cells. It is 0 if most are not split at all."""
    widths = [len(cells) for _, cells in rows]
    usual_width = max(widths, key=widths.count)
    return widths.count(usual_width) if usual_width > 1 else 0


def _find_column(opening: list[Row], column: str, name: str) -> _Column:
    """A column is chosen by its heading, or by its number from 1 in a table with no header."""
    wanted = column.strip().casefold()
    widest = max((cells for _, cells in opening), key=len)
    if wanted.isdecimal():
        position = int(wanted) - 1
        if 0 <= position < len(widest):
            return _Column(position, header_line=0, headings=[])
    else:
        for number, cells in opening:
            headings = [cell.strip().casefold() for cell in cells]
            if wanted in headings:
                return _Column(headings.index(wanted), number, headings)

    found = ", ".join(map(repr, widest))
    raise InputError(
        f"{name}: no column {column!r}. The columns are {found}. "
        f"Choose one with {setting('column')} (by number if there is no header), "
        f"or read whole lines with {setting('input_format', 'text')}."
    )


def table_rows(text: str, name: str, delimiter: str, strict: bool = True) -> Iterator[Row]:
    """Each row that is not empty. If `strict`, a misplaced quotation mark is an error."""
    # Spreadsheets quote TSV cells and scripts do not, so there a quotation mark is markup only if
    # the whole file parses that way.
    are_quotes_text = delimiter == "\t" and not _parses_as_quoted_tsv(text)
    quoting: Any = csv.QUOTE_NONE if are_quotes_text else csv.QUOTE_MINIMAL
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=delimiter, quoting=quoting, strict=strict)
    number = 1
    try:
        for cells in reader:
            if cells:
                yield number, cells
            # A quoted cell may hold line ends, so a row can take several lines.
            number = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{name}, line {number}: {error}. Check the quotes in this row.") from None


def _parses_as_quoted_tsv(text: str) -> bool:
    lines = io.StringIO(text, newline="")
    try:
        for _ in csv.reader(lines, delimiter="\t", strict=True):
            pass
    except csv.Error:
        return False
    return True
