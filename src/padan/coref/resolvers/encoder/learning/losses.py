"""How wrong the heads are about one lesson."""

from collections.abc import Mapping

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from padan.coref.resolvers.encoder.candidates import Candidates
from padan.coref.resolvers.encoder.heads import LINK, MEMBER, SAME, TYPES, Encoded, Heads
from padan.coref.resolvers.encoder.learning.labels import Labels
from padan.coref.resolvers.encoder.learning.lessons import Lesson, Page
from padan.coref.resolvers.encoder.learning.operations import TorchOperations
from padan.coref.resolvers.encoder.reading import Numbers
from padan.coref.resolvers.encoder.scores import Answers, Memory
from padan.coref.resolvers.encoder.selection import (
    BEGINS,
    INSIDE,
    OUTSIDE,
    Item,
    possible_spans,
    select_mentions,
    select_speech,
)
from padan.indonesian.pronoun_classes import CLASSES

# Weights of the losses, beside 1 for an item's antecedent.
_SPANS = 0.7
_OWN_SPANS = 0.15
_SPEECH = 0.15
_TYPES = 0.25
_NAMED = 0.5
_SAME = 0.08
_MEMBERS = 0.15

_UNMARKED = 0.3
"""What an unmarked span counts in a document that may be partly annotated."""
_MOST_FALSE_MENTIONS = 0.5
"""For each marked one."""
_NO_CHAIN = -1
_NEVER = -1e4


def loss_of(
    lesson: Lesson, encoded: list[Encoded], weights: Mapping[str, Tensor], do: TorchOperations
) -> Tensor:
    reading, labels = lesson.reading, lesson.labels
    memory, losses = Memory(reading, do), []
    for page, read in zip(lesson.pages, encoded, strict=True):
        heads = Heads(weights, do, reading, page.window, read)
        spans = possible_spans(reading, page.window)
        span_scores = heads.spans(*spans)[:, int(labels.has_own_boundaries)].float()
        losses.append(_span_loss(labels, page, spans, span_scores))
        items, speech_scores = list(page.mentions), heads.speech().float()
        if labels.is_complete:
            found = select_mentions(reading, page.window, spans, span_scores.detach().cpu().numpy())
            items += false_mentions(page, found)
        if labels.speakers is None:
            items += select_speech(reading, page.window, speech_scores.detach().cpu().numpy())
        else:
            losses.append(_speech_loss(page, speech_scores))
            items += page.speech
        if items:
            answers = memory.answer(heads, page.window, items)
            losses += Key(labels, memory.candidates, answers).losses()
    return labels.weight * torch.stack(losses).sum()


def false_mentions(page: Page, found: list[Item]) -> list[Item]:
    """Linking must learn to leave these alone. One that only ends in the wrong place is not held against it."""
    starts = {item.first for item in page.mentions}
    return [item for item in found if item.first not in starts][
        : 2 + int(_MOST_FALSE_MENTIONS * len(page.mentions))
    ]


def _span_loss(
    labels: Labels, page: Page, spans: tuple[Numbers, Numbers], scores: Tensor
) -> Tensor:
    stride = page.window.end
    marked = [item.first * stride + item.last for item in page.mentions if item.last < stride]
    is_marked = np.isin(spans[0] * stride + spans[1], marked)
    weights = np.where(is_marked | labels.is_complete, 1, _UNMARKED)
    return (_OWN_SPANS if labels.has_own_boundaries else _SPANS) * _binary_loss(
        scores, is_marked, weights
    )


def _speech_loss(page: Page, scores: Tensor) -> Tensor:
    wanted = torch.full((len(scores),), OUTSIDE, device=scores.device)
    for item in page.speech:
        first, last = item.first - page.window.first, item.last - page.window.first
        wanted[first], wanted[first + 1 : last + 1] = BEGINS, INSIDE
    return _SPEECH * cross_entropy(scores, wanted, reduction="sum")


def _binary_loss(scores: Tensor, wanted: np.ndarray, weights: np.ndarray) -> Tensor:
    targets, counts = (
        torch.as_tensor(each, dtype=torch.float32, device=scores.device)
        for each in (wanted, weights)
    )
    return binary_cross_entropy_with_logits(scores, targets, counts, reduction="sum")


