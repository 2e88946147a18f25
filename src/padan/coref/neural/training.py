"""Fitting the network: first the heads alone on the encoder's states, then the heads and the adapters together."""

import logging
import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from torch.utils.checkpoint import checkpoint as recomputed

from padan.coref.document import Document
from padan.coref.neural.encoder import Encoder, best_device, best_type
from padan.coref.neural.heads import Heads
from padan.coref.neural.losses import Exercise
from padan.coref.neural.model import Mix, Neural
from padan.coref.neural.saves import Saves, identity_of
from padan.coref.neural.storage import restore_weights, trained_weights
from padan.coref.neural.subwords import Subwords
from padan.coref.ranker import training as ranker_training
from padan.coref.ranker.model import Ranker
from padan.runtime.workers import Progress

log = logging.getLogger("padan")

EPOCHS = 4

_HEAD_EPOCHS = 2
_HEAD_RATE, _ADAPTER_RATE = 6e-4, 6e-4
_WARM_UP = 30
_WINDOWS_HELD = 4
"""The backward pass of a longer document computes each window again, to bound its memory."""


def fit(
    documents: Sequence[Document],
    base: Ranker | None,
    encoder_name: str,
    epochs: int,
    jobs: int,
    checkpoint: Path | None,
    progress: Progress | None,
) -> Neural:
    report, device = progress or (lambda done: None), best_device()
    with torch.random.fork_rng():
        torch.manual_seed(0)
        encoder = Encoder(encoder_name).to(device)
        trainer = _Trainer(encoder, Heads(encoder.width).to(device))
        saves = Saves(checkpoint, identity_of(documents, base, encoder, epochs)) if checkpoint else None
        saved = saves.load() if saves else None
        lessons = ranker_training.lessons_of(documents)
        ranker = ranker_training.fit(lessons, base, jobs, lambda done: report(0.1 * done))
        for done, lesson in enumerate(lessons):
            report(0.1 + 0.2 * done / len(lessons))
            trainer.add(lesson)
        trainer.standardise()
        steps = _schedule(len(lessons), epochs)
        first = trainer.restore(saved) if saved else 0
        if first:
            log.warning("%s: resuming, at step %d of %d.", checkpoint, first, len(steps))
        for number in range(first, len(steps)):
            torch.manual_seed(number)  # So that a resumed run ends as an unbroken one does.
            trainer.step(*steps[number])
            if saves and (saves.is_due() or number + 1 == len(steps)):
                saves.save(trainer.state(number + 1))
            report(0.3 + 0.7 * max(0, number + 1 - _HEAD_EPOCHS * len(lessons)) / (epochs * len(lessons)))
    return Neural(ranker, encoder, trainer.heads.eval(), Mix())


def _schedule(count: int, epochs: int) -> list[tuple[int, bool, float]]:
    """For each step its document, whether the adapters learn, and the share of the full learning rate."""
    rng, steps = random.Random(0), []
    for adapting, rounds in ((False, _HEAD_EPOCHS), (True, epochs)):
        order = [document for _ in range(rounds) for document in rng.sample(range(count), count)]
        for number, document in enumerate(order):
            steps.append((document, adapting, min((number + 1) / _WARM_UP, 1 - adapting * number / len(order))))
    return steps


class _Trainer:
    def __init__(self, encoder: Encoder, heads: Heads) -> None:
        self.encoder, self.heads, self._device = encoder, heads, heads.mean.device
        self._exercises: list[Exercise] = []
        self._below: list[list[tuple[Tensor, slice]]] = []
        """For each document and window, the states under the adapters. They never change."""
        self._unadapted: list[Tensor] = []
        self._groups = list(heads.parameters()), [each for each in encoder.parameters() if each.requires_grad]
        self._optimiser = torch.optim.AdamW(
            [{"params": group} for group in self._groups], weight_decay=0.05, fused=True
        )

    @torch.no_grad()
    def add(self, lesson: ranker_training.Lesson) -> None:
        subwords = Subwords(lesson.words, self.encoder.tokenizer)
        self._exercises.append(Exercise(lesson, subwords, self._device))
        with self._precision():
            below = [(self.encoder.below(ids).half().cpu(), own) for ids, own in subwords.windows(self.encoder.window)]
        self._below.append(below)
        self._unadapted.append(self._states(below).half().cpu())

    def standardise(self) -> None:
        sample = torch.cat([states[:200] for states in self._unadapted]).float()
        self.heads.mean.copy_(sample.mean(0))
        self.heads.spread.copy_(sample.std(0, correction=0) + 0.01)

    def step(self, document: int, adapting: bool, share: float) -> None:
        for group, rate in zip(self._optimiser.param_groups, (_HEAD_RATE, _ADAPTER_RATE), strict=True):
            group["lr"] = rate * share
        states = self._states(self._below[document]) if adapting else self._unadapted[document].to(self._device).float()
        self._optimiser.zero_grad()
        self._exercises[document].loss(self.heads, self.heads.subwords(states)).backward()
        for weights in self._groups:
            torch.nn.utils.clip_grad_norm_(weights, 2)
        self._optimiser.step()

    def state(self, steps: int) -> dict[str, Any]:
        weights = trained_weights(self.encoder, self.heads)
        return {"steps": steps, "weights": weights, "optimiser": self._optimiser.state_dict()}

    def restore(self, state: dict[str, Any]) -> int:
        restore_weights(self.encoder, self.heads, state["weights"])
        self._optimiser.load_state_dict(state["optimiser"])
        return int(state["steps"])

    def _states(self, below: list[tuple[Tensor, slice]]) -> Tensor:
        above, parts = self.encoder.above, []
        with self._precision():
            for states, own in below:
                states = states.to(self._device).float()
                is_long = len(below) > _WINDOWS_HELD and torch.is_grad_enabled()
                parts.append((recomputed(above, states, use_reentrant=False) if is_long else above(states))[own])
        return torch.cat(parts).float()

    def _precision(self) -> torch.autocast:
        return torch.autocast(self._device.type, torch.bfloat16, best_type(self._device) == torch.bfloat16)
