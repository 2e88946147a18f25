"""The encoder's adapters and the heads, with their optimiser."""

from typing import Any

import torch
from torch import Tensor
from torch.utils.checkpoint import checkpoint as recomputed

from padan.coref.resolvers.blended.attention import Layout, table_of
from padan.coref.resolvers.blended.encoder import Encoder
from padan.coref.resolvers.blended.heads import Heads
from padan.coref.resolvers.blended.storage import restore_weights, trained_weights
from padan.coref.resolvers.hardware import best_device, best_type

_WINDOWS_HELD = 4
"""The backward pass of a longer document computes each window again, to bound its memory."""


class Trainer:
    def __init__(self, encoder: Encoder, heads: Heads) -> None:
        self.device = best_device()
        self.encoder, self.heads = encoder.to(self.device), heads.to(self.device).train()
        groups = (
            list(heads.parameters()),
            [each for each in encoder.parameters() if each.requires_grad],
        )
        self._optimiser = torch.optim.AdamW(
            [{"params": group} for group in groups], weight_decay=0.05, fused=True
        )

    def below(self, layout: Layout) -> list[Tensor]:
        """For each window of a document, the states under the adapters. They never change."""
        with self._precision():
            return [self.encoder.below(window.ids).half().cpu() for window in layout.windows]

    def above(self, layout: Layout, below: list[Tensor]) -> tuple[Tensor, Tensor]:
        """The document's states and its attention table."""

        def read(number: int) -> tuple[Tensor, Tensor]:
            states, queries, keys = self.encoder.above(below[number].to(self.device).float())
            return states[layout.windows[number].own], layout.measure(number, queries, keys)

        is_long = len(below) > _WINDOWS_HELD and torch.is_grad_enabled()
        with self._precision():
            parts = [
                recomputed(read, n, use_reentrant=False) if is_long else read(n)
                for n in range(len(below))
            ]
        return torch.cat([states for states, _ in parts]).float(), table_of(
            [rows for _, rows in parts]
        )

    def step(self, loss: Tensor, rate: float) -> None:
        self._optimiser.zero_grad()
        (loss / 100).backward()
        for group in self._optimiser.param_groups:
            group["lr"] = rate
            torch.nn.utils.clip_grad_norm_(group["params"], 2)
        self._optimiser.step()

    def state(self) -> dict[str, Any]:
        return {
            "weights": trained_weights(self.encoder, self.heads),
            "optimiser": self._optimiser.state_dict(),
        }

    def restore(self, state: dict[str, Any]) -> None:
        restore_weights(self.encoder, self.heads, state["weights"])
        self._optimiser.load_state_dict(state["optimiser"])

    def _precision(self) -> torch.autocast:
        return torch.autocast(
            self.device.type, torch.bfloat16, best_type(self.device) == torch.bfloat16
        )
