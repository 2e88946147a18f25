"""Linear layers in 8-bit integers, which on x86 take under half the time of float32."""

from collections.abc import Callable

import torch
from torch import Tensor, nn

_STEPS = 255
_WEIGHT_TOP = (
    127
    if any(torch.cpu.get_capabilities().get(name) for name in ("avx512_vnni", "avx_vnni"))
    else 63
)
"""Without VNNI weights get 7 bits, because two products are added in 16 bits and would saturate."""
_TINY = 1e-9


class IntegerLinear(nn.Module):
    """A few input dimensions are far larger than the rest. Each is centred, and scaled so that it and its weights are
    equally uneven, as in SmoothQuant (Xiao et al., 2023). Then each row of input gets a range of its own."""

    def __init__(self, linear: nn.Linear, sample: Tensor) -> None:
        super().__init__()
        mean, spread = sample.mean(0), sample.std(0)
        smoothing = (
            (spread + spread.mean() + _TINY) / (linear.weight.square().mean(0).sqrt() + _TINY)
        ).sqrt()
        self._factor, self._shift, self._bias = 1 / smoothing, -mean / smoothing, linear(mean)
        weights = linear.weight * smoothing
        self._scales = (weights.abs().amax(1) + _TINY) / _WEIGHT_TOP
        rounded = weights.div_(self._scales[:, None]).round_()
        self._sums, self._zeros = (
            rounded.sum(1) * self._scales,
            torch.zeros(len(rounded), dtype=torch.long),
        )
        self._weights = torch.ops.onednn.qlinear_prepack(rounded.char(), None)

    def forward(self, states: Tensor) -> Tensor:
        smooth = torch.addcmul(self._shift, states, self._factor)
        low = smooth.amin(1, keepdim=True)
        step = (smooth.amax(1, keepdim=True) - low + _TINY) / _STEPS
        rounded = smooth.mul_(1 / step).add_(0.5 - low / step).byte()
        product = torch.ops.onednn.qlinear_pointwise(
            rounded,
            1.0,
            0,
            self._weights,
            self._scales,
            self._zeros,
            None,
            1.0,
            0,
            torch.float32,
            "none",
            [],
            "",
        )
        return torch.addcmul(self._bias, product, step, out=product).addr_(low[:, 0], self._sums)


def is_available() -> bool:
    return bool(torch.cpu.get_capabilities().get("avx2")) and torch.backends.mkldnn.is_available()


@torch.no_grad()
def convert(model: nn.Module, run: Callable[[], object]) -> None:
    """Replace each linear layer that `run` uses. It should give the model typical input."""
    samples: dict[nn.Module, Tensor] = {}
    linears = {name: each for name, each in model.named_modules() if isinstance(each, nn.Linear)}
    for linear in linears.values():
        linear.register_forward_pre_hook(lambda module, inputs: samples.update({module: inputs[0]}))
    run()
    for name in list(linears):
        linear = linears.pop(name)
        model.set_submodule(name, IntegerLinear(linear, samples[linear]))
        del samples[linear]
