"""Tokens, spans and questions as the arrays that the heads read."""

from collections.abc import Sequence

import numpy as np

from padan.coref.resolvers.blended.subwords import Subwords
from padan.coref.resolvers.ranker.discourse import Discourse
from padan.coref.resolvers.ranker.forest import Array, category
from padan.coref.resolvers.ranker.words import Words

CODES = 2048
"""Each discrete feature is hashed to one of so many embeddings."""


def _codes(*features: str) -> list[int]:
    return [category(f"{place} {feature}") % CODES for place, feature in enumerate(features)]


def _bucket(distance: int) -> str:
    size = abs(distance)
    return f"{distance < 0} {size if size < 5 else 2 + min(size.bit_length(), 8)}"


def token_inputs(words: Words, subwords: Subwords) -> Array:
    """For each token its first and last subword, then its codes. A blank one follows, as in `Words`."""
    edges = np.array([(token.start, token.end - 1) for token in words.tokens] + [(0, 0)])
    names = [token.name for token in words.tokens] + [""]
    codes = [
        _codes(
            f"tag {words.tag[i]}",
            f"name {name}",
            f"proper {words.proper[i]} {min(words.counts[words.lower[i]], 4)}",
        )
        for i, name in enumerate(names)
    ]
    return np.column_stack([subwords.at(edges), codes])


def mention_inputs(discourse: Discourse) -> Array:
    """First, last and head token."""
    last = len(discourse.words.tokens)
    rows = [
        (own.mention.first, max(own.mention.first, own.mention.end - 1), own.head)
        for own in discourse.profiles
    ]
    return np.minimum(np.array(rows, np.int64).reshape(-1, 3), last)


def question_inputs(
    discourse: Discourse, forest: str, mention: int, chains: Sequence[Sequence[int]]
) -> Array:
    """A row for each mention of each candidate chain: the candidate's number, the two mentions, then their codes.
    In the last row the mention is paired with itself, for joining none."""
    own, rows = discourse.profiles[mention], []
    for number, chain in enumerate([*chains, [mention]]):
        for index in chain:
            other = discourse.profiles[index]
            codes = _codes(
                f"{forest} {discourse.given} {index == mention}",
                f"{own.kind} {other.kind} {own.noun == other.noun} {own.mention.words == other.mention.words}",
                f"{forest} mentions {_bucket(mention - index)}",
                f"{forest} sentences {_bucket(own.mention.sentence - other.mention.sentence)}",
                f"tokens {_bucket(own.mention.first - other.mention.end)}",
                f"{forest} {other.role} {index == 0} {len(chain) > 1}",
                f"{own.content <= other.content} {other.content <= own.content} {bool(own.content & other.content)}",
            )
            rows.append([number, mention, index, *codes])
    return np.array(rows)
