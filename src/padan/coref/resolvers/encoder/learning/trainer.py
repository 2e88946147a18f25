"""The weights that learn, and one step of their learning."""

from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import torch
from torch import Tensor

from padan.coref.resolvers.encoder.heads import Sizes, head_shapes
from padan.coref.resolvers.encoder.learning.encoder import TrainableEncoder
from padan.coref.resolvers.encoder.learning.lessons import Batch
from padan.coref.resolvers.encoder.learning.losses import loss_of
from padan.coref.resolvers.encoder.learning.operations import TorchOperations
from padan.coref.resolvers.encoder.pretrained import Floats
from padan.coref.resolvers.encoder.reading import Numbers
from padan.coref.resolvers.encoder.stored import Base, Depth, Trained
from padan.coref.resolvers.hardware import alone, best_device, best_type

_ADAPTER_RATE, _HEAD_RATE, _FEATURE_RATE = 7e-4, 5e-4, 8e-3
_OF_FEATURES = ("marks", "span_features", "item_features", "pair_features")
"""Only a few features are set at once, so their weights need long steps to be heard beside the encoder's states."""
_BETAS = 0.9, 0.99
_WEIGHT_DECAY = 0.05
_LONGEST_GRADIENT = 400.0
"""Losses are summed over a step's items, so gradients are long."""
_MEASURED = ("centre", "spread")
"""Weights of the heads that are measured at the start, and not trained."""
_RARE_MENTION = -4.0
_LEAST_SPREAD = 1e-3


class Trainer:
    def __init__(
        self, base: Base, depth: Depth, known: Trained | None, sample: list[Numbers], jobs: int
    ) -> None:
        """`sample` has typical windows. A `known` model's weights go on learning."""
        self._device = best_device()
        self._dtype = best_type(self._device)
        self._threads, self._sample = ThreadPoolExecutor(jobs), sample
        self.encoder = TrainableEncoder(base, depth, self._device, self._dtype)
        rng = np.random.default_rng(0)
        self.encoder.adapters = self._tensors(
            (known and known.adapters) or self.encoder.new_adapters(rng)
        )
        self.heads = self._tensors(known.heads if known else self._new_heads(base, depth, rng))
        carried = known.carried if known else None
        self._blank = Trained(base.name, base.fingerprint(), base.shape, depth, {}, {}, {}, carried)
        by_rate = {
            _ADAPTER_RATE: list(self.encoder.adapters.values()),
            _HEAD_RATE: [],
            _FEATURE_RATE: [],
        }
        for name, weights in self.heads.items():
            if weights.requires_grad:
                by_rate[_FEATURE_RATE if name in _OF_FEATURES else _HEAD_RATE].append(weights)
        self._weights = [weights for group in by_rate.values() for weights in group]
        groups = [{"params": group, "full_rate": rate} for rate, group in by_rate.items()]
        self._optimiser = torch.optim.AdamW(
            groups, betas=_BETAS, weight_decay=_WEIGHT_DECAY, fused=True
        )

    def step(self, number: int, batches: list[Batch], share_of_rate: float) -> float:
        """Learn from the batches, and return their loss. Each has a thread, so `jobs` does not change the result."""
        results = list(self._threads.map(partial(self._gradients, number), enumerate(batches)))
        for weights, *gradients in zip(
            self._weights, *(gradients for _, gradients in results), strict=True
        ):
            weights.grad = sum(gradients[1:], gradients[0]).contiguous()
        torch.nn.utils.clip_grad_norm_(self._weights, _LONGEST_GRADIENT)
        for group in self._optimiser.param_groups:
            group["lr"] = group["full_rate"] * share_of_rate
        self._optimiser.step()
        return sum(loss for loss, _ in results)

    def state(self) -> dict[str, Any]:
        return {
            "weights": [each.detach() for each in self._weights],
            "optimiser": self._optimiser.state_dict(),
        }

    @torch.no_grad()
    def restore(self, state: dict[str, Any]) -> None:
        for weights, saved in zip(self._weights, state["weights"], strict=True):
            weights.copy_(saved)
        self._optimiser.load_state_dict(state["optimiser"])

    def trained(self) -> Trained:
        heads, adapters = (
            {name: each.detach().cpu().numpy() for name, each in part.items()}
            for part in (self.heads, self.encoder.adapters)
        )
        return replace(self._blank, heads=heads, adapters=adapters, inputs=self._measure_inputs())

    @alone()
    def _gradients(
        self, step: int, numbered: tuple[int, Batch]
    ) -> tuple[float, tuple[Tensor, ...]]:
        number, batch = numbered
        do = TorchOperations(self._device, self._dtype, np.random.default_rng([step, number]))
        encoded = iter(
            self.encoder(
                [lesson.reading.ids(page.window) for lesson in batch for page in lesson.pages]
            )
        )
        losses = [
            loss_of(lesson, [next(encoded) for _ in lesson.pages], self.heads, do)
            for lesson in batch
        ]
        loss = torch.stack(losses).sum()
        return float(loss.detach()), torch.autograd.grad(
            loss, self._weights, materialize_grads=True
        )

    @torch.no_grad()
    def _new_heads(self, base: Base, depth: Depth, rng: np.random.Generator) -> dict[str, Floats]:
        shapes = head_shapes(
            base.shape.width, depth.shown_heads(base), Sizes.usual(base.shape.width)
        )
        heads = {
            name: rng.uniform(-1, 1, shape) / shape[0] ** 0.5
            if len(shape) == 2
            else np.zeros(shape)
            for name, shape in shapes.items()
        }
        heads["span_bias"] += _RARE_MENTION
        # A few dimensions of the encoder's states are far larger than the rest.
        states = torch.cat([read.states[1:-1] for read in self.encoder(self._sample)]).cpu().numpy()
        heads["centre"], heads["spread"] = states.mean(0), states.std(0) + _LEAST_SPREAD
        return {name: each.astype(np.float32) for name, each in heads.items()}

    @torch.no_grad()
    def _measure_inputs(self) -> dict[str, Floats]:
        moments = defaultdict(list)

        def observe(name: str, inputs: Tensor) -> None:
            moments[name].append(torch.stack([inputs.float().mean(0), inputs.float().std(0)]))

        self.encoder.observer = observe
        for ids in self._sample:
            self.encoder([ids])
        self.encoder.observer = None
        return {name: torch.stack(each).mean(0).cpu().numpy() for name, each in moments.items()}

    def _tensors(self, arrays: dict[str, Floats]) -> dict[str, Tensor]:
        return {
            name: torch.tensor(array, device=self._device, requires_grad=name not in _MEASURED)
            for name, array in sorted(arrays.items())
        }
