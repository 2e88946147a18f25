"""Reading the text in one column of a table, or in one field of JSONL, with its line numbers.

A table may come as a spreadsheet saved it, with a title and with semicolons:

    My corpus
    id;Text
    1;Sari tiba.

The delimiter is the one that splits the most rows alike. The header is the first row that has the
wanted column, which by default is `text`, whatever its capitals. So this table has one record:
line 3, the text `Sari tiba.`, and the fields `{"id": "1", "text": "Sari tiba."}`.
"""

import logging
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from padan.errors import ErrorHandler, InputError
from padan.files.jsonl import Origin, json_objects
from padan.files.reading import display_name, extension
from padan.files.rows import Opening, openings_of, table_rows
from padan.settings import setting

log = logging.getLogger("padan")

RECORD_FORMATS = ("csv", "tsv", "jsonl")

_FORMAT_OF_EXTENSION = {
    "csv": "csv",
    "tsv": "tsv",
    "jsonl": "jsonl",
    "ndjson": "jsonl",
    "json": "jsonl",
}
_DEFAULT_COLUMN = "text"

# The columns of JSONL are told by so many records, and a column's example has at most this length.
_RECORDS_SAMPLED = 20
_EXAMPLE_LENGTH = 40
# Up to three words that start with a letter, or nothing. A number or a sentence is no heading.
_HEADING = re.compile(r"(?:[^\W\d][\w-]*(?: [\w-]+){0,2})?")

# Where a record starts, its text, and all its fields by name.
Record = tuple[Origin, str, dict[str, Any]]


class _Column(NamedTuple):
    """Where a table has its text. A table with no header has the line 0 and no headings."""

    position: int
    header_line: int
    headings: list[str]


class Choice(NamedTuple):
    """A column that a user may choose. Its name is its heading, or else its number."""

    name: str
    is_numbered: bool
    example: str


def format_of(path: Path, input_format: str | None) -> str:
    """The format that was named, else the one that the extension gives, else `text`."""
    return input_format or _FORMAT_OF_EXTENSION.get(extension(path), "text")


