"""The encoder in PyTorch, with low-rank adapters on its upper layers.

It computes what `graph.py` does, in a form that can be trained. A linear map keeps its pretrained
weights, and its adapter adds a change that has few numbers to learn (LoRA; Hu et al., 2021):

    outputs = inputs @ weights + bias + (inputs @ down) @ up

For 768 inputs and outputs, `down` and `up` have an eighth as many numbers as `weights`. The lower
layers have no adapters. What they make of a window never changes, so it is computed only once.
"""

from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from padan.coref.resolvers.encoder.arrays import Floats, Numbers
from padan.coref.resolvers.encoder.attention import Encoded
from padan.coref.resolvers.encoder.learning.operations import padded
from padan.coref.resolvers.encoder.pretrained import NORMS
from padan.coref.resolvers.encoder.stored import Base, Depth

# It is shown the name and the inputs of each linear map.
Observer = Callable[[str, Tensor], None]

_WeightsAndBias = tuple[Tensor, Tensor]

# The number of columns of `down`, and of rows of `up`. A narrow encoder gets half its width.
_RANK = 48

# The states of the lower layers are kept until they take 3 GiB.
_CACHE_BYTES = 3 * 1024**3

# Queries, keys and values have the shape (heads, subwords, size).
_HEAD_AXIS = 0
_SUBWORD_AXIS = 1


def random_matrix(inputs: int, outputs: int, rng: np.random.Generator) -> Floats:
    """New weights, scaled so that the size of the outputs does not grow with the inputs' number."""
    shape = (inputs, outputs)
    weights = rng.uniform(-1, 1, shape) / inputs**0.5
    return np.asarray(weights, np.float32)


