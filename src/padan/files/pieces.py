"""Cutting the text of a file into the strings of a corpus, in two steps.

The file's format gives its pieces, and the setting `split` gives the strings of each piece:

    format             a piece is                          split        a string is
    text               a line, or all the running text     lines        the whole piece
    counts             `rumah` in the line `rumah 5120`    sentences    a sentence of it
    csv, tsv, jsonl    the text in one column of a row     words        a word of it
    conll, conllu      a sentence                          phrases      a run of words in it
    sacr               a line without its markup

Running text is one piece when it is to be split, since a sentence may cross a line end. Which
phrases recur is known only when every file is read, so the runs are cut up later, by `phrases.py`.
"""

import logging
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from padan.coref.formats.table import FORMATS, annotated_format
from padan.errors import ErrorHandler, InputError
from padan.files.reading import display_name, lines_of
from padan.files.records import RECORD_FORMATS, column_values, format_of, no_table
from padan.settings import setting

log = logging.getLogger("padan")

_COUNTED = re.compile(r"\s*(?P<string>.*\S)\s+\d[\d.,]*\s*")

# A longer file whose first lines, so many, all end in a number is likely a frequency list.
_LINES_TO_SUSPECT_COUNTS = 10


def pieces_of(
    text: str,
    path: Path,
    split: str,
    input_format: str | None,
    column: str | None,
    on_error: ErrorHandler,
) -> Iterable[tuple[int, str]]:
    """The lines or the cells of a file, or its running text whole; each after its line number."""
    name = display_name(path)
    kind = format_of(path, input_format or annotated_format(path))
    if kind in RECORD_FORMATS:
        records = column_values(text, name, column, kind, on_error)
        return ((origin.line, cell) for origin, cell, _ in records)
    if column is not None:
        on_error(no_table(path, kind, needed_by="column"))
        return []
    if kind in FORMATS:
        return FORMATS[kind].sentences(text, name, on_error)
    if kind == "counts":
        return _without_counts(text, name, on_error)
    if split != "lines":
        return [(1, text)]

    lines = lines_of(text)
    if not input_format and _look_counted(lines):
        remedy = setting("input_format", "counts")
        log.warning("%s: if the numbers are frequencies, use %s.", name, remedy)
    return enumerate(lines, start=1)


def split_piece(piece: str, split: str) -> Iterable[tuple[int, str]]:
    """The strings of a piece, each after its offset in it."""
    if split == "lines":
        return [(0, piece)]

    # Imported on use, since reading lines needs no tokeniser.
    from padan.files.phrases import runs_of
    from padan.indonesian.sentences import split_sentences
    from padan.indonesian.tokens import WORD

    if split == "words":
        return ((word.start(), word[0]) for word in WORD.finditer(piece))
    return runs_of(piece) if split == "phrases" else split_sentences(piece)


def _look_counted(lines: list[str]) -> bool:
    if len(lines) <= _LINES_TO_SUSPECT_COUNTS:
        return False
    opening = lines[:_LINES_TO_SUSPECT_COUNTS]
    return all(map(_COUNTED.fullmatch, opening))


def _without_counts(text: str, name: str, on_error: ErrorHandler) -> Iterator[tuple[int, str]]:
    """The lines of a frequency list without their numbers. A blank line stays."""
    for number, line in enumerate(lines_of(text), start=1):
        match = _COUNTED.fullmatch(line)
        if match:
            yield number, match["string"]
        elif not line.strip():
            yield number, line
        else:
            message = f"{name}, line {number}: no count at its end. Write it as `rumah 5120`."
            on_error(InputError(message))
