"""Training the student on the teacher's lectures."""

import logging
import random
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import numpy as np
import torch
from torch import Tensor

from padan.coref.resolvers.encoder.learning.fitting import Schedule
from padan.coref.resolvers.hardware import alone
from padan.coref.resolvers.training_checkpoint import Saves
from training.compact.imitation import Aims, score_loss
from training.compact.student import DTYPE, Run, Student, Weights
from training.compact.teacher import MATCHED, STEPS, Lecture, windows_of

log = logging.getLogger("padan")

_RATES = {"matrices": 2e-4, "vectors": 3e-4, "heads": 3e-4, "features": 3e-3, "bridges": 1e-3}
_OF_FEATURES = ("marks", "span_features", "item_features", "pair_features")
_MEASURED = ("centre", "spread")
_BATCH_SUBWORDS, _BATCHES_IN_A_STEP = 1100, 2
_LOGGED_EVERY = 20


def steps_of(lectures: list[Lecture], seed: int) -> list[list[list[Lecture]]]:
    """Batches of like size, which run side by side."""
    rng, batches, batch, size = random.Random(seed), [], [], 0
    for lecture in rng.sample(lectures, len(lectures)):
        batch.append(lecture)
        size += sum(map(len, windows_of([lecture])))
        if size >= _BATCH_SUBWORDS:
            batches.append((size, batch))
            batch, size = [], 0
    alike = [batch for _, batch in sorted(batches, key=lambda entry: entry[0])]
    steps = [alike[at : at + _BATCHES_IN_A_STEP] for at in range(0, len(alike), _BATCHES_IN_A_STEP)]
    return rng.sample(steps, len(steps))


@alone()
def distil(
    student: Student,
    steps: list[list[list[Lecture]]],
    schedule: Schedule,
    aims: Aims,
    saves: Saves,
    jobs: int,
) -> None:
    """It changes the student's weights."""
    sample = [lecture for step in steps[:4] for batch in step for lecture in batch]
    trainer, losses = _Trainer(student, sample, aims, jobs), []
    for number in saves.steps(trainer, len(steps)):
        losses.append(trainer.step(steps[number], schedule.rate(number, len(steps))))
        if len(losses) == _LOGGED_EVERY:
            log.info(
                "Step %d of %d: scores %.3f, states %.3f",
                number + 1,
                len(steps),
                *np.mean(losses, 0),
            )
            losses = []
    for part in (student.matrices, student.vectors, student.heads):
        part |= {name: each.detach() for name, each in part.items()}


