"""Output files that appear whole or not at all.

`clusters.jsonl` is first written as a hidden draft in the same folder, such as
`.clusters.jsonl.9f3a01bc.part`, and is renamed when it is complete. After an error the draft is
removed, and an earlier `clusters.jsonl` is as it was.
"""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from io import TextIOWrapper
from pathlib import Path
from typing import Any, BinaryIO, TextIO

from padan.errors import InputError
from padan.settings import setting

# How text is written. A lone surrogate, which JSON input may hold, becomes its JSON escape.
AS_UTF8: dict[str, Any] = {"encoding": "utf-8", "errors": "backslashreplace", "newline": ""}

# A draft's name has only this much of the file's, since the length of a name is limited.
_MOST_NAME_CHARACTERS = 100
# And it has this many random bytes, so that two runs do not share a draft.
_RANDOM_BYTES = 4


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    """A UTF-8 file that takes the place of `path` once the block has ended without an error."""
    with replacing_bytes(path) as file, TextIOWrapper(file, **AS_UTF8) as text:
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
        InputError: if the file cannot be written.
    """
    try:
        if path.exists() and not path.is_file():
            # A device or a pipe must not be replaced, so it is written to directly.
            with path.open("wb") as file:
                yield file
        else:
            # Of a symbolic link, it is the target that is replaced.
            with _drafting(path.resolve(), durable) as draft:
                yield draft
    except OSError as error:
        remedy = f"Choose another {option or setting('output')}."
        raise InputError(f"{path}: cannot be written ({error.strerror}). {remedy}") from None


@contextmanager
def _drafting(target: Path, durable: bool) -> Iterator[BinaryIO]:
    name = target.name[:_MOST_NAME_CHARACTERS]
    token = os.urandom(_RANDOM_BYTES).hex()
    draft = target.with_name(f".{name}.{token}.part")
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
