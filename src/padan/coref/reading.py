"""Files to documents."""

from collections.abc import Iterable
from pathlib import Path

from padan import limits
from padan.coref.document import Document
from padan.errors import ErrorHandler, InputError, check_choice, reject
from padan.text.files import STDIN, PathLike, display_name, list_files, read_text, uncompressed
from padan.text.records import RECORD_FORMATS, column_values, format_of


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

    `input_format` is `text`, `jsonl`, `csv` or `tsv`. The other options are those of `read_corpus`.
    """
    check_choice("input format", input_format or "text", ("text", *RECORD_FORMATS))
    documents = []
    for path in list_files(paths):
        name, kind = display_name(path), format_of(path, input_format, column)
        text = read_text(path, encoding, max_bytes)
        if kind == "text":
            documents += [Document(text, _stem(path))] if text.strip() else []
            continue
        for line, value, fields in column_values(text, name, column, kind, on_error):
            record = {"id": f"{_stem(path)}:{line}"} | fields | {"text": value}
            try:
                documents.append(Document.from_dict(record))
            except InputError as error:
                on_error(InputError(f"{name}, line {line}: {error}"))
    return documents


def _stem(path: Path) -> str:
    """`a` for both `a.txt` and `a.txt.gz`."""
    return "stdin" if path == STDIN else uncompressed(path).stem
