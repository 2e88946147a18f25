"""Telling which of Padan's results an object is, without importing the half that did not make it."""

from collections.abc import Iterable, Sequence
from typing import Any

from padan.errors import InputError


def items_of(result: object, kinds: Sequence[str]) -> tuple[str, Sequence[Any]]:
    """The name of the class that one result or several have, which must be among `kinds`, and the results.

    An empty sequence is of the first kind.
    """
    if _kind(result) == "Clusters":
        return "Cluster", result  # type: ignore[return-value]
    items = (
        list(result)
        if isinstance(result, Iterable) and not isinstance(result, str | dict)
        else [result]
    )
    found = sorted({_kind(item) for item in items}) or [kinds[0]]
    if len(found) > 1 or found[0] not in kinds:
        raise InputError(
            f"Expected results of one kind ({', '.join(kinds)}), not {' and '.join(found)}."
        )
    return found[0], items


def _kind(item: object) -> str:
    own = (
        kind
        for kind in type(item).__mro__
        if kind.__module__.startswith(("padan.analogy", "padan.coref"))
    )
    return next(own, type(item)).__name__
