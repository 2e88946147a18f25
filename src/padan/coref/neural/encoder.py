"""A pretrained encoder without its last layers, and low-rank adapters (Hu et al., 2021) on the upper of the rest."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch
import transformers
from torch import Tensor, nn

from padan.errors import InputError

log = logging.getLogger("padan")

_KEPT, _FROZEN = 3 / 4, 5 / 12
"""Shares of the layers. The last ones serve to predict words, and tell less about reference."""
_RANK, _SCALE = 16, 2.0
_WINDOW = 512


class Adapter(nn.Module):
    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self.linear = linear
        self.down = nn.Linear(linear.in_features, _RANK, bias=False)
        self.up = nn.Linear(_RANK, linear.out_features, bias=False)
        nn.init.zeros_(self.up.weight)

    def forward(self, states: Tensor) -> Tensor:
        return self.linear(states) + self.up(_SCALE * self.down(states))

    def merged(self) -> nn.Linear:
        self.linear.weight.data += _SCALE * self.up.weight.data @ self.down.weight.data
        return self.linear


class Encoder(nn.Module):
    def __init__(self, name: str) -> None:
        """`name` is a folder, or a name at Hugging Face."""
        super().__init__()
        self.tokenizer, model = _load(name)
        self.embeddings = model.embeddings
        layers = model.encoder.layer
        frozen = round(len(layers) * _FROZEN / _KEPT)
        self.lower, self.upper = layers[:frozen], layers[frozen:]
        self.requires_grad_(False).eval()
        self.width: int = model.config.hidden_size
        self.window = min(_WINDOW, model.config.max_position_embeddings - 2)
        self.fingerprint = [float(weights.double().abs().mean()) for weights in self.upper[-1].parameters()]
        """To tell that adapters meet the weights on which they were trained."""
        for parent, child, linear in list(self._upper_modules(nn.Linear)):
            setattr(parent, child, Adapter(linear))

    def below(self, ids: list[int]) -> Tensor:
        """The states of one window after the layers that are never trained."""
        device = self.embeddings.word_embeddings.weight.device
        return _through(self.lower, self.embeddings(input_ids=torch.tensor([ids], device=device))[0])

    def above(self, states: Tensor) -> Tensor:
        return _through(self.upper, states)

    def prepare_to_read(self) -> None:
        """Give up training for speed."""
        for parent, child, adapter in list(self._upper_modules(Adapter)):
            setattr(parent, child, adapter.merged())
        self.to(best_device(), best_type(best_device()))

    def _upper_modules(self, kind: type) -> Iterator[tuple[nn.Module, str, Any]]:
        for parent in self.upper.modules():
            yield from ((parent, name, child) for name, child in parent.named_children() if isinstance(child, kind))


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def best_type(device: torch.device) -> torch.dtype:
    """bfloat16 where the hardware has it. Emulated, it is slower than float32."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = any(torch.cpu.get_capabilities().get(name) for name in ("avx512_bf16", "amx_bf16"))
    return torch.bfloat16 if native else torch.float32


def _through(layers: nn.ModuleList, states: Tensor) -> Tensor:
    states = states[None]
    for layer in layers:
        states = layer(states)
    return states[0]


def _load(name: str) -> tuple[Any, Any]:
    """From the disk if it is there, so that no run after the first needs the network."""
    with _quiet():
        try:
            return _from_pretrained(name, local_files_only=True)
        except (OSError, AttributeError, TypeError):
            log.warning("Fetching the encoder %s from Hugging Face. This is done once.", name)
        try:
            return _from_pretrained(name)
        except InputError:
            raise
        except Exception as error:  # The hub's client raises many kinds.
            raise InputError(
                f"The encoder {name} is not on this machine and cannot be fetched ({str(error).splitlines()[0]}). "
                f"Connect once, or run `hf download NAME --local-dir FOLDER` elsewhere and give --encoder FOLDER."
            ) from None


def _from_pretrained(name: str, **options: bool) -> tuple[Any, Any]:
    config = transformers.AutoConfig.from_pretrained(name, **options)
    if config.model_type not in ("bert", "camembert", "roberta", "xlm-roberta"):
        raise InputError(f"{name} is of the type {config.model_type}. Choose a BERT or RoBERTa model as --encoder.")
    config.num_hidden_layers = max(2, round(config.num_hidden_layers * _KEPT))
    tokenizer = transformers.AutoTokenizer.from_pretrained(name, **options)
    return tokenizer, transformers.AutoModel.from_pretrained(name, config=config, dtype=torch.float32, **options)


@contextmanager
def _quiet() -> Iterator[None]:
    """Transformers would list every weight of the layers that are left out."""
    logs: Any = transformers.logging
    level, bars = logs.get_verbosity(), logs.is_progress_bar_enabled()
    logs.set_verbosity_error()
    logs.disable_progress_bar()
    try:
        yield
    finally:
        logs.set_verbosity(level)
        if bars:
            logs.enable_progress_bar()
