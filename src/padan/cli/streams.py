"""Where a command's results, progress and complaints go."""

import io
import logging
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, TextIO

import typer

from padan.errors import ErrorHandler, InputError, check_choice, reject
from padan.runtime.output import AS_UTF8, replacing

if TYPE_CHECKING:
    pass

log = logging.getLogger("padan")


def is_terminal() -> bool:
    return sys.stdout.isatty()


def choose_format(
    named: str | None, output: Path | None, formats: Sequence[str], table: bool = True
) -> str:
    """The named format, else the extension's, else a table for a terminal, else the first of `formats`."""
    if named:
        check_choice("format", named, formats)
        return named
    if output is None or output == Path("-"):
        return "table" if table and is_terminal() else formats[0]
    suffix = output.suffix.lower().removeprefix(".")
    if suffix and suffix not in formats:
        log.warning(
            "%s: written as %s. --format chooses from %s.", output, formats[0], ", ".join(formats)
        )
    return suffix if suffix in formats else formats[0]


@contextmanager
def open_output(output: Path | None) -> Iterator[TextIO]:
    """Open it before the work, so that a bad path is reported at once."""
    if output is not None and output != Path("-"):
        with replacing(output) as file:
            yield file
        return
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(**AS_UTF8, write_through=False)
    yield sys.stdout
    sys.stdout.flush()


def binary_output(file: TextIO) -> BinaryIO:
    if file.isatty():
        raise InputError("This format is not for a terminal. Name a file with -o.")
    return file.buffer


@contextmanager
def broken_records(keep_going: bool) -> Iterator[ErrorHandler]:
    """With `keep_going`, report each broken record and fail only after the block."""
    errors = []

    def report(error: InputError) -> None:
        errors.append(error)
        log.warning("Skipped %s", error)

    yield report if keep_going else reject
    if errors:
        log.warning("Broken records skipped: %d.", len(errors))
        raise typer.Exit(2)
