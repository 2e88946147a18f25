"""The error that Padan raises for bad input."""

from collections.abc import Callable, Collection


class InputError(ValueError):
    """Bad input or a bad option. The message says where, what, and the remedy."""


ErrorHandler = Callable[[InputError], None]


def reject(error: InputError) -> None:
    """The default `on_error` of the readers: stop at the first broken record."""
    raise error


def check_choice(option: str, value: object, choices: Collection[str]) -> None:
    if value not in choices:
        raise InputError(f"Unknown {option} {value!r}. Choose one of: {', '.join(choices)}.")
