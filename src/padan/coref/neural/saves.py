"""The checkpoint of a training run."""

import json
import time
from collections.abc import Sequence
from hashlib import blake2b
from pathlib import Path
from pickle import UnpicklingError
from typing import Any

import torch

from padan.coref.document import Document
from padan.coref.neural.encoder import Encoder
from padan.coref.ranker.model import Ranker
from padan.runtime.checkpoints import refusal
from padan.runtime.output import replacing_bytes

_SECONDS_BETWEEN_SAVES = 30
_FORMAT, _VERSION = "padan_training_version", 1


class Saves:
    def __init__(self, folder: Path, identity: dict[str, object]) -> None:
        self._path, self._identity, self._saved = folder / "training.pt", identity, time.monotonic()

    def load(self) -> dict[str, Any] | None:
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            if not self._path.exists():
                return None
            state: dict[str, Any] = torch.load(self._path, "cpu", weights_only=True)
            other = [name for name, value in self._identity.items() if state["identity"].get(name) != value]
        except (OSError, EOFError, RuntimeError, UnpicklingError, LookupError) as error:
            raise refusal(self._path.parent, getattr(error, "strerror", None) or "training.pt is damaged") from None
        if other:
            raise refusal(self._path.parent, f"it differs in its {other[0].replace(_FORMAT, 'format version')}")
        return state

    def is_due(self) -> bool:
        return time.monotonic() - self._saved >= _SECONDS_BETWEEN_SAVES

    def save(self, state: dict[str, Any]) -> None:
        with replacing_bytes(self._path, "--checkpoint", durable=True) as file:
            torch.save(state | {"identity": self._identity}, file)
        self._saved = time.monotonic()


def identity_of(documents: Sequence[Document], base: Ranker | None, encoder: Encoder, epochs: int) -> dict[str, object]:
    taught = [(d.text, d.clusters, d.tokens, d.extra.get("weight"), d.extra.get("style")) for d in documents]
    corpus = json.dumps(taught, default=str).encode()
    digests = {"corpus": corpus, "base": base.to_bytes() if base else b""}
    named = {name: blake2b(data, digest_size=16).hexdigest() for name, data in digests.items()}
    return {_FORMAT: _VERSION, **named, "encoder": [round(x, 6) for x in encoder.fingerprint], "epochs": epochs}
