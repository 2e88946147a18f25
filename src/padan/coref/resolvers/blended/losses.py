"""What one annotated document teaches the network.

The network learns the ranker's two jobs from the ranker's own examples. For each candidate span it
learns whether it is a mention. For each question of a pass it learns which answers are right. A
question may have several right answers, and then their summed probability counts: with 0.5 and
0.3 on two right chains, its loss is -log(0.8).
"""

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, embedding

from padan.coref.resolvers.blended.attention import Layout, anchors_of
from padan.coref.resolvers.blended.encoder import Encoder
from padan.coref.resolvers.blended.heads import Heads
from padan.coref.resolvers.blended.inputs import (
    PAIR_CANDIDATE,
    SPAN_HEAD,
    anchor_pairs,
    mention_anchors,
    mention_inputs,
    question_inputs,
    token_inputs,
)
from padan.coref.resolvers.blended.subwords import Subwords
from padan.coref.resolvers.ranker.discourse import Discourse
from padan.coref.resolvers.ranker.forest import Array
from padan.coref.resolvers.ranker.training import Lesson
from padan.coref.resolvers.ranker.training_examples import Answer

# The weight of a span whose head is in no mention. Most such are mentions that nobody marked.
_UNKNOWN_SPAN_WEIGHT = 0.3


class Exercise:
    """The ranker's candidate spans and its passes' questions, with the annotation's answers."""

    def __init__(self, lesson: Lesson, encoder: Encoder, device: torch.device) -> None:
        subwords = Subwords(lesson.words, encoder.tokenizer)
        self._tokens = torch.tensor(token_inputs(lesson.words, subwords), device=device)
        self._spans = torch.tensor(np.stack(lesson.candidates, axis=1), device=device)
        self._is_marked = torch.tensor(lesson.spans.right, device=device)
        self._span_weights = torch.tensor(_span_weights(lesson), device=device)

        self.layout = Layout(_anchors(lesson, subwords), subwords.windows(encoder.window))
        self._rounds = []
        all_answers = []
        for discourse, answers in lesson.answers:
            if answers:
                self._rounds.append(_Round(discourse, answers, subwords, self.layout, device))
                all_answers += answers

        # The choices of all the questions stand in one row. The last of each is to join no chain.
        is_right = []
        question_of = []
        for number, answer in enumerate(all_answers):
            choices = [*answer.right, not any(answer.right)]
            is_right += choices
            question_of += [number] * len(choices)
        weights = [float(answer.weight) for answer in all_answers]
        self._is_right = torch.tensor(is_right, device=device)
        self._question_of = torch.tensor(question_of, device=device).long()
        self._question_weights = torch.tensor(weights, device=device)

    def loss(self, heads: Heads, states: Tensor, attention: Tensor) -> Tensor:
        """The weighted sum of the losses of all spans and all questions."""
        subwords = heads.subwords(states)
        tokens = heads.tokens(subwords, self._tokens)
        span_scores = heads.score_spans(tokens, self._spans)
        # The empty tensor stands first, since a document may have no question.
        scores = [span_scores[:0]]
        scores += [each.scores(heads, subwords, attention) for each in self._rounds]
        choice_scores = torch.cat(scores)

        span_losses = binary_cross_entropy_with_logits(
            span_scores,
            self._is_marked.float(),
            reduction="none",
        )
        odds = choice_scores.exp()
        total_odds = self._sum_by_question(odds)
        chances = odds / total_odds[self._question_of]
        chance_of_right = self._sum_by_question(chances * self._is_right)

        span_loss = (self._span_weights.float() * span_losses).sum()
        log_likelihood = (self._question_weights * chance_of_right.log()).sum()
        return span_loss - log_likelihood

    def _sum_by_question(self, values: Tensor) -> Tensor:
        zeros = torch.zeros_like(self._question_weights)
        return zeros.index_add(0, self._question_of, values)


def _span_weights(lesson: Lesson) -> Array:
    head_tokens = lesson.candidates.head
    marked_heads = head_tokens[lesson.spans.right]
    is_known = np.isin(head_tokens, marked_heads)
    weights: Array = lesson.spans.weight * np.where(is_known, 1, _UNKNOWN_SPAN_WEIGHT)
    return weights


def _anchors(lesson: Lesson, subwords: Subwords) -> Array:
    """The anchors of the mentions of all rounds, so that one attention table serves them all."""
    anchors = []
    for discourse, _ in lesson.answers:
        head_tokens = mention_inputs(discourse)[:, SPAN_HEAD]
        anchors.append(anchors_of(discourse.words, subwords, head_tokens))
    return np.concatenate(anchors)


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
        # Choices are numbered on through all the questions, so that one call can score them all.
        self._choice_count = 0
        questions = []
        for answer in answers:
            question = question_inputs(discourse, answer.forest, answer.mention, answer.chains)
            question[:, PAIR_CANDIDATE] += self._choice_count
            questions.append(question)
            self._choice_count += len(answer.chains) + 1

        tokens = token_inputs(discourse.words, subwords)
        mentions = mention_inputs(discourse)
        pairs = np.vstack(questions)
        anchors = mention_anchors(tokens, mentions)
        attention_rows = layout.rows(*anchor_pairs(anchors, pairs))

        self._tokens = torch.as_tensor(tokens, device=device)
        self._mentions = torch.as_tensor(mentions, device=device)
        self._pairs = torch.as_tensor(pairs, device=device)
        self._attention_rows = torch.as_tensor(attention_rows, device=device)

    def scores(self, heads: Heads, subwords: Tensor, attention: Tensor) -> Tensor:
        """The log-odds of each choice of each question."""
        tokens = heads.tokens(subwords, self._tokens)
        mentions = heads.mentions(tokens, self._mentions)
        pair_attention = embedding(self._attention_rows, attention)
        return heads.score_chains(mentions, self._pairs, pair_attention, self._choice_count)
