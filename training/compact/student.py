"""An encoder in PyTorch of which every weight but the embeddings learns."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from padan.coref.resolvers.encoder.bundled_encoder import Carried, rounded_rows
from padan.coref.resolvers.encoder.heads import Encoded
from padan.coref.resolvers.encoder.learning.operations import padded
from padan.coref.resolvers.encoder.pretrained import NORMS, Pretrained, Shape
from padan.coref.resolvers.encoder.stored import Depth, Trained
from padan.coref.resolvers.hardware import best_type
from training.compact.vocabulary import Vocabulary

Weights = dict[str, Tensor]
Observer = Callable[[str, Tensor, Tensor], None]
"""Is shown the name, the inputs and the outputs of each linear map."""

DTYPE = best_type(torch.device("cpu"))


@dataclass
class Student:
    tokenizer: str
    shape: Shape
    depth: Depth
    words: Tensor
    positions: Tensor
    matrices: Weights
    vectors: Weights
    """Both are named as in `Carried`."""
    heads: Weights

    @classmethod
    def copy_of(
        cls, base: Pretrained, depth: Depth, vocabulary: Vocabulary, trained: Trained | None
    ) -> "Student":
        """With the adapters and the heads of `trained`, if it is given."""
        matrices, vectors = {}, {"norm": np.stack(base.first_norm())}
        for layer, name in depth.linears():
            key = f"{layer}.{name}"
            matrices[key], vectors[key] = base.linear(layer, name)
            if trained and layer >= trained.depth.frozen:
                matrices[key] = (
                    matrices[key] + trained.adapters[f"{key}.down"] @ trained.adapters[f"{key}.up"]
                )
            if name in NORMS:
                vectors[f"{key}.norm"] = np.stack(base.norm(layer, name))
        parts = matrices, vectors, trained.heads if trained else {}
        tensors = ({name: torch.tensor(array) for name, array in part.items()} for part in parts)
        embeddings = map(torch.tensor, (base.words()[vocabulary.kept], base.positions()))
        return cls(vocabulary.tokenizer, base.shape, depth, *embeddings, *tensors)

    def size(self) -> int:
        return sum(matrix.numel() for matrix in self.matrices.values())

    @torch.no_grad()
    def to_trained(self, sample: list[np.ndarray]) -> Trained:
        """`sample` has typical windows."""
        inputs = {}

        def observe(name: str, seen: Tensor, _: Tensor) -> None:
            inputs[name] = torch.stack([seen.float().mean(0), seen.float().std(0)]).numpy()

        Run(self, sample, observer=observe).encoded()
        matrices, vectors, heads = (
            {name: each.detach().numpy() for name, each in part.items()}
            for part in (
                self.matrices | {"words": self.words},
                self.vectors | {"positions": self.positions},
                self.heads,
            )
        )
        rounded = {name: rounded_rows(matrix) for name, matrix in matrices.items()}
        carried = Carried(self.tokenizer, self.shape, rounded, vectors)
        return Trained(
            carried.name, carried.fingerprint(), self.shape, self.depth, heads, {}, inputs, carried
        )


class Run:
    """Windows on their way through the layers, as one matrix.

    `matrices` stand in for the student's own.
    """

    def __init__(
        self,
        student: Student,
        windows: list[np.ndarray],
        matrices: Weights | None = None,
        observer: Observer | None = None,
    ) -> None:
        self._student, self._matrices, self._observer = (
            student,
            matrices or student.matrices,
            observer,
        )
        self.lengths = [len(ids) for ids in windows]
        embedded = padded(
            torch.cat([student.words[ids] + student.positions[: len(ids)] for ids in windows])
        )
        self._parts = [*self.lengths, len(embedded) - sum(self.lengths)]
        self.states = [self._norm(embedded, "norm")]
        """After no layer, one layer, and so on."""
        self._shown: list[tuple[Tensor, Tensor]] = []

    def encoded(self) -> list[Encoded]:
        depth = self._student.depth
        for layer in range(depth.read):
            states = self.states[-1]
            for name in NORMS:
                states = self.finish(layer, name, states, self.inside(layer, name, states))
            self.states.append(states)
        self._queries_and_keys(depth.read, self.states[-1].to(DTYPE))
        queries, keys = (
            torch.cat(each).split(self._parts, 1) for each in zip(*self._shown, strict=True)
        )
        return [
            Encoded(*each)
            for each in zip(self.states[-1].split(self._parts), queries, keys, strict=True)
        ][:-1]

    def inside(self, layer: int, name: str, states: Tensor) -> Tensor:
        """What the attention heads give to `mix`, or the neurons to `narrow`."""
        rounded, shape = states.to(DTYPE), self._student.shape
        if name == "narrow":
            return functional.gelu(self.linear(f"{layer}.widen", rounded), approximate=shape.gelu)
        query, key = self._queries_and_keys(layer, rounded)
        value = self._by_head(self.linear(f"{layer}.value", rounded))
        windows = zip(
            *(each.split(self._parts, 1) for each in (query * shape.head_size**-0.5, key, value)),
            strict=True,
        )
        return torch.cat(
            [((q @ k.mT).softmax(-1) @ v).transpose(0, 1) for q, k, v in windows]
        ).flatten(1)

    def finish(self, layer: int, name: str, states: Tensor, inside: Tensor) -> Tensor:
        return self._norm(states + self.linear(f"{layer}.{name}", inside), f"{layer}.{name}.norm")

    def linear(self, name: str, inputs: Tensor) -> Tensor:
        outputs = torch.addmm(
            self._student.vectors[name].to(DTYPE), inputs, self._matrices[name].to(DTYPE)
        )
        if self._observer:
            self._observer(name, inputs, outputs)
        return outputs

    def _queries_and_keys(self, layer: int, states: Tensor) -> tuple[Tensor, Tensor]:
        query, key = (
            self._by_head(self.linear(f"{layer}.{name}", states)) for name in ("query", "key")
        )
        if layer in self._student.depth.shown():
            self._shown.append((query, key))
        return query, key

    def _norm(self, states: Tensor, name: str) -> Tensor:
        weights, bias = self._student.vectors[name]
        return functional.layer_norm(
            states, states.shape[1:], weights, bias, self._student.shape.epsilon
        )

    def _by_head(self, values: Tensor) -> Tensor:
        return values.view(len(values), -1, self._student.shape.head_size).transpose(0, 1)
