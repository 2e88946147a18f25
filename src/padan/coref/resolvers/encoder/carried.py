"""A small encoder that is carried in the model's own file, so that nothing is fetched."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from padan.coref.resolvers.encoder.pretrained import Floats, Shape

_TOP = 127


def rounded_rows(matrix: Floats) -> np.ndarray:
    """A record for each row: its `values` in 8 bits, and their `scale`."""
    scales = np.maximum(np.abs(matrix).max(1), np.finfo(np.float32).eps) / _TOP
    return _records(np.round(matrix / scales[:, None]), scales)


def restored_rows(records: np.ndarray) -> Floats:
    return np.asarray(records["values"] * records["scale"][:, None])


def _records(values: np.ndarray, scales: Floats) -> np.ndarray:
    records = np.empty(len(values), [("scale", np.float32), ("values", np.int8, values.shape[1:])])
    records["scale"], records["values"] = scales, values
    return records


@dataclass(frozen=True)
class Carried:
    """It is read as a `Pretrained` is. Its layers may differ in their number of attention heads and of neurons."""

    tokenizer: str
    shape: Shape
    matrices: dict[str, np.ndarray]
    """`words`, and linear maps such as `5.query`, as `rounded_rows`."""
    vectors: dict[str, Floats]
    """`positions`, biases such as `5.query`, and norms such as `5.mix.norm`, with rows for weights and biases."""

    name = "compact"

    def words(self) -> Floats:
        return restored_rows(self.matrices["words"])

    def positions(self) -> Floats:
        return self.vectors["positions"]

    def first_norm(self) -> tuple[Floats, Floats]:
        weights, bias = self.vectors["norm"]
        return weights, bias

    def linear(self, layer: int, name: str) -> tuple[Floats, Floats]:
        return restored_rows(self.matrices[f"{layer}.{name}"]), self.vectors[f"{layer}.{name}"]

    def norm(self, layer: int, after: str) -> tuple[Floats, Floats]:
        weights, bias = self.vectors[f"{layer}.{after}.norm"]
        return weights, bias

    def heads_in(self, layer: int) -> int:
        return len(self.vectors[f"{layer}.query"]) // self.shape.head_size

    def fingerprint(self) -> list[float]:
        """To tell that no weights are missing from a file."""
        scales = {name: matrix["scale"] for name, matrix in self.matrices.items()}
        return [
            float(each.mean(dtype=float))
            for part in (scales, self.vectors)
            for _, each in sorted(part.items())
        ]

    def to_tensors(self) -> dict[str, np.ndarray]:
        tensors = {
            f"vectors.{name}": vector.astype(np.float32) for name, vector in self.vectors.items()
        }
        for name, records in self.matrices.items():
            tensors |= {
                f"{field}.{name}": np.ascontiguousarray(records[field])
                for field in ("scale", "values")
            }
        return tensors | {"tokenizer": np.frombuffer(self.tokenizer.encode(), np.uint8)}

    @classmethod
    def from_tensors(cls, tensors: dict[str, Any], shape: Shape) -> "Carried":
        values, scales, vectors = (
            named_under(part, tensors) for part in ("values", "scale", "vectors")
        )
        matrices = {name: _records(values[name], scales[name]) for name in values}
        return cls(tensors["tokenizer"].tobytes().decode(), shape, matrices, vectors)


def named_under(prefix: str, tensors: dict[str, Any]) -> dict[str, Any]:
    """Under `heads`, the tensor `heads.span` is `span`."""
    return {
        name.removeprefix(f"{prefix}."): each
        for name, each in tensors.items()
        if name.startswith(f"{prefix}.")
    }
