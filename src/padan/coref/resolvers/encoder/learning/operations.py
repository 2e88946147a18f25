"""The operations that the heads and the losses are written in, in PyTorch.

`TorchOperations` overrides each method of `NumPyOperations`, so the same heads can be trained.
"""

from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from padan.coref.resolvers.encoder.arrays import Array, Numbers, NumPyOperations

# The share of the values that `dropout` sets to zero.
_DROPOUT = 0.15

# A padded height is a multiple of `_LEAST_STEP`, and only its highest few bits can be set.
_LEAST_STEP = 32
_HEIGHT_BITS = 5


def padded(matrix: Array) -> Array:
    """The matrix with rows of zeros added, up to one of a few heights.

    On a CPU, oneDNN compiles a product anew for each shape, so few shapes should occur. A matrix of
    70 rows gets 96, and one of 5,000 gets 5,120.
    """
    height = len(matrix)
    low_bits = max(0, height.bit_length() - _HEIGHT_BITS)
    step = max(_LEAST_STEP, 1 << low_bits)
    missing_rows = -height % step
    # The four numbers are for the left, the right, the top and the bottom.
    return functional.pad(matrix, (0, 0, 0, missing_rows))


def binary_loss(scores: Tensor, wanted: np.ndarray, weights: np.ndarray) -> Tensor:
    """The weighted sum of cross-entropies, between log-odds and the wanted yes or no of each."""
    device = scores.device
    return functional.binary_cross_entropy_with_logits(
        scores,
        torch.as_tensor(wanted, dtype=torch.float32, device=device),
        weight=torch.as_tensor(weights, dtype=torch.float32, device=device),
        reduction="sum",
    )


class TorchOperations(NumPyOperations):
    """The heads' operations while training.

    Args:
        device: where the tensors are.
        dtype: the type in which products are computed.
        rng: what dropout draws from, so that threads do not share a generator. Without one,
            nothing is dropped.
    """

    def __init__(
        self,
        device: torch.device,
        dtype: torch.dtype,
        rng: np.random.Generator | None,
    ) -> None:
        self._device = device
        self._dtype = dtype
        self._rng = rng

    def array(self, values: Any) -> Array:
        floats = np.asarray(values, np.float32)
        tensor = torch.as_tensor(floats, device=self._device)
        return tensor.to(self._dtype)

    def linear(self, inputs: Array, weights: Array, bias: Array) -> Array:
        outputs = torch.addmm(
            bias.to(self._dtype),
            padded(inputs.to(self._dtype)),
            weights.to(self._dtype),
        )
        return outputs[: len(inputs)]

    def rows(self, table: Array, numbers: Numbers) -> Array:
        indices = torch.as_tensor(numbers, device=self._device)
        # In float32, since the backward pass sums many rows.
        chosen = table.float().index_select(0, indices)
        return chosen.to(table.dtype)

    def joined(self, tables: list[Array]) -> Array:
        return torch.cat(tables)

    def remembered(self, values: Array) -> Array:
        """A lesson is short, so its vectors are kept as they are."""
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
        is_kept = self._rng.random(values.shape, np.float32) >= _DROPOUT
        # The values that are kept grow, so that the mean is as it will be while resolving.
        return values * self.array(is_kept) / (1 - _DROPOUT)
