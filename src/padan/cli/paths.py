"""What is done with the paths of every command before it runs.

An output that is also an input is refused, since the input would be lost. And on Windows, whose
shells leave `*.txt` and `~` as they are, those are expanded: in paths only, so that `Where?` stays
a string.
"""

import glob
import os
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import wraps
from pathlib import Path
from typing import Any

from padan.coref.resolvers.model_files import NAMES
from padan.errors import InputError
from padan.files.reading import STDIN, display_name, list_files

# The parameters whose paths are written to. Those of all others are read.
_WRITTEN = ("output", "checkpoint")
# The parameters that take a name, or else a path.
_NAME_OR_PATH = ("model", "base", "encoder")

_STANDARD_INPUT = 0
_STANDARD_OUTPUT = 1
_SHELL_EXPANDS = sys.platform != "win32"


def with_checked_paths(command: Callable[..., None]) -> Callable[..., None]:
    @wraps(command)
    def checked(**arguments: Any) -> None:
        if not _SHELL_EXPANDS:
            arguments = {name: _expanded(name, value) for name, value in arguments.items()}
        _refuse_to_write_over(list(_inputs(arguments)), arguments.get("output"))
        command(**arguments)

    return checked


def _expanded(name: str, value: Any) -> Any:
    if isinstance(value, list) and all(isinstance(item, Path) for item in value):
        return [match for path in value for match in _matches(path)]
    if isinstance(value, Path):
        matches = [value.expanduser()] if name in _WRITTEN else _matches(value)
        if len(matches) > 1:
            raise InputError(f"{value}: it matches {len(matches)} files. Name one.")
        return matches[0]
    if name in _NAME_OR_PATH and value is not None and value.startswith("~"):
        return str(Path(value).expanduser())
    return value


def _matches(path: Path) -> list[Path]:
    """A pattern that matches nothing stays, so that it is reported as a missing file."""
    path = path.expanduser()
    if path.exists():
        return [path]
    found = glob.glob(str(path), recursive=True)  # noqa: PTH207  Path.glob takes no full pattern.
    return sorted(map(Path, found)) or [path]


def _inputs(arguments: dict[str, Any]) -> Iterator[Path]:
    for name, value in arguments.items():
        if name in _NAME_OR_PATH and value is not None and value not in NAMES:
            yield Path(value)
        elif name not in _WRITTEN:
            values = value if isinstance(value, list) else [value]
            yield from (each for each in values if isinstance(each, Path))


def _refuse_to_write_over(inputs: list[Path], output: Path | None) -> None:
    file = None if output == STDIN else output
    written = _status(file or _STANDARD_OUTPUT)
    # An empty file has nothing to lose, and a terminal may well be both input and output.
    if written is None or not stat.S_ISREG(written.st_mode) or not written.st_size:
        return
    for path in list_files(inputs):
        read = _status(_STANDARD_INPUT if path == STDIN else path)
        if read is not None and os.path.samestat(read, written):
            name = file or "Standard output"
            raise InputError(
                f"{name}: it is also an input ({display_name(path)}), and would be lost. "
                "Choose another -o."
            )


def _status(file: Path | int) -> os.stat_result | None:
    with suppress(OSError):
        return os.stat(file)  # noqa: PTH116  It may be a descriptor.
    return None
