"""Where a command's results and complaints go.

Results go to the file of `-o`, or to standard output. Notes go to `log`, which `main.py` prints on
standard error. Most commands do their work inside these two blocks:

    with broken_records(keep_going) as on_error, open_output(output) as file:

In this order, the output is complete and closed before skipped records make the command fail.
"""

import io
import logging
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TextIO

import typer

from padan.errors import ErrorHandler, InputError, check_choice, reject
from padan.files.reading import extension
from padan.runtime.output import AS_UTF8, replacing

log = logging.getLogger("padan")

# The exit status for bad usage or bad input.
BAD_INPUT = 2

_STANDARD_OUTPUT = Path("-")


def is_terminal() -> bool:
    return sys.stdout is not None and sys.stdout.isatty()


def choose_format(
    named: str | None, output: Path | None, formats: Sequence[str], table: bool = True
) -> str:
    """The format in which to write. The first rule that applies decides:

    1. the format that `--format` names;
    2. the extension of the output file, if it is one of `formats`;
    3. a table, if the output is a terminal, unless `table` is false;
    4. the first of `formats`.
    """
    if named:
        check_choice("format", named, formats)
        return named
    default = formats[0]
    if output is None or output == _STANDARD_OUTPUT:
        return "table" if table and is_terminal() else default
    implied = extension(output)
    if implied in formats:
        return implied
    if implied:
        choices = ", ".join(formats)
        log.warning("%s: written as %s. --format chooses from %s.", output, default, choices)
    return default


@contextmanager
def open_output(output: Path | None) -> Iterator[TextIO]:
    """The file to write to. Open it before the work, so that a bad path is reported at once."""
    if output is not None and output != _STANDARD_OUTPUT:
        with replacing(output) as file:
            yield file
        return
    if sys.stdout is None:
        raise InputError("Standard output is closed. Name a file with -o.")
    # A notebook or a test may have put something else in the place of standard output.
    if isinstance(sys.stdout, io.TextIOWrapper):
        if isinstance(sys.stdout.buffer, io.RawIOBase):
            # Under PYTHONUNBUFFERED a write may stop short, and only a buffer would notice.
            buffered = open(sys.stdout.fileno(), "wb", closefd=False)  # noqa: SIM115
            sys.stdout = io.TextIOWrapper(buffered, line_buffering=True)
        sys.stdout.reconfigure(**AS_UTF8, write_through=False)
    yield sys.stdout
    sys.stdout.flush()


def binary_output(file: TextIO) -> BinaryIO:
    """The same file, for a picture or a matrix."""
    if file.isatty():
        raise InputError("This format is not for a terminal. Name a file with -o.")
    return file.buffer


@contextmanager
def broken_records(keep_going: bool) -> Iterator[ErrorHandler]:
    """The readers' `on_error`. With `keep_going` it notes each error, and fails after the block."""
    errors: list[InputError] = []

    def report(error: InputError) -> None:
        errors.append(error)
        log.warning("Skipped %s", error)

    yield report if keep_going else reject
    if errors:
        log.warning("Broken records skipped: %d.", len(errors))
        raise typer.Exit(BAD_INPUT)
