"""The weights that learn, and one step of their learning.

Each batch of a step gets a thread, and a random generator of its own. The gradients of the batches
are then summed in a fixed order. So the number of threads does not change the result.
"""

from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from padan.coref.resolvers.encoder.arrays import Floats, Numbers
from padan.coref.resolvers.encoder.heads import Sizes, head_shapes
from padan.coref.resolvers.encoder.learning.encoder import TrainableEncoder, random_matrix
from padan.coref.resolvers.encoder.learning.lessons import Batch
from padan.coref.resolvers.encoder.learning.losses import loss_of
from padan.coref.resolvers.encoder.learning.operations import TorchOperations
from padan.coref.resolvers.encoder.stored import Base, Depth, Trained
from padan.coref.resolvers.hardware import alone, best_device, best_type

# The full learning rates.
_ADAPTER_RATE = 7e-4
_HEAD_RATE = 5e-4

# Only a few features are set at once, so their weights need long steps to be heard beside the
# encoder's states.
_FEATURE_RATE = 8e-3
_FEATURE_WEIGHTS = ("marks", "span_features", "item_features", "pair_features")

# The settings of AdamW.
_BETAS = (0.9, 0.99)
_WEIGHT_DECAY = 0.05

# Losses are summed over a step's items, so gradients are long.
_LONGEST_GRADIENT = 400.0

# These weights of the heads are measured at the start, and not trained.
_MEASURED = ("centre", "spread")

# Few spans are mentions, so new heads start with these log-odds for each.
_RARE_MENTION = -4.0

# It is added to each deviation, by which the states are divided.
_LEAST_SPREAD = 1e-3


class _Result(NamedTuple):
    """One batch's loss, and its gradient for each of the weights that learn."""

    loss: float
    gradients: tuple[Tensor, ...]


