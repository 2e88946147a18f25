"""Files to the strings of a corpus."""

import logging
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from padan import limits
from padan.errors import ErrorHandler, InputError, check_choice, reject
from padan.text.files import PathLike, display_name, lines_of, list_files, read_text
from padan.text.records import RECORD_FORMATS, column_values, format_of

log = logging.getLogger("padan")

_COUNTED = re.compile(r"\s*(.*\S)\s+\d[\d.,]*\s*")


def read_corpus(
    paths: PathLike | Iterable[PathLike],
    *,
    split: str = "lines",
    input_format: str | None = None,
    column: str | None = None,
    encoding: str | None = None,
    max_bytes: int = limits.MAX_BYTES,
    on_error: ErrorHandler = reject,
) -> list[str]:
    """Read files, folders or `-` (standard input) as a list of strings, without the blank ones.

    Args:
        split: what one string is: `lines` (or cells), `sentences` or `words`.
        input_format: `text`, `counts` (a word and its frequency on each line), `csv`, `tsv` or `jsonl`.
            By default the extension decides.
        column: the column or field that holds the text; `text` by default.
        encoding: overrides the detected encoding.
        max_bytes: refuse a file that is larger after decompression.
        on_error: called for each broken record. If it returns, reading goes on.
    """
    check_options(split, input_format)
    strings: list[str] = []
    for path in list_files(paths):
        strings += strings_of(read_text(path, encoding, max_bytes), path, split, input_format, column, on_error)
    return strings


def check_options(split: str, input_format: str | None, other_formats: Iterable[str] = ()) -> None:
    check_choice("split", split, ("lines", "sentences", "words"))
    check_choice("input format", input_format or "text", ("text", "counts", *RECORD_FORMATS, *other_formats))


def strings_of(
    text: str,
    path: Path,
    split: str,
    input_format: str | None,
    column: str | None,
    on_error: ErrorHandler,
    keep_blank: bool = False,
) -> list[str]:
    """The strings of one file. With `keep_blank` there is one for each line, unless lines are split."""
    name, kind = display_name(path), format_of(path, input_format, column)
    if kind in RECORD_FORMATS:
        pieces = [value for _, value, _ in column_values(text, name, column, kind, on_error)]
    elif kind == "counts":
        pieces = list(_without_counts(text, name, on_error))
    elif split == "lines":
        pieces = lines_of(text)
        if not input_format and len(pieces) > 10 and all(map(_COUNTED.fullmatch, pieces[:10])):
            log.warning("%s: if the numbers are frequencies, use --input-format counts.", name)
    else:
        pieces = [text]
    return pieces if keep_blank and split == "lines" else list(filter(None, map(str.strip, _split(pieces, split))))


def strings_by_field(
    text: str, path: Path, field: str, split: str, input_format: str | None, column: str | None, on_error: ErrorHandler
) -> Iterator[tuple[str, str]]:
    """The strings of a table or of JSONL, each after the value of another column."""
    name, kind = display_name(path), format_of(path, input_format, column)
    if kind not in RECORD_FORMATS:
        raise InputError(
            f"{name}: --by needs a table, but this is read as {kind}. Name its format with --input-format."
        )
    for number, cell, fields in column_values(text, name, column, kind, on_error):
        value = fields.get(field, fields.get(field.strip().casefold()))
        if value is None and cell.strip():
            on_error(InputError(f"{name}, line {number}: no value for --by {field!r}. It has: {', '.join(fields)}."))
        else:
            yield from ((str(value).strip(), s) for s in filter(None, map(str.strip, _split([cell], split))))


def _without_counts(text: str, name: str, on_error: ErrorHandler) -> Iterator[str]:
    for number, line in enumerate(lines_of(text), 1):
        if match := _COUNTED.fullmatch(line):
            yield match[1]
        elif line.strip():
            on_error(InputError(f"{name}, line {number}: no count at its end. Write it as `rumah 5120`."))
        else:
            yield line


def _split(pieces: list[str], split: str) -> Iterable[str]:
    if split == "lines":
        return pieces
    from padan.text.sentences import split_sentences
    from padan.text.tokens import WORD

    splitter = WORD.findall if split == "words" else split_sentences
    return (string for piece in pieces for string in splitter(piece))