def no_table(path: Path, kind: str, needed_by: str) -> InputError:
    """The error of a file whose format has no columns. The setting `needed_by` names one."""
    return InputError(
        f"{display_name(path)}: {setting(needed_by)} needs a table or JSONL, "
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


def columns_of(text: str, kind: str) -> list[Choice]:
    """The columns of a file in any of `RECORD_FORMATS`, the likeliest to hold the text first.

    A table's columns come both by heading and by number, since it may or may not have a header.
    """
    if kind == "jsonl":
        cells_of: dict[str, list[str]] = {}
        for _, record in islice(json_objects(text, "", lambda error: None), _RECORDS_SAMPLED):
            # A cluster is read whole.
            for field, value in ({} if "pairs" in record else record).items():
                if isinstance(value, str):
                    cells_of.setdefault(field, []).append(value)
        return _choices(cells_of, is_numbered=False)

    opening, *_ = openings_of(text, kind)
    rows = [cells for _, cells in opening.rows if len(cells) == opening.usual_width]
    columns = [[cell.strip() for cell in column] for column in zip(*rows, strict=True)]
    by_heading = {first: rest for first, *rest in columns if first and not first.isdecimal()}
    by_number = {str(number): cells for number, cells in enumerate(columns, 1)}
    named = _choices(by_heading, is_numbered=False)
    numbered = _choices(by_number, is_numbered=True)
    return named + numbered if _seems_to_have_header(columns) else numbered + named


def _choices(cells_of: dict[str, list[str]], is_numbered: bool) -> list[Choice]:
    def likelihood(name: str) -> tuple[bool, int]:
        openings = "".join(cell[:_EXAMPLE_LENGTH] for cell in cells_of[name])
        letters = sum(map(str.isalpha, openings))
        return name.casefold() == _DEFAULT_COLUMN, letters

    choices = []
    for name in sorted(cells_of, key=likelihood, reverse=True):
        example = next(filter(None, cells_of[name]), "")
        choices.append(Choice(name, is_numbered, example[:_EXAMPLE_LENGTH]))
    return choices


def _seems_to_have_header(columns: list[list[str]]) -> bool:
    """Whether the first row has only what could be headings."""
    headings = [first for first, *_ in columns]
    if _DEFAULT_COLUMN in map(str.casefold, headings):
        return True
    return all(_HEADING.fullmatch(heading) for heading in headings)


def _json_records(
    text: str,
    name: str,
    column: str | None,
    on_error: ErrorHandler,
) -> Iterator[Record]:
    field = column or _DEFAULT_COLUMN
    for origin, record in json_objects(text, name, on_error):
        if field not in record:
            choices = ", ".join(record)
            problem = f"no field {field!r}. Choose one with {setting('column')}: {choices}."
        else:
            value = record[field]
            if isinstance(value, str | None):
                yield origin, value or "", record
                continue
            found = type(value).__name__
            problem = f"the field {field!r} holds {found}, not text. Check {setting('column')}."
        on_error(InputError(f"{name}, {origin}: {problem}"))


def _table_records(
    text: str,
    name: str,
    column: str | None,
    kind: str,
    on_error: ErrorHandler,
) -> Iterator[Record]:
    """A record for each row below the header, but for the blank ones."""
    if not text.strip():
        return
    opening, *others = openings_of(text, kind)
    try:
        position, header_line, headings = _find_column(opening, column or _DEFAULT_COLUMN, name)
    except InputError as error:
        on_error(error)
        return
    if not headings:
        _note_doubtful_delimiter(opening, others, name)

    width = len(headings) or opening.usual_width
    is_uneven = False
    is_above_table = not headings
    for number, cells in table_rows(text, name, opening.delimiter, on_error):
        if number <= header_line:
            continue
        where = f"{name}, line {number}"
        has_column = position < len(cells)
        # Text beyond the last heading is the sign of a delimiter in a cell that is not quoted.
        has_surplus = any(cells[width:])
        if has_surplus and headings:
            problem = f"{len(cells)} cells under {width} headings"
            remedy = f"Quote cells that hold {opening.delimiter!r}."
            on_error(InputError(f"{where}: {problem}. {remedy}"))
        elif has_column:
            is_above_table = False
            if not is_uneven and (has_surplus or len(cells) < width):
                is_uneven = True
                message = "%s: %d cells, where other rows have %d. Check that its text is whole."
                log.warning(message, where, len(cells), width)
            yield Origin(number), cells[position], dict(zip(headings, cells, strict=False))
        elif not any(map(str.strip, cells)):
            continue
        elif is_above_table:
            log.warning("%s: it lacks column %s, so it is taken for a title.", where, column)
        else:
            problem = f"the text is in cell {position + 1}, but this row has {len(cells)}"
            remedy = f"Part its cells with {opening.delimiter!r}, or remove it."
            on_error(InputError(f"{where}: {problem}. {remedy}"))


def _note_doubtful_delimiter(chosen: Opening, others: list[Opening], name: str) -> None:
    """In `0;Ya, saya tahu` both `;` and `,` could part the cells. A header would settle it."""
    has_rival = any(other.regularity == chosen.regularity for other in others)
    if chosen.regularity and (has_rival or chosen.looks_like_punctuation):
        log.warning(
            "%s: its cells are taken to be parted by %r. If that is wrong, give it a header.",
            name,
            chosen.delimiter,
        )


def _find_column(opening: Opening, column: str, name: str) -> _Column:
    """A column is chosen by its heading, or by its number from 1 in a table with no header."""
    wanted = column.strip().casefold()
    widest = max((cells for _, cells in opening.rows), key=len, default=[])
    if wanted.isdecimal():
        position = int(wanted) - 1
        if 0 <= position < len(widest):
            return _Column(position, header_line=0, headings=[])
    else:
        for number, cells in opening.rows:
            headings = [cell.strip().casefold() for cell in cells]
            if wanted in headings:
                return _Column(headings.index(wanted), number, headings)

    found = ", ".join(map(repr, widest))
    raise InputError(
        f"{name}: no column {column!r}. The columns are {found}. "
        f"Choose one with {setting('column')} (by number if there is no header), "
        f"or read whole lines with {setting('input_format', 'text')}."
    )
