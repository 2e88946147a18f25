"""Writing and reading the model file, which is in the safetensors format.

    encoder.…    the adapters, in 16-bit floats
    heads.…      the heads, likewise
    ranker       the bytes of the ranker's own file
    settings     the bytes of JSON: the format's version, the encoder's name and fingerprint, and
                 the mix

The pretrained encoder itself is not in the file. Its fingerprint shows that the right one is used.
"""

import json
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors import SafetensorError
from safetensors.torch import load, save
from torch import Tensor, nn

from padan.coref.resolvers.blended.encoder import Encoder
from padan.coref.resolvers.blended.heads import Heads
from padan.coref.resolvers.blended.model import Mix, Neural
from padan.coref.resolvers.encoder.fetching import other_encoder
from padan.coref.resolvers.ranker.model import Ranker
from padan.errors import InputError

_VERSION_KEY = "padan_neural_version"
_VERSION = 1

# The share by which two fingerprints of one encoder may differ.
_FINGERPRINT_TOLERANCE = 2e-3


def trained_weights(encoder: Encoder, heads: Heads) -> dict[str, Tensor]:
    """The adapters and the heads, by their names in the file."""
    found = {}
    for name, weights in encoder.named_parameters():
        if weights.requires_grad:
            found[f"encoder.{name}"] = weights.detach()
    for name, weights in heads.state_dict(prefix="heads.").items():
        found[name] = weights.detach()
    return found


def restore_weights(encoder: Encoder, heads: Heads, weights: dict[str, Tensor]) -> None:
    """Put back what `trained_weights` gave. Any other set of names is a `KeyError`."""
    if weights.keys() != trained_weights(encoder, heads).keys():
        raise KeyError("the names of the weights")
    network = nn.ModuleDict({"encoder": encoder, "heads": heads})
    # Not strict, since the pretrained weights are not among them.
    network.load_state_dict(weights, strict=False)


def to_bytes(model: Neural) -> bytes:
    settings = {
        _VERSION_KEY: _VERSION,
        "encoder": model.encoder.name,
        "fingerprint": model.encoder.fingerprint,
        "mix": model.mix._asdict(),
    }
    tensors = {}
    for name, weights in trained_weights(model.encoder, model.heads).items():
        tensors[name] = weights.half().cpu()
    tensors["settings"] = _as_tensor(json.dumps(settings).encode())
    tensors["ranker"] = _as_tensor(model.ranker.to_bytes())
    data: bytes = save(tensors)
    return data


def from_bytes(data: bytes, path: Path, encoder_name: str | None) -> Neural:
    """The model in a file's bytes, made fast for resolving. `path` names the file in errors."""
    model = trainable_from_bytes(data, path, encoder_name)
    model.encoder.prepare_to_read()
    return model


def trainable_from_bytes(data: bytes, path: Path, encoder_name: str | None) -> Neural:
    """The model as training left it. By default the encoder is the one named at training."""
    try:
        tensors = load(data)
        settings_json = _as_bytes(tensors.pop("settings"))
        settings: dict[str, Any] = json.loads(settings_json)
        version = settings[_VERSION_KEY]
    except (SafetensorError, LookupError, ValueError, TypeError):
        raise _broken_file(path) from None
    if version != _VERSION:
        raise InputError(
            f"{path}: its format version is {version}, and this Padan reads {_VERSION}. "
            "Upgrade Padan."
        )

    ranker = Ranker.from_bytes(_as_bytes(tensors.pop("ranker")), path)
    encoder = Encoder(encoder_name or settings["encoder"])
    if not _has_fingerprint(encoder, settings["fingerprint"]):
        raise other_encoder(encoder.name, settings["encoder"], path.name)
    heads = Heads(encoder.width, encoder.attention_heads).eval()
    try:
        restore_weights(encoder, heads, tensors)
    except (KeyError, RuntimeError):
        raise _broken_file(path) from None
    return Neural(ranker, encoder, heads, Mix(**settings["mix"]))


def _has_fingerprint(encoder: Encoder, expected: list[float]) -> bool:
    if len(encoder.fingerprint) != len(expected):
        return False
    return np.allclose(encoder.fingerprint, expected, rtol=_FINGERPRINT_TOLERANCE)


def _broken_file(path: Path) -> InputError:
    return InputError(f"{path}: not a whole model file. Make one with `padan train --neural`.")


def _as_tensor(data: bytes) -> Tensor:
    # Copied, since PyTorch wants an array that can be written to.
    return torch.from_numpy(np.frombuffer(data, np.uint8).copy())


def _as_bytes(tensor: Tensor) -> bytes:
    data: bytes = tensor.numpy().tobytes()
    return data
