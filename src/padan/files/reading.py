"""From paths to text: folders, standard input, compression and decoding.

`read_texts` gives the text of each file that the user's paths lead to. A file such as
`berita.csv.gz` is decompressed by its last extension, and has its format from the one before. Its
encoding is detected unless the user names it.
"""

import bz2
import gzip
import logging
import lzma
import os
import re
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from padan.errors import ErrorHandler, InputError
from padan.settings import raising, setting

log = logging.getLogger("padan")

PathLike = str | os.PathLike[str]
STDIN = Path("-")
LINE_END = re.compile(r"\r\n?|\n")

_DECOMPRESSORS: dict[str, Callable[..., Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
}

# A file is read in blocks of 16 MiB, so that one beyond the limit is never held whole.
_BLOCK_BYTES = 1 << 24

# Any other encoding is a guess that the user is told of.
_UNREMARKABLE_ENCODINGS = {"ascii", "utf-8", "utf-8-sig"}

# Plain ASCII with a `+` or a `~{` in it passes for these, so they are never detected.
_UNDETECTED_ENCODINGS = ("utf-7", "hz")

_BYTE_ORDER_MARK = "\ufeff"

# A PDF may be all ASCII, and is then known only by these.
_PDF_START = "%PDF-"
_PDF_END = "%%EOF"


class _UnknownEncodingError(InputError):
    """The fault is in the option and not in a file, so there is no use in going on."""


def display_name(path: Path) -> str:
    """How a message names this input."""
    return "standard input" if path == STDIN else str(path)


def uncompressed(path: Path) -> Path:
    """`a.csv` for both `a.csv` and `a.csv.gz`."""
    is_compressed = path.suffix.lower() in _DECOMPRESSORS
    return path.with_suffix("") if is_compressed else path


def extension(path: Path) -> str:
    """The extension that names the format: `csv` for both `a.csv` and `a.CSV.gz`."""
    suffix = uncompressed(path).suffix
    return suffix.lower().removeprefix(".")


def list_files(paths: PathLike | Iterable[PathLike]) -> Iterator[Path]:
    """The given files, with each folder replaced by the files below it that are not hidden."""
    if isinstance(paths, str | os.PathLike):
        paths = [paths]
    for path in map(Path, paths):
        if path.is_dir():
            yield from _visible_files(path)
        else:
            yield path


def _visible_files(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.rglob("*")):
        names = path.relative_to(folder).parts
        is_hidden = any(name.startswith(".") for name in names)
        if path.is_file() and not is_hidden:
            yield path


def read_texts(
    paths: PathLike | Iterable[PathLike],
    encoding: str | None,
    max_bytes: int,
    on_error: ErrorHandler,
) -> Iterator[tuple[Path, str]]:
    """Each file's path and text. The error of a file that cannot be read goes to `on_error`."""
    for path in list_files(paths):
        try:
            text = read_text(path, encoding, max_bytes)
        except _UnknownEncodingError:
            raise
        except InputError as error:
            on_error(error)
        else:
            yield path, text


def read_text(path: Path, encoding: str | None, max_bytes: int) -> str:
    """The text of a file, with its line ends as they are and no byte-order mark."""
    name = display_name(path)
    data = _read_bytes(path, max_bytes)
    codec = encoding or _detect_encoding(data)
    try:
        text = data.decode(codec)
    except LookupError:
        raise _UnknownEncodingError(
            f"Unknown encoding {codec!r}. Use a name such as utf-8, cp1252 or cp932."
        ) from None
    except UnicodeError as error:
        if not encoding:
            raise _not_text(name) from None
        raise InputError(
            f"{name}: not {codec} ({error}). Name its encoding with {setting('encoding')}."
        ) from None
    is_pdf = text.startswith(_PDF_START) and text.rstrip().endswith(_PDF_END)
    if is_pdf or "\0" in text:
        raise _not_text(name)
    if not encoding and codec.lower() not in _UNREMARKABLE_ENCODINGS:
        log.warning("%s: read as %s. If that is wrong, use %s.", name, codec, setting("encoding"))
    text = text.removeprefix(_BYTE_ORDER_MARK)
    if not text or text.isspace():
        log.warning("%s: it is empty.", name)
    return text


def _not_text(name: str) -> InputError:
    return InputError(
        f"{name}: this is not text (it may be a PDF, an image or an office file). "
        f"Export it as plain text, or name its encoding with {setting('encoding')}."
    )


def split_lines(text: str) -> list[str]:
    """Lines end at LF, CRLF or CR.

    Unlike in `str.splitlines`, U+2028, U+0085 and form feeds stay inside a line.
    """
    with_line_feeds = text.replace("\r\n", "\n").replace("\r", "\n")
    return with_line_feeds.split("\n")


def each_line(text: str) -> Iterator[str]:
    """The lines of `split_lines`, cut off a block at a time, so that no second copy is held."""
    start = 0
    while (end := text.find("\n", start + _BLOCK_BYTES) + 1) > 0:
        yield from split_lines(text[start:end])[:-1]
        start = end
    yield from split_lines(text[start:])


def lines_of(text: str) -> list[str]:
    """As `split_lines`, with no empty line after the last line end."""
    lines = split_lines(text)
    if not lines[-1]:
        lines.pop()
    return lines


def _detect_encoding(data: bytes) -> str:
    """The likeliest encoding by all of the bytes. It is UTF-8 if they look like no text."""
    import chardet

    # The detector takes `BMKG …` for a picture and `MZ …` for a program, unless something comes
    # first. Two bytes keep the units of UTF-16 in step.
    padding = b"\n\n" if data[:2].isalpha() else b""
    guess = chardet.detect(
        padding + data,
        max_bytes=len(padding) + len(data) + 1,
        prefer_superset=False,
        exclude_encodings=list(_UNDETECTED_ENCODINGS),
    )
    return guess["encoding"] or "utf-8"


def _read_bytes(path: Path, max_bytes: int) -> bytes:
    """The content of a file. The limit is on its size after decompression."""
    name = display_name(path)
    data = bytearray()
    try:
        with _open(path) as file:
            while len(data) <= max_bytes:
                block = file.read(_BLOCK_BYTES)
                if not block:
                    break
                data += block
    except FileNotFoundError:
        raise InputError(
            f"{name}: no such file. Check the path, or use - for standard input."
        ) from None
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(
            f"{name}: cannot be read ({cause}). Check that it is whole and readable."
        ) from None
    if len(data) > max_bytes:
        problem = f"larger than the limit of {max_bytes:,} bytes"
        raise InputError(f"{name}: {problem}. {raising('max_bytes')}")
    return bytes(data)


def _open(path: Path) -> Any:
    """A binary file that gives the decompressed bytes. Closing it leaves standard input open."""
    if path == STDIN:
        if sys.stdin is None:
            raise InputError("Standard input is closed. Name a file.")
        return open(sys.stdin.fileno(), "rb", closefd=False)
    opener = _DECOMPRESSORS.get(path.suffix.lower(), open)
    return opener(path, "rb")
