"""Telling which of Padan's results an object is, for `to_html` and `to_frame`.

Classes are told by their names. Importing them would load Numba for a user who only resolves
coreference, and the resolvers for one who only finds clusters.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from padan.errors import InputError

_HOMES_OF_RESULTS = ("padan.analogy", "padan.coref")


def items_of(result: object, kinds: Sequence[str]) -> tuple[str, Sequence[Any]]:
    """The name of the class of one result or of several, and the results as a sequence.

    The name must be among `kinds`. An empty sequence is of the first kind.
    """
    if _kind(result) == "Clusters":
        # A list of them would make an object of each of perhaps millions of clusters.
        return "Cluster", result  # type: ignore[return-value]

    if isinstance(result, Iterable) and not isinstance(result, str | dict):
        items = list(result)
    else:
        items = [result]

    found = sorted({_kind(item) for item in items}) or [kinds[0]]
    if len(found) > 1 or found[0] not in kinds:
        expected = ", ".join(kinds)
        raise InputError(f"Expected results of one kind ({expected}), not {' and '.join(found)}.")
    return found[0], items


def _kind(item: object) -> str:
    """A user's subclass of `Document` is still a `Document`."""
    for ancestor in type(item).__mro__:
        if ancestor.__module__.startswith(_HOMES_OF_RESULTS):
            return ancestor.__name__
    return type(item).__name__
