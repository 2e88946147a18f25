"""Narrowing an encoder: dropping the attention heads and neurons that the others can best make up
for.

It is Optimal Brain Surgeon (Hassibi and Stork, 1993) on whole heads and neurons, as in ZipLM
(Kurtic et al., 2023). An error counts by how much the resolver's scores depend on it.
"""

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from padan.coref.resolvers.encoder.pretrained import NORMS
from training.compact.imitation import Aims, score_loss
from training.compact.student import DTYPE, Run, Student
from training.compact.teacher import Lecture, windows_of

_NEURONS_AT_ONCE = 64
_RIDGE = 0.01
_AIMS = Aims(temperature=0.01)
_HEAD_COST = 2
"""Attention takes time beyond its weights."""
_FEEDERS = {"mix": ("query", "key", "value"), "narrow": ("widen",)}


class _Step(NamedTuple):
    """Some columns that go next from one part of a layer."""

    harm: float
    """For each weight that is saved."""
    part: str
    columns: Tensor


def narrowed(student: Student, lectures: list[Lecture], size: int) -> Student:
    """A copy with at most `size` weights in its layers. `lectures` are a sample to measure on."""
    sensitivity, attention_worth, row_worth = _sensitivities(student, lectures)
    windows = [ids for lecture in lectures for ids in windows_of([lecture])]
    with torch.no_grad():
        steps, run = [], Run(student, windows)
        states = run.states[0]
        for layer, name in _parts(student):
            part, inside = f"{layer}.{name}", run.inside(layer, name, states)
            moments = _moments(_centred(inside, row_worth[part])[0])
            steps += _ranked(student, part, moments, sensitivity[part], attention_worth.get(layer))
            states = run.finish(layer, name, states, inside)
        return _refitted(student, _kept(student, steps, size), windows, row_worth)


def _parts(student: Student) -> list[tuple[int, str]]:
    return [(layer, name) for layer in range(student.depth.read) for name in NORMS]


def _sensitivities(student: Student, lectures: list[Lecture]) -> tuple[dict, dict, dict]:
    """For each part, the moments of the loss's gradient at its outputs, and how much each subword
    matters there. For each shown layer, the harm of hiding each attention head from the pair
    scores.
    """
    gradients, gates = defaultdict(list), []
    for lecture in lectures:
        outputs = {}
        run = Run(
            student,
            windows_of([lecture]),
            observer=lambda name, _, out, seen=outputs: seen.update({name: out}),
        )
        run.states[0].requires_grad_()
        gate = torch.ones(len(student.heads["attends"]), 1, requires_grad=True)
        heads = student.heads | {
            name: student.heads[name] * gate for name in ("attends", "attended")
        }
        loss = score_loss(lecture, run.encoded(), heads, _AIMS)
        parts = [f"{layer}.{name}" for layer, name in _parts(student)]
        *found, of_gate = torch.autograd.grad(
            loss, [*(outputs[part] for part in parts), gate], materialize_grads=True
        )
        for part, gradient in zip(parts, found, strict=True):
            gradients[part].append(gradient[: sum(run.lengths)])
        gates.append(of_gate[:, 0].square())
    sensitivity, row_worth = {}, {}
    for part, each in gradients.items():
        gradient = torch.cat(each)
        lengths = gradient.float().norm(dim=1)
        sensitivity[part] = _moments(gradient.float())
        row_worth[part] = (lengths / lengths.mean()).clamp(max=20) + 0.3
    counts = [
        len(student.vectors[f"{layer}.query"]) // student.shape.head_size
        for layer in student.depth.shown()
    ]
    return (
        sensitivity,
        dict(zip(student.depth.shown(), sum(gates).split(counts), strict=True)),
        row_worth,
    )


def _centred(values: Tensor, worth: Tensor) -> tuple[Tensor, Tensor]:
    """Rows that are weighed for a least-squares fit, and their mean."""
    values, shares = values[: len(worth)].float(), worth / worth.sum()
    mean = shares @ values
    return ((values - mean) * shares.sqrt()[:, None]).to(DTYPE), mean


def _moments(rows: Tensor, others: Tensor | None = None) -> Tensor:
    """Summed in blocks, since each product is rounded to 16 bits."""
    blocks = zip(rows.split(1024), (rows if others is None else others).split(1024), strict=True)
    return sum((one.T @ other).float() for one, other in blocks)


def _damped(moments: Tensor) -> Tensor:
    return moments + torch.diag(_RIDGE * (moments.diag() + moments.diag().mean()))


