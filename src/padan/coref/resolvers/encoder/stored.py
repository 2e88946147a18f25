"""The model file, version 2: safetensors with what was trained, and the settings as a tensor of bytes."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load, save

from padan.coref.resolvers.encoder.heads import head_shapes
from padan.coref.resolvers.encoder.pretrained import LINEARS, Floats, Pretrained, Shape
from padan.errors import InputError

_FORMAT, _VERSION = "padan_neural_version", 2
_SHOWN_LAYERS = 4
_FINGERPRINT_TOLERANCE = 2e-3


class Depth(NamedTuple):
    """Which of the encoder's layers are used, counted from 0."""

    frozen: int
    """The layers before this one have no adapters."""
    read: int
    """The layers before this one are run. Of this one, only the attention is read."""

    def shown(self) -> range:
        """The layers whose attention the heads see."""
        return range(max(self.frozen, self.read + 1 - _SHOWN_LAYERS), self.read + 1)

    def linears(self) -> list[tuple[int, str]]:
        whole = [(layer, name) for layer in range(self.read) for name in LINEARS]
        return [*whole, (self.read, "query"), (self.read, "key")]


@dataclass(frozen=True)
class Trained:
    encoder: str
    """A name at Hugging Face, or a folder."""
    fingerprint: list[float]
    shape: Shape
    depth: Depth
    heads: dict[str, Floats]
    adapters: dict[str, Floats]
    """`5.query.down` times `5.query.up` is added to that layer's weights (LoRA; Hu et al., 2021)."""
    inputs: dict[str, Floats]
    """`5.query` has the mean and the deviation of that map's inputs, which rounding to 8 bits needs."""

    def to_bytes(self) -> bytes:
        settings = {
            _FORMAT: _VERSION,
            "encoder": self.encoder,
            "fingerprint": self.fingerprint,
            "shape": self.shape._asdict(),
            "depth": self.depth._asdict(),
        }
        parts = {"heads": self.heads, "adapters": self.adapters, "inputs": self.inputs}
        tensors = {f"{part}.{name}": each.astype(np.float16) for part in parts for name, each in parts[part].items()}
        return bytes(save({**tensors, "settings": np.frombuffer(json.dumps(settings).encode(), np.uint8)}))

    @classmethod
    def from_bytes(cls, data: bytes, path: Path) -> "Trained":
        tensors, settings = _open(data, path)
        parts: dict[str, dict[str, Floats]] = {"heads": {}, "adapters": {}, "inputs": {}}
        try:
            for key, tensor in tensors.items():
                part, _, name = key.partition(".")
                parts[part][name] = tensor.astype(np.float32)
            shape, depth = Shape(**settings["shape"]), Depth(**settings["depth"])
            trained = cls(settings["encoder"], settings["fingerprint"], shape, depth, **parts)
        except (LookupError, TypeError):
            raise _broken(path) from None
        if not trained._is_whole():
            raise _broken(path)
        return trained

    def base(self, name: str | None) -> Pretrained:
        """The pretrained encoder under the adapters: the one named at training, or a copy of it."""
        found = Pretrained(name or self.encoder)
        if not np.allclose(found.fingerprint(), self.fingerprint, rtol=_FINGERPRINT_TOLERANCE):
            raise InputError(
                f"{found.name}: not the encoder that the model was trained on. "
                f"Name a copy of that one, {self.encoder}, with --encoder."
            )
        return found

    def _is_whole(self) -> bool:
        linears = self.depth.linears()
        adapted = [f"{layer}.{name}" for layer, name in linears if layer >= self.depth.frozen]
        shapes = head_shapes(self.shape.width, self.shape.heads * len(self.depth.shown()))
        return (
            {name: weights.shape for name, weights in self.heads.items()} == shapes
            and self.adapters.keys() == {f"{name}.{half}" for name in adapted for half in ("down", "up")}
            and self.inputs.keys() == {f"{layer}.{name}" for layer, name in linears}
        )


def version_of(data: bytes, path: Path) -> int:
    """Of a neural model's file: 1 or 2."""
    return int(_open(data, path)[1][_FORMAT])


def _open(data: bytes, path: Path) -> tuple[dict[str, Any], dict[str, Any]]:
    try:
        tensors = load(data)
        settings = json.loads(tensors.pop("settings").tobytes())
        version = settings[_FORMAT]
    except (SafetensorError, LookupError, ValueError, TypeError):
        raise _broken(path) from None
    if version not in (1, _VERSION):
        raise InputError(f"{path}: its format version is {version}, and this Padan reads {_VERSION}. Upgrade Padan.")
    return tensors, settings


def _broken(path: Path) -> InputError:
    return InputError(f"{path}: not a whole model file. Make one with padan train --neural.")