class TrainableEncoder:
    """Products are computed in `dtype`, and the states between layers are kept in float32.

    Attributes:
        adapters: by names such as `5.query.down`. They must be set before the encoder is called.
        observer: if it is set, it sees the inputs of every linear map.
    """

    def __init__(self, base: Base, depth: Depth, device: torch.device, dtype: torch.dtype) -> None:
        self.adapters: dict[str, Tensor] = {}
        self.observer: Observer | None = None
        self._shape = base.shape
        self._depth = depth
        self._device = device
        self._dtype = dtype

        self._words = base.words()
        self._positions = base.positions()
        self._first_norm = self._tensors(base.first_norm(), torch.float32)
        self._linears: dict[tuple[int, str], _WeightsAndBias] = {}
        for layer, name in depth.linears():
            linear = self._tensors(base.linear(layer, name), dtype)
            self._linears[layer, name] = linear
        self._norms: dict[tuple[int, str], _WeightsAndBias] = {}
        for layer in range(depth.read):
            for name in NORMS:
                norm = self._tensors(base.norm(layer, name), torch.float32)
                self._norms[layer, name] = norm

        # What the lower layers made of each window, by the bytes of its subwords.
        self._cache: dict[bytes, Tensor] = {}
        self._cached_bytes = 0

    def new_adapters(self, rng: np.random.Generator) -> dict[str, Floats]:
        """Adapters that change nothing yet, since each `up` is zero."""
        rank = min(_RANK, self._shape.width // 2)
        adapters = {}
        for layer, name in self._depth.linears():
            if layer < self._depth.frozen:
                continue
            key = f"{layer}.{name}"
            weights, _ = self._linears[layer, name]
            inputs, outputs = weights.shape
            adapters[f"{key}.down"] = random_matrix(inputs, rank, rng)
            adapters[f"{key}.up"] = np.zeros((rank, outputs), np.float32)
        return adapters

    def __call__(self, windows: list[Numbers]) -> list[Encoded]:
        """What the encoder makes of each window's subwords.

        The windows go through the linear maps as one matrix, but each attends only within itself.
        """
        depth = self._depth
        states = torch.cat([self._frozen_states(ids) for ids in windows])
        states = padded(states).float()
        lengths = _lengths_with_padding(windows, states)

        queries = []
        keys = []
        for layer in range(depth.frozen, depth.read + 1):
            rounded = states.to(self._dtype)
            query = self._by_head(layer, "query", rounded)
            key = self._by_head(layer, "key", rounded)
            if layer in depth.shown():
                queries.append(query)
                keys.append(key)
            if layer < depth.read:
                states = self._rest_of_layer(layer, states, rounded, query, key, lengths)

        by_window = zip(
            states.split(lengths),
            torch.cat(queries).split(lengths, _SUBWORD_AXIS),
            torch.cat(keys).split(lengths, _SUBWORD_AXIS),
            strict=True,
        )
        *encoded, _padding = map(Encoded._make, by_window)
        return encoded

    @torch.no_grad()
    def _frozen_states(self, ids: Numbers) -> Tensor:
        """One window's states after the layers without adapters, in 16 bits."""
        cache_key = ids.tobytes()
        # An observer must see the lower layers at work too.
        if not self.observer and cache_key in self._cache:
            return self._cache[cache_key].to(self._device)

        positions = self._positions[: len(ids)]
        embedded = self._words[ids] + positions
        states = padded(torch.as_tensor(embedded, device=self._device))
        states = self._norm(states, self._first_norm)
        lengths = _lengths_with_padding([ids], states)
        for layer in range(self._depth.frozen):
            rounded = states.to(self._dtype)
            query = self._by_head(layer, "query", rounded)
            key = self._by_head(layer, "key", rounded)
            states = self._rest_of_layer(layer, states, rounded, query, key, lengths)
        states = states[: len(ids)].half()

        if self._cached_bytes < _CACHE_BYTES:
            self._cache[cache_key] = states.cpu()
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
        """The states after a layer whose queries and keys are known. `rounded` is in `dtype`."""
        value = self._by_head(layer, "value", rounded)
        query = query * self._shape.head_size**-0.5
        attended = _attend(query, key, value, lengths)
        states = self._add_and_norm(states, attended, layer, "mix")

        wide = self._linear(layer, "widen", states.to(self._dtype))
        wide = functional.gelu(wide, approximate=self._shape.gelu)
        return self._add_and_norm(states, wide, layer, "narrow")

    def _add_and_norm(self, states: Tensor, inputs: Tensor, layer: int, name: str) -> Tensor:
        """The norm of the states plus a linear map of the inputs."""
        summed = states + self._linear(layer, name, inputs)
        return self._norm(summed, self._norms[layer, name])

    def _by_head(self, layer: int, name: str, inputs: Tensor) -> Tensor:
        """A linear map's outputs, in the shape (heads, subwords, size)."""
        outputs = self._linear(layer, name, inputs)
        by_subword = outputs.view(len(outputs), -1, self._shape.head_size)
        return by_subword.transpose(_HEAD_AXIS, _SUBWORD_AXIS)

    def _linear(self, layer: int, name: str, inputs: Tensor) -> Tensor:
        key = f"{layer}.{name}"
        if self.observer:
            self.observer(key, inputs)
        weights, bias = self._linears[layer, name]
        outputs = torch.addmm(bias, inputs, weights)
        if layer < self._depth.frozen:
            return outputs
        down = self.adapters[f"{key}.down"].to(self._dtype)
        up = self.adapters[f"{key}.up"].to(self._dtype)
        return outputs.addmm_(inputs @ down, up)

    def _norm(self, states: Tensor, norm: _WeightsAndBias) -> Tensor:
        weights, bias = norm
        return functional.layer_norm(
            states,
            normalized_shape=states.shape[1:],
            weight=weights,
            bias=bias,
            eps=self._shape.epsilon,
        )

    def _tensors(self, arrays: tuple[Floats, Floats], dtype: torch.dtype) -> _WeightsAndBias:
        weights, bias = arrays
        return (
            torch.tensor(weights, device=self._device, dtype=dtype),
            torch.tensor(bias, device=self._device, dtype=dtype),
        )


def _lengths_with_padding(windows: list[Numbers], states: Tensor) -> list[int]:
    """How many rows of the padded states each window has. The padding counts as a last window."""
    lengths = [len(ids) for ids in windows]
    padding = len(states) - sum(lengths)
    return [*lengths, padding]


def _attend(query: Tensor, key: Tensor, value: Tensor, lengths: list[int]) -> Tensor:
    """For each subword, what all the attention heads gather from its own window, side by side."""
    windows = zip(
        query.split(lengths, _SUBWORD_AXIS),
        key.split(lengths, _SUBWORD_AXIS),
        value.split(lengths, _SUBWORD_AXIS),
        strict=True,
    )
    gathered = []
    for queries, keys, values in windows:
        # On a CPU these plain products have a faster backward pass than PyTorch's own
        # `scaled_dot_product_attention`.
        by_head = (queries @ keys.mT).softmax(-1) @ values
        gathered.append(by_head.transpose(_HEAD_AXIS, _SUBWORD_AXIS))
    return torch.cat(gathered).flatten(1)
