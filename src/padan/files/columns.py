"""Taking a table of one column, such as `frame[["text"]]`, for the strings in it."""

from typing import Any, TypeVar, cast

from padan.errors import InputError

Items = TypeVar("Items")

_AXES_OF_A_TABLE = 2


def only_column(items: Items) -> Items:
    """The column of a data frame or of a two-dimensional array. Anything else stays as it is.

    A data frame would otherwise be taken for the names of its columns.
    """
    shape: Any = getattr(items, "shape", ())
    if len(shape) != _AXES_OF_A_TABLE:
        return items
    _, columns = shape
    if columns != 1:
        raise InputError(
            f"Expected one column of strings, not a table of {columns}. "
            'Choose the column, as in frame["text"].'
        )
    table: Any = items
    cells = table.to_numpy() if hasattr(table, "to_numpy") else table
    return cast(Items, cells.ravel().tolist())
