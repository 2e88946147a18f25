"""Paths to text: folders, standard input, compression and decoding."""

import bz2
import gzip
import logging
import lzma
import os
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from padan.errors import InputError

log = logging.getLogger("padan")

PathLike = str | os.PathLike[str]
STDIN = Path("-")

_DECOMPRESSORS: dict[str, Callable[..., Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
}
_UNREMARKABLE_ENCODINGS = {"ascii", "utf-8", "utf-8-sig"}


def display_name(path: Path) -> str:
    return "standard input" if path == STDIN else str(path)


def uncompressed(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() in _DECOMPRESSORS else path


def extension(path: Path) -> str:
    """The extension that names the format: `csv` for both `a.csv` and `a.CSV.gz`."""
    return uncompressed(path).suffix.lower().removeprefix(".")


def list_files(paths: PathLike | Iterable[PathLike]) -> Iterator[Path]:
    """The given files, with each folder replaced by the files below it that are not hidden."""
    for path in map(Path, [paths] if isinstance(paths, str | os.PathLike) else paths):
        if not path.is_dir():
            yield path
            continue
        for file in sorted(path.rglob("*")):
            if file.is_file() and not any(
                part.startswith(".") for part in file.relative_to(path).parts
            ):
                yield file


def read_text(path: Path, encoding: str | None, max_bytes: int) -> str:
    """The text of a file, with its line ends as they are and no byte-order mark."""
    import chardet

    name = display_name(path)
    data = _read_bytes(path, max_bytes)
    # UTF-7 and HZ are left out because plain ASCII with a `+` or a `~{` in it passes for them.
    codec = encoding or chardet.detect(
        data, max_bytes=len(data) + 1, prefer_superset=False, exclude_encodings=["utf-7", "hz"]
    ).get("encoding")
    try:
        text = data.decode(codec) if codec else None
    except LookupError:
        raise InputError(
            f"Unknown encoding {codec!r}. Use a name such as utf-8, cp1252 or cp932."
        ) from None
    except UnicodeError as error:
        raise InputError(
            f"{name}: not {codec} ({error}). Name its encoding with --encoding."
        ) from None
    if text is None or "\0" in text:
        raise InputError(
            f"{name}: this is not text (it may be a PDF, an image or an office file). "
            "Export it as plain text, or name its encoding with --encoding."
        )
    if not encoding and str(codec).lower() not in _UNREMARKABLE_ENCODINGS:
        log.warning("%s: read as %s. If that is wrong, use --encoding.", name, codec)
    return text.removeprefix("\ufeff")


def split_lines(text: str) -> list[str]:
    """Lines end at LF, CRLF or CR. Unlike in `str.splitlines`, U+2028, U+0085 and form feeds stay inside."""
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def lines_of(text: str) -> list[str]:
    """The same, with no empty line after the last line end."""
    lines = split_lines(text)
    return lines if lines[-1] else lines[:-1]


def _read_bytes(path: Path, max_bytes: int) -> bytes:
    name = display_name(path)
    data = bytearray()
    try:
        opener = _DECOMPRESSORS.get(path.suffix.lower(), open)
        with (
            open(sys.stdin.fileno(), "rb", closefd=False)
            if path == STDIN
            else opener(path, "rb") as file
        ):
            while len(data) <= max_bytes and (block := file.read(1 << 24)):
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
        raise InputError(
            f"{name}: larger than the limit of {max_bytes:,} bytes. Raise it with --max-bytes."
        )
    return bytes(data)
