"""The encoder as an ONNX graph, with the adapters merged into its weights."""

from collections.abc import Callable
from typing import Any

import numpy as np

from padan.coref.resolvers.encoder import onnx_messages as messages
from padan.coref.resolvers.encoder.onnx_messages import RUNTIME
from padan.coref.resolvers.encoder.pretrained import Floats
from padan.coref.resolvers.encoder.stored import Base, Trained

_TOP = 127
_TINY = 1e-9
_SPREAD_FLOOR = 0.5


def encoder_graph(
    trained: Trained, base: Base, integers: bool, progress: Callable[[float], None]
) -> bytes:
    """Its input is a window's embedded subwords. Its outputs are the states, then each shown layer's queries and keys.

    With `integers`, the linear maps work in 8 bits.
    """
    graph, depth = _Graph(trained, base, integers), trained.depth
    states, shown = graph.norm("embedded", base.first_norm()), []
    for layer in range(depth.read):
        progress(layer / depth.read)
        query, key, value = graph.linears(states, layer, "query", "key", "value")
        if layer in depth.shown():
            shown += [query, key]
        mixed = graph.node(
            "MultiHeadAttention", query, key, value, domain=RUNTIME, num_heads=base.heads_in(layer)
        )
        states = graph.add_and_norm(states, mixed, layer, "mix")
        wide = graph.node(
            "Gelu", *graph.linears(states, layer, "widen"), approximate=trained.shape.gelu
        )
        states = graph.add_and_norm(states, wide, layer, "narrow")
    return graph.to_bytes([states, *shown, *graph.linears(states, depth.read, "query", "key")])


def saturation_probe() -> bytes:
    """A graph whose one output is true where this processor's 8-bit products overflow."""
    size = 64
    inputs, weights = np.full((size, size), 255, np.uint8), np.full((size, size), _TOP, np.int8)
    exact = np.array(255 * _TOP * size, np.int32)
    constants: dict[str, np.ndarray] = {"inputs": inputs, "weights": weights, "exact": exact}
    nodes = [
        messages.node("MatMulInteger", ["inputs", "weights"], ["sum"]),
        messages.node("Less", ["sum", "exact"], ["overflows"]),
    ]
    output = messages.variable("overflows", "bool", [size, size])
    tensors = [messages.constant(name, values) for name, values in constants.items()]
    return messages.model_bytes(nodes, [], [output], tensors)


def _rounded_columns(weights: Floats) -> tuple[np.ndarray, Floats]:
    """In 8 bits, with a scale for each column."""
    scales = (np.abs(weights).max(0) + _TINY) / _TOP
    return np.round(weights / scales).astype(np.int8), scales


class _Graph:
    """Each method adds nodes, and returns the names of their results."""

    def __init__(self, trained: Trained, base: Base, integers: bool) -> None:
        self._trained, self._base, self._integers = trained, base, integers
        self._nodes: list[Any] = []
        self._constants: list[Any] = []

    def node(self, operator: str, *inputs: str | np.ndarray, **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        output = f"{operator}{len(self._nodes)}"
        self._nodes.append(messages.node(operator, names, [output], **attributes))
        return output

    def norm(self, states: str, weights: tuple[Floats, Floats]) -> str:
        return self.node(
            "LayerNormalization", states, *weights, epsilon=float(self._trained.shape.epsilon)
        )

    def add_and_norm(self, states: str, inputs: str, layer: int, name: str) -> str:
        return self.norm(
            self.node("Add", states, *self.linears(inputs, layer, name)),
            self._base.norm(layer, name),
        )

    def linears(self, inputs: str, layer: int, *names: str) -> list[str]:
        """Several maps of one input, as one product."""
        parts = [self._adapted(layer, name) for name in names]
        weights, bias = (np.concatenate(each, axis=-1) for each in zip(*parts, strict=True))
        if self._integers:
            product = self._quick_product if self._trained.carried else self._integer_product
            whole = product(inputs, weights, bias, self._trained.inputs[f"{layer}.{names[0]}"])
        else:
            whole = self.node("Add", self.node("MatMul", inputs, weights), bias)
        if len(names) == 1:
            return [whole]
        outputs = [f"{name}{layer}" for name in names]
        self._nodes.append(
            messages.node("Split", [whole], outputs, axis=-1, num_outputs=len(names))
        )
        return outputs

    def to_bytes(self, outputs: list[str]) -> bytes:
        given = messages.variable("embedded", "float32", [1, None, self._trained.shape.width])
        made = [messages.variable(name, "float32", [1, None, None]) for name in outputs]
        return messages.model_bytes(self._nodes, [given], made, self._constants)

    def _adapted(self, layer: int, name: str) -> tuple[Floats, Floats]:
        weights, bias = self._base.linear(layer, name)
        if f"{layer}.{name}.down" in self._trained.adapters:
            down, up = (self._trained.adapters[f"{layer}.{name}.{half}"] for half in ("down", "up"))
            weights = weights + down @ up
        return weights, bias

    def _integer_product(self, inputs: str, weights: Floats, bias: Floats, usual: Floats) -> str:
        """A few input dimensions are far larger than the rest. Each is centred, and scaled so that it and its weights
        are equally uneven, as in SmoothQuant (Xiao et al., 2023). A few subwords are larger too, and the operator has
        one range for all. So each row is divided by its peak before the product, and multiplied by it after."""
        mean, spread = usual
        smoothing = np.sqrt(
            (spread + spread.mean() + _TINY) / (np.sqrt(np.square(weights).mean(1)) + _TINY)
        )
        smooth = self.node("Mul", self.node("Sub", inputs, mean), 1 / smoothing)
        peaks = self.node("ReduceMax", self.node("Abs", smooth), np.array([-1], np.int64))
        peaks = self.node("Add", peaks, np.array(_TINY, np.float32))
        rounded, scales = _rounded_columns(weights * smoothing[:, None])
        even = self.node("Mul", smooth, self.node("Reciprocal", peaks))
        product = self.node("DynamicQuantizeMatMul", even, rounded, scales, domain=RUNTIME)
        return self.node("Add", self.node("Mul", product, peaks), bias + mean @ weights)

    def _quick_product(self, inputs: str, weights: Floats, bias: Floats, usual: Floats) -> str:
        """In a narrow encoder the steps around a product take as long as it does, so rows are not evened out."""
        mean, spread = usual
        smoothing = spread + _SPREAD_FLOOR * spread.mean() + _TINY
        smooth = self.node("Mul", self.node("Sub", inputs, mean), 1 / smoothing)
        rounded, scales = _rounded_columns(weights * smoothing[:, None])
        no_zero_point = ""
        shifted = bias + mean @ weights
        return self.node(
            "DynamicQuantizeMatMul", smooth, rounded, scales, no_zero_point, shifted, domain=RUNTIME
        )

    def _constant(self, values: np.ndarray) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(messages.constant(name, values))
        return name
