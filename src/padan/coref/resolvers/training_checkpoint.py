"""The checkpoint of a training run, from which it goes on after it was stopped.

A training loop takes its step numbers from `Saves`, which does the rest:

    saves = Saves(folder, identity={FORMAT: 1, "epochs": 3})
    for number in saves.steps(trainer, count=900):
        ...

The folder holds one file, `training.pt`. It has the trainer's state, the number of `steps` that
are done, and the `identity` of the run: all that must be the same for the run to go on.
"""

import logging
import time
from collections.abc import Iterator
from pathlib import Path
from pickle import UnpicklingError
from typing import Any, Protocol

import torch

from padan.runtime.checkpoints import refusal
from padan.runtime.output import replacing_bytes
from padan.settings import setting

log = logging.getLogger("padan")

# The key of the format's version in an identity.
FORMAT = "padan_training_version"

_FILE = "training.pt"
_SECONDS_BETWEEN_SAVES = 30


class Resumable(Protocol):
    """A trainer that can give out its weights and its optimiser's state, and take them back."""

    def state(self) -> dict[str, Any]: ...

    def restore(self, state: dict[str, Any]) -> None: ...


class Saves:
    """Saves a run in a folder from time to time. Without a folder nothing is saved."""

    def __init__(self, folder: Path | None, identity: dict[str, object]) -> None:
        """A checkpoint of another run is refused now, before the long work."""
        self._folder = folder
        self._identity = identity
        self._state = self._load(folder) if folder else None

    def steps(self, trainer: Resumable, count: int) -> Iterator[int]:
        """The numbers of the steps that are left of `count`.

        The trainer is restored before the first, and saved between them and after the last.
        """
        first = 0
        saved_at = time.monotonic()
        if self._state:
            trainer.restore(self._state)
            first = self._state["steps"]
            log.warning("%s: resuming, at step %d of %d.", self._folder, first, count)

        for number in range(first, count):
            # Each step has its own seed, so that a resumed run ends as an unbroken one does.
            torch.manual_seed(number)
            yield number
            done = number + 1
            is_due = time.monotonic() - saved_at >= _SECONDS_BETWEEN_SAVES
            if self._folder and (is_due or done == count):
                self._save(self._folder, trainer, done)
                saved_at = time.monotonic()

    def _save(self, folder: Path, trainer: Resumable, done: int) -> None:
        state = trainer.state() | {"steps": done, "identity": self._identity}
        with replacing_bytes(folder / _FILE, setting("checkpoint"), durable=True) as file:
            torch.save(state, file)

    def _load(self, folder: Path) -> dict[str, Any] | None:
        state = _read(folder)
        if state is None:
            return None
        for name, value in self._identity.items():
            if state["identity"].get(name) != value:
                what = "format version" if name == FORMAT else name
                raise refusal(folder, f"it differs in its {what}")
        return state


def version_in(folder: Path) -> int | None:
    """The format version of the folder's checkpoint, or None if it has none yet."""
    state = _read(folder)
    return state["identity"].get(FORMAT) if state else None


def _read(folder: Path) -> dict[str, Any] | None:
    """What the folder's checkpoint holds, or None if it has none yet. A missing folder is made."""
    path = folder / _FILE
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            return None
        state: dict[str, Any] = torch.load(path, "cpu", weights_only=True)
        # Looked up here, so that a file with no identity counts as damaged.
        identity = dict(state["identity"])
        return state | {"identity": identity}
    except (OSError, EOFError, RuntimeError, UnpicklingError, LookupError) as error:
        cause = getattr(error, "strerror", None) or f"{_FILE} is damaged"
        raise refusal(folder, cause) from None
