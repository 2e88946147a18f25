"""Output files that appear whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from io import TextIOWrapper
from pathlib import Path
from typing import Any, BinaryIO, TextIO

from padan.errors import InputError

AS_UTF8: dict[str, Any] = {"encoding": "utf-8", "errors": "backslashreplace", "newline": ""}
"""A lone surrogate, which JSON input may hold, is written as its JSON escape."""


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    """A UTF-8 file that takes the place of `path` once the block has ended without an error."""
    with replacing_bytes(path) as file, TextIOWrapper(file, **AS_UTF8) as text:
        yield text


@contextmanager
def replacing_bytes(path: Path, option: str = "-o", durable: bool = False) -> Iterator[BinaryIO]:
    """A `durable` file is on the disk before it takes its name."""
    try:
        if path.exists() and not path.is_file():  # A device or a pipe must not be replaced.
            with path.open("wb") as file:
                yield file
            return
        target = path.resolve()
        draft = target.with_name(f".{target.name[:100]}.{os.urandom(4).hex()}.part")
        try:
            with draft.open("xb") as file:
                yield file
                if durable:
                    file.flush()
                    os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(
            f"{path}: cannot be written ({error.strerror}). Choose another {option}."
        ) from None