class Trainer:
    """The heads and the adapters, with their optimiser.

    Args:
        base: the encoder.
        depth: which of its layers are used.
        known: a model whose weights go on learning, or None to start from random ones.
        sample: the subwords of some typical windows.
        jobs: the number of threads.
    """

    def __init__(
        self,
        base: Base,
        depth: Depth,
        known: Trained | None,
        sample: list[Numbers],
        jobs: int,
    ) -> None:
        self._device = best_device()
        self._dtype = best_type(self._device)
        self._threads = ThreadPoolExecutor(jobs)
        self._sample = sample
        self.encoder = TrainableEncoder(base, depth, self._device, self._dtype)

        rng = np.random.default_rng(0)
        # The shipped compact model has no adapters, so what is built on it gets new ones.
        if known and known.adapters:
            self.encoder.adapters = self._tensors(known.adapters)
        else:
            self.encoder.adapters = self._tensors(self.encoder.new_adapters(rng))
        if known:
            self.heads = self._tensors(known.heads)
        else:
            self.heads = self._tensors(self._new_heads(base, depth, rng))

        # All of the model that does not learn.
        self._blank = Trained(
            encoder=base.name,
            fingerprint=base.fingerprint(),
            shape=base.shape,
            depth=depth,
            heads={},
            adapters={},
            inputs={},
            carried=known.carried if known else None,
        )

        # A checkpoint holds the weights in this order.
        self._weights: list[Tensor] = []
        groups = []
        for rate, weights in self._weights_by_rate():
            self._weights += weights
            groups.append({"params": weights, "full_rate": rate})
        self._optimiser = torch.optim.AdamW(
            groups,
            betas=_BETAS,
            weight_decay=_WEIGHT_DECAY,
            fused=True,
        )

    def step(self, number: int, batches: list[Batch], share_of_rate: float) -> float:
        """Learn from the batches of the step with this number, and return their loss."""
        work_on = partial(self._work_on, number)
        batch_numbers = range(len(batches))
        results = list(self._threads.map(work_on, batch_numbers, batches))
        for place, weights in enumerate(self._weights):
            first, *others = [result.gradients[place] for result in results]
            weights.grad = sum(others, start=first).contiguous()
        torch.nn.utils.clip_grad_norm_(self._weights, _LONGEST_GRADIENT)

        for group in self._optimiser.param_groups:
            group["lr"] = group["full_rate"] * share_of_rate
        self._optimiser.step()
        return sum(result.loss for result in results)

    def state(self) -> dict[str, Any]:
        """What a checkpoint saves."""
        return {
            "weights": [weights.detach() for weights in self._weights],
            "optimiser": self._optimiser.state_dict(),
        }

    @torch.no_grad()
    def restore(self, state: dict[str, Any]) -> None:
        """Go on from what `state` gave."""
        for weights, saved in zip(self._weights, state["weights"], strict=True):
            weights.copy_(saved)
        self._optimiser.load_state_dict(state["optimiser"])

    def trained(self) -> Trained:
        """The model as it is now."""
        return replace(
            self._blank,
            heads=_arrays(self.heads),
            adapters=_arrays(self.encoder.adapters),
            inputs=self._measure_inputs(),
        )

    def _weights_by_rate(self) -> list[tuple[float, list[Tensor]]]:
        adapters = list(self.encoder.adapters.values())
        of_features = []
        of_heads = []
        for name, weights in self.heads.items():
            if name in _FEATURE_WEIGHTS:
                of_features.append(weights)
            elif name not in _MEASURED:
                of_heads.append(weights)
        return [
            (_ADAPTER_RATE, adapters),
            (_HEAD_RATE, of_heads),
            (_FEATURE_RATE, of_features),
        ]

    @alone()
    def _work_on(self, step: int, batch_number: int, batch: Batch) -> _Result:
        rng = np.random.default_rng([step, batch_number])
        do = TorchOperations(self._device, self._dtype, rng)

        # The encoder reads all the batch's windows at once, and each lesson then takes its own.
        windows = []
        for lesson in batch:
            for page in lesson.pages:
                windows.append(lesson.reading.ids(page.window))
        encoded = iter(self.encoder(windows))
        losses = []
        for lesson in batch:
            own = list(islice(encoded, len(lesson.pages)))
            losses.append(loss_of(lesson, own, self.heads, do))

        loss = torch.stack(losses).sum()
        # Weights that the batch did not use get a gradient of zeros.
        gradients = torch.autograd.grad(loss, self._weights, materialize_grads=True)
        return _Result(float(loss.detach()), gradients)

    @torch.no_grad()
    def _new_heads(self, base: Base, depth: Depth, rng: np.random.Generator) -> dict[str, Floats]:
        width = base.shape.width
        attention_heads = depth.shown_heads(base)
        shapes = head_shapes(width, attention_heads, Sizes.usual(width))
        heads: dict[str, Floats] = {}
        for name, shape in shapes.items():
            if len(shape) == 1:
                heads[name] = np.zeros(shape, np.float32)
            else:
                inputs, outputs = shape
                heads[name] = random_matrix(inputs, outputs, rng)
        heads["span_bias"] += _RARE_MENTION

        # A few dimensions of the encoder's states are far larger than the rest, so the heads
        # standardise them. The two subwords that enclose a window are not measured.
        encoded = self.encoder(self._sample)
        inner_states = [window.states[1:-1] for window in encoded]
        states = torch.cat(inner_states).cpu().numpy()
        heads["centre"] = states.mean(axis=0)
        heads["spread"] = states.std(axis=0) + _LEAST_SPREAD
        return heads

    @torch.no_grad()
    def _measure_inputs(self) -> dict[str, Floats]:
        """For each linear map, the mean and the deviation of its inputs on the sample."""
        by_window: dict[str, list[Tensor]] = defaultdict(list)

        def observe(name: str, inputs: Tensor) -> None:
            floats = inputs.float()
            mean = floats.mean(0)
            deviation = floats.std(0)
            by_window[name].append(torch.stack([mean, deviation]))

        self.encoder.observer = observe
        for ids in self._sample:
            self.encoder([ids])
        self.encoder.observer = None

        usual = {}
        for name, measured in by_window.items():
            usual[name] = torch.stack(measured).mean(0)
        return _arrays(usual)

    def _tensors(self, arrays: dict[str, Floats]) -> dict[str, Tensor]:
        """In the order of their names, whether the arrays are new or were read from a file."""
        tensors = {}
        for name in sorted(arrays):
            learns = name not in _MEASURED
            tensors[name] = torch.tensor(arrays[name], device=self._device, requires_grad=learns)
        return tensors


def _arrays(tensors: dict[str, Tensor]) -> dict[str, Floats]:
    arrays = {}
    for name, tensor in tensors.items():
        arrays[name] = tensor.detach().cpu().numpy()
    return arrays
