"""Linear layers in 8-bit integers, which on x86 take under half the time of float32.

A row of input from -1.0 to 4.1 is rounded to a byte, with `low` -1.0 and a `step` of 0.02. Since
`value = low + step * byte`, the layer's result is

    bias  +  step * (bytes @ weights)  +  low * (the sum of the weights)

and only the middle product is costly. It runs on integers.

A few input dimensions of an encoder are far larger than the rest, and would take all the 255
steps. So first each dimension is centred, and scaled so that it and its weights are equally
uneven, as in SmoothQuant (Xiao et al., 2023).
"""

from collections.abc import Callable

import torch
from torch import Tensor, nn

# From the lowest value of a byte to the highest.
_STEPS = 255

# Added to what might be zero, before dividing by it.
_TINY = 1e-9

# Without the VNNI instructions weights get 7 bits, because two products are added in 16 bits and
# would saturate.
_CAPABILITIES = torch.cpu.get_capabilities()
_HAS_VNNI = any(_CAPABILITIES.get(name) for name in ("avx512_vnni", "avx_vnni"))
_LARGEST_WEIGHT = 127 if _HAS_VNNI else 63


class IntegerLinear(nn.Module):
    """Stands in for a linear layer, on input that is like the `sample`."""

    def __init__(self, linear: nn.Linear, sample: Tensor) -> None:
        super().__init__()
        mean = sample.mean(dim=0)
        smoothing = _smoothing(linear.weight, sample)
        self._factor = 1 / smoothing
        self._shift = -mean / smoothing
        # What centring takes from the input comes back in the bias.
        self._bias = linear(mean)

        # Each output has a scale of its own, which its largest weight sets.
        weights = linear.weight * smoothing
        largest = weights.abs().amax(dim=1)
        self._scales = (largest + _TINY) / _LARGEST_WEIGHT
        rounded = weights.div_(self._scales[:, None]).round_()
        self._weight_sums = rounded.sum(dim=1) * self._scales
        self._zero_points = torch.zeros(len(rounded), dtype=torch.long)
        self._weights = torch.ops.onednn.qlinear_prepack(rounded.char(), None)

    def forward(self, states: Tensor) -> Tensor:
        smooth = torch.addcmul(self._shift, states, self._factor)
        # Each row of input gets a range of its own.
        low = smooth.amin(dim=1, keepdim=True)
        high = smooth.amax(dim=1, keepdim=True)
        step = (high - low + _TINY) / _STEPS
        # The cast to a byte rounds down, so half a step is added first.
        offset = 0.5 - low / step
        in_steps = smooth.mul_(1 / step).add_(offset)
        rounded = in_steps.byte()

        product = self._times_weights(rounded)
        result = torch.addcmul(self._bias, product, step, out=product)
        return result.addr_(low[:, 0], self._weight_sums)

    def _times_weights(self, rounded: Tensor) -> Tensor:
        return torch.ops.onednn.qlinear_pointwise(
            rounded,
            1.0,  # The input's scale and zero point. `forward` applies the real ones.
            0,
            self._weights,
            self._scales,
            self._zero_points,
            None,  # No bias.
            1.0,  # The output's scale and zero point.
            0,
            torch.float32,
            "none",  # No operation follows, so it has no arguments and no algorithm.
            [],
            "",
        )


def _smoothing(weights: Tensor, sample: Tensor) -> Tensor:
    """For each input dimension, what its values are divided by and its weights multiplied by."""
    spread = sample.std(dim=0)
    input_size = spread + spread.mean() + _TINY
    weight_size = weights.square().mean(dim=0).sqrt() + _TINY
    return (input_size / weight_size).sqrt()


def is_available() -> bool:
    """Whether this processor and this build of PyTorch can run such layers."""
    has_avx2 = bool(_CAPABILITIES.get("avx2"))
    return has_avx2 and torch.backends.mkldnn.is_available()


@torch.no_grad()
def convert(model: nn.Module, run: Callable[[], object]) -> None:
    """Replace each linear layer of the model. `run` must give all of them typical input."""
    samples: dict[nn.Module, Tensor] = {}

    def keep_sample(layer: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        samples[layer] = inputs[0]

    linears = {name: each for name, each in model.named_modules() if isinstance(each, nn.Linear)}
    for linear in linears.values():
        linear.register_forward_pre_hook(keep_sample)
    run()

    # Each old layer is let go at once, so that the two forms are never both in memory whole.
    for name in list(linears):
        linear = linears.pop(name)
        model.set_submodule(name, IntegerLinear(linear, samples[linear]))
        del samples[linear]
