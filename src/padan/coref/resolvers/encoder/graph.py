"""The encoder as an ONNX graph, with the adapters merged into its weights.

Each layer has the usual steps of BERT, with the names of `pretrained.py`:

    query, key, value = three linear maps of the states
    states = norm(states + mix(attention(query, key, value)))
    states = norm(states + narrow(gelu(widen(states))))

Nearly all the time goes to the linear maps, which are faster in 8 bits. But a few dimensions of
their inputs are far larger than the rest, and would leave the others only a few of the 256 values.
So each dimension is first centred and divided by a `smoothing`, and the weights and the bias make
up for it:

    inputs @ weights  =  ((inputs - mean) / smoothing) @ (smoothing * weights)  +  mean @ weights

After a change to the graph, raise `_LAYOUT` in `building.py`.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from padan.coref.resolvers.encoder import onnx_messages as messages
from padan.coref.resolvers.encoder.arrays import Floats
from padan.coref.resolvers.encoder.bundled_encoder import LARGEST_INT8
from padan.coref.resolvers.encoder.onnx_messages import RUNTIME
from padan.coref.resolvers.encoder.stored import Base, Trained

_LARGEST_UINT8 = 255

# It is added to a divisor that could be zero.
_TINY = 1e-9

# This share of the mean deviation is added to each, so that a quiet dimension is not blown up.
_SPREAD_FLOOR = 0.5

# The rows and columns of the matrices that `saturation_probe` multiplies.
_PROBE_SIZE = 64

# It may be left out. But then ONNX Runtime before 1.30 crashes or errs on processors without VNNI.
_ZERO_POINT = np.array(0, np.int8)


def encoder_graph(
    trained: Trained,
    base: Base,
    integers: bool,
    progress: Callable[[float], None],
) -> bytes:
    """An ONNX file whose input, `embedded`, is a window's embedded subwords.

    Its outputs are the last states, then the queries and the keys of each layer that is shown to
    the heads. With `integers`, the linear maps work in 8 bits.
    """
    depth = trained.depth
    graph = _Graph(trained, base, integers)
    states = graph.norm("embedded", base.first_norm())
    shown = []
    for layer in range(depth.read):
        progress(layer / depth.read)
        query, key, value = graph.linears(states, layer, "query", "key", "value")
        if layer in depth.shown():
            shown += [query, key]
        attended = graph.node(
            "MultiHeadAttention",
            query,
            key,
            value,
            domain=RUNTIME,
            num_heads=base.heads_in(layer),
        )
        states = graph.add_and_norm(states, attended, layer, "mix")
        (wide,) = graph.linears(states, layer, "widen")
        activated = graph.node("Gelu", wide, approximate=trained.shape.gelu)
        states = graph.add_and_norm(states, activated, layer, "narrow")

    # Of the layer after those, only the attention is read.
    shown += graph.linears(states, depth.read, "query", "key")
    return graph.to_bytes([states, *shown])


def saturation_probe() -> bytes:
    """A graph whose one output is true where this processor's 8-bit products overflow.

    It multiplies two matrices of the largest values, and compares the result with the exact sum.
    """
    shape = (_PROBE_SIZE, _PROBE_SIZE)
    inputs = np.full(shape, _LARGEST_UINT8, np.uint8)
    weights = np.full(shape, LARGEST_INT8, np.int8)
    exact_sum = _LARGEST_UINT8 * LARGEST_INT8 * _PROBE_SIZE
    return messages.model_bytes(
        nodes=[
            messages.node("MatMulInteger", ["inputs", "weights"], ["sum"]),
            messages.node("Less", ["sum", "exact"], ["overflows"]),
        ],
        inputs=[],
        outputs=[messages.variable("overflows", "bool", [*shape])],
        constants=[
            messages.constant("inputs", inputs),
            messages.constant("weights", weights),
            messages.constant("exact", np.array(exact_sum, np.int32)),
        ],
    )


class _Graph:
    """A graph that is being built. Each method adds nodes, and returns their results' names."""

    def __init__(self, trained: Trained, base: Base, integers: bool) -> None:
        self._trained = trained
        self._base = base
        self._integers = integers
        self._nodes: list[Any] = []
        self._constants: list[Any] = []

    def node(self, operator: str, *inputs: str | np.ndarray, **attributes: Any) -> str:
        """Each input is the name of an earlier result, or an array that becomes a constant."""
        names = [self._name_of(each) for each in inputs]
        output = f"{operator}{len(self._nodes)}"
        node = messages.node(operator, names, [output], **attributes)
        self._nodes.append(node)
        return output

    def norm(self, states: str, norm: tuple[Floats, Floats]) -> str:
        weights, bias = norm
        epsilon = float(self._trained.shape.epsilon)
        return self.node("LayerNormalization", states, weights, bias, epsilon=epsilon)

    def add_and_norm(self, states: str, inputs: str, layer: int, name: str) -> str:
        """The norm of the states plus a linear map of the inputs."""
        (mapped,) = self.linears(inputs, layer, name)
        summed = self.node("Add", states, mapped)
        return self.norm(summed, self._base.norm(layer, name))

    def linears(self, inputs: str, layer: int, *names: str) -> list[str]:
        """Several maps of one input, computed as one product."""
        maps = [self._adapted(layer, name) for name in names]
        all_weights, all_biases = zip(*maps, strict=True)
        weights = np.concatenate(all_weights, axis=-1)
        bias = np.concatenate(all_biases, axis=-1)

        if self._integers:
            # The maps share their input, so the first one's usual input is that of all.
            first_name = names[0]
            usual = self._trained.inputs[f"{layer}.{first_name}"]
            multiply = self._quick_product if self._trained.carried else self._even_product
            whole = multiply(inputs, weights, bias, usual)
        else:
            product = self.node("MatMul", inputs, weights)
            whole = self.node("Add", product, bias)
        if len(names) == 1:
            return [whole]

        outputs = [f"{name}{layer}" for name in names]
        split = messages.node("Split", [whole], outputs, axis=-1, num_outputs=len(names))
        self._nodes.append(split)
        return outputs

    def to_bytes(self, outputs: list[str]) -> bytes:
        # One window at a time, of any number of subwords.
        input_shape = [1, None, self._trained.shape.width]
        output_shape = [1, None, None]
        return messages.model_bytes(
            nodes=self._nodes,
            inputs=[messages.variable("embedded", "float32", input_shape)],
            outputs=[messages.variable(name, "float32", output_shape) for name in outputs],
            constants=self._constants,
        )

    def _adapted(self, layer: int, name: str) -> tuple[Floats, Floats]:
        """A map's weights, with its adapter added if it has one, and its bias."""
        weights, bias = self._base.linear(layer, name)
        adapters = self._trained.adapters
        key = f"{layer}.{name}"
        if f"{key}.down" in adapters:
            down = adapters[f"{key}.down"]
            up = adapters[f"{key}.up"]
            weights = weights + down @ up
        return weights, bias

    def _even_product(self, inputs: str, weights: Floats, bias: Floats, usual: Floats) -> str:
        """A linear map in 8 bits, with both the dimensions and the rows of its input evened out."""
        # Each dimension is scaled so that it and its weights are equally uneven, as in SmoothQuant
        # (Xiao et al., 2023).
        mean, spread = usual
        input_sizes = spread + spread.mean() + _TINY
        mean_squares = np.square(weights).mean(axis=1)
        weight_sizes = np.sqrt(mean_squares) + _TINY
        smoothing = np.sqrt(input_sizes / weight_sizes)
        smooth = self._smoothed(inputs, mean, smoothing)
        rounded, scales = _rounded_columns(weights, smoothing)

        # A few subwords are larger too, and the operator has one range for all. So each row is
        # divided by its peak before the product, and multiplied by it after.
        last_axis = np.array([-1], np.int64)
        sizes = self.node("Abs", smooth)
        peaks = self.node("ReduceMax", sizes, last_axis)
        tiny = np.array(_TINY, np.float32)
        peaks = self.node("Add", peaks, tiny)
        inverse_peaks = self.node("Reciprocal", peaks)
        even = self.node("Mul", smooth, inverse_peaks)
        product = self.node(
            "DynamicQuantizeMatMul", even, rounded, scales, _ZERO_POINT, domain=RUNTIME
        )
        restored = self.node("Mul", product, peaks)
        return self.node("Add", restored, bias + mean @ weights)

    def _quick_product(self, inputs: str, weights: Floats, bias: Floats, usual: Floats) -> str:
        """A linear map in 8 bits, whose rows are not evened out.

        In a narrow encoder, the steps around a product would take as long as the product does.
        """
        mean, spread = usual
        smoothing = spread + _SPREAD_FLOOR * spread.mean() + _TINY
        smooth = self._smoothed(inputs, mean, smoothing)
        rounded, scales = _rounded_columns(weights, smoothing)
        return self.node(
            "DynamicQuantizeMatMul",
            smooth,
            rounded,
            scales,
            _ZERO_POINT,
            bias + mean @ weights,
            domain=RUNTIME,
        )

    def _smoothed(self, inputs: str, mean: Floats, smoothing: Floats) -> str:
        centred = self.node("Sub", inputs, mean)
        return self.node("Mul", centred, 1 / smoothing)

    def _name_of(self, value: str | np.ndarray) -> str:
        if isinstance(value, str):
            return value
        name = f"constant{len(self._constants)}"
        self._constants.append(messages.constant(name, value))
        return name


def _rounded_columns(weights: Floats, smoothing: Floats) -> tuple[np.ndarray, Floats]:
    """The weights for smoothed inputs, in 8 bits, and a scale for each column."""
    weights = weights * smoothing[:, None]
    peaks = np.abs(weights).max(axis=0)
    scales = (peaks + _TINY) / LARGEST_INT8
    rounded = np.round(weights / scales).astype(np.int8)
    return rounded, scales
