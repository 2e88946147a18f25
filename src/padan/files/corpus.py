"""Reading files as the strings of a corpus: lines, cells, sentences, words or phrases.

`read_corpus` gives the strings, and `read_places` also gives the file and line of each. How a file
is cut into strings is in `pieces.py`.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from unicodedata import normalize

from padan import limits
from padan.coref.formats.table import FORMATS
from padan.errors import ErrorHandler, InputError, check_choice, reject
from padan.files.pieces import pieces_of, split_piece
from padan.files.reading import LINE_END, PathLike, display_name, read_texts
from padan.files.records import RECORD_FORMATS, column_values, format_of, no_table
from padan.settings import offers, or_raising, raising, setting

# For each string, the file and line of each occurrence.
Places = Mapping[str, Sequence[tuple[str, int]]]

_SPLITS = ("lines", "sentences", "words", "phrases")
_FORMATS = ("text", "counts", *RECORD_FORMATS, *FORMATS)

# An error quotes this many characters of a string that is too long.
_QUOTED_LENGTH = 30


def read_corpus(
    paths: PathLike | Iterable[PathLike],
    *,
    split: str = "lines",
    input_format: str | None = None,
    column: str | None = None,
    encoding: str | None = None,
    max_bytes: int = limits.MAX_BYTES,
    on_error: ErrorHandler = reject,
    max_length: int | None = None,
) -> list[str]:
    """Read files as a list of strings.

    Args:
        paths: files, folders, or `-` for standard input. A file may be compressed as `.gz`,
            `.bz2` or `.xz`.
        split: what one string is: `lines` (or cells), `sentences`, `words`, or `phrases`, which
            are the sequences of two to five words that occur more than once in all the files.
        input_format: `text`, `counts` (a word and its frequency on each line), `csv`, `tsv`,
            `jsonl`, or an annotated format such as `conllu`, of which the text alone is read. By
            default the extension decides.
        column: the column or field that holds the text; `text` by default. In a table with no
            header, its number from 1.
        encoding: overrides the detected encoding.
        max_bytes: refuse a file that is larger after decompression.
        on_error: called with an `InputError` for each broken record or file. If it returns,
            reading goes on. By default it raises the error.
        max_length: a string with more characters than this is a broken record.

    Returns:
        The strings in the order of the files, without white space around them. Blank strings are
        left out, and repeated ones stay.

    Raises:
        InputError: if a file is missing, too large or not text, if a record is broken, or if a
            setting has an unknown value.

    Example:
        >>> from pathlib import Path
        >>> _ = Path("cerita.txt").write_text("Dr. Sari tiba. Anak-anak tidur.")
        >>> padan.read_corpus("cerita.txt", split="sentences")
        ['Dr. Sari tiba.', 'Anak-anak tidur.']
        >>> padan.read_corpus("cerita.txt", split="words")
        ['Dr', 'Sari', 'tiba', 'Anak-anak', 'tidur']
    """
    check_options(split, input_format)
    strings: list[str] = []
    for path, text in read_texts(paths, encoding, max_bytes, on_error):
        strings += strings_of(text, path, split, input_format, column, on_error, max_length)
    [finished] = with_phrases([strings], split)
    return finished


def with_phrases(corpora: list[list[str]], split: str) -> list[list[str]]:
    """The corpora as they are; or, if they are runs of words, the phrases that recur among all."""
    if split != "phrases":
        return corpora
    from padan.files.phrases import Phrases

    phrases = Phrases(chain.from_iterable(corpora))
    return list(map(phrases.of, corpora))


def read_places(
    paths: PathLike | Iterable[PathLike],
    *,
    split: str = "lines",
    input_format: str | None = None,
    column: str | None = None,
    encoding: str | None = None,
    max_bytes: int = limits.MAX_BYTES,
    on_error: ErrorHandler = reject,
    max_length: int | None = None,
) -> dict[str, list[tuple[str, int]]]:
    """Read the strings that `read_corpus` gives, with the places at which each occurs.

    Args:
        paths: files, folders, or `-` for standard input.
        split: what one string is: `lines` (or cells), `sentences`, `words` or `phrases`.
        input_format: as for `read_corpus`. By default the extension decides.
        column: the column or field that holds the text; `text` by default.
        encoding: overrides the detected encoding.
        max_bytes: refuse a file that is larger after decompression.
        on_error: called with an `InputError` for each broken record or file. If it returns,
            reading goes on. By default it raises the error.
        max_length: a string with more characters than this is a broken record.

    Returns:
        For each string, the file and the line of each occurrence. Lines count from 1, and the line
        of a cell is that on which its row starts. The result can stand for the corpus. The
        place of a phrase also has a `context`: the text before it, itself as written, and the text
        after it.

    Raises:
        InputError: in the same cases as `read_corpus`.

    Example:
        >>> from pathlib import Path
        >>> _ = Path("kata.txt").write_text("buku\\nrumah\\nbuku\\n")
        >>> padan.read_places("kata.txt")
        {'buku': [('kata.txt', 1), ('kata.txt', 3)], 'rumah': [('kata.txt', 2)]}
    """
    check_options(split, input_format)
    places: dict[str, list[tuple[str, int]]] = {}
    # For phrases: each run of words, with its file, its line, its piece and its start in that.
    runs: list[tuple[str, str, int, str, int]] = []
    for path, text in read_texts(paths, encoding, max_bytes, on_error):
        name = display_name(path)
        pieces = pieces_of(text, path, split, input_format, column, on_error)
        for line, piece, start, string in _located(pieces, text, split):
            stripped = string.strip()
            if split == "phrases":
                runs.append((string, name, line, piece, start))
            elif stripped and _fits(stripped, max_length, name, line, on_error):
                places.setdefault(stripped, []).append((name, line))
    if runs:
        from padan.files.phrases import places_of_phrases

        return places_of_phrases(runs)
    return places


def _located(
    pieces: Iterable[tuple[int, str]], text: str, split: str
) -> Iterator[tuple[int, str, int, str]]:
    """Each string of a file's pieces, after its line, its piece and its offset in that."""
    for line, piece in pieces:
        # Only in running text do the strings of one piece have different lines.
        is_running_text = piece is text
        counted_to = 0
        for start, string in split_piece(piece, split):
            if is_running_text:
                line += len(LINE_END.findall(piece, counted_to, start))
                counted_to = start
            yield line, piece, start, string


