"""Files to documents."""

import logging
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from padan import limits
from padan.coref.document import Document
from padan.display import ShownList
from padan.errors import ErrorHandler, InputError, check_choice, reject
from padan.text.files import STDIN, PathLike, display_name, extension, list_files, read_text, split_lines, uncompressed
from padan.text.records import RECORD_FORMATS, column_values, format_of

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
) -> list[Document]:
    """Read files, folders or `-`. A text file is one document, and so is a JSONL record or a table row.

    `input_format` is `text`, `jsonl`, `csv`, `tsv`, `conll`, `conllu` or `sacr`; by default the extension decides.
    With `auto`, the content does where the extension is unknown.
    The other options are those of `read_corpus`.
    """
    check_choice("input format", input_format or "text", ("text", *RECORD_FORMATS, *ANNOTATED_FORMATS, "auto"))
    documents: list[Document] = ShownList()
    for path in list_files(paths):
        name, named = display_name(path), None if input_format == "auto" else input_format
        kind = format_of(path, named or annotated_format(path), column)
        text, stem = read_text(path, encoding, max_bytes), "stdin" if path == STDIN else uncompressed(path).stem
        if kind == "text" and not named and (likely := _by_content(text)):
            if input_format == "auto":
                kind = likely
            else:
                log.warning("%s: read as plain text, but it looks annotated. Try --input-format %s.", name, likely)
        if kind in ANNOTATED_FORMATS:
            documents += _reader(kind)(text, name, stem, on_error)
        elif kind == "text":
            documents += [Document(text, stem)] if text.strip() else []
        else:
            for line, value, fields in column_values(text, name, column, kind, on_error):
                record = {"id": f"{stem}:{line}"} | fields | {"text": value}
                try:
                    documents.append(Document.from_dict(record))
                except InputError as error:
                    on_error(InputError(f"{name}, line {line}: {error}"))
    return documents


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