class Key:
    """The right answers to one window's questions."""

    def __init__(self, labels: Labels, candidates: Candidates, answers: Answers) -> None:
        self._labels, self._answers = labels, answers
        questions = answers.questions
        items = [candidates.items[number] for number in questions.pool]
        self._own, self._other = questions.own, questions.other
        self._first_new = len(items) - questions.new
        self._chain = np.array([self._chain_of(item) for item in items])
        self._is_speech = np.array([item.is_speech for item in items])
        self._is_pronoun = np.array(
            [candidates.descriptions[number].form in CLASSES for number in questions.pool]
        )
        self._is_same = (self._chain[self._own] == self._chain[self._other]) & (
            self._chain[self._own] != _NO_CHAIN
        )
        self._is_taught = self._is_pronoun.copy() if labels.is_local else np.ones(len(items), bool)
        self._is_known = np.ones(len(self._own), bool)
        """Whether a pair is known to be right or wrong."""
        if labels.speakers is None:
            self._is_taught &= ~self._is_speech
            self._is_known &= ~self._is_speech[self._other]
        if labels.is_local:  # What comes before a chain's start may be the same entity.
            chain_start = (self._chain[:, None] == self._chain).argmax(1)
            self._is_taught &= chain_start < np.arange(len(items))
            self._is_known &= self._other >= chain_start[self._own]

    def losses(self) -> list[Tensor]:
        scores = self._answers.pairs.float()
        counted = self._is_known & self._is_taught[self._own]
        is_full = ~(self._is_pronoun | self._is_speech)
        return [
            self._choice_loss(scores[:, LINK], self._is_known, self._is_taught),
            # A pronoun must also tell its noun phrase from the others, and not only follow the last pronoun.
            _NAMED
            * self._choice_loss(
                scores[:, LINK], self._is_known & is_full[self._other], self._named(is_full)
            ),
            _SAME * _binary_loss(scores[:, SAME], self._is_same, counted),
            _MEMBERS * self._member_loss(scores[:, MEMBER]),
            _TYPES * self._type_loss(),
        ]

    def _chain_of(self, item: Item) -> int:
        chain = (
            (self._labels.speakers or {}).get(item.span)
            if item.is_speech
            else self._labels.chain_of.get(item.span)
        )
        return _NO_CHAIN if chain is None else chain

    def _named(self, is_full: np.ndarray) -> np.ndarray:
        """The pronouns and speech that have a right noun phrase among their candidates."""
        has_one = np.bincount(self._own, self._is_same & is_full[self._other], len(is_full)) > 0
        return np.asarray(has_one & ~is_full & self._is_taught)

    def _choice_loss(self, scores: Tensor, offered: np.ndarray, asked: np.ndarray) -> Tensor:
        """Minus the log of the summed probability of each item's right candidates, or else of having none."""
        alone = self._answers.alone.float()
        rows, columns = self._own[offered] - self._first_new, self._other[offered]
        table = alone.new_full((len(alone), len(self._chain)), _NEVER)
        table[rows, columns] = scores[np.flatnonzero(offered)]
        table = torch.cat([table, alone[:, None]], 1)
        is_right = np.zeros(table.shape, bool)
        is_right[rows, columns] = self._is_same[offered]
        is_right[:, -1] = ~is_right.any(1)
        right = table.masked_fill(torch.as_tensor(~is_right, device=table.device), _NEVER)
        return (table.logsumexp(1) - right.logsumexp(1))[
            np.flatnonzero(asked[self._first_new :])
        ].sum()

    def _member_loss(self, scores: Tensor) -> Tensor:
        labels, chains = self._labels, self._chain.tolist()
        is_member = np.zeros((len(chains), len(chains)), bool)
        is_group = np.zeros(len(chains), bool)
        for place, chain in enumerate(chains):
            is_group[place] = chain in labels.members or labels.types.get(chain) == TYPES.index(
                "group"
            )
            if chain in labels.members:
                is_member[place] = np.isin(self._chain, list(labels.members[chain]))
        return _binary_loss(scores, is_member[self._own, self._other], is_group[self._own])

    def _type_loss(self) -> Tensor:
        scores = self._answers.types.float()
        wanted = [
            self._labels.types.get(chain, -1) for chain in self._chain[self._first_new :].tolist()
        ]
        return cross_entropy(
            scores, torch.tensor(wanted, device=scores.device), ignore_index=-1, reduction="sum"
        )
