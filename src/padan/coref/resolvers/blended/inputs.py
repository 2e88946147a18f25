"""Tokens, mentions and the ranker's questions, as the arrays of integers that the heads read.

A discrete fact is written as a string, such as `tag NNP`, and hashed to a *code*, which picks an
embedding. Stored models know a fact only by its code, so neither the strings nor their order may
change.
"""

from collections.abc import Sequence

import numpy as np

from padan.coref.resolvers.blended.subwords import Subwords
from padan.coref.resolvers.ranker.discourse import Discourse
from padan.coref.resolvers.ranker.forest import Array, category
from padan.coref.resolvers.ranker.words import Words

# Each fact is hashed to one of so many embeddings.
CODES = 2048

# The columns of `token_inputs`.
TOKEN_FIRST_SUBWORD = 0
TOKEN_LAST_SUBWORD = 1
TOKEN_CODES = slice(2, None)

# The columns of `mention_inputs`, and of the ranker's candidate spans.
SPAN_FIRST = 0
SPAN_LAST = 1
SPAN_HEAD = 2
_SPAN_COLUMNS = 3

# The columns of `question_inputs`.
PAIR_CANDIDATE = 0
PAIR_MENTION = 1
PAIR_OTHER = 2
PAIR_CODES = slice(3, None)

# A word that occurs more often in the document counts as occurring this often.
_MOST_OCCURRENCES = 4

# Distances up to this are told apart exactly, and greater ones by their number of bits.
_LONGEST_EXACT_DISTANCE = 4
_MOST_DISTANCE_BITS = 8

# Added to the number of bits, so that the distance 5, which has 3, gets the next free bucket.
_BITS_TO_BUCKET = 2


def token_inputs(words: Words, subwords: Subwords) -> Array:
    """A row for each token: its first and last subword, then its codes.

    A blank token follows the last, as in `Words`.
    """
    offsets = [(token.start, token.end - 1) for token in words.tokens]
    offsets.append((0, 0))
    names = [token.name for token in words.tokens]
    names.append("")

    codes = []
    for number, name in enumerate(names):
        occurrences = min(words.counts[words.lower[number]], _MOST_OCCURRENCES)
        token_codes = _codes(
            f"tag {words.tag[number]}",
            f"name {name}",
            f"proper {words.proper[number]} {occurrences}",
        )
        codes.append(token_codes)
    outer_subwords = subwords.at(np.array(offsets))
    return np.column_stack([outer_subwords, codes])


def mention_inputs(discourse: Discourse) -> Array:
    """A row for each mention: its first, its last and its head token."""
    rows = []
    for profile in discourse.profiles:
        mention = profile.mention
        # A given mention may hold no token at all.
        last = max(mention.first, mention.end - 1)
        rows.append((mention.first, last, profile.head))
    table = np.array(rows, np.int64).reshape(-1, _SPAN_COLUMNS)
    blank_token = len(discourse.words.tokens)
    return np.minimum(table, blank_token)


def question_inputs(
    discourse: Discourse,
    forest: str,
    mention: int,
    chains: Sequence[Sequence[int]],
) -> Array:
    """A row for each mention of each candidate chain that this `mention` might join.

    It has the candidate's number, the mention, the chain's mention, and then the pair's codes. In
    the last row the mention is paired with itself, which stands for joining none. So for the
    mention 7 and the chains `[0, 4]` and `[5]`, the rows start with

        0 7 0        0 7 4        1 7 5        2 7 7
    """
    profile = discourse.profiles[mention]
    own = profile.mention
    rows = []
    for candidate, chain in enumerate([*chains, [mention]]):
        has_several = len(chain) > 1
        for index in chain:
            other_profile = discourse.profiles[index]
            other = other_profile.mention
            is_itself = index == mention
            opens_text = index == 0
            same_noun = profile.noun == other_profile.noun
            same_words = own.words == other.words
            adds_no_word = profile.content <= other_profile.content
            drops_no_word = other_profile.content <= profile.content
            shares_a_word = bool(profile.content & other_profile.content)
            codes = _codes(
                f"{forest} {discourse.given} {is_itself}",
                f"{profile.kind} {other_profile.kind} {same_noun} {same_words}",
                f"{forest} mentions {_bucket(mention - index)}",
                f"{forest} sentences {_bucket(own.sentence - other.sentence)}",
                f"tokens {_bucket(own.first - other.end)}",
                f"{forest} {other_profile.role} {opens_text} {has_several}",
                f"{adds_no_word} {drops_no_word} {shares_a_word}",
            )
            rows.append([candidate, mention, index, *codes])
    return np.array(rows)


def anchor_pairs(anchors: Array, pairs: Array) -> tuple[Array, Array]:
    """From each mention's anchor: the anchors of the two mentions in each of the `pairs`."""
    mentions = pairs[:, PAIR_MENTION]
    others = pairs[:, PAIR_OTHER]
    return anchors[mentions], anchors[others]


def mention_anchors(tokens: Array, mentions: Array) -> Array:
    """The first subword of each mention's head, by which the attention table knows its anchor."""
    head_tokens = mentions[:, SPAN_HEAD]
    anchors: Array = tokens[head_tokens, TOKEN_FIRST_SUBWORD]
    return anchors


def _codes(*facts: str) -> list[int]:
    """The place of a fact is hashed with it, so that two with one string stay apart."""
    return [category(f"{place} {fact}") % CODES for place, fact in enumerate(facts)]


def _bucket(distance: int) -> str:
    """Whether a distance is negative, and its rough size: 0 to 4, 5 for 5 to 7, 6 for 8 to 15."""
    size = abs(distance)
    if size > _LONGEST_EXACT_DISTANCE:
        size = _BITS_TO_BUCKET + min(size.bit_length(), _MOST_DISTANCE_BITS)
    return f"{distance < 0} {size}"
