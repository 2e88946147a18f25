"""The model file: safetensors with what was trained, and the settings as a tensor of bytes.

    settings                JSON: the version, the encoder's name, fingerprint and shape, the depth
    heads.span, ...         the weights of the heads
    adapters.5.query.up     the adapters, each in two halves
    inputs.5.query, ...     the usual inputs of each linear map
    encoder.tokenizer, ...  in version 3 only: the encoder itself

Version 2 names its encoder, and version 3 carries it. Version 1 is read by the resolver `blended`.
The shipped compact model is a folder of such files, which hold the tensors between them.
"""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load, load_file, save

from padan.coref.resolvers.encoder.arrays import Floats
from padan.coref.resolvers.encoder.bundled_encoder import Carried, named_under
from padan.coref.resolvers.encoder.fetching import other_encoder
from padan.coref.resolvers.encoder.heads import Sizes, head_shapes
from padan.coref.resolvers.encoder.pretrained import LINEARS, Pretrained, Shape
from padan.errors import InputError
from padan.settings import setting

# An encoder before any adapters.
Base = Pretrained | Carried

# The setting that holds the version, and its values.
_VERSION = "padan_neural_version"
_BLENDED = 1
_NAMING = 2
_CARRYING = 3

# The heads see the attention of at most so many layers, the last ones.
_SHOWN_LAYERS = 4

# How far a copy of the encoder may differ, so that one that was saved in 16 bits still passes.
_FINGERPRINT_TOLERANCE = 2e-3


class Depth(NamedTuple):
    """Which of the encoder's layers are used, counted from 0.

    `Depth(frozen=3, read=9)` runs layers 0 to 8, has adapters from layer 3 on, and shows the
    attention of layers 6 to 9.

    Attributes:
        frozen: the layers before this one have no adapters.
        read: the layers before this one are run. Of this one, only the attention is read.
    """

    frozen: int
    read: int

    def shown(self) -> range:
        """The layers whose attention the heads see."""
        end = self.read + 1
        first = max(self.frozen, end - _SHOWN_LAYERS)
        return range(first, end)

    def shown_heads(self, base: Base) -> int:
        """How many attention heads those layers have in all."""
        return sum(base.heads_in(layer) for layer in self.shown())

    def linears(self) -> list[tuple[int, str]]:
        """The layer and the name of each linear map that is run."""
        found = []
        for layer in range(self.read):
            for name in LINEARS:
                found.append((layer, name))
        for name in ("query", "key"):
            found.append((self.read, name))
        return found


