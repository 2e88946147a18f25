"""The heads' operations in PyTorch."""

from typing import Any

import numpy as np
import torch

from padan.coref.resolvers.encoder.heads import Array, NumPyOperations
from padan.coref.resolvers.encoder.reading import Numbers

_DROPOUT = 0.15


def padded(matrix: Array) -> Array:
    """With rows of zeros up to one of a few heights, because oneDNN compiles a product anew for each shape."""
    step = max(32, 1 << max(0, len(matrix).bit_length() - 5))
    return torch.nn.functional.pad(matrix, (0, 0, 0, -len(matrix) % step))


class TorchOperations(NumPyOperations):
    def __init__(
        self, device: torch.device, dtype: torch.dtype, rng: np.random.Generator | None
    ) -> None:
        """Dropout draws from `rng`, so that threads do not share a generator. Without one nothing is dropped."""
        self._device, self._dtype, self._rng = device, dtype, rng

    def array(self, values: Any) -> Array:
        return torch.as_tensor(np.asarray(values, np.float32), device=self._device).to(self._dtype)

    def linear(self, inputs: Array, weights: Array, bias: Array) -> Array:
        outputs = torch.addmm(
            bias.to(self._dtype), padded(inputs.to(self._dtype)), weights.to(self._dtype)
        )
        return outputs[: len(inputs)]

    def rows(self, table: Array, numbers: Numbers) -> Array:
        # In float32, since the backward pass sums many rows.
        return (
            table.float()
            .index_select(0, torch.as_tensor(numbers, device=self._device))
            .to(table.dtype)
        )

    def joined(self, tables: list[Array]) -> Array:
        return torch.cat(tables)

    def remembered(self, values: Array) -> Array:
        return values

    def relu(self, values: Array) -> Array:
        return values.relu()

    def softmax(self, values: Array) -> Array:
        return values.softmax(-1)

    def log1p(self, values: Array) -> Array:
        return values.log1p()

    def dropout(self, values: Array) -> Array:
        if self._rng is None:
            return values
        kept = self._rng.random(values.shape, np.float32) >= _DROPOUT
        return values * self.array(kept) / (1 - _DROPOUT)
