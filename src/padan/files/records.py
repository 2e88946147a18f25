"""The records of JSONL files and the cells of one column of a table, each with its line number."""

import csv
import io
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from padan.errors import ErrorHandler, InputError
from padan.files.jsonl import json_objects
from padan.files.reading import display_name, extension

RECORD_FORMATS = ("csv", "tsv", "jsonl")

_HEADER_WITHIN = 20
"""Rows in which to look for the header, since a title may stand above it."""

csv.field_size_limit(2**31 - 1)  # A cell may hold a whole document.

Row = tuple[int, list[str]]
Record = tuple[int, str, dict[str, Any]]


def format_of(path: Path, input_format: str | None, column: str | None) -> str:
    """The format that was named, else the one that the extension gives, else `text`."""
    suffix = {"ndjson": "jsonl", "json": "jsonl"}.get(extension(path), extension(path))
    kind = input_format or (suffix if suffix in RECORD_FORMATS else "text")
    if column is not None and kind not in RECORD_FORMATS:
        raise InputError(
            f"{display_name(path)}: --column needs a table, but this is read as {kind}. "
            "Name its format with --input-format."
        )
    return kind


def column_values(
    text: str, name: str, column: str | None, kind: str, on_error: ErrorHandler
) -> Iterator[Record]:
    """Line number, text and all the fields of each record, for any of `RECORD_FORMATS`."""
    if kind == "jsonl":
        return _json_records(text, name, column, on_error)
    return _table_cells(text, name, column, kind, on_error)


def _json_records(
    text: str, name: str, column: str | None, on_error: ErrorHandler
) -> Iterator[Record]:
    """Line number, text and all the fields of each JSONL record."""
    field = column or "text"
    for number, record in json_objects(text, name, on_error):
        if field not in record:
            problem = f"no field {field!r}. Choose one with --column: {', '.join(record)}."
        elif isinstance(value := record[field], str | None):
            yield number, value or "", record
            continue
        else:
            problem = f"the field {field!r} holds {type(value).__name__}, not text. Check --column."
        on_error(InputError(f"{name}, line {number}: {problem}"))


def _table_cells(
    text: str, name: str, column: str | None, kind: str, on_error: ErrorHandler
) -> Iterator[Record]:
    """Line number, chosen cell and named cells of each row of a `csv` or `tsv` table.

    A column is chosen by its name in the header, or by its number from 1 in a table with no header.
    """
    if not text.strip():
        return
    wanted = (column or "text").strip().casefold()
    delimiters = "\t" if kind == "tsv" else ",;\t"
    openings = {
        delimiter: list(islice(table_rows(text, name, delimiter, strict=False), _HEADER_WITHIN))
        for delimiter in delimiters
    }
    # The delimiter is the one that splits the most rows alike.
    delimiter = max(delimiters, key=lambda delimiter: _regularity(openings[delimiter]))
    header_line, header = _find_header(openings[delimiter], wanted)
    if header:
        position = header.index(wanted)
    elif wanted.isdecimal() and 1 <= int(wanted) <= max(len(row) for _, row in openings[delimiter]):
        position = int(wanted) - 1
    else:
        widest = max((row for _, row in openings[delimiter]), key=len)
        found = ", ".join(map(repr, widest))
        raise InputError(
            f"{name}: no column {column or 'text'!r}. The columns are {found}. Choose one with --column "
            "(by number if there is no header), or read whole lines with --input-format text."
        )
    for number, row in table_rows(text, name, delimiter):
        if number <= header_line:
            continue
        if header and any(row[len(header) :]):
            problem = f"{len(row)} cells under {len(header)} headings. Quote cells that hold {delimiter!r}."
            on_error(InputError(f"{name}, line {number}: {problem}"))
        elif position < len(row):
            yield number, row[position], dict(zip(header, row, strict=False))


def _find_header(rows: list[Row], wanted: str) -> Row:
    named = [(number, [cell.strip().casefold() for cell in row]) for number, row in rows]
    return next((row for row in named if wanted in row[1] and not wanted.isdecimal()), (0, []))


def _regularity(rows: list[Row]) -> int:
    widths = [len(row) for _, row in rows]
    usual = max(widths, key=widths.count)
    return widths.count(usual) if usual > 1 else 0


def table_rows(text: str, name: str, delimiter: str, strict: bool = True) -> Iterator[Row]:
    # Spreadsheets quote TSV cells and scripts do not, so there a quote is markup only if all of it parses.
    literal = delimiter == "\t" and not _parses_as_quoted(text)
    quoting: Any = csv.QUOTE_NONE if literal else csv.QUOTE_MINIMAL
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, quoting=quoting, strict=strict
    )
    number = 1
    try:
        for row in reader:
            if row:
                yield number, row
            number = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{name}, line {number}: {error}. Check the quotes in this row.") from None


def _parses_as_quoted(text: str) -> bool:
    try:
        for _ in csv.reader(io.StringIO(text, newline=""), delimiter="\t", strict=True):
            pass
    except csv.Error:
        return False
    return True
