"""A folder with the results of a run's first tasks, from which it can go on after being killed at any moment.

`checkpoint.json` names the run. `FIRST-LAST.npz` holds the results of the tasks from FIRST up to LAST, joined array by
array. Each file appears whole or not at all.
"""

import json
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, Self
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from padan.errors import InputError
from padan.files.reading import PathLike
from padan.runtime.output import replacing_bytes

FORMAT_VERSION = 1

_SECONDS_BETWEEN_SAVES = 1.0
_SHARE_AT_RISK = 0.01
"""A long run saves less often: after this share of its time so far."""

Part = tuple[NDArray[Any], ...]


class Checkpoint:
    def __init__(self, folder: PathLike, identity: dict[str, object]) -> None:
        self.folder, self.done = Path(folder), 0
        self._unsaved: list[Part] = []
        self._started = self._saved = time.monotonic()
        record = json.loads(json.dumps({"padan_checkpoint_version": FORMAT_VERSION, **identity}))
        manifest = self.folder / "checkpoint.json"
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            if manifest.exists():
                self._check(json.loads(manifest.read_bytes()), record)
            elif self._files():
                raise refusal(self.folder, "it has results, but no checkpoint.json to say of what")
            else:
                with replacing_bytes(manifest, "--checkpoint", durable=True) as file:
                    file.write(json.dumps(record, indent=1).encode())
        except (OSError, json.JSONDecodeError, UnicodeError) as error:
            raise refusal(
                self.folder, getattr(error, "strerror", None) or "checkpoint.json is damaged"
            ) from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._save()

    def load(self) -> Iterator[Part]:
        """The saved results, as far as they are whole and without a gap. What follows is done again."""
        for first, last, path in self._files():
            if first == self.done:
                part = None
                with suppress(BadZipFile, EOFError, KeyError, ValueError), path.open("rb") as file:
                    arrays = np.load(file)
                    part = tuple(arrays[f"arr_{number}"] for number in range(len(arrays)))
                if part:
                    self.done = last
                    yield part

    def add(self, part: Part) -> None:
        self._unsaved.append(part)
        now = time.monotonic()
        if now - self._saved >= max(_SECONDS_BETWEEN_SAVES, _SHARE_AT_RISK * (now - self._started)):
            self._save()

    def _save(self) -> None:
        parts, self._unsaved = self._unsaved, []
        if parts:
            first, self.done = self.done, self.done + len(parts)
            with replacing_bytes(
                self.folder / f"{first:08}-{self.done:08}.npz", "--checkpoint", durable=True
            ) as file:
                np.savez(file, *map(np.concatenate, zip(*parts, strict=True)))
        self._saved = time.monotonic()

    def _files(self) -> list[tuple[int, int, Path]]:
        named = (
            (re.fullmatch(r"(\d{8})-(\d{8})\.npz", path.name), path)
            for path in self.folder.iterdir()
        )
        return sorted((int(match[1]), int(match[2]), path) for match, path in named if match)

    def _check(self, saved: Any, record: dict[str, object]) -> None:
        saved = saved if isinstance(saved, dict) else {}
        for name, value in record.items():
            if (before := saved.get(name)) != value:
                causes = {
                    "padan_checkpoint_version": f"its format version is {before}, and this Padan reads {value}",
                    "corpus": "it is of another corpus",
                    "plan": "it cuts the search into other tasks",
                    "command": f"it is of `padan {before}`",
                }
                raise refusal(
                    self.folder,
                    causes.get(name, f"it was made with --{name} {before}, not {value}"),
                )


def refusal(folder: Path, cause: str) -> InputError:
    return InputError(f"{folder}: cannot be used as the checkpoint: {cause}. Name another folder.")
