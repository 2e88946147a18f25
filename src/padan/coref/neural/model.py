"""A trained neural resolver. The ranker's passes ask the questions, and the network and the forests both answer."""

from functools import partial
from math import nan
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from padan.coref.chains import Pass
from padan.coref.document import Span
from padan.coref.neural.encoder import Encoder
from padan.coref.neural.heads import Heads
from padan.coref.neural.inputs import mention_inputs, question_inputs, token_inputs
from padan.coref.neural.subwords import Subwords
from padan.coref.ranker.choice import Question
from padan.coref.ranker.detection import detect
from padan.coref.ranker.discourse import Discourse
from padan.coref.ranker.forest import Array
from padan.coref.ranker.model import Ranker
from padan.coref.ranker.passes import ranker_passes
from padan.coref.ranker.referents import Referents
from padan.coref.ranker.spans import Spans
from padan.coref.ranker.words import Words
from padan.text.tokens import Token

_AT_ONCE = 2048


class Mix(NamedTuple):
    """The weights of the two opinions."""

    forest_links: float = 0.6
    network_links: float = 0.5
    forest_spans: float = 0.5
    network_spans: float = 0.5
    span_bias: float = 0.0


class _Reading(Discourse):
    vectors: Tensor
    """One for each mention."""


class Neural:
    def __init__(self, ranker: Ranker, encoder: Encoder, heads: Heads, mix: Mix) -> None:
        self.ranker, self.encoder, self.heads, self.mix = ranker, encoder, heads, mix

    @torch.inference_mode()
    def prepare(self, text: str, sentences: list[list[Token]], given: list[Span] | None) -> tuple[Discourse, Referents]:
        words = Words(sentences)
        tokens = self._read(words)
        if given is None:
            spans = detect(words, self.ranker.forests["mention"], self.ranker.coverage, partial(self._revise, tokens))
        else:
            spans = dict.fromkeys(given, nan)
        reading = _Reading(text, sentences, words, spans, given is not None)
        parts = torch.as_tensor(mention_inputs(reading)).split(_AT_ONCE)
        reading.vectors = torch.cat([self.heads.mentions(tokens, part) for part in parts])
        return reading, Referents(reading)

    def passes(self) -> dict[str, Pass]:
        def run(name: str, reading: _Reading, referents: Referents) -> Any:
            return ranker_passes(partial(self._choose, reading, referents))[name](reading, referents)

        return {name: partial(run, name) for name in self.ranker.passes()}

    def _read(self, words: Words) -> Tensor:
        """A narrow vector for each token. The encoder holds one window at a time."""
        subwords, encoder = Subwords(words, self.encoder.tokenizer), self.encoder
        narrow = [
            self.heads.subwords(encoder.above(encoder.below(ids))[own].float().cpu())
            for ids, own in subwords.windows(encoder.window)
        ]
        vectors, inputs = torch.cat(narrow), torch.as_tensor(token_inputs(words, subwords))
        del narrow
        return torch.cat([self.heads.tokens(vectors, part) for part in inputs.split(_AT_ONCE)])

    def _revise(self, tokens: Tensor, spans: Spans, scores: Array) -> Array:
        own = []
        for part in torch.as_tensor(np.stack(spans, 1)).split(_AT_ONCE):
            first, end = int(part.min()) - 1, int(part.max()) + 2
            own.append(self.heads.score_spans(tokens[torch.arange(first, end)], part - first).numpy())
        mix = self.mix
        return np.asarray(mix.forest_spans * scores + mix.network_spans * np.concatenate(own) + mix.span_bias)

    @torch.inference_mode()
    def _choose(self, reading: _Reading, referents: Referents, question: Question) -> tuple[int, float] | None:
        if (scores := self.ranker.scores(question)) is None:
            return None
        pairs = question_inputs(reading, question.forest, question.mention.index, question.chains(referents))
        own = self.heads.score_chains(reading.vectors, torch.as_tensor(pairs), len(scores)).numpy()
        return question.decide(self.mix.forest_links * scores + self.mix.network_links * own)
