"""A pretrained encoder without its last layers, and low-rank adapters (Hu et al., 2021) on the upper of the rest."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import torch
import transformers
from torch import Tensor, nn
from torch.nn.functional import scaled_dot_product_attention

from padan.coref.resolvers.blended import eight_bit_layers as integers
from padan.coref.resolvers.hardware import alone, best_device, best_type
from padan.errors import InputError

log = logging.getLogger("padan")

_KEPT = 10 / 12
"""The share of the layers. The last ones serve to predict words, and tell less about reference."""
_RANK, _SCALE = 16, 2.0
_WINDOW = 512
_TYPICAL = (
    "Sri Lestari (lahir di Malang, 12 Maret 1971) adalah seorang guru dan penulis. Ia menerbitkan buku nya yang "
    'pertama, "Hujan di Pasar", pada tahun 1998. Buku itu bercerita tentang dua nelayan yang kehilangan perahu mereka. '
    "Menurut Dinas Pendidikan Jawa Timur, karya tersebut dibaca di lebih dari 300 sekolah, tetapi belum diterjemahkan."
)
"""Shows the integer layers the usual size of their inputs."""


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


class Encoded(NamedTuple):
    states: Tensor
    queries: Tensor
    keys: Tensor
    """Of all attention heads of the adapted layers, in the shape (heads, subwords, size)."""


class Encoder(nn.Module):
    def __init__(self, name: str) -> None:
        """`name` is a folder, or a name at Hugging Face."""
        super().__init__()
        self.name = name
        self.tokenizer, model = _load(name)
        self.embeddings = model.embeddings
        *layers, last = model.encoder.layer
        frozen = len(layers) * 2 // 3
        self.lower, self.upper = nn.ModuleList(layers[:frozen]), nn.ModuleList(layers[frozen:])
        self.last = nn.ModuleDict(
            {"query": last.attention.self.query, "key": last.attention.self.key}
        )
        """Only its attention is read."""
        self.requires_grad_(False).eval()
        self.width: int = model.config.hidden_size
        self._heads: int = model.config.num_attention_heads
        self.attention_heads = self._heads * (len(self.upper) + 1)
        self.window = min(_WINDOW, model.config.max_position_embeddings - 2)
        self.fingerprint = [
            float(weights.detach().double().abs().mean()) for weights in last.parameters()
        ]
        """To tell that adapters meet the weights on which they were trained."""
        for path, module in list(self.named_modules()):
            if isinstance(module, nn.Linear) and not path.startswith("lower"):
                self.set_submodule(path, Adapter(module))

    def below(self, ids: list[int]) -> Tensor:
        """The states of one window after the layers that are never trained."""
        device = self.embeddings.word_embeddings.weight.device
        states = self.embeddings(input_ids=torch.tensor([ids], device=device))[0]
        for layer in self.lower:
            states = self._through(layer, states).states
        return states

    def above(self, states: Tensor) -> Encoded:
        queries, keys = [], []
        for layer in self.upper:
            states, query, key = self._through(layer, states)
            queries.append(query)
            keys.append(key)
        query, key = (self._by_head(linear(states)) for linear in self.last.values())
        return Encoded(states, torch.cat([*queries, query]), torch.cat([*keys, key]))

    @alone()
    def prepare_to_read(self) -> None:
        """Give up training for speed."""
        for path, module in list(self.named_modules()):
            if isinstance(module, Adapter):
                self.set_submodule(path, module.merged())
        device = best_device()
        if device.type == "cpu" and integers.is_available():
            ids = self.tokenizer(_TYPICAL, truncation=True, max_length=self.window)["input_ids"]
            integers.convert(self, lambda: self.above(self.below(ids)))
        else:
            self.to(device, best_type(device))

    def _through(self, layer: Any, states: Tensor) -> Encoded:
        """The library's own forward pass does not give out the queries and keys."""
        own = layer.attention.self
        query, key, value = (
            self._by_head(linear(states)) for linear in (own.query, own.key, own.value)
        )
        mixed = (
            scaled_dot_product_attention(query[None], key[None], value[None])[0]
            .transpose(0, 1)
            .flatten(1)
        )
        return Encoded(layer.feed_forward_chunk(layer.attention.output(mixed, states)), query, key)

    def _by_head(self, values: Tensor) -> Tensor:
        return values.view(len(values), self._heads, -1).transpose(0, 1)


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
        raise InputError(
            f"{name} is of the type {config.model_type}. Choose a BERT or RoBERTa model as --encoder."
        )
    config.num_hidden_layers = max(2, round(config.num_hidden_layers * _KEPT))
    tokenizer = transformers.AutoTokenizer.from_pretrained(name, **options)
    return tokenizer, transformers.AutoModel.from_pretrained(
        name, config=config, dtype=torch.float32, **options
    )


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
