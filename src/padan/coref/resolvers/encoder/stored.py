"""The model file: safetensors with what was trained, and the settings as a tensor of bytes.

Version 2 names its encoder, and version 3 carries it. The shipped compact model is a folder of such files, which hold
the tensors between them.
"""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load, load_file, save

from padan.coref.resolvers.encoder.carried import Carried, named_under
from padan.coref.resolvers.encoder.heads import Sizes, head_shapes
from padan.coref.resolvers.encoder.pretrained import LINEARS, Floats, Pretrained, Shape
from padan.errors import InputError

Base = Pretrained | Carried
"""An encoder before any adapters."""

_FORMAT = "padan_neural_version"
_NAMING, _CARRYING = 2, 3
_PARTS = ("heads", "adapters", "inputs")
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

    def shown_heads(self, base: Base) -> int:
        return sum(map(base.heads_in, self.shown()))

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
    carried: Carried | None = None
    """The encoder of a compact model, which may have no adapters."""

    def to_bytes(self) -> bytes:
        settings = {
            _FORMAT: _CARRYING if self.carried else _NAMING,
            "encoder": self.encoder,
            "fingerprint": self.fingerprint,
            "shape": self.shape._asdict(),
            "depth": self.depth._asdict(),
        }
        parts = {"heads": self.heads, "adapters": self.adapters, "inputs": self.inputs}
        tensors = {
            f"{part}.{name}": each.astype(np.float16)
            for part in parts
            for name, each in parts[part].items()
        }
        if self.carried:
            tensors |= {f"encoder.{name}": each for name, each in self.carried.to_tensors().items()}
        return bytes(
            save({**tensors, "settings": np.frombuffer(json.dumps(settings).encode(), np.uint8)})
        )

    @classmethod
    def from_bytes(cls, data: bytes, path: Path) -> "Trained":
        tensors, settings = _open(data, path)
        heads, adapters, inputs = (
            {name: each.astype(np.float32) for name, each in named_under(part, tensors).items()}
            for part in _PARTS
        )
        try:
            shape, depth = Shape(**settings["shape"]), Depth(**settings["depth"])
            is_carried = settings[_FORMAT] == _CARRYING
            carried = (
                Carried.from_tensors(named_under("encoder", tensors), shape) if is_carried else None
            )
            trained = cls(
                settings["encoder"],
                settings["fingerprint"],
                shape,
                depth,
                heads,
                adapters,
                inputs,
                carried,
            )
            is_whole = trained._is_whole()
        except (LookupError, TypeError, ValueError):
            is_whole = False
        if not is_whole:
            raise _broken(path)
        return trained

    def base(self, name: str | None) -> Base:
        """The encoder under the adapters."""
        if self.carried and name:
            raise InputError("A compact model has its own encoder. Leave out --encoder.")
        return self.carried or self.pretrained(name)

    def pretrained(self, name: str | None) -> Pretrained:
        """The one named at training, or a copy of it."""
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
        shown = self.shape.heads * len(self.depth.shown())
        if self.carried:
            shown, adapted = self.depth.shown_heads(self.carried), adapted if self.adapters else []
            if not np.allclose(self.carried.fingerprint(), self.fingerprint):
                return False
        shapes = head_shapes(self.shape.width, shown, Sizes.of(self.heads))
        return (
            {name: weights.shape for name, weights in self.heads.items()} == shapes
            and self.adapters.keys()
            == {f"{name}.{half}" for name in adapted for half in ("down", "up")}
            and self.inputs.keys() == {f"{layer}.{name}" for layer, name in linears}
        )


def read_model(path: Path) -> bytes:
    """A model's file, or the files of a folder as one."""
    if path.is_file():
        return path.read_bytes()
    parts = [load_file(part) for part in sorted(path.glob("*.safetensors"))]
    return bytes(save({name: tensor for part in parts for name, tensor in part.items()}))


def version_of(data: bytes, path: Path) -> int:
    """Of a neural model's file: 1, 2 or 3."""
    return int(_open(data, path)[1][_FORMAT])


def _open(data: bytes, path: Path) -> tuple[dict[str, Any], dict[str, Any]]:
    try:
        tensors = load(data)
        settings = json.loads(tensors.pop("settings").tobytes())
        version = settings[_FORMAT]
    except (SafetensorError, LookupError, ValueError, TypeError):
        raise _broken(path) from None
    if version not in (1, _NAMING, _CARRYING):
        raise InputError(
            f"{path}: its format version is {version}, and this Padan reads {_CARRYING}. Upgrade Padan."
        )
    return tensors, settings


def _broken(path: Path) -> InputError:
    return InputError(f"{path}: not a whole model file. Make one with padan train --neural.")
