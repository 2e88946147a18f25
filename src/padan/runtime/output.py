"""Output files that appear whole or not at all.

`clusters.jsonl` is first written as a draft in the same folder, and is renamed when it is complete.
After an error the draft is removed, and an earlier `clusters.jsonl` is as it was.

On Linux the draft has no name until it is complete, so not even a killed process leaves one behind.
Elsewhere it is a hidden file, such as `.clusters.jsonl.9f3a01bc.part`.
"""

import bz2
import gzip
import lzma
import os
import shutil
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from io import TextIOWrapper
from pathlib import Path
from typing import Any, BinaryIO, TextIO

from padan.errors import InputError
from padan.settings import setting

# How text is written. A lone surrogate, which JSON input may hold, becomes its JSON escape.
AS_UTF8: dict[str, Any] = {"encoding": "utf-8", "errors": "backslashreplace", "newline": ""}

# By extension. The header of gzip gets no name or time, so that two runs give the same bytes.
_COMPRESSORS: dict[str, Callable[[BinaryIO], Any]] = {
    ".gz": lambda file: gzip.GzipFile("", "wb", fileobj=file, mtime=0),
    ".bz2": lambda file: bz2.BZ2File(file, "wb"),
    ".xz": lambda file: lzma.LZMAFile(file, "wb"),  # noqa: SIM115
}

# A draft's name has only this much of the file's, since the length of a name is limited.
_MOST_NAME_CHARACTERS = 100
# And it has this many random bytes, so that two runs do not share a draft.
_RANDOM_BYTES = 4

_ANYONE_WRITES = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH
# Those of any new file, before the user's mask.
_NEW_PERMISSIONS = 0o666
# Linux has a link here for each open file.
_OPEN_FILES = Path("/proc/self/fd")


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    """A UTF-8 file that takes the place of `path` once the block has ended without an error.

    It is compressed if its extension says so.
    """
    compress = _COMPRESSORS.get(path.suffix.lower())
    with replacing_bytes(path) as file:
        binary: Any = compress(file) if compress else file
        with TextIOWrapper(binary, **AS_UTF8) as text:
            yield text


@contextmanager
def replacing_bytes(
    path: Path, option: str | None = None, durable: bool = False
) -> Iterator[BinaryIO]:
    """A binary file that takes the place of `path` once the block has ended without an error.

    Args:
        option: how the user chose the path, as an error should spell it: `setting("checkpoint")`,
            or an environment variable. By default it is the setting `output`.
        durable: whether the file must be on the disk before it takes its name.

    Raises:
        InputError: if the file is read-only, or cannot be written.
    """
    remedy = f"Choose another {option or setting('output')}."
    try:
        if path.exists() and not path.is_file():
            # A device or a pipe must not be replaced, so it is written to directly.
            with path.open("wb") as file:
                yield file
        elif path.exists() and _is_read_only(path):
            raise InputError(f"{path}: it is read-only, and is left as it is. {remedy}")
        else:
            # Of a symbolic link, it is the target that is replaced.
            with _drafting(path.resolve(), durable) as draft:
                yield draft
    except OSError as error:
        raise InputError(f"{path}: cannot be written ({error.strerror}). {remedy}") from None


def _is_read_only(path: Path) -> bool:
    # Renaming asks only for the folder's permission, and the superuser has access to any file.
    return not os.access(path, os.W_OK) or not path.stat().st_mode & _ANYONE_WRITES


@contextmanager
def _drafting(target: Path, durable: bool) -> Iterator[BinaryIO]:
    name = target.name[:_MOST_NAME_CHARACTERS]
    token = os.urandom(_RANDOM_BYTES).hex()
    draft = target.with_name(f".{name}.{token}.part")
    try:
        # The caller may close its file, so that gets only the use of the descriptor.
        with _new_file(draft) as descriptor:
            with open(descriptor, "wb", closefd=False) as file:
                yield file
            if durable:
                os.fsync(descriptor)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def _new_file(path: Path) -> Iterator[int]:
    """The descriptor of a file that has this path by the end of the block."""
    nameless = None
    if hasattr(os, "O_TMPFILE") and _OPEN_FILES.is_dir():
        with suppress(OSError):  # Not every file system has such files.
            nameless = os.open(path.parent, os.O_TMPFILE | os.O_WRONLY, _NEW_PERMISSIONS)
    if nameless is None:
        with path.open("xb") as file:
            yield file.fileno()
        return
    try:
        yield nameless
        # Python follows the link only if it is given a descriptor, which a full path leaves unused.
        os.link(_OPEN_FILES / str(nameless), path, src_dir_fd=nameless)
    finally:
        os.close(nameless)