def _fits(
    string: str, max_length: int | None, name: str, line: int, on_error: ErrorHandler
) -> bool:
    """Whether a string is short enough as it will be compared. If not, `on_error` is told."""
    if max_length is None or len(string) <= max_length:
        return True
    compared = normalize("NFC", string.strip())
    if len(compared) <= max_length:
        return True
    on_error(InputError(f"{name}, line {line}: {too_long(compared, max_length)}"))
    return False


def too_long(string: str, max_length: int) -> str:
    """The message for a string that is over the limit."""
    remedy = raising("max_length")
    if offers("split"):
        remedy = f"Cut running text with {setting('split', 'sentences')}{or_raising('max_length')}."
    return (
        f"The string that starts {string[:_QUOTED_LENGTH]!r} has {len(string):,} characters, "
        f"over the limit of {max_length:,}. {remedy}"
    )


def check_options(split: str, input_format: str | None, other_formats: Iterable[str] = ()) -> None:
    """Refuse an unknown split or format. A caller names the `other_formats` that it reads."""
    check_choice("split", split, _SPLITS)
    check_choice("input format", input_format or "text", (*_FORMATS, *other_formats))


def strings_of(
    text: str,
    path: Path,
    split: str,
    input_format: str | None,
    column: str | None,
    on_error: ErrorHandler,
    max_length: int | None,
    keep_blank: bool = False,
) -> list[str]:
    """The strings in the text of one file.

    Phrases are given as their runs of words, for `with_phrases` to finish.
    With `keep_blank` there is one for each line, as it is written, unless lines are split. A
    line that is skipped for its length is then blank.
    """
    name = display_name(path)
    if split == "phrases":
        max_length = None
    pieces = pieces_of(text, path, split, input_format, column, on_error)
    if split != "lines":
        pieces = ((line, string) for line, _, _, string in _located(pieces, text, split))
    strings = [
        string if _fits(string, max_length, name, line, on_error) else "" for line, string in pieces
    ]
    if keep_blank and split == "lines":
        return strings
    stripped = map(str.strip, strings)
    return list(filter(None, stripped))


def strings_by_field(
    text: str,
    path: Path,
    field: str,
    split: str,
    input_format: str | None,
    column: str | None,
    on_error: ErrorHandler,
    max_length: int | None,
) -> Iterator[tuple[str, str]]:
    """The strings of a table or of JSONL, each after the value of another column, the `field`."""
    name = display_name(path)
    kind = format_of(path, input_format)
    if kind not in RECORD_FORMATS:
        on_error(no_table(path, kind, needed_by="by"))
        return
    if split == "phrases":
        max_length = None
    # The headings of a table are folded, and the keys of JSON are not.
    heading = field.strip().casefold()
    for origin, cell, fields in column_values(text, name, column, kind, on_error):
        value = fields.get(field, fields.get(heading))
        if value is None and cell.strip():
            message = (
                f"{name}, {origin}: no value for {setting('by')} {field!r}. "
                f"It has: {', '.join(fields)}."
            )
            on_error(InputError(message))
            continue
        group = str(value).strip()
        for _, string in split_piece(cell, split):
            stripped = string.strip()
            if stripped and _fits(stripped, max_length, name, origin.line, on_error):
                yield group, stripped
