"""The checkpoint of a training run."""

import logging
import time
from collections.abc import Iterator
from pathlib import Path
from pickle import UnpicklingError
from typing import Any, Protocol

import torch

from padan.runtime.checkpoints import refusal
from padan.runtime.output import replacing_bytes

log = logging.getLogger("padan")

_SECONDS_BETWEEN_SAVES = 30
FORMAT = "padan_training_version"
_FILE = "training.pt"


class Resumable(Protocol):
    def state(self) -> dict[str, Any]: ...
    def restore(self, state: dict[str, Any]) -> None: ...


class Saves:
    def __init__(self, folder: Path | None, identity: dict[str, object]) -> None:
        """A checkpoint of another run is refused now, before the long work. Without a folder nothing is saved."""
        self._folder, self._identity = folder, identity
        self._state = self._load(folder) if folder else None

    def steps(self, trainer: Resumable, count: int) -> Iterator[int]:
        """The numbers of the steps that are left. The trainer is restored before the first, and saved between them."""
        first, saved = 0, time.monotonic()
        if self._state:
            trainer.restore(self._state)
            first = self._state["steps"]
            log.warning("%s: resuming, at step %d of %d.", self._folder, first, count)
        for number in range(first, count):
            torch.manual_seed(number)  # So that a resumed run ends as an unbroken one does.
            yield number
            if self._folder and (
                time.monotonic() - saved >= _SECONDS_BETWEEN_SAVES or number + 1 == count
            ):
                with replacing_bytes(self._folder / _FILE, "--checkpoint", durable=True) as file:
                    torch.save(
                        trainer.state() | {"steps": number + 1, "identity": self._identity}, file
                    )
                saved = time.monotonic()

    def _load(self, folder: Path) -> dict[str, Any] | None:
        state = _read(folder)
        for name, value in self._identity.items():
            if state and state["identity"].get(name) != value:
                raise refusal(folder, f"it differs in its {name.replace(FORMAT, 'format version')}")
        return state


def version_in(folder: Path) -> int | None:
    """The format version of the folder's checkpoint, or None if it has none yet."""
    state = _read(folder)
    return state["identity"].get(FORMAT) if state else None


def _read(folder: Path) -> dict[str, Any] | None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if not (folder / _FILE).exists():
            return None
        state: dict[str, Any] = torch.load(folder / _FILE, "cpu", weights_only=True)
        return state | {"identity": dict(state["identity"])}
    except (OSError, EOFError, RuntimeError, UnpicklingError, LookupError) as error:
        raise refusal(folder, getattr(error, "strerror", None) or f"{_FILE} is damaged") from None
