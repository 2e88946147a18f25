"""How far the student is from the teacher, on one lecture."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from padan.coref.resolvers.encoder.heads import LINK, MEMBER, SAME, TYPES, Encoded, Heads
from padan.coref.resolvers.encoder.learning.losses import Key
from padan.coref.resolvers.encoder.learning.operations import TorchOperations
from padan.coref.resolvers.encoder.scores import Answers, Memory
from padan.coref.resolvers.encoder.selection import possible_spans
from padan.indonesian.pronoun_classes import CLASSES, PARTICIPANTS
from training.compact.student import DTYPE, Weights
from training.compact.teacher import Lecture, Opinion

# Weights of the losses, beside 1 for an item's antecedent.
_SPANS, _SPEECH, _TYPES, _NAMED, _SAME, _MEMBERS = 0.7, 0.15, 0.25, 0.5, 0.1, 0.12
_THIRD_PERSON = 2
_NEVER = -1e4
_OPERATIONS = TorchOperations(torch.device("cpu"), DTYPE, None)


class Aims(NamedTuple):
    """What the student is asked to match."""

    temperature: float = 1.5
    """Above 1 the teacher's second choices count for more. Near 0 only its answers are left."""
    states: float = 6
    """The weight of the squared error in a subword's standardised states."""
    labels: float = 0.4
    """The weight of the links in a labelled document."""


def score_loss(lecture: Lecture, encoded: list[Encoded], weights: Weights, aims: Aims) -> Tensor:
    reading, labels = lecture.lesson.reading, lecture.lesson.labels
    memory, soft, losses = Memory(reading, _OPERATIONS), _Softener(aims.temperature), []
    for page, opinion, read in zip(lecture.lesson.pages, lecture.opinions, encoded, strict=True):
        heads = Heads(weights, _OPERATIONS, reading, page.window, read)
        spans = heads.spans(*possible_spans(reading, page.window))[:, 0]
        losses.append(_SPANS * soft.yes_or_no(spans, opinion.spans).sum())
        losses.append(_SPEECH * soft.choice(heads.speech(), opinion.speech).sum())
        if opinion.items:
            answers = memory.answer(heads, page.window, opinion.items)
            losses += _item_losses(soft, memory, answers, opinion)
            if labels.chain_of and aims.labels:
                losses.append(aims.labels * sum(Key(labels, memory.candidates, answers).losses()))
    return torch.stack(losses).sum()


class _Softener:
    """Cross-entropies with the teacher's scores, less their least value.

    Only the teacher's are ever sharpened.
    """

    def __init__(self, temperature: float) -> None:
        self._wanted, self._own = temperature, max(1, temperature)

    def yes_or_no(self, scores: Tensor, taught: np.ndarray) -> Tensor:
        wanted = torch.tensor(taught).float() / self._wanted
        own, least = (
            binary_cross_entropy_with_logits(each, wanted.sigmoid(), reduction="none")
            for each in (scores.float() / self._own, wanted)
        )
        return self._own * (own - least)

    def choice(self, scores: Tensor, taught: np.ndarray | Tensor) -> Tensor:
        wanted = torch.as_tensor(taught).float() / self._wanted
        own, least = (
            cross_entropy(each, wanted.softmax(1), reduction="none")
            for each in (scores.float() / self._own, wanted)
        )
        return self._own * (own - least)


def _item_losses(
    soft: _Softener, memory: Memory, answers: Answers, opinion: Opinion
) -> list[Tensor]:
    questions, candidates = answers.questions, memory.candidates
    first_new = len(questions.pool) - questions.new
    forms = np.array([candidates.descriptions[number].form for number in questions.pool])
    is_full = ~np.isin(forms, [*CLASSES, "speech"])
    is_third = np.isin(forms, list(CLASSES)) & ~np.isin(forms, list(PARTICIPANTS))
    chances = np.array([candidates.items[number].chance for number in questions.pool])
    worth = torch.tensor((chances**0.5 * np.where(is_third, _THIRD_PERSON, 1))[first_new:]).float()
    rows = questions.own - first_new

    def choices(offered: np.ndarray) -> Tensor:
        tables = []
        for pairs, alone in (
            (answers.pairs, answers.alone),
            (torch.tensor(opinion.pairs), torch.tensor(opinion.alone)),
        ):
            table = torch.full((questions.new, len(forms)), _NEVER)
            table[rows[offered], questions.other[offered]] = pairs[
                np.flatnonzero(offered), LINK
            ].float()
            tables.append(torch.cat([table, alone[:, None].float()], 1))
        return worth * soft.choice(*tables)

    return [
        choices(np.ones(len(rows), bool)).sum(),
        # A pronoun must also tell its noun phrase from the others, and not only follow the last
        # pronoun.
        _NAMED * choices(is_full[questions.other])[np.flatnonzero(~is_full[first_new:])].sum(),
        _SAME
        * (worth[rows] * soft.yes_or_no(answers.pairs[:, SAME], opinion.pairs[:, SAME])).sum(),
        _MEMBERS
        * (
            _as_groups(opinion)[rows]
            * soft.yes_or_no(answers.pairs[:, MEMBER], opinion.pairs[:, MEMBER])
        ).sum(),
        _TYPES * soft.choice(answers.types, opinion.types).sum(),
    ]


def _as_groups(opinion: Opinion) -> Tensor:
    """Only a group's members mean anything."""
    return torch.tensor(opinion.types).float().softmax(1)[:, TYPES.index("group")]
