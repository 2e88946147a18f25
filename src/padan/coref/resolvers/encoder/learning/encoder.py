"""The encoder in PyTorch, with low-rank adapters on its upper layers."""

from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from padan.coref.resolvers.encoder.heads import Encoded
from padan.coref.resolvers.encoder.learning.operations import padded
from padan.coref.resolvers.encoder.pretrained import NORMS, Floats
from padan.coref.resolvers.encoder.reading import Numbers
from padan.coref.resolvers.encoder.stored import Base, Depth

Observer = Callable[[str, Tensor], None]
"""Is shown the name and the inputs of each linear map."""

_RANK = 48
_CACHE_BYTES = 3 << 30


class TrainableEncoder:
    def __init__(self, base: Base, depth: Depth, device: torch.device, dtype: torch.dtype) -> None:
        """Products are computed in `dtype`, and the states between layers are kept in float32."""
        self._shape, self._depth, self._device, self._dtype = base.shape, depth, device, dtype
        self._words, self._positions = base.words(), base.positions()
        self._first_norm = self._tensors(base.first_norm(), torch.float32)
        self._linears = {
            f"{n}.{name}": self._tensors(base.linear(n, name), dtype) for n, name in depth.linears()
        }
        self._norms = {
            f"{layer}.{name}": self._tensors(base.norm(layer, name), torch.float32)
            for layer in range(depth.read)
            for name in NORMS
        }
        self._below: dict[bytes, Tensor] = {}
        self._cached_bytes = 0
        self.adapters: dict[str, Tensor] = {}
        self.observer: Observer | None = None

    def new_adapters(self, rng: np.random.Generator) -> dict[str, Floats]:
        """Adapters that change nothing yet."""
        adapters, rank = {}, min(_RANK, self._shape.width // 2)
        for layer, name in self._depth.linears():
            if layer >= self._depth.frozen:
                inputs, outputs = self._linears[f"{layer}.{name}"][0].shape
                down = rng.uniform(-1, 1, (inputs, rank)) / inputs**0.5
                adapters[f"{layer}.{name}.down"] = down.astype(np.float32)
                adapters[f"{layer}.{name}.up"] = np.zeros((rank, outputs), np.float32)
        return adapters

    def __call__(self, windows: list[Numbers]) -> list[Encoded]:
        """The windows go through the linear maps as one matrix, and attend each within itself, as the padding does."""
        lengths, depth = [len(ids) for ids in windows], self._depth
        states = padded(torch.cat([self._frozen_states(ids) for ids in windows])).float()
        lengths.append(len(states) - sum(lengths))
        queries, keys = [], []
        for layer in range(depth.frozen, depth.read + 1):
            rounded = states.to(self._dtype)
            query, key = (
                self._by_head(self._linear(layer, name, rounded)) for name in ("query", "key")
            )
            if layer in depth.shown():
                queries.append(query)
                keys.append(key)
            if layer < depth.read:
                states = self._rest_of_layer(layer, states, rounded, query, key, lengths)
        parts = (
            states.split(lengths),
            torch.cat(queries).split(lengths, 1),
            torch.cat(keys).split(lengths, 1),
        )
        return [Encoded(*each) for each in zip(*parts, strict=True)][: len(windows)]

    @torch.no_grad()
    def _frozen_states(self, ids: Numbers) -> Tensor:
        """They never change, so they are kept while there is room."""
        if not self.observer and (known := self._below.get(ids.tobytes())) is not None:
            return known.to(self._device)
        embedded = torch.as_tensor(
            self._words[ids] + self._positions[: len(ids)], device=self._device
        )
        states = self._norm(padded(embedded), self._first_norm)
        lengths = [len(ids), len(states) - len(ids)]
        for layer in range(self._depth.frozen):
            rounded = states.to(self._dtype)
            query, key = (
                self._by_head(self._linear(layer, name, rounded)) for name in ("query", "key")
            )
            states = self._rest_of_layer(layer, states, rounded, query, key, lengths)
        states = states[: len(ids)].half()
        if self._cached_bytes < _CACHE_BYTES:
            self._below[ids.tobytes()] = states.cpu()
            self._cached_bytes += states.nbytes
        return states

    def _rest_of_layer(
        self,
        layer: int,
        states: Tensor,
        rounded: Tensor,
        query: Tensor,
        key: Tensor,
        lengths: list[int],
    ) -> Tensor:
        value = self._by_head(self._linear(layer, "value", rounded))
        query = query * query.shape[2] ** -0.5
        windows = zip(
            query.split(lengths, 1), key.split(lengths, 1), value.split(lengths, 1), strict=True
        )
        # On a CPU these plain products have a faster backward pass than `scaled_dot_product_attention`.
        mixed = torch.cat(
            [((q @ k.mT).softmax(-1) @ v).transpose(0, 1) for q, k, v in windows]
        ).flatten(1)
        states = self._norm(states + self._linear(layer, "mix", mixed), self._norms[f"{layer}.mix"])
        wide = functional.gelu(
            self._linear(layer, "widen", states.to(self._dtype)), approximate=self._shape.gelu
        )
        return self._norm(
            states + self._linear(layer, "narrow", wide), self._norms[f"{layer}.narrow"]
        )

    def _linear(self, layer: int, name: str, inputs: Tensor) -> Tensor:
        key = f"{layer}.{name}"
        if self.observer:
            self.observer(key, inputs)
        weights, bias = self._linears[key]
        outputs = torch.addmm(bias, inputs, weights)
        if layer < self._depth.frozen:
            return outputs
        down, up = (self.adapters[f"{key}.{half}"].to(self._dtype) for half in ("down", "up"))
        return outputs.addmm_(inputs @ down, up)

    def _norm(self, states: Tensor, norm: tuple[Tensor, ...]) -> Tensor:
        weights, bias = norm
        return functional.layer_norm(states, states.shape[1:], weights, bias, self._shape.epsilon)

    def _by_head(self, values: Tensor) -> Tensor:
        return values.view(len(values), -1, self._shape.head_size).transpose(0, 1)

    def _tensors(self, arrays: tuple[Floats, ...], dtype: torch.dtype) -> tuple[Tensor, ...]:
        return tuple(torch.tensor(array, device=self._device, dtype=dtype) for array in arrays)
