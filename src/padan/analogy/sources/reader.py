"""The options that say how to read a corpus, kept together so that they can be passed on.

The commands import this module when they start, so it must not import NumPy or Numba.
"""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from padan.errors import ErrorHandler
from padan.files.corpus import check_options, strings_by_field, strings_of, with_phrases
from padan.files.reading import PathLike, read_texts


class Reader(NamedTuple):
    """Reads files with the keyword arguments of `padan.read_corpus`, which are its fields."""

    split: str
    input_format: str | None
    column: str | None
    encoding: str | None
    max_bytes: int
    on_error: ErrorHandler
    max_length: int | None = None

    def check(self, other_formats: Iterable[str] = ()) -> None:
        """Refuse a bad option. `other_formats` are those that the caller reads by itself."""
        check_options(self.split, self.input_format, other_formats)

    def texts(self, paths: PathLike | Iterable[PathLike]) -> Iterator[tuple[Path, str]]:
        """Each file's path and content. A folder stands for the files in it."""
        return read_texts(paths, self.encoding, self.max_bytes, self.on_error)

    def strings_in(self, path: Path, text: str, keep_blank: bool = False) -> list[str]:
        """The strings of one file, whose content is `text`."""
        return strings_of(
            text,
            path,
            self.split,
            self.input_format,
            self.column,
            self.on_error,
            self.max_length,
            keep_blank,
        )

    def strings_by(self, field: str, path: Path, text: str) -> Iterator[tuple[str, str]]:
        """The strings of one table, each after its row's value in the column `field`."""
        return strings_by_field(
            text,
            path,
            field,
            self.split,
            self.input_format,
            self.column,
            self.on_error,
            self.max_length,
        )

    def every_line(self, paths: Iterable[PathLike]) -> list[str]:
        """The strings with the blank lines kept, so that results line up with the input."""
        self.check()
        strings: list[str] = []
        for path, text in self.texts(paths):
            strings += self.strings_in(path, text, keep_blank=True)
        [finished] = with_phrases([strings], self.split)
        return finished
