"""A trained neural resolver. The ranker's passes ask the questions, and the network and the forests both answer."""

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
from padan.coref.resolvers.blended.inputs import mention_inputs, question_inputs, token_inputs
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

_AT_ONCE = 2048


class Mix(NamedTuple):
    """The weights of the two opinions."""

    forest_links: float = 0.45
    network_links: float = 0.55
    forest_spans: float = 0.4
    network_spans: float = 0.6


class _Reading(Discourse):
    vectors: Tensor
    anchors: Array
    """One of each for each mention."""
    layout: Layout
    attention: Tensor


class Neural:
    def __init__(self, ranker: Ranker, encoder: Encoder, heads: Heads, mix: Mix) -> None:
        self.ranker, self.encoder, self.heads, self.mix = ranker, encoder, heads, mix

    @alone()
    @torch.inference_mode()
    def prepare(
        self, text: str, sentences: list[list[Token]], given: list[Span] | None
    ) -> tuple[Discourse, Referents]:
        words = Words(sentences)
        subwords = Subwords(words, self.encoder.tokenizer)
        inputs, windows = token_inputs(words, subwords), subwords.windows(self.encoder.window)
        if given is None:
            possible_heads = np.flatnonzero(np.logical_or(words.nominal, words.pronoun))
            layout = Layout(anchors_of(words, subwords, possible_heads), windows)
            tokens, attention = self._read(layout, inputs)
            spans = detect(
                words,
                self.ranker.forests["mention"],
                self.ranker.coverage,
                partial(self._revise, tokens),
            )
            reading = _Reading(text, sentences, words, spans, given=False)
        else:
            reading = _Reading(text, sentences, words, dict.fromkeys(given, nan), given=True)
            layout = Layout(anchors_of(words, subwords, mention_inputs(reading)[:, 2]), windows)
            tokens, attention = self._read(layout, inputs)
        mentions = mention_inputs(reading)
        parts = torch.as_tensor(mentions).split(_AT_ONCE)
        reading.vectors = torch.cat([self.heads.mentions(tokens, part) for part in parts])
        reading.anchors, reading.layout, reading.attention = (
            inputs[mentions[:, 2], 0],
            layout,
            attention,
        )
        return reading, Referents(reading)

    def passes(self) -> dict[str, Pass]:
        def run(name: str, reading: _Reading, referents: Referents) -> Any:
            with alone():
                yield from ranker_passes(partial(self._choose, reading, referents))[name](
                    reading, referents
                )

        return {name: partial(run, name) for name in self.ranker.passes()}

    def _read(self, layout: Layout, inputs: Array) -> tuple[Tensor, Tensor]:
        """A narrow vector for each token, and the packed attention table. Each thread holds one window at a time."""

        @alone()
        @torch.inference_mode()
        def read(number: int) -> tuple[Tensor, Tensor]:
            window = layout.windows[number]
            states, queries, keys = self.encoder.above(self.encoder.below(window.ids))
            return self.heads.subwords(states[window.own].float().cpu()), packed(
                layout.measure(number, queries, keys)
            )

        narrow, table = (
            [],
            torch.zeros(layout.bounds[-1], self.encoder.attention_heads, dtype=torch.uint8),
        )
        for number, (part, rows) in enumerate(
            map_in_threads(read, range(len(layout.windows)), THREADS)
        ):
            narrow.append(part)
            table[layout.bounds[number] : layout.bounds[number + 1]] = rows
        vectors = torch.cat(narrow)
        del narrow
        return torch.cat(
            [self.heads.tokens(vectors, part) for part in torch.as_tensor(inputs).split(_AT_ONCE)]
        ), table

    def _revise(self, tokens: Tensor, spans: Spans, scores: Array) -> Array:
        own = []
        for part in torch.as_tensor(np.stack(spans, 1)).split(_AT_ONCE):
            first, end = int(part.min()) - 1, int(part.max()) + 2
            own.append(
                self.heads.score_spans(tokens[torch.arange(first, end)], part - first).numpy()
            )
        return np.asarray(
            self.mix.forest_spans * scores + self.mix.network_spans * np.concatenate(own)
        )

    @torch.inference_mode()
    def _choose(
        self, reading: _Reading, referents: Referents, question: Question
    ) -> tuple[int, float] | None:
        if (scores := self.ranker.scores(question)) is None:
            return None
        pairs = question_inputs(
            reading, question.forest, question.mention.index, question.chains(referents)
        )
        attention = unpacked(
            reading.attention[reading.layout.rows(*reading.anchors[pairs[:, 1:3].T])]
        )
        own = self.heads.score_chains(
            reading.vectors, torch.as_tensor(pairs), attention, len(scores)
        ).numpy()
        return question.decide(self.mix.forest_links * scores + self.mix.network_links * own)
