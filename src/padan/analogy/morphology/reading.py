"""Reading grids from nlg's text, and inflections from UniMorph's.

`nlg_text.py` describes the first format. The second has a lemma, a form and the form's features on
each line, parted by tabs:

    walk    walked    V;PST
"""

import re
from collections.abc import Iterable, Iterator

from padan import limits
from padan.analogy.morphology.grid import Grid
from padan.analogy.nlg_text import CELLS_IN_A_PAIR, read_tables, with_gaps
from padan.display import ShownList
from padan.errors import ErrorHandler, InputError, reject
from padan.files.reading import PathLike, display_name, lines_of, list_files, read_text
from padan.files.records import table_rows

_INFLECTION = re.compile(
    r"[^\t]+\t"  # the lemma
    r"[^\t]+\t"  # the form
    r'"?[A-Z][^\ta-z]*'  # the features, in capitals and perhaps in quotes
    r"(\t.*)?"  # any further columns
)

# No more than this of a text is read to recognise inflections.
_CHARACTERS_TO_RECOGNISE = 5000
_LINES_TO_RECOGNISE = 20


def read_grids(
    paths: PathLike | Iterable[PathLike],
    *,
    encoding: str | None = None,
    max_bytes: int = limits.MAX_BYTES,
    on_error: ErrorHandler = reject,
) -> list[Grid]:
    """Read grids in the text format of nlg, the Lepage laboratory's package, as they stand.

    Args:
        paths: a file or a folder, or several.
        encoding: that of the files, as in `read_corpus`.
        max_bytes: refuse a file that is larger after decompression.
        on_error: called with the error of each broken line, which is then skipped. By default the
            error is raised.

    Returns:
        A grid for each line. The format has no headings, so those are empty.

    Raises:
        InputError: if a file cannot be read, or has a line that is no table.

    Example:
        >>> with open("verbs.nlg", "w") as file:
        ...     print("makan : dimakan :: beli : None", file=file)
        >>> [grid] = padan.read_grids("verbs.nlg")
        >>> grid.cells
        (('makan', 'dimakan'), ('beli', None))
    """
    grids: list[Grid] = ShownList()
    for path in list_files(paths):
        text = read_text(path, encoding, max_bytes)
        grids += parse_grids(text, display_name(path), on_error)
    return grids


def parse_grids(text: str, name: str, on_error: ErrorHandler) -> list[Grid]:
    """The grids in the text of a file, whose `name` goes into the errors."""
    grids = []
    for _, rows in read_tables(text, name, on_error):
        no_headings = ("",) * len(rows[0])
        grids.append(Grid(with_gaps(rows), no_headings))
    return grids


def holds_grids(text: str) -> bool:
    """Whether any line of nlg's text is more than a cluster: wider, or with an empty cell."""
    # A broken line is reported later, by the reader that is chosen here.
    for _, rows in read_tables(text, name="", on_error=lambda error: None):
        if len(rows[0]) > CELLS_IN_A_PAIR:
            return True
        if any(None in row for row in with_gaps(rows)):
            return True
    return False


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


def parse_inflections(
    text: str, name: str, on_error: ErrorHandler
) -> Iterator[tuple[str, str, str]]:
    """Each line's lemma, form and features. Further columns, such as segmentations, are ignored."""
    for number, row in table_rows(text, name, "\t"):
        cells = [cell.strip() for cell in row]
        if not any(cells):
            continue
        match cells:
            case [lemma, form, features, *_] if lemma and form and features:
                yield lemma, form, features
            case _:
                problem = "not a lemma, a form and features. Part them with tabs."
                on_error(InputError(f"{name}, line {number}: {problem}"))
