"""Reading UniMorph's rows. Each line has a lemma, a form and the form's features, parted by tabs:

walk    walked    V;PST
"""

import re
from collections.abc import Iterable, Iterator

from padan import limits
from padan.errors import ErrorHandler, InputError, reject
from padan.files.reading import PathLike, display_name, lines_of, read_texts
from padan.files.rows import table_rows

_INFLECTION = re.compile(
    r"[^\t]+\t"  # the lemma
    r"[^\t]+\t"  # the form
    r'"?[A-Z][^\ta-z]*'  # the features, in capitals and perhaps in quotes
    r"(\t.*)?"  # any further columns
)

# A lemma and a form.
_WORDS_IN_A_ROW = 2

# No more than this of a text is read to recognise inflections.
_CHARACTERS_TO_RECOGNISE = 5000
_LINES_TO_RECOGNISE = 20


def holds_inflections(text: str) -> bool:
    """Whether the first lines have three columns, with features in the last."""
    lines = lines_of(text[:_CHARACTERS_TO_RECOGNISE])
    if len(text) > _CHARACTERS_TO_RECOGNISE:
        # The last line may have been cut short.
        lines = lines[:-1]
    filled_lines = [line for line in lines if line.strip()]
    # The first line may be a header.
    sample = filled_lines[1:_LINES_TO_RECOGNISE]
    return bool(sample) and all(map(_INFLECTION.fullmatch, sample))


def read_inflections(
    paths: PathLike | Iterable[PathLike],
    *,
    encoding: str | None = None,
    max_bytes: int = limits.MAX_BYTES,
    on_error: ErrorHandler = reject,
    max_length: int | None = None,
) -> list[tuple[str, str, str]]:
    """Read UniMorph's rows: a lemma, a form and the form's features, parted by tabs.

    Args:
        paths: a file or a folder, or several.
        encoding, max_bytes, on_error: as in `read_corpus`.
        max_length: a line whose lemma or form has more characters than this is a broken record.

    Returns:
        The rows, as `inflect` and `inflection_grids` take them. Further columns are left out.

    Raises:
        InputError: if a file cannot be read, or has a line with fewer than three cells.

    Example:
        >>> padan.read_inflections("examples/inflections.tsv")[0]
        ('baca', 'membaca', 'V;ACT')
    """
    rows: list[tuple[str, str, str]] = []
    for path, text in read_texts(paths, encoding, max_bytes, on_error):
        rows += parse_inflections(text, display_name(path), on_error, max_length)
    return rows


def read_queries(
    paths: PathLike | Iterable[PathLike],
    *,
    encoding: str | None = None,
    max_bytes: int = limits.MAX_BYTES,
    on_error: ErrorHandler = reject,
    max_length: int | None = None,
) -> list[tuple[str, str]]:
    """Read what `inflect` is to answer: on each line a lemma and features, parted by a tab.

    A line may be a whole row of UniMorph, so that a test file can be given as it is. Its form,
    which may be empty, is then left out.

    Args:
        paths: a file or a folder, or several.
        encoding, max_bytes, on_error: as in `read_corpus`.
        max_length: a line whose lemma or form has more characters than this is a broken record.

    Returns:
        Each line's lemma and features.

    Raises:
        InputError: if a file cannot be read, or has a line without a lemma or without features.

    Example:
        >>> padan.read_queries("examples/queries.tsv")[0]
        ('tarik', 'V;ACT')
    """
    queries = []
    for path, text in read_texts(paths, encoding, max_bytes, on_error):
        name = display_name(path)
        for number, cells in _filled_rows(text, name, on_error, max_length):
            match cells:
                case [lemma, _, features, *_] if lemma and features:
                    queries.append((lemma, features))
                case [lemma, features] if lemma and features:
                    queries.append((lemma, features))
                case _:
                    problem = "not a lemma and features. Part them with a tab."
                    on_error(InputError(f"{name}, line {number}: {problem}"))
    return queries


def parse_inflections(
    text: str, name: str, on_error: ErrorHandler, max_length: int | None = None
) -> Iterator[tuple[str, str, str]]:
    """Each line's lemma, form and features. Further columns, such as segmentations, are ignored."""
    for number, cells in _filled_rows(text, name, on_error, max_length):
        match cells:
            case [lemma, form, features, *_] if lemma and form and features:
                yield lemma, form, features
            case _:
                problem = "not a lemma, a form and features. Part them with tabs."
                on_error(InputError(f"{name}, line {number}: {problem}"))


def _filled_rows(
    text: str, name: str, on_error: ErrorHandler, max_length: int | None
) -> Iterator[tuple[int, list[str]]]:
    """The number and the cells of each line that is not blank, without empty cells at its end."""
    for number, row in table_rows(text, name, "\t", on_error):
        cells = [cell.strip() for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        words = cells[: min(len(cells) - 1, _WORDS_IN_A_ROW)]
        if max_length is not None and any(len(word) > max_length for word in words):
            problem = f"a word has over {max_length} characters. Leave the line out."
            on_error(InputError(f"{name}, line {number}: {problem}"))
        elif cells:
            yield number, cells
