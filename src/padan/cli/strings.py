"""What `project`, `generate` and `map` share: the strings to which they apply clusters."""

from collections.abc import Sequence
from pathlib import Path

from padan.analogy.sources.reader import Reader
from padan.errors import InputError


def given_strings(
    files: Sequence[Path] | None, texts: Sequence[str] | None, reader: Reader
) -> list[str]:
    """The lines of FILE, blank ones too, and then the values of --text."""
    if not files and not texts:
        raise InputError(
            "Name a FILE of strings after CLUSTERS (- for standard input), or give one with --text."
        )
    strings = reader.every_line(files or ())
    strings += texts or ()
    return strings
