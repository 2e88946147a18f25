"""`padan.read_documents`: from files to documents.

A file is of one of three kinds:

    plain text             one document
    JSONL, CSV or TSV      a document for each record or row
    an annotated format    whatever its reader finds; `formats/table.py` lists these formats

The user may name the format. Otherwise the extension decides. A file whose extension says nothing
is plain text, but its opening is searched for markup, so that the user can be warned.
"""

import logging
import re
from collections.abc import Iterable, Iterator
from typing import Any

from padan import limits
from padan.coref.document import Document
from padan.coref.formats.table import FORMATS, annotated_format
from padan.display import ShownList
from padan.errors import ErrorHandler, InputError, check_choice, reject
from padan.files.reading import (
    STDIN,
    PathLike,
    display_name,
    read_texts,
    split_lines,
    uncompressed,
)
from padan.files.records import RECORD_FORMATS, Record, column_values, format_of, no_table
from padan.settings import setting

log = logging.getLogger("padan")

_PLAIN_TEXT = "text"
# Not a format: it lets the content decide where the extension does not.
_BY_CONTENT = "auto"

# How many characters at the start of a file are searched for markup.
_OPENING_LENGTH = 20_000
_JSONL_OPENING = re.compile(r'\s*\[?\s*\{\s*"')


def read_documents(
    paths: PathLike | Iterable[PathLike],
    *,
    input_format: str | None = None,
    column: str | None = None,
    encoding: str | None = None,
    max_bytes: int = limits.MAX_BYTES,
    on_error: ErrorHandler = reject,
    id_column: str | None = None,
) -> list[Document]:
    """Read documents. A text file is one, and so is a JSONL record or a row of a table.

    Args:
        paths: files, folders, or `-` for standard input.
        input_format: `text`, `jsonl`, `csv`, `tsv`, or an annotated format such as `conll`,
            `conllu` or `sacr`. By default the extension decides. With `auto`, the content does
            where the extension is unknown.
        column: the field or column with the text; `text` by default.
        encoding, max_bytes: as for `read_corpus`.
        on_error: called with the `InputError` of each broken document or file. If it returns, that
            one is skipped. By default it raises the error.
        id_column: the field or column with each document's id; `id` by default.

    Returns:
        The documents in the order of the files. One without an id is named after its file.

    Raises:
        InputError: if a file cannot be read, or is broken. The message gives the file and line.

    Example:
        >>> documents = padan.read_documents("examples/passages")
        >>> [document.id for document in documents]
        ['berita', 'biografi', 'cerita']
    """
    choices = (_PLAIN_TEXT, *RECORD_FORMATS, *FORMATS, _BY_CONTENT)
    check_choice("input format", input_format or _PLAIN_TEXT, choices)
    named_format = None if input_format == _BY_CONTENT else input_format

    documents: list[Document] = ShownList()
    for path, text in read_texts(paths, encoding, max_bytes, on_error):
        file_name = display_name(path)
        kind = format_of(path, named_format or annotated_format(path))
        if kind == _PLAIN_TEXT and input_format == _BY_CONTENT:
            kind = format_by_content(text) or _PLAIN_TEXT
        elif kind == _PLAIN_TEXT and not named_format:
            _warn_of_markup(text, file_name)

        if kind not in RECORD_FORMATS and (column, id_column) != (None, None):
            on_error(no_table(path, kind, "id_column" if column is None else "column"))
            continue

        default_id = "stdin" if path == STDIN else uncompressed(path).stem
        if kind in FORMATS:
            read = FORMATS[kind].reader
            documents += read(text, file_name, default_id, on_error)
        elif kind in RECORD_FORMATS:
            records = column_values(text, file_name, column, kind, on_error)
            documents += _from_records(records, file_name, default_id, id_column, on_error)
        elif text.strip():
            documents.append(Document(text, default_id))
    return documents


def format_by_content(text: str) -> str | None:
    """The format whose markup is found near the start of a text, if any."""
    lines = split_lines(text[:_OPENING_LENGTH])
    opening = "\n".join(lines)
    if _JSONL_OPENING.match(opening):
        return "jsonl"
    for candidate in FORMATS.values():
        if re.search(candidate.pattern, opening, re.MULTILINE):
            return candidate.name
    return None


def _warn_of_markup(text: str, file_name: str) -> None:
    likely = format_by_content(text)
    if likely:
        remedy = setting("input_format", likely)
        log.warning("%s: read as plain text, but it looks annotated. Try %s.", file_name, remedy)


def _from_records(
    records: Iterable[Record],
    file_name: str,
    default_id: str,
    id_column: str | None,
    on_error: ErrorHandler,
) -> Iterator[Document]:
    """A document for each record."""
    for origin, text, fields in records:
        try:
            if id_column is not None:
                fields = _with_id(fields, id_column)
            # The record's own id, if it has one, replaces the first.
            record = {"id": f"{default_id}:{origin.number}", **fields, "text": text}
            yield Document.from_dict(record)
        except InputError as error:
            on_error(InputError(f"{file_name}, {origin}: {error}"))


def _with_id(fields: dict[str, Any], id_column: str) -> dict[str, Any]:
    """The record with that column as its `id`. Another `id` of its own is kept as `input_id`."""
    column = id_column
    if column not in fields:
        # A table's headings were put in lower case when it was read.
        column = id_column.strip().casefold()
    if column not in fields:
        known = ", ".join(fields) or "there is no header"
        option = setting("id_column")
        raise InputError(f"no column {id_column!r}. Choose one with {option}: {known}.")

    value = fields[column]
    if value == "" or not isinstance(value, str | int | float):
        raise InputError(
            f"its {id_column!r} is {value!r}, which cannot be an id. Give it a text or a number."
        )

    record = dict(fields)
    if "id" in fields and column != "id":
        record["input_id"] = fields["id"]
    record["id"] = value
    return record
