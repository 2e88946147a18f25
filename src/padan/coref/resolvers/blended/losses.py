"""What one annotated document teaches the network."""

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, embedding

from padan.coref.resolvers.blended.attention import Layout, anchors_of
from padan.coref.resolvers.blended.encoder import Encoder
from padan.coref.resolvers.blended.heads import Heads
from padan.coref.resolvers.blended.inputs import mention_inputs, question_inputs, token_inputs
from padan.coref.resolvers.blended.subwords import Subwords
from padan.coref.resolvers.ranker.discourse import Discourse
from padan.coref.resolvers.ranker.teacher import Answer
from padan.coref.resolvers.ranker.training import Lesson

_UNKNOWN = 0.3
"""The weight of a span whose head is in no mention. Most such are mentions that nobody marked."""


class Exercise:
    """The ranker's candidate spans, and the questions that its passes ask, with the annotation's answers."""

    def __init__(self, lesson: Lesson, encoder: Encoder, device: torch.device) -> None:
        subwords = Subwords(lesson.words, encoder.tokenizer)
        right, heads = lesson.spans.right, lesson.candidates.head
        weights = lesson.spans.weight * np.where(np.isin(heads, heads[right]), 1, _UNKNOWN)
        arrays = (
            token_inputs(lesson.words, subwords),
            np.stack(lesson.candidates, 1),
            right,
            weights,
        )
        self._tokens, self._spans, self._marked, self._span_weights = (
            torch.tensor(a, device=device) for a in arrays
        )
        anchors = [
            anchors_of(each.words, subwords, mention_inputs(each)[:, 2])
            for each, _ in lesson.answers
        ]
        self.layout = Layout(np.concatenate(anchors), subwords.windows(encoder.window))
        self._rounds = [
            _Round(each, asked, subwords, self.layout, device)
            for each, asked in lesson.answers
            if asked
        ]
        answers = [answer for _, asked in lesson.answers for answer in asked]
        choices = [[*answer.right, not any(answer.right)] for answer in answers]
        self._right = torch.tensor([each for choice in choices for each in choice], device=device)
        self._question_of = torch.tensor(
            [n for n, choice in enumerate(choices) for _ in choice], device=device
        ).long()
        self._weights = torch.tensor([float(answer.weight) for answer in answers], device=device)

    def loss(self, heads: Heads, states: Tensor, attention: Tensor) -> Tensor:
        """For a question, minus the log of the probability of all its right answers."""
        subwords = heads.subwords(states)
        spans = heads.score_spans(heads.tokens(subwords, self._tokens), self._spans)
        choices = torch.cat(
            [spans[:0], *(each.scores(heads, subwords, attention) for each in self._rounds)]
        )
        wrong = binary_cross_entropy_with_logits(spans, self._marked.float(), reduction="none")
        odds = choices.exp()
        right = self._by_question(odds / self._by_question(odds)[self._question_of] * self._right)
        return (self._span_weights.float() * wrong).sum() - (self._weights * right.log()).sum()

    def _by_question(self, values: Tensor) -> Tensor:
        return torch.zeros_like(self._weights).index_add(0, self._question_of, values)


class _Round:
    """The questions about one set of mentions: the annotated or the detected."""

    def __init__(
        self,
        discourse: Discourse,
        answers: list[Answer],
        subwords: Subwords,
        layout: Layout,
        device: torch.device,
    ) -> None:
        pairs, self._count = [], 0
        for answer in answers:
            pairs.append(question_inputs(discourse, answer.forest, answer.mention, answer.chains))
            pairs[-1][:, 0] += self._count
            self._count += len(answer.chains) + 1
        tokens, mentions, every = (
            token_inputs(discourse.words, subwords),
            mention_inputs(discourse),
            np.vstack(pairs),
        )
        rows = layout.rows(*tokens[mentions[:, 2], 0][every[:, 1:3].T])
        self._inputs = [
            torch.as_tensor(array, device=device) for array in (tokens, mentions, every, rows)
        ]

    def scores(self, heads: Heads, subwords: Tensor, attention: Tensor) -> Tensor:
        tokens, mentions, pairs, rows = self._inputs
        vectors = heads.mentions(heads.tokens(subwords, tokens), mentions)
        return heads.score_chains(vectors, pairs, embedding(rows, attention), self._count)
