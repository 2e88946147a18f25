"""The error that Padan raises for bad input."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager

from padan.control_codes import printable
from padan.settings import setting


class InputError(ValueError):
    """Bad input or a bad option. The message says where, what, and the remedy.

    It is a `ValueError`. The command prints its message and exits with 2.

    Example:
        >>> try:
        ...     padan.resolve("Sari tiba.", min_confidence=80)
        ... except padan.InputError as error:
        ...     print(error)
        min_confidence must be from 0 to 1, not 80. For 80%, write 0.8.
    """

    def __str__(self) -> str:
        # A message may quote a user's file, and is printed as it is.
        return printable(super().__str__())


class MissingExtraError(InputError, ImportError):
    """An optional dependency is not installed."""


ErrorHandler = Callable[[InputError], None]


def reject(error: InputError) -> None:
    """The default `on_error` of the readers: stop at the first broken record."""
    raise error


@contextmanager
def needs_extra(extra: str, feature: str) -> Iterator[None]:
    """Around the imports of an optional dependency."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f"{feature} needs {error.name}. "
            f"Install it from Padan's folder with: pip install '.[{extra}]'"
        ) from None


def check_choice(option: str, value: object, choices: Collection[str]) -> None:
    """Refuse a value that is none of the choices, and list them. `option` is in plain words."""
    if value not in choices:
        raise InputError(f"Unknown {option} {value!r}. Choose one of: {', '.join(choices)}.")


def check_confidence(value: float) -> None:
    if not 0 <= value <= 1:
        raise InputError(
            f"{setting('min_confidence')} must be from 0 to 1, not {value}. For 80%, write 0.8."
        )
