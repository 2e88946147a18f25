"""Files to documents."""

import logging
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from padan import limits
from padan.coref.document import Document
from padan.display import ShownList
from padan.errors import ErrorHandler, InputError, check_choice, reject
from padan.files.reading import (
    STDIN,
    PathLike,
    display_name,
    extension,
    list_files,
    read_text,
    split_lines,
    uncompressed,
)
from padan.files.records import RECORD_FORMATS, column_values, format_of

log = logging.getLogger("padan")

ANNOTATED_FORMATS = ("conll", "conllu", "sacr")
_MARKUP = {
    "jsonl": r'\A\s*\{\s*"',
    "conll": r"^#begin document",
    "conllu": r"^1(?:\t[^\t\n]+){9}$",
    "sacr": r'^#textid:|\{\w+(?::\w+="| [^{}]{1,200}\})',
}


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
    """Read files, folders or `-`. A text file is one document, and so is a JSONL record or a table row.

    `input_format` is `text`, `jsonl`, `csv`, `tsv`, `conll`, `conllu` or `sacr`; by default the extension decides.
    With `auto`, the content does where the extension is unknown. `id_column` names the field or column with each
    document's id, which is `id` by default.
    The other options are those of `read_corpus`.
    """
    check_choice(
        "input format",
        input_format or "text",
        ("text", *RECORD_FORMATS, *ANNOTATED_FORMATS, "auto"),
    )
    documents: list[Document] = ShownList()
    for path in list_files(paths):
        name, named = display_name(path), None if input_format == "auto" else input_format
        kind = format_of(path, named or annotated_format(path), column)
        text, stem = (
            read_text(path, encoding, max_bytes),
            "stdin" if path == STDIN else uncompressed(path).stem,
        )
        if kind == "text" and not named and (likely := _by_content(text)):
            if input_format == "auto":
                kind = likely
            else:
                log.warning(
                    "%s: read as plain text, but it looks annotated. Try --input-format %s.",
                    name,
                    likely,
                )
        if id_column is not None and kind not in RECORD_FORMATS:
            raise InputError(
                f"{name}: --id-column needs a table or JSONL, but this is read as {kind}. Leave it out."
            )
        if kind in ANNOTATED_FORMATS:
            documents += _reader(kind)(text, name, stem, on_error)
        elif kind == "text":
            documents += [Document(text, stem)] if text.strip() else []
        else:
            for line, value, fields in column_values(text, name, column, kind, on_error):
                try:
                    record = (
                        {"id": f"{stem}:{line}"} | _with_id(fields, id_column) | {"text": value}
                    )
                    documents.append(Document.from_dict(record))
                except InputError as error:
                    on_error(InputError(f"{name}, line {line}: {error}"))
    return documents


def _with_id(fields: dict[str, Any], id_column: str | None) -> dict[str, Any]:
    """The record with that column as its `id`. Another `id` of its own is kept as `input_id`."""
    if id_column is None:
        return fields
    column = (
        id_column if id_column in fields else id_column.strip().casefold()
    )  # A table's headings are folded.
    if column not in fields:
        known = ", ".join(fields) or "there is no header"
        raise InputError(f"no column {id_column!r}. Choose one with --id-column: {known}.")
    value = fields[column]
    if value == "" or not isinstance(value, str | int | float):
        raise InputError(
            f"its {id_column!r} is {value!r}, which cannot be an id. Give it a text or a number."
        )
    displaced = {"input_id": fields["id"]} if "id" in fields and column != "id" else {}
    return fields | displaced | {"id": value}


def annotated_format(path: Path) -> str | None:
    """OntoNotes' files end in `v4_gold_conll` and the like."""
    suffix = extension(path).rpartition("_")[2]
    return suffix if suffix in ANNOTATED_FORMATS else None


def _by_content(text: str) -> str | None:
    opening = "\n".join(split_lines(text[:20_000]))
    found = (kind for kind, pattern in _MARKUP.items() if re.search(pattern, opening, re.MULTILINE))
    return next(found, None)


def _reader(kind: str) -> Callable[[str, str, str, ErrorHandler], Iterator[Document]]:
    from padan.coref.formats.conll import read_conll
    from padan.coref.formats.conllu import read_conllu
    from padan.coref.formats.sacr import read_sacr

    return {"conll": read_conll, "conllu": read_conllu, "sacr": read_sacr}[kind]
