"""The types of arrays in this package, and the operations that the heads are written in.

The heads run in NumPy to resolve, and in PyTorch to train. Whatever the two libraries spell
differently is a method of `NumPyOperations`, which `learning/operations.py` overrides.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Numbers = NDArray[np.int64]
Flags = NDArray[np.bool_]

# An array of NumPy or a tensor of PyTorch.
Array = Any


def sigmoid(scores: np.ndarray) -> Floats:
    """The probability for each of these log-odds."""
    # Unlike the usual form with a power, this one cannot overflow.
    centred = np.tanh(0.5 * scores.astype(np.float32))
    return np.asarray(0.5 + 0.5 * centred)


def softmax(scores: Floats) -> Floats:
    """Probabilities that sum to 1 along the last axis."""
    powers = scores - scores.max(axis=-1, keepdims=True)
    np.exp(powers, out=powers)
    powers /= powers.sum(axis=-1, keepdims=True)
    return np.asarray(powers)


class NumPyOperations:
    """The heads' operations while resolving."""

    def array(self, values: Any) -> Array:
        """NumPy's values, as this library computes with them."""
        return np.asarray(values, np.float32)

    def linear(self, inputs: Array, weights: Array, bias: Array) -> Array:
        outputs = inputs @ weights
        outputs += bias
        return outputs

    def rows(self, table: Array, numbers: Numbers) -> Array:
        return table[numbers]

    def joined(self, tables: list[Array]) -> Array:
        """The rows of all the tables, as one table."""
        return np.concatenate(tables)

    def remembered(self, values: Array) -> Array:
        """The values as they are kept until the end of a document."""
        return values.astype(np.float16)

    def relu(self, values: Array) -> Array:
        return np.maximum(values, 0)

    def softmax(self, values: Array) -> Array:
        return softmax(values)

    def log1p(self, values: Array) -> Array:
        return np.log1p(values)

    def dropout(self, values: Array) -> Array:
        """Values are dropped only in training."""
        return values