class _Trainer:
    """Adam, which for the layers' matrices works along the principal axes of their inputs, as in
    SOAP (Vyas et al., 2024). The inputs are strongly correlated, which slows plain Adam a little.
    """

    def __init__(self, student: Student, sample: list[Lecture], aims: Aims, jobs: int) -> None:
        self._student, self._aims, self._threads = student, aims, ThreadPoolExecutor(jobs)
        self._axes, self._bridges = self._measure(sample)
        self._rounded = {
            name: each.to(DTYPE).requires_grad_() for name, each in student.matrices.items()
        }
        self._changes = {name: torch.zeros_like(each) for name, each in student.matrices.items()}
        self._adams = {
            name: torch.optim.Adam([each], betas=(0.9, 0.98), fused=True)
            for name, each in self._changes.items()
        }
        groups = {
            "vectors": list(student.vectors.values()),
            "heads": [
                each for name, each in student.heads.items() if name not in _OF_FEATURES + _MEASURED
            ],
            "features": [student.heads[name] for name in _OF_FEATURES],
            "bridges": self._bridges,
        }
        self._others = [each.requires_grad_() for group in groups.values() for each in group]
        by_rate = [{"params": group, "full_rate": _RATES[name]} for name, group in groups.items()]
        self._adam = torch.optim.Adam(by_rate, betas=(0.9, 0.98), fused=True)

    def step(self, batches: list[list[Lecture]], share_of_rate: float) -> np.ndarray:
        losses, gradients = zip(*self._threads.map(self._gradients, batches), strict=True)
        by_weight = list(zip(*gradients, strict=True))
        count = len(self._rounded)
        changing = self._threads.map(
            partial(self._change, share_of_rate), self._rounded, by_weight[:count]
        )
        for weights, each in zip(self._others, by_weight[count:], strict=True):
            weights.grad = sum(each[1:], each[0]).contiguous()
        for group in self._adam.param_groups:
            group["lr"] = group["full_rate"] * share_of_rate
        self._adam.step()
        list(changing)
        return np.mean(losses, 0)

    def state(self) -> dict[str, Any]:
        weights = [each.detach() for each in (*self._student.matrices.values(), *self._others)]
        return {
            "weights": weights,
            "optimisers": [each.state_dict() for each in (self._adam, *self._adams.values())],
        }

    @torch.no_grad()
    def restore(self, state: dict[str, Any]) -> None:
        for weights, saved in zip(
            (*self._student.matrices.values(), *self._others), state["weights"], strict=True
        ):
            weights.copy_(saved)
        for optimiser, saved in zip(
            (self._adam, *self._adams.values()), state["optimisers"], strict=True
        ):
            optimiser.load_state_dict(saved)
        for name, matrix in self._student.matrices.items():
            self._rounded[name].copy_(matrix)

    @alone()
    @torch.no_grad()
    def _change(self, share_of_rate: float, name: str, gradients: tuple[Tensor, ...]) -> None:
        axes, change, adam = self._axes[name], self._changes[name], self._adams[name]
        gradient = sum(gradients[1:], gradients[0])
        change.zero_().grad = (axes.T @ gradient).float().contiguous()
        adam.param_groups[0]["lr"] = _RATES["matrices"] * share_of_rate
        adam.step()
        self._rounded[name].copy_(self._student.matrices[name].add_(axes @ change.to(DTYPE)))

    @alone()
    def _gradients(self, batch: list[Lecture]) -> tuple[tuple[float, float], tuple[Tensor, ...]]:
        run = Run(self._student, windows_of(batch), self._rounded)
        encoded, count = iter(run.encoded()), sum(run.lengths)
        heads = {
            name: each if name in _MEASURED else each.to(DTYPE)
            for name, each in self._student.heads.items()
        }
        scores = sum(
            score_loss(each, [next(encoded) for _ in each.opinions], heads, self._aims)
            for each in batch
        )
        states = torch.zeros(())
        if self._aims.states:
            for own, bridge, taught in zip(
                self._matched(run), self._bridges, taught_states(batch), strict=True
            ):
                guess = (
                    own * bridge[0] if len(bridge) == 2 else own.to(DTYPE) @ bridge[:-1].to(DTYPE)
                )
                states = states + torch.nn.functional.mse_loss(
                    guess[:count] + bridge[-1], taught
                ) / len(MATCHED)
        loss = scores / _BATCH_SUBWORDS + self._aims.states * states
        gradients = torch.autograd.grad(
            loss, [*self._rounded.values(), *self._others], materialize_grads=True
        )
        return (float(scores.detach()) / count, float(states.detach())), gradients

    def _matched(self, run: Run) -> list[Tensor]:
        return [
            run.states[round(layers * self._student.depth.read / MATCHED[-1])] for layers in MATCHED
        ]

    @torch.no_grad()
    def _measure(self, sample: list[Lecture]) -> tuple[Weights, list[Tensor]]:
        """The axes of each map's inputs, and the maps that best take the student's states to the
        teacher's.
        """
        axes = {}

        def observe(name: str, inputs: Tensor, _: Tensor) -> None:
            query = f"{name.partition('.')[0]}.query"
            if name.endswith(("key", "value")):
                axes[name] = axes[query]
            else:
                axes[name] = (
                    torch.linalg.eigh(inputs.float().T @ inputs.float())[1].to(DTYPE).contiguous()
                )

        run = Run(self._student, windows_of(sample), observer=observe)
        run.encoded()
        taught = taught_states(sample)
        return axes, [
            bridge_between(own[: len(each)], each)
            for own, each in zip(self._matched(run), taught, strict=True)
        ]


def bridge_between(own: Tensor, taught: Tensor) -> Tensor:
    """Weights with a last row of biases.

    A student as wide as the teacher needs only a factor for each dimension.
    """
    centred = own - own.mean(0)
    if own.shape == taught.shape:
        factors = (centred * taught).sum(0) / centred.square().sum(0)
        return torch.stack([factors, taught.mean(0) - own.mean(0) * factors])
    moments = centred.T @ centred
    weights = torch.linalg.solve(
        moments + 0.01 * moments.diag().median() * torch.eye(len(moments)), centred.T @ taught
    )
    return torch.cat([weights, (taught.mean(0) - own.mean(0) @ weights)[None]])


def taught_states(lectures: list[Lecture]) -> Tensor:
    """In the shape (matched layers, subwords, width)."""
    rows = [
        lecture.states[opinion.first_row : opinion.first_row + len(ids)]
        for lecture in lectures
        for opinion, ids in zip(lecture.opinions, windows_of([lecture]), strict=True)
    ]
    return torch.tensor(np.concatenate(rows)).transpose(0, 1).contiguous() / STEPS
