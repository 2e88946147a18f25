"""Saving the results of a run's first tasks, so that it can go on after being killed at any moment.

A checkpoint is a folder:

    checkpoint.json           what the run is: its corpus, its settings and how it is cut into tasks
    00000000-00000012.npz     the results of tasks 0 to 11
    00000012-00000030.npz     the results of tasks 12 to 29

A task's result is a tuple of arrays, and a file holds those of several tasks, joined array by
array. Each file appears whole or not at all. The same run, started again, loads these two and goes
on from task 30. Any other run is refused, since its tasks would not be the same.
"""

import json
import re
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple, Self
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from padan.errors import InputError
from padan.files.reading import PathLike
from padan.runtime.output import replacing_bytes
from padan.settings import setting

FORMAT_VERSION = 1

_MANIFEST = "checkpoint.json"
_VERSION_FIELD = "padan_checkpoint_version"
_RESULTS_NAME = re.compile(r"(?P<first>\d{8})-(?P<end>\d{8})\.npz")

# Results are gathered for at least this long, so that quick tasks do not make a file each.
_SECONDS_BETWEEN_SAVES = 1.0
# A long run saves less often: after this share of its time so far.
_SHARE_AT_RISK = 0.01

# The result of one task, or those of several, joined.
Part = tuple[NDArray[Any], ...]


class _ResultsFile(NamedTuple):
    """It holds the results of the tasks from `first` up to `end`, which is not included."""

    first: int
    end: int
    path: Path


class Checkpoint:
    """The folder of one run. As a context manager, it saves what is unsaved at the end.

    Args:
        folder: it is made if it is missing.
        identity: all that the results depend on, as values that JSON can hold.

    Attributes:
        done: how many tasks' results have been loaded or saved.

    Raises:
        InputError: if the folder is of another run, is damaged, or cannot be written.
    """

    def __init__(self, folder: PathLike, identity: dict[str, object]) -> None:
        self.folder = Path(folder)
        self.done = 0
        self._unsaved: list[Part] = []
        self._started_at = time.monotonic()
        self._saved_at = self._started_at

        # Through JSON and back, so that it compares equal to a saved one: a tuple becomes a list.
        record = json.loads(json.dumps({_VERSION_FIELD: FORMAT_VERSION, **identity}))
        try:
            self._open(record)
        except (OSError, json.JSONDecodeError, UnicodeError) as error:
            cause = getattr(error, "strerror", None) or f"{_MANIFEST} is damaged"
            raise refusal(self.folder, cause) from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._save()

    def load(self) -> Iterator[Part]:
        """The saved results, as far as they are whole and without a gap. The rest is done again."""
        for file in self._results_files():
            if file.first != self.done:
                continue
            part = _read_part(file.path)
            if part:
                self.done = file.end
                yield part

    def add(self, part: Part) -> None:
        """Take the result of the next task, and save if it is time to."""
        self._unsaved.append(part)
        now = time.monotonic()
        running_time = now - self._started_at
        interval = max(_SECONDS_BETWEEN_SAVES, _SHARE_AT_RISK * running_time)
        if now - self._saved_at >= interval:
            self._save()

    def _open(self, record: dict[str, object]) -> None:
        """Check that the folder is this run's, or make it so if it is new."""
        self.folder.mkdir(parents=True, exist_ok=True)
        manifest = self.folder / _MANIFEST
        if manifest.exists():
            self._check_same_run(json.loads(manifest.read_bytes()), record)
        elif self._results_files():
            raise refusal(self.folder, f"it has results, but no {_MANIFEST} to say of what")
        else:
            with replacing_bytes(manifest, setting("checkpoint"), durable=True) as file:
                file.write(json.dumps(record, indent=1).encode())

    def _check_same_run(self, saved: Any, record: dict[str, object]) -> None:
        if not isinstance(saved, dict):
            saved = {}
        for name, value in record.items():
            saved_value = saved.get(name)
            if saved_value != value:
                raise refusal(self.folder, _describe_difference(name, saved_value, value))

    def _save(self) -> None:
        # They are taken first, so that a write that fails is not tried again on leaving the block.
        parts = self._unsaved
        self._unsaved = []
        if parts:
            first = self.done
            self.done += len(parts)
            path = self.folder / f"{first:08}-{self.done:08}.npz"
            with replacing_bytes(path, setting("checkpoint"), durable=True) as file:
                joined = map(np.concatenate, zip(*parts, strict=True))
                np.savez(file, *joined)
        self._saved_at = time.monotonic()

    def _results_files(self) -> list[_ResultsFile]:
        """In the order of their tasks."""
        files = []
        for path in self.folder.iterdir():
            match = _RESULTS_NAME.fullmatch(path.name)
            if match:
                first = int(match["first"])
                end = int(match["end"])
                files.append(_ResultsFile(first, end, path))
        return sorted(files)


def refusal(folder: Path, cause: str) -> InputError:
    """The error for a folder that cannot be a run's checkpoint."""
    return InputError(f"{folder}: cannot be used as the checkpoint: {cause}. Name another folder.")


def _read_part(path: Path) -> Part | None:
    """The arrays of a file, or None if it is damaged."""
    try:
        with path.open("rb") as file:
            arrays = np.load(file)
            # These are the names that `np.savez` gives.
            return tuple(arrays[f"arr_{number}"] for number in range(len(arrays)))
    except (BadZipFile, EOFError, KeyError, ValueError):
        return None


def _describe_difference(name: str, saved: object, wanted: object) -> str:
    """Why a checkpoint that differs in this field of its manifest is of another run."""
    if name == _VERSION_FIELD:
        return f"its format version is {saved}, and this Padan reads {wanted}"
    if name == "corpus":
        return "it is of another corpus"
    if name == "plan":
        return "it cuts the search into other tasks"
    if name == "command":
        return f"it is of `padan {saved}`"
    return f"it was made with {setting(name)} {saved}, not {wanted}"
