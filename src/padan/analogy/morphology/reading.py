"""Reading grids from the text format of nlg, which `nlg_text.py` describes."""

from collections.abc import Iterable

from padan import limits
from padan.analogy.morphology.grid import Grid
from padan.analogy.nlg_text import CELLS_IN_A_PAIR, read_tables, with_gaps
from padan.display import ShownList
from padan.errors import ErrorHandler, reject
from padan.files.reading import PathLike, display_name, read_texts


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
    for path, text in read_texts(paths, encoding, max_bytes, on_error):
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
