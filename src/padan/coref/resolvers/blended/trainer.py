"""The network in training: its forward pass over a document, and one step of its optimiser."""

from typing import Any

import torch
from torch import Tensor
from torch.utils.checkpoint import checkpoint as recomputed

from padan.coref.resolvers.blended.attention import Layout, table_of
from padan.coref.resolvers.blended.encoder import Encoder
from padan.coref.resolvers.blended.heads import Heads
from padan.coref.resolvers.blended.storage import restore_weights, trained_weights
from padan.coref.resolvers.hardware import best_device, best_type

# The backward pass of a longer document computes each window again, to bound its memory.
_WINDOWS_HELD = 4

_WEIGHT_DECAY = 0.05

# A document's loss is a sum over its spans and questions. It is divided by this one number, so
# that a long document counts for more than a short one.
_LOSS_DIVISOR = 100

# The gradient of the heads, and that of the adapters, is shortened to at most this length.
_LONGEST_GRADIENT = 2


class Trainer:
    """The encoder's adapters and the heads, on the best device, with their optimiser."""

    def __init__(self, encoder: Encoder, heads: Heads) -> None:
        self.device = best_device()
        self.encoder = encoder.to(self.device)
        self.heads = heads.to(self.device).train()
        adapters = [weights for weights in encoder.parameters() if weights.requires_grad]
        groups = [
            {"params": list(heads.parameters())},
            {"params": adapters},
        ]
        self._optimiser = torch.optim.AdamW(groups, weight_decay=_WEIGHT_DECAY, fused=True)

    def below(self, layout: Layout) -> list[Tensor]:
        """For each window of a document, the states under the adapters. They never change."""
        with self._precision():
            return [self.encoder.below(window.ids).half().cpu() for window in layout.windows]

    def above(self, layout: Layout, below: list[Tensor]) -> tuple[Tensor, Tensor]:
        """The states of all the document's subwords, and its attention table."""

        def read(number: int) -> tuple[Tensor, Tensor]:
            window = layout.windows[number]
            lower_states = below[number].to(self.device).float()
            states, queries, keys = self.encoder.above(lower_states)
            return states[window.own], layout.measure(number, queries, keys)

        is_long = len(below) > _WINDOWS_HELD and torch.is_grad_enabled()
        all_states = []
        all_rows = []
        with self._precision():
            for number in range(len(below)):
                if is_long:
                    states, rows = recomputed(read, number, use_reentrant=False)
                else:
                    states, rows = read(number)
                all_states.append(states)
                all_rows.append(rows)
        return torch.cat(all_states).float(), table_of(all_rows)

    def step(self, loss: Tensor, rate: float) -> None:
        """Learn from one document's loss, at this learning rate."""
        self._optimiser.zero_grad()
        (loss / _LOSS_DIVISOR).backward()
        for group in self._optimiser.param_groups:
            group["lr"] = rate
            torch.nn.utils.clip_grad_norm_(group["params"], _LONGEST_GRADIENT)
        self._optimiser.step()

    def state(self) -> dict[str, Any]:
        """What a checkpoint must hold."""
        return {
            "weights": trained_weights(self.encoder, self.heads),
            "optimiser": self._optimiser.state_dict(),
        }

    def restore(self, state: dict[str, Any]) -> None:
        restore_weights(self.encoder, self.heads, state["weights"])
        self._optimiser.load_state_dict(state["optimiser"])

    def _precision(self) -> torch.autocast:
        """Within this block the encoder computes in bfloat16, where the hardware has it."""
        has_bfloat16 = best_type(self.device) == torch.bfloat16
        return torch.autocast(self.device.type, torch.bfloat16, enabled=has_bfloat16)
