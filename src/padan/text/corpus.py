"""Files to the strings of a corpus."""

import logging
import re
from collections.abc import Iterable, Iterator

from padan import limits
from padan.errors import ErrorHandler, InputError, check_choice, reject
from padan.text.files import PathLike, display_name, list_files, read_text, split_lines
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
    check_choice("split", split, ("lines", "sentences", "words"))
    check_choice("input format", input_format or "text", ("text", "counts", *RECORD_FORMATS))
    strings: list[str] = []
    for path in list_files(paths):
        name, kind = display_name(path), format_of(path, input_format, column)
        text = read_text(path, encoding, max_bytes)
        if kind in RECORD_FORMATS:
            pieces = [value for _, value, _ in column_values(text, name, column, kind, on_error)]
        elif kind == "counts":
            pieces = list(_without_counts(text, name, on_error))
        elif split == "lines":
            pieces = split_lines(text)
            if not input_format and len(pieces) > 10 and all(map(_COUNTED.fullmatch, pieces[:10])):
                log.warning("%s: if the numbers are frequencies, use --input-format counts.", name)
        else:
            pieces = [text]
        strings += filter(None, map(str.strip, _split(pieces, split)))
    return strings


def _without_counts(text: str, name: str, on_error: ErrorHandler) -> Iterator[str]:
    for number, line in enumerate(split_lines(text), 1):
        if match := _COUNTED.fullmatch(line):
            yield match[1]
        elif line.strip():
            on_error(InputError(f"{name}, line {number}: no count at its end. Write it as `rumah 5120`."))


def _split(pieces: list[str], split: str) -> Iterable[str]:
    if split == "lines":
        return pieces
    from padan.text.sentences import split_sentences
    from padan.text.tokens import WORD

    splitter = WORD.findall if split == "words" else split_sentences
    return (string for piece in pieces for string in splitter(piece))
