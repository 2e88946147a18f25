"""The small networks that score spans and antecedents from the encoder's states.

Each method takes what an earlier one gave:

    states -> subwords -> tokens -> score_spans                 is this span a mention?
                                 -> mentions -> score_chains    which chain does it join?

The names of the layers are those of stored tensors, and the order in which they are made decides
their first random weights.
"""

import torch
from torch import Tensor, nn
from torch.nn.functional import dropout, gelu

from padan.coref.resolvers.blended.inputs import (
    CODES,
    PAIR_CANDIDATE,
    PAIR_CODES,
    PAIR_MENTION,
    PAIR_OTHER,
    SPAN_FIRST,
    SPAN_LAST,
    TOKEN_CODES,
    TOKEN_FIRST_SUBWORD,
    TOKEN_LAST_SUBWORD,
)

# A token's vector is so many times shorter than the encoder's state.
_NARROWING = 3

# A span is read from five tokens: its first, its last and its head, and those before and after it.
_SPAN_PLACES = 5

# Spans of more tokens than this count as having this many.
_LONGEST_SPAN = 12

# A mention has four vectors, one for each part that it can play in a pair.
_ROLES = 4
_AS_MENTION = 0
_AS_ANTECEDENT = 1
_LIKENESS_AS_MENTION = 2
_LIKENESS_AS_ANTECEDENT = 3

# A pair has the attention from the mention to the antecedent, and the attention back.
_DIRECTIONS = 2

# Taken from the attention table's values, which start at 0, to bring them around zero.
_ATTENTION_CENTRE = 1

_DROPOUT = 0.3
_ATTENTION_DROPOUT = 0.1

# Added to a dimension's spread, so that one that hardly varies is not magnified.
_LEAST_SPREAD = 0.01

# Log-odds are held within this bound, so that their exponentials neither overflow nor vanish.
_LARGEST_LOG_ODDS = 30


class Heads(nn.Module):
    """For an encoder with states of this `width`, and so many adapted `attention_heads`."""

    mean: Tensor
    spread: Tensor

    def __init__(self, width: int, attention_heads: int) -> None:
        super().__init__()
        size = width // _NARROWING
        half = size // 2
        self._half = half

        # For subwords and tokens.
        self.register_buffer("mean", torch.zeros(width))
        self.register_buffer("spread", torch.ones(width))
        self.narrow = nn.Linear(width, size)
        self.token_codes = nn.Embedding(CODES, size)

        # For spans and mentions.
        self.lengths = nn.Embedding(_LONGEST_SPAN, size)
        self.edges = nn.Linear(size, _SPAN_PLACES * half)
        self.is_mention = nn.Linear(half, 1)
        self.span = nn.Linear(_SPAN_PLACES * size, size)
        self.roles = nn.Linear(size, _ROLES * half)

        # For pairs of mentions.
        self.pair_codes = nn.Embedding(CODES, half)
        self.likeness = nn.Linear(half, half)
        self.attention = nn.Linear(_DIRECTIONS * attention_heads, half)
        self.is_link = nn.Linear(half, 1)

        # So a code that training never meets adds nothing.
        for table in (self.token_codes, self.lengths, self.pair_codes):
            nn.init.zeros_(table.weight)

    def standardise(self, states: list[Tensor]) -> None:
        """Measure each dimension in a sample of states, since a few are far larger than most."""
        sample = torch.cat(states)
        self.mean.copy_(sample.mean(dim=0))
        self.spread.copy_(sample.std(dim=0, correction=0) + _LEAST_SPREAD)

    def subwords(self, states: Tensor) -> Tensor:
        """A narrow vector for each of the encoder's states."""
        standardised = (states - self.mean) / self.spread
        return self.narrow(self._dropped(standardised))

    def tokens(self, subwords: Tensor, inputs: Tensor) -> Tensor:
        """A vector for each row of `token_inputs`: the mean of its outer subwords, plus codes."""
        first = inputs[:, TOKEN_FIRST_SUBWORD]
        last = inputs[:, TOKEN_LAST_SUBWORD]
        mean = (subwords[first] + subwords[last]) / 2
        codes = self.token_codes(inputs[:, TOKEN_CODES])
        return mean + codes.sum(dim=1)

    def score_spans(self, tokens: Tensor, spans: Tensor) -> Tensor:
        """The log-odds that each span is a mention. A span is a first, a last and a head token."""
        count = len(tokens)
        # What a token adds in each of the five places is computed once, for all its spans.
        by_place = self.edges(self._dropped(tokens)).view(count, _SPAN_PLACES, -1)
        places = _places(spans, count)
        hidden = sum(by_place[numbers, place] for place, numbers in enumerate(places))
        length = self._length(spans)[:, : self._half]
        return self.is_mention(gelu(hidden + length))[:, 0]

    def mentions(self, tokens: Tensor, spans: Tensor) -> Tensor:
        """For each span, its vector for each role in a pair."""
        places = _places(spans, len(tokens))
        joined = torch.cat([tokens[numbers] for numbers in places], dim=1)
        hidden = self.span(self._dropped(joined))
        vectors = gelu(hidden + self._length(spans))
        roles = self.roles(self._dropped(vectors))
        return roles.view(len(spans), _ROLES, self._half)

    def score_chains(
        self,
        mentions: Tensor,
        pairs: Tensor,
        attention: Tensor,
        count: int,
    ) -> Tensor:
        """For each of `count` candidate chains, the soft maximum of the scores of its mentions.

        `pairs` are from `question_inputs`, and `attention` has two rows of the attention table for
        each of them.
        """
        own = mentions[pairs[:, PAIR_MENTION]]
        other = mentions[pairs[:, PAIR_OTHER]]
        hidden = own[:, _AS_MENTION] + other[:, _AS_ANTECEDENT]
        product = own[:, _LIKENESS_AS_MENTION] * other[:, _LIKENESS_AS_ANTECEDENT]
        hidden = hidden + self.likeness(product)
        codes = self.pair_codes(pairs[:, PAIR_CODES])
        hidden = hidden + codes.sum(dim=1)
        centred = attention.flatten(1) - _ATTENTION_CENTRE
        hidden = hidden + self.attention(dropout(centred, _ATTENTION_DROPOUT, self.training))

        log_odds = self.is_link(gelu(hidden))[:, 0]
        odds = log_odds.clamp(-_LARGEST_LOG_ODDS, _LARGEST_LOG_ODDS).exp()
        candidates = pairs[:, PAIR_CANDIDATE]
        summed_odds = odds.new_zeros(count).index_add(0, candidates, odds)
        return summed_odds.log()

    def _length(self, spans: Tensor) -> Tensor:
        """A vector for the length of each span."""
        further_tokens = spans[:, SPAN_LAST] - spans[:, SPAN_FIRST]
        return self.lengths(further_tokens.clamp(max=_LONGEST_SPAN - 1))

    def _dropped(self, values: Tensor) -> Tensor:
        return dropout(values, _DROPOUT, self.training)


def _places(spans: Tensor, count: int) -> list[Tensor]:
    """The numbers of the five tokens that each span is read from, among `count` tokens."""
    first, last, head = spans.T
    # Before the text's first token comes the number -1, which is the blank token at the end.
    before = first - 1
    after = (last + 1).clamp(max=count - 1)
    return [first, last, head, before, after]
