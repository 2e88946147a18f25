"""The checkpoint of a training run."""

import json
import logging
import time
from collections.abc import Iterator, Sequence
from hashlib import blake2b
from pathlib import Path
from pickle import UnpicklingError
from typing import Any

import torch

from padan.coref.document import Document
from padan.coref.neural.encoder import Encoder
from padan.coref.neural.model import Neural
from padan.coref.neural.storage import trained_weights
from padan.coref.neural.trainer import Trainer
from padan.coref.ranker.model import Ranker
from padan.runtime.checkpoints import refusal
from padan.runtime.output import replacing_bytes

log = logging.getLogger("padan")

_SECONDS_BETWEEN_SAVES = 30
_FORMAT, _VERSION = "padan_training_version", 1
_FILE = "training.pt"


class Saves:
    def __init__(self, folder: Path | None, identity: dict[str, object]) -> None:
        """A checkpoint of another run is refused now, before the long work. Without a folder nothing is saved."""
        self._folder, self._identity = folder, identity
        self._state = self._load(folder) if folder else None

    def steps(self, trainer: Trainer, count: int) -> Iterator[int]:
        """The numbers of the steps that are left. The trainer is restored before the first, and saved between them."""
        first, saved = 0, time.monotonic()
        if self._state:
            trainer.restore(self._state)
            first = self._state["steps"]
            log.warning("%s: resuming, at step %d of %d.", self._folder, first, count)
        for number in range(first, count):
            torch.manual_seed(number)  # So that a resumed run ends as an unbroken one does.
            yield number
            if self._folder and (time.monotonic() - saved >= _SECONDS_BETWEEN_SAVES or number + 1 == count):
                with replacing_bytes(self._folder / _FILE, "--checkpoint", durable=True) as file:
                    torch.save(trainer.state() | {"steps": number + 1, "identity": self._identity}, file)
                saved = time.monotonic()

    def _load(self, folder: Path) -> dict[str, Any] | None:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            if not (folder / _FILE).exists():
                return None
            state: dict[str, Any] = torch.load(folder / _FILE, "cpu", weights_only=True)
            other = [name for name, value in self._identity.items() if state["identity"].get(name) != value]
        except (OSError, EOFError, RuntimeError, UnpicklingError, LookupError) as error:
            raise refusal(folder, getattr(error, "strerror", None) or f"{_FILE} is damaged") from None
        if other:
            raise refusal(folder, f"it differs in its {other[0].replace(_FORMAT, 'format version')}")
        return state


def identity_of(
    documents: Sequence[Document], base: Ranker | None, start: Neural | None, encoder: Encoder, epochs: int
) -> dict[str, object]:
    taught = [(d.text, d.clusters, d.tokens, d.extra.get("weight"), d.extra.get("style")) for d in documents]
    known = [base.to_bytes()] if base else []
    if start:
        known += [weights.numpy().tobytes() for weights in trained_weights(start.encoder, start.heads).values()]
    digests = {"corpus": json.dumps(taught, default=str).encode(), "base": b"".join(known)}
    named = {name: blake2b(data, digest_size=16).hexdigest() for name, data in digests.items()}
    return {_FORMAT: _VERSION, **named, "encoder": [round(x, 6) for x in encoder.fingerprint], "epochs": epochs}
