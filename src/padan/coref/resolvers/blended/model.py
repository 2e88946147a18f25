"""A trained version 1 neural model, as a resolver.

The encoder reads the text once. Then the ranker finds mentions and runs its passes as it does
alone, but each of its scores is blended with the network's. If the forest gives a link the log-odds
2 and the network -1, then by the usual `Mix` it has 0.45 * 2 - 0.55 * 1 = 0.35.
"""

from functools import partial
from math import nan
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from padan.coref.chains import Pass
from padan.coref.document import Span
from padan.coref.resolvers.blended.attention import Layout, anchors_of, packed, unpacked
from padan.coref.resolvers.blended.encoder import Encoder
from padan.coref.resolvers.blended.heads import Heads
from padan.coref.resolvers.blended.inputs import (
    SPAN_HEAD,
    anchor_pairs,
    mention_anchors,
    mention_inputs,
    question_inputs,
    token_inputs,
)
from padan.coref.resolvers.blended.subwords import Subwords
from padan.coref.resolvers.hardware import THREADS, alone
from padan.coref.resolvers.ranker.choice import Question
from padan.coref.resolvers.ranker.detection import detect
from padan.coref.resolvers.ranker.discourse import Discourse
from padan.coref.resolvers.ranker.forest import Array
from padan.coref.resolvers.ranker.model import Ranker
from padan.coref.resolvers.ranker.passes import ranker_passes
from padan.coref.resolvers.ranker.referents import Referents
from padan.coref.resolvers.ranker.spans import Spans
from padan.coref.resolvers.ranker.words import Words
from padan.indonesian.tokens import Token
from padan.runtime.workers import map_in_threads

# The heads take so many tokens or spans at a time, to bound the memory for a long text.
_AT_ONCE = 2048


class Mix(NamedTuple):
    """The weights of the forests' opinion and of the network's, on links and on spans."""

    forest_links: float = 0.45
    network_links: float = 0.55
    forest_spans: float = 0.4
    network_spans: float = 0.6


class _Reading(Discourse):
    """The ranker's view of a text, and what the network needs to score links in it."""

    vectors: Tensor  # For each mention, what `Heads.mentions` gave.
    anchors: Array  # For each mention, the first subword of its head.
    layout: Layout
    attention: Tensor  # The packed table.


class Neural:
    """A ranker, and a network that answers the same questions."""

    def __init__(self, ranker: Ranker, encoder: Encoder, heads: Heads, mix: Mix) -> None:
        self.ranker = ranker
        self.encoder = encoder
        self.heads = heads
        self.mix = mix

    @alone()
    @torch.inference_mode()
    def prepare(
        self,
        text: str,
        sentences: list[list[Token]],
        given: list[Span] | None,
    ) -> tuple[Discourse, Referents]:
        """Read the text, and find its mentions unless they are given."""
        words = Words(sentences)
        subwords = Subwords(words, self.encoder.tokenizer)
        inputs = token_inputs(words, subwords)
        windows = subwords.windows(self.encoder.window)

        if given is None:
            # The mentions are not known yet, so every noun and pronoun is an anchor.
            head_tokens = np.flatnonzero(np.logical_or(words.nominal, words.pronoun))
            layout = Layout(anchors_of(words, subwords, head_tokens), windows)
            tokens, attention = self._read(layout, inputs)
            spans = self._detect(words, tokens)
            reading = _Reading(text, sentences, words, spans, given=False)
        else:
            spans = dict.fromkeys(given, nan)
            reading = _Reading(text, sentences, words, spans, given=True)
            head_tokens = mention_inputs(reading)[:, SPAN_HEAD]
            layout = Layout(anchors_of(words, subwords, head_tokens), windows)
            tokens, attention = self._read(layout, inputs)

        mentions = mention_inputs(reading)
        vectors = [self.heads.mentions(tokens, batch) for batch in _batches(mentions)]
        reading.vectors = torch.cat(vectors)
        reading.anchors = mention_anchors(inputs, mentions)
        reading.layout = layout
        reading.attention = attention
        return reading, Referents(reading)

    def passes(self) -> dict[str, Pass]:
        """The ranker's passes, with the blend as the judge of their questions."""

        def run(name: str, reading: _Reading, referents: Referents) -> Any:
            with alone():
                choose = partial(self._choose, reading, referents)
                propose = ranker_passes(choose)[name]
                yield from propose(reading, referents)

        return {name: partial(run, name) for name in self.ranker.passes()}

    def _read(self, layout: Layout, inputs: Array) -> tuple[Tensor, Tensor]:
        """A narrow vector for each token, and the packed attention table."""
        subwords, attention = self._read_windows(layout)
        tokens = [self.heads.tokens(subwords, batch) for batch in _batches(inputs)]
        return torch.cat(tokens), attention

    def _read_windows(self, layout: Layout) -> tuple[Tensor, Tensor]:
        """The same for each subword. Each thread holds the states of one window at a time."""

        @alone()
        @torch.inference_mode()
        def read(number: int) -> tuple[Tensor, Tensor]:
            window = layout.windows[number]
            states, queries, keys = self.encoder.above(self.encoder.below(window.ids))
            vectors = self.heads.subwords(states[window.own].float().cpu())
            rows = layout.measure(number, queries, keys)
            return vectors, packed(rows)

        bounds = layout.bounds
        attention = torch.zeros(bounds[-1], self.encoder.attention_heads, dtype=torch.uint8)
        subwords = []
        results = map_in_threads(read, range(len(layout.windows)), THREADS)
        for number, (vectors, rows) in enumerate(results):
            subwords.append(vectors)
            attention[bounds[number] : bounds[number + 1]] = rows
        return torch.cat(subwords), attention

    def _detect(self, words: Words, tokens: Tensor) -> dict[Span, float]:
        """The mentions, each with its chance of being one."""
        forest = self.ranker.forests["mention"]
        revise = partial(self._blend_span_scores, tokens)
        return detect(words, forest, self.ranker.coverage, revise)

    def _blend_span_scores(self, tokens: Tensor, spans: Spans, forest_scores: Array) -> Array:
        network_scores = []
        for batch in _batches(np.stack(spans, axis=1)):
            # A batch reads only its own stretch of the tokens, with one more on each side.
            first = int(batch.min()) - 1
            last = int(batch.max()) + 1
            stretch = tokens[torch.arange(first, last + 1)]
            scores = self.heads.score_spans(stretch, batch - first)
            network_scores.append(scores.numpy())
        by_forest = self.mix.forest_spans * forest_scores
        by_network = self.mix.network_spans * np.concatenate(network_scores)
        return np.asarray(by_forest + by_network)

    @torch.inference_mode()
    def _choose(
        self,
        reading: _Reading,
        referents: Referents,
        question: Question,
    ) -> tuple[int, float] | None:
        """The number of the candidate that the mention joins, with the confidence, or None."""
        forest_scores = self.ranker.scores(question)
        if forest_scores is None:
            return None
        chains = question.chains(referents)
        pairs = question_inputs(reading, question.forest, question.mention.index, chains)
        rows = reading.layout.rows(*anchor_pairs(reading.anchors, pairs))
        network_scores = self.heads.score_chains(
            reading.vectors,
            torch.as_tensor(pairs),
            unpacked(reading.attention[rows]),
            count=len(forest_scores),
        )
        by_forest = self.mix.forest_links * forest_scores
        by_network = self.mix.network_links * network_scores.numpy()
        return question.decide(by_forest + by_network)


def _batches(rows: Array) -> tuple[Tensor, ...]:
    batches: tuple[Tensor, ...] = torch.as_tensor(rows).split(_AT_ONCE)
    return batches
