"""The model file: safetensors with the adapters, the heads, and the ranker's file as bytes."""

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
from padan.coref.resolvers.ranker.model import Ranker
from padan.errors import InputError

_FORMAT, _VERSION = "padan_neural_version", 1


def trained_weights(encoder: Encoder, heads: Heads) -> dict[str, Tensor]:
    adapters = {
        f"encoder.{name}": weights
        for name, weights in encoder.named_parameters()
        if weights.requires_grad
    }
    return {
        name: weights.detach()
        for name, weights in (adapters | heads.state_dict(prefix="heads.")).items()
    }


def restore_weights(encoder: Encoder, heads: Heads, weights: dict[str, Tensor]) -> None:
    if weights.keys() != trained_weights(encoder, heads).keys():
        raise KeyError("the names of the weights")
    nn.ModuleDict({"encoder": encoder, "heads": heads}).load_state_dict(weights, strict=False)


def to_bytes(model: Neural) -> bytes:
    settings = {
        _FORMAT: _VERSION,
        "encoder": model.encoder.name,
        "fingerprint": model.encoder.fingerprint,
    }
    parts = {
        "settings": json.dumps(settings | {"mix": model.mix._asdict()}).encode(),
        "ranker": model.ranker.to_bytes(),
    }
    tensors = {
        name: weights.half().cpu()
        for name, weights in trained_weights(model.encoder, model.heads).items()
    }
    data: bytes = save(
        tensors
        | {
            name: torch.from_numpy(np.frombuffer(part, np.uint8).copy())
            for name, part in parts.items()
        }
    )
    return data


def from_bytes(data: bytes, path: Path, encoder_name: str | None) -> Neural:
    model = trainable_from_bytes(data, path, encoder_name)
    model.encoder.prepare_to_read()
    return model


def trainable_from_bytes(data: bytes, path: Path, encoder_name: str | None) -> Neural:
    """By default the encoder is the one named at training."""
    broken = InputError(f"{path}: not a whole model file. Make one with padan train --neural.")
    try:
        tensors = load(data)
        settings: dict[str, Any] = json.loads(tensors.pop("settings").numpy().tobytes())
        version = settings[_FORMAT]
    except (SafetensorError, LookupError, ValueError, TypeError):
        raise broken from None
    if version != _VERSION:
        raise InputError(
            f"{path}: its format version is {version}, and this Padan reads {_VERSION}. Upgrade Padan."
        )
    ranker = Ranker.from_bytes(tensors.pop("ranker").numpy().tobytes(), path)
    encoder = Encoder(encoder_name or settings["encoder"])
    own, expected = encoder.fingerprint, settings["fingerprint"]
    if len(own) != len(expected) or not np.allclose(own, expected, rtol=2e-3):
        raise InputError(
            f"{encoder.name}: not the encoder that {path.name} was trained on. "
            f"Name a copy of that one, {settings['encoder']}, with --encoder."
        )
    heads = Heads(encoder.width, encoder.attention_heads).eval()
    try:
        restore_weights(encoder, heads, tensors)
    except (KeyError, RuntimeError):
        raise broken from None
    return Neural(ranker, encoder, heads, Mix(**settings["mix"]))
