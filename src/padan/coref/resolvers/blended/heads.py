"""The small networks that score spans and antecedents from the encoder's states."""

import torch
from torch import Tensor, nn
from torch.nn.functional import dropout, gelu

from padan.coref.resolvers.blended.inputs import CODES

_LONGEST = 12
_DROPOUT, _ATTENTION_DROPOUT = 0.3, 0.1


class Heads(nn.Module):
    mean: Tensor
    spread: Tensor

    def __init__(self, width: int, attention_heads: int) -> None:
        super().__init__()
        size = width // 3
        half = self._half = size // 2
        self.register_buffer("mean", torch.zeros(width))
        self.register_buffer("spread", torch.ones(width))
        self.narrow = nn.Linear(width, size)
        self.token_codes, self.lengths = nn.Embedding(CODES, size), nn.Embedding(_LONGEST, size)
        self.edges, self.is_mention = nn.Linear(size, 5 * half), nn.Linear(half, 1)
        self.span = nn.Linear(5 * size, size)
        self.roles = nn.Linear(size, 4 * half)
        self.pair_codes, self.likeness = nn.Embedding(CODES, half), nn.Linear(half, half)
        self.attention = nn.Linear(2 * attention_heads, half)
        self.is_link = nn.Linear(half, 1)
        for table in (self.token_codes, self.lengths, self.pair_codes):
            nn.init.zeros_(table.weight)

    def standardise(self, states: list[Tensor]) -> None:
        """From a sample. A few dimensions of an encoder are far larger than the rest."""
        sample = torch.cat(states)
        self.mean.copy_(sample.mean(0))
        self.spread.copy_(sample.std(0, correction=0) + 0.01)

    def subwords(self, states: Tensor) -> Tensor:
        return self.narrow(self._dropped((states - self.mean) / self.spread))

    def tokens(self, subwords: Tensor, inputs: Tensor) -> Tensor:
        """`inputs` are from `token_inputs`."""
        return (subwords[inputs[:, 0]] + subwords[inputs[:, 1]]) / 2 + self.token_codes(
            inputs[:, 2:]
        ).sum(1)

    def score_spans(self, tokens: Tensor, spans: Tensor) -> Tensor:
        """The log-odds that each of `spans` is marked. They have a first, a last and a head token."""
        edges = self.edges(self._dropped(tokens)).view(len(tokens), 5, -1)
        hidden = sum(edges[place, role] for role, place in enumerate(_places(spans, len(tokens))))
        return self.is_mention(gelu(hidden + self._length(spans)[:, : self._half]))[:, 0]

    def mentions(self, tokens: Tensor, spans: Tensor) -> Tensor:
        parts = torch.cat([tokens[place] for place in _places(spans, len(tokens))], 1)
        vectors = gelu(self.span(self._dropped(parts)) + self._length(spans))
        return self.roles(self._dropped(vectors)).view(len(spans), 4, self._half)

    def score_chains(
        self, mentions: Tensor, pairs: Tensor, attention: Tensor, count: int
    ) -> Tensor:
        """For each of `count` candidates, the soft maximum over its mentions.

        `pairs` are from `question_inputs`, and `attention` has two rows of the attention table for each.
        """
        own, other = mentions[pairs[:, 1]], mentions[pairs[:, 2]]
        hidden = (
            own[:, 0]
            + other[:, 1]
            + self.likeness(own[:, 2] * other[:, 3])
            + self.pair_codes(pairs[:, 3:]).sum(1)
        )
        hidden = hidden + self.attention(
            dropout(attention.flatten(1) - 1, _ATTENTION_DROPOUT, self.training)
        )
        odds = self.is_link(gelu(hidden))[:, 0].clamp(-30, 30).exp()
        return odds.new_zeros(count).index_add(0, pairs[:, 0], odds).log()

    def _length(self, spans: Tensor) -> Tensor:
        return self.lengths((spans[:, 1] - spans[:, 0]).clamp(max=_LONGEST - 1))

    def _dropped(self, values: Tensor) -> Tensor:
        return dropout(values, _DROPOUT, self.training)


def _places(spans: Tensor, count: int) -> list[Tensor]:
    """A span's three tokens, and those before and after it."""
    return [*spans.T, spans[:, 0] - 1, (spans[:, 1] + 1).clamp(max=count - 1)]