@dataclass(frozen=True)
class Trained:
    """The content of a model file.

    Attributes:
        encoder: a name at Hugging Face, or a folder.
        fingerprint: that of the encoder on which it was trained.
        shape: that encoder's sizes.
        depth: which of its layers are used.
        heads: the heads' weights, by the names of `head_shapes`.
        adapters: `5.query.down` times `5.query.up` is added to the weights of the map `query` in
            layer 5 (LoRA; Hu et al., 2021).
        inputs: `5.query` has the mean and the deviation of that map's inputs, which rounding to
            8 bits needs.
        carried: the encoder of a compact model, which may have no adapters.
    """

    encoder: str
    fingerprint: list[float]
    shape: Shape
    depth: Depth
    heads: dict[str, Floats]
    adapters: dict[str, Floats]
    inputs: dict[str, Floats]
    carried: Carried | None = None

    def to_bytes(self) -> bytes:
        parts = {
            "heads": self.heads,
            "adapters": self.adapters,
            "inputs": self.inputs,
        }
        tensors: dict[str, np.ndarray] = {}
        for part, arrays in parts.items():
            for name, array in arrays.items():
                tensors[f"{part}.{name}"] = array.astype(np.float16)
        if self.carried:
            for name, tensor in self.carried.to_tensors().items():
                tensors[f"encoder.{name}"] = tensor

        settings = {
            _VERSION: _CARRYING if self.carried else _NAMING,
            "encoder": self.encoder,
            "fingerprint": self.fingerprint,
            "shape": self.shape._asdict(),
            "depth": self.depth._asdict(),
        }
        as_json = json.dumps(settings).encode()
        tensors["settings"] = np.frombuffer(as_json, np.uint8)
        return bytes(save(tensors))

    @classmethod
    def from_bytes(cls, data: bytes, path: Path) -> "Trained":
        """The model in a file of version 2 or 3. `path` is named if the file is refused."""
        tensors, settings = _open(data, path)
        try:
            trained = cls._from_parts(tensors, settings)
            is_whole = trained._is_whole()
        except (LookupError, TypeError, ValueError):
            is_whole = False
        if not is_whole:
            raise _broken(path)
        return trained

    def base(self, name: str | None) -> Base:
        """The encoder under the adapters. `name` is a copy of it that the user gave."""
        if not self.carried:
            return self.pretrained(name)
        if name:
            raise InputError(
                f"A compact model has its own encoder. Leave out {setting('encoder')}."
            )
        return self.carried

    def pretrained(self, name: str | None) -> Pretrained:
        """The encoder that was named at training, or the copy of it with this name."""
        found = Pretrained(name or self.encoder)
        is_same = np.allclose(found.fingerprint(), self.fingerprint, rtol=_FINGERPRINT_TOLERANCE)
        if not is_same:
            raise other_encoder(found.name, self.encoder, "the model")
        return found

    @classmethod
    def _from_parts(cls, tensors: dict[str, Any], settings: dict[str, Any]) -> "Trained":
        shape = Shape(**settings["shape"])
        carried = None
        if settings[_VERSION] == _CARRYING:
            carried = Carried.from_tensors(named_under("encoder", tensors), shape)
        return cls(
            encoder=settings["encoder"],
            fingerprint=settings["fingerprint"],
            shape=shape,
            depth=Depth(**settings["depth"]),
            heads=_floats_under("heads", tensors),
            adapters=_floats_under("adapters", tensors),
            inputs=_floats_under("inputs", tensors),
            carried=carried,
        )

    def _is_whole(self) -> bool:
        """Whether it has just the tensors that its settings call for."""
        if self.carried and not np.allclose(self.carried.fingerprint(), self.fingerprint):
            return False
        shapes = {name: weights.shape for name, weights in self.heads.items()}
        linears = {f"{layer}.{name}" for layer, name in self.depth.linears()}
        return (
            shapes == self._expected_head_shapes()
            and self.adapters.keys() == self._expected_adapters()
            and self.inputs.keys() == linears
        )

    def _expected_head_shapes(self) -> dict[str, tuple[int, ...]]:
        if self.carried:
            attention_heads = self.depth.shown_heads(self.carried)
        else:
            attention_heads = self.shape.heads * len(self.depth.shown())
        return head_shapes(self.shape.width, attention_heads, Sizes.of(self.heads))

    def _expected_adapters(self) -> set[str]:
        # A compact model has none until a user trains it further.
        if self.carried and not self.adapters:
            return set()
        names = set()
        for layer, name in self.depth.linears():
            if layer >= self.depth.frozen:
                names.add(f"{layer}.{name}.down")
                names.add(f"{layer}.{name}.up")
        return names


def read_model(path: Path) -> bytes:
    """The content of a model's file, or of a folder's files as if they were one."""
    if path.is_file():
        return path.read_bytes()
    tensors: dict[str, Any] = {}
    for part in sorted(path.glob("*.safetensors")):
        tensors.update(load_file(part))
    return bytes(save(tensors))


def version_of(data: bytes, path: Path) -> int:
    """The version of a neural model's file: 1, 2 or 3."""
    _, settings = _open(data, path)
    return int(settings[_VERSION])


def _open(data: bytes, path: Path) -> tuple[dict[str, Any], dict[str, Any]]:
    """The tensors and the settings of a file whose version is known."""
    try:
        tensors = load(data)
        as_json = tensors.pop("settings").tobytes()
        settings = json.loads(as_json)
        version = settings[_VERSION]
    except (SafetensorError, LookupError, ValueError, TypeError):
        raise _broken(path) from None
    if version not in (_BLENDED, _NAMING, _CARRYING):
        raise InputError(
            f"{path}: its format version is {version}, and this Padan reads {_CARRYING}. "
            "Upgrade Padan."
        )
    return tensors, settings


def _floats_under(part: str, tensors: dict[str, Any]) -> dict[str, Floats]:
    """One part's tensors, which are stored in 16 bits, in the 32 bits that they are used in."""
    stored = named_under(part, tensors)
    return {name: tensor.astype(np.float32) for name, tensor in stored.items()}


def _broken(path: Path) -> InputError:
    return InputError(f"{path}: not a whole model file. Make one with `padan train --neural`.")
