"""What one annotated document teaches the network."""

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from padan.coref.neural.heads import Heads
from padan.coref.neural.inputs import mention_inputs, question_inputs, token_inputs
from padan.coref.neural.subwords import Subwords
from padan.coref.ranker.discourse import Discourse
from padan.coref.ranker.teacher import Answer
from padan.coref.ranker.training import Lesson

_UNKNOWN = 0.3
"""The weight of a span whose head is in no mention. Most such are mentions that nobody marked."""


class Exercise:
    """The ranker's candidate spans, and the questions that its passes ask, with the annotation's answers."""

    def __init__(self, lesson: Lesson, subwords: Subwords, device: torch.device) -> None:
        right, heads = lesson.spans.right, lesson.candidates.head
        weights = lesson.spans.weight * np.where(np.isin(heads, heads[right]), 1, _UNKNOWN)
        arrays = token_inputs(lesson.words, subwords), np.stack(lesson.candidates, 1), right, weights
        self._tokens, self._spans, self._right, self._weights = (torch.as_tensor(a, device=device) for a in arrays)
        self._rounds = [_Round(each, answers, subwords, device) for each, answers in lesson.answers if answers]

    def loss(self, heads: Heads, subwords: Tensor) -> Tensor:
        scores = heads.score_spans(heads.tokens(subwords, self._tokens), self._spans)
        loss = binary_cross_entropy_with_logits(scores, self._right.float(), self._weights.float(), reduction="sum")
        return sum((each.loss(heads, subwords) for each in self._rounds), loss) / 100


class _Round:
    """The questions about one set of mentions: the annotated or the detected."""

    def __init__(self, discourse: Discourse, answers: list[Answer], subwords: Subwords, device: torch.device) -> None:
        pairs, question_of, right = [], list[int](), list[bool]()
        for number, answer in enumerate(answers):
            pairs.append(question_inputs(discourse, answer.forest, answer.mention, answer.chains))
            pairs[-1][:, 0] += len(right)
            right += [*answer.right, not any(answer.right)]
            question_of += [number] * (len(answer.right) + 1)
        inputs = token_inputs(discourse.words, subwords), mention_inputs(discourse), np.concatenate(pairs)
        self._inputs = [torch.as_tensor(array, device=device) for array in inputs]
        weights = [float(answer.weight) for answer in answers]
        self._answers = [torch.as_tensor(values, device=device) for values in (question_of, right, weights)]

    def loss(self, heads: Heads, subwords: Tensor) -> Tensor:
        """Minus the log of the probability of all the right answers."""
        (tokens, mentions, pairs), (question_of, right, weights) = self._inputs, self._answers
        odds = heads.score_chains(heads.mentions(heads.tokens(subwords, tokens), mentions), pairs, len(right)).exp()
        total, correct = (odds.new_zeros(len(weights)).index_add(0, question_of, each) for each in (odds, odds * right))
        return (weights * (total.log() - correct.log())).sum()
