"""Thinning the heads: keeping the units, and the last layer's attention, on which the scores depend
most.
"""

from collections import defaultdict
from dataclasses import replace

import torch
from torch import Tensor

from padan.coref.resolvers.encoder.heads import Sizes, head_shapes
from training.compact.imitation import Aims, score_loss
from training.compact.student import Run, Student
from training.compact.teacher import Lecture, windows_of

_ATTENTION = "attention"


def thinned(student: Student, lectures: list[Lecture], sizes: Sizes, last_heads: int) -> Student:
    """`last_heads` stay in the layer of which only the attention is read."""
    # With names for its sizes, `head_shapes` tells which units each axis of a matrix runs over.
    axes = head_shapes(student.shape.width, _ATTENTION, Sizes(*Sizes._fields))
    worth = _worth(student, lectures, axes)
    kept = {name: _best(worth[name], size) for name, size in sizes._asdict().items()}
    last, size = student.depth.read, student.shape.head_size
    earlier = len(worth[_ATTENTION]) - len(student.vectors[f"{last}.query"]) // size
    of_last = _best(worth[_ATTENTION][earlier:], last_heads)
    kept[_ATTENTION] = torch.cat([torch.arange(earlier), earlier + of_last])
    thin = replace(
        student,
        matrices=dict(student.matrices),
        vectors=dict(student.vectors),
        heads=dict(student.heads),
    )
    for name, units in axes.items():
        for axis, unit in enumerate(units):
            if unit in kept:
                thin.heads[name] = thin.heads[name].index_select(axis, kept[unit])
    columns = (size * of_last[:, None] + torch.arange(size)).flatten()
    for name in (f"{last}.query", f"{last}.key"):
        thin.matrices[name], thin.vectors[name] = (
            student.matrices[name][:, columns],
            student.vectors[name][columns],
        )
    return thin


def _best(worth: Tensor, count: int) -> Tensor:
    return worth.topk(count).indices.sort().values


def _worth(student: Student, lectures: list[Lecture], axes: dict[str, tuple]) -> dict[str, Tensor]:
    """The squared change in each lecture's loss that silencing a unit would make, to the first
    order.
    """
    readers = [
        name for name, units in axes.items() if len(units) == 2 and isinstance(units[0], str)
    ]
    heads = {name: each.clone().requires_grad_() for name, each in student.heads.items()}
    worth = defaultdict(float)
    for lecture in lectures:
        loss = score_loss(
            lecture, Run(student, windows_of([lecture])).encoded(), heads, Aims(temperature=0.01)
        )
        gradients = torch.autograd.grad(
            loss, [heads[name] for name in readers], materialize_grads=True
        )
        for name, gradient in zip(readers, gradients, strict=True):
            worth[axes[name][0]] += (gradient * student.heads[name]).sum(1).square()
    return worth
