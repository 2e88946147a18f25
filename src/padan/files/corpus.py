"""Files to the strings of a corpus."""

import logging
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from padan import limits
from padan.errors import ErrorHandler, InputError, check_choice, reject
from padan.files.reading import PathLike, display_name, lines_of, list_files, read_text
from padan.files.records import RECORD_FORMATS, column_values, format_of

log = logging.getLogger("padan")

Places = Mapping[str, Sequence[tuple[str, int]]]
"""For each string, the file and line of each occurrence."""

_LINE_END = re.compile(r"\r\n?|\n")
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
        strings += strings_of(
            read_text(path, encoding, max_bytes), path, split, input_format, column, on_error
        )
    return strings


def read_places(
    paths: PathLike | Iterable[PathLike],
    *,
    split: str = "lines",
    input_format: str | None = None,
    column: str | None = None,
    encoding: str | None = None,
    max_bytes: int = limits.MAX_BYTES,
    on_error: ErrorHandler = reject,
) -> dict[str, list[tuple[str, int]]]:
    """The strings that `read_corpus` gives, each with the file and line of each occurrence. It can stand for the
    corpus. The line of a cell is that on which its row starts."""
    check_options(split, input_format)
    places: dict[str, list[tuple[str, int]]] = {}
    for path in list_files(paths):
        name, text = display_name(path), read_text(path, encoding, max_bytes)
        for first, piece in _pieces(text, path, split, input_format, column, on_error):
            line, done, running = first, 0, piece is text
            for start, string in _split(piece, split):
                line, done = line + running * len(_LINE_END.findall(piece, done, start)), start
                if string := string.strip():
                    places.setdefault(string, []).append((name, line))
    return places


def check_options(split: str, input_format: str | None, other_formats: Iterable[str] = ()) -> None:
    check_choice("split", split, ("lines", "sentences", "words"))
    check_choice(
        "input format", input_format or "text", ("text", "counts", *RECORD_FORMATS, *other_formats)
    )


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
    pieces = [piece for _, piece in _pieces(text, path, split, input_format, column, on_error)]
    if split != "lines":
        pieces = [string for piece in pieces for _, string in _split(piece, split)]
    return pieces if keep_blank and split == "lines" else list(filter(None, map(str.strip, pieces)))


def _pieces(
    text: str,
    path: Path,
    split: str,
    input_format: str | None,
    column: str | None,
    on_error: ErrorHandler,
) -> Iterable[tuple[int, str]]:
    """Lines, cells, or running text whole; each after its line number."""
    name, kind = display_name(path), format_of(path, input_format, column)
    if kind in RECORD_FORMATS:
        return (
            (number, value)
            for number, value, _ in column_values(text, name, column, kind, on_error)
        )
    if kind == "counts":
        return _without_counts(text, name, on_error)
    if split != "lines":
        return [(1, text)]
    lines = lines_of(text)
    if not input_format and len(lines) > 10 and all(map(_COUNTED.fullmatch, lines[:10])):
        log.warning("%s: if the numbers are frequencies, use --input-format counts.", name)
    return enumerate(lines, 1)


def strings_by_field(
    text: str,
    path: Path,
    field: str,
    split: str,
    input_format: str | None,
    column: str | None,
    on_error: ErrorHandler,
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
            on_error(
                InputError(
                    f"{name}, line {number}: no value for --by {field!r}. It has: {', '.join(fields)}."
                )
            )
        else:
            yield from (
                (str(value).strip(), s.strip()) for _, s in _split(cell, split) if s.strip()
            )


def _without_counts(text: str, name: str, on_error: ErrorHandler) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(lines_of(text), 1):
        if match := _COUNTED.fullmatch(line):
            yield number, match[1]
        elif line.strip():
            on_error(
                InputError(f"{name}, line {number}: no count at its end. Write it as `rumah 5120`.")
            )
        else:
            yield number, line


def _split(piece: str, split: str) -> Iterable[tuple[int, str]]:
    """Its strings, each after its offset."""
    if split == "lines":
        return [(0, piece)]
    from padan.indonesian.sentences import split_sentences
    from padan.indonesian.tokens import WORD

    return (
        ((word.start(), word[0]) for word in WORD.finditer(piece))
        if split == "words"
        else split_sentences(piece)
    )