def _ranked(
    student: Student, part: str, moments: Tensor, sensitivity: Tensor, shown: Tensor | None
) -> list[_Step]:
    """The order in which the part's columns would go, all but the last few."""
    is_attention, size = part.endswith("mix"), student.shape.head_size
    inverse = torch.cholesky_inverse(torch.linalg.cholesky(_damped(moments)))
    weights = student.matrices[part] @ torch.linalg.cholesky(_damped(sensitivity))
    left, steps, harm = torch.arange(len(moments)), [], 0.0
    while len(left) > (size if is_attention else _NEURONS_AT_ONCE):
        if is_attention:
            blocks = torch.arange(len(left)).view(-1, size)
            harms = torch.stack([_harm(inverse, weights, block) for block in blocks])
            harms += 0 if shown is None else shown[left[::size] // size]
            going, cost = blocks[harms.argmin()], float(harms.min()) / _HEAD_COST
        else:
            going = (weights.square().sum(1) / inverse.diag()).argsort()[:_NEURONS_AT_ONCE]
            cost = float(_harm(inverse, weights, going))
        harm = max(harm, cost / _weights_saved(student, part, len(going)))
        steps.append(_Step(harm, part, left[going]))
        stays = torch.ones(len(left), dtype=torch.bool).index_fill(0, going, False)
        shift = torch.linalg.solve(inverse[going][:, going], inverse[going][:, stays]).T
        weights, inverse = (
            weights[stays] - shift @ weights[going],
            inverse[stays][:, stays] - shift @ inverse[going][:, stays],
        )
        left = left[stays]
    return steps


def _harm(inverse: Tensor, weights: Tensor, columns: Tensor) -> Tensor:
    return (
        weights[columns] * torch.linalg.solve(inverse[columns][:, columns], weights[columns])
    ).sum()


def _weights_saved(student: Student, part: str, columns: int) -> int:
    return columns * student.shape.width * (1 + len(_FEEDERS[part.partition(".")[2]]))


def _kept(student: Student, steps: list[_Step], size: int) -> dict[str, Tensor]:
    """For each part, which of its columns stay."""
    kept = {
        step.part: torch.ones(len(student.matrices[step.part]), dtype=torch.bool) for step in steps
    }
    excess = student.size() - size
    for step in sorted(steps, key=lambda step: step.harm):
        if excess <= 0:
            break
        kept[step.part][step.columns] = False
        excess -= _weights_saved(student, step.part, len(step.columns))
    return kept


def _refitted(
    student: Student, kept: dict[str, Tensor], windows: list[np.ndarray], row_worth: dict
) -> Student:
    """Each part in turn is fitted to give what the wide one gave, and so makes up for the parts
    before it too.
    """
    narrow = replace(
        student,
        matrices=dict(student.matrices),
        vectors=dict(student.vectors),
        heads=dict(student.heads),
    )
    wide_run, narrow_run = Run(student, windows), Run(narrow, windows)
    wide_states = narrow_states = wide_run.states[0]
    shown = []
    for layer, name in _parts(student):
        part = f"{layer}.{name}"
        columns = kept.get(part, torch.ones(len(student.matrices[part]), dtype=torch.bool))
        for feeder in (f"{layer}.{feeder}" for feeder in _FEEDERS[name]):
            narrow.matrices[feeder], narrow.vectors[feeder] = (
                student.matrices[feeder][:, columns],
                student.vectors[feeder][columns],
            )
        if name == "mix" and layer in student.depth.shown():
            shown.append(columns[:: student.shape.head_size])
        wide_inside, inside = (
            wide_run.inside(layer, name, wide_states),
            narrow_run.inside(layer, name, narrow_states),
        )
        weights = student.matrices[part][columns]
        missing = (
            wide_states
            + wide_run.linear(part, wide_inside)
            - narrow_states
            - inside @ weights.to(DTYPE)
        )
        (rows, mean), (wanted, wanted_mean) = (
            _centred(inside, row_worth[part]),
            _centred(missing, row_worth[part]),
        )
        change = torch.linalg.solve(_damped(_moments(rows)), _moments(rows, wanted))
        narrow.matrices[part], narrow.vectors[part] = weights + change, wanted_mean - mean @ change
        wide_states = wide_run.finish(layer, name, wide_states, wide_inside)
        narrow_states = narrow_run.finish(layer, name, narrow_states, inside)
    last_heads = len(student.vectors[f"{student.depth.read}.query"]) // student.shape.head_size
    stays = torch.cat([*shown, torch.ones(last_heads, dtype=torch.bool)])
    narrow.heads |= {name: student.heads[name][stays] for name in ("attends", "attended")}
    return narrow
