"""A small encoder that is carried in the model's own file, so that nothing is fetched.

To keep the file small, its matrices are stored in 8 bits, with a scale for each row. The row
`[0.5, -1.27, 0.02]` becomes the values `[50, -127, 2]` and the scale 0.01.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from padan.coref.resolvers.encoder.arrays import Floats
from padan.coref.resolvers.encoder.pretrained import Shape

LARGEST_INT8 = 127

# A row of zeros is scaled as if this were its peak, so that nothing is divided by zero.
_LEAST_PEAK = np.finfo(np.float32).eps


def rounded_rows(matrix: Floats) -> np.ndarray:
    """A record for each row: its `values` in 8 bits, and their `scale`."""
    peaks = np.abs(matrix).max(axis=1)
    scales = np.maximum(peaks, _LEAST_PEAK) / LARGEST_INT8
    values = np.round(matrix / scales[:, None])
    return _records(values, scales)


def restored_rows(records: np.ndarray) -> Floats:
    """The matrix that `rounded_rows` was given, as nearly as 8 bits can tell."""
    scales = records["scale"][:, None]
    return np.asarray(records["values"] * scales)


def _records(values: np.ndarray, scales: Floats) -> np.ndarray:
    fields = [
        ("scale", np.float32),
        ("values", np.int8, values.shape[1:]),
    ]
    records = np.empty(len(values), fields)
    records["scale"] = scales
    records["values"] = values
    return records


@dataclass(frozen=True)
class Carried:
    """An encoder with the same methods as `Pretrained`.

    Its layers may differ in their number of attention heads and of neurons.

    Attributes:
        tokenizer: the content of a `tokenizer.json`.
        shape: its sizes.
        matrices: `words`, and linear maps such as `5.query`, as `rounded_rows`.
        vectors: `positions`, biases such as `5.query`, and norms such as `5.mix.norm`. A norm has
            one row for its weights and one for its bias.
    """

    tokenizer: str
    shape: Shape
    matrices: dict[str, np.ndarray]
    vectors: dict[str, Floats]

    name = "compact"

    def words(self) -> Floats:
        return restored_rows(self.matrices["words"])

    def positions(self) -> Floats:
        return self.vectors["positions"]

    def first_norm(self) -> tuple[Floats, Floats]:
        weights, bias = self.vectors["norm"]
        return weights, bias

    def linear(self, layer: int, name: str) -> tuple[Floats, Floats]:
        key = f"{layer}.{name}"
        weights = restored_rows(self.matrices[key])
        bias = self.vectors[key]
        return weights, bias

    def norm(self, layer: int, after: str) -> tuple[Floats, Floats]:
        weights, bias = self.vectors[f"{layer}.{after}.norm"]
        return weights, bias

    def heads_in(self, layer: int) -> int:
        query_bias = self.vectors[f"{layer}.query"]
        return len(query_bias) // self.shape.head_size

    def fingerprint(self) -> list[float]:
        """A mean for each matrix and vector. It tells whether weights are missing from a file."""
        arrays = []
        for name in sorted(self.matrices):
            arrays.append(self.matrices[name]["scale"])
        for name in sorted(self.vectors):
            arrays.append(self.vectors[name])
        return [float(array.mean(dtype=float)) for array in arrays]

    def to_tensors(self) -> dict[str, np.ndarray]:
        """The encoder as plain arrays, since safetensors holds neither records nor text."""
        tensors: dict[str, np.ndarray] = {}
        for name, vector in self.vectors.items():
            tensors[f"vectors.{name}"] = vector.astype(np.float32)
        for name, records in self.matrices.items():
            for field in ("scale", "values"):
                tensors[f"{field}.{name}"] = np.ascontiguousarray(records[field])
        tensors["tokenizer"] = np.frombuffer(self.tokenizer.encode(), np.uint8)
        return tensors

    @classmethod
    def from_tensors(cls, tensors: dict[str, Any], shape: Shape) -> "Carried":
        """The reverse of `to_tensors`."""
        scales = named_under("scale", tensors)
        matrices = {}
        for name, values in named_under("values", tensors).items():
            matrices[name] = _records(values, scales[name])
        return cls(
            tokenizer=tensors["tokenizer"].tobytes().decode(),
            shape=shape,
            matrices=matrices,
            vectors=named_under("vectors", tensors),
        )


def named_under(prefix: str, tensors: dict[str, Any]) -> dict[str, Any]:
    """The tensors of one part of a file. Under `heads`, the tensor `heads.span` is `span`."""
    start = f"{prefix}."
    found = {}
    for name, tensor in tensors.items():
        if name.startswith(start):
            found[name.removeprefix(start)] = tensor
    return found
