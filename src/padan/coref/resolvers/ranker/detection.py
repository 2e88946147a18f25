"""Choosing the mentions of raw text among the candidate spans.

A forest gives each candidate a chance. Candidates with one head are rivals for one mention, so
their chances add up: if `guru` has 0.1 and `guru baru` (new teacher) has 0.5, then there is a
mention with the chance 0.6, and it is `guru baru`. `detection_rules` says how much chance each
kind of span needs, and which spans cannot stand together.
"""

from collections import defaultdict
from collections.abc import Callable

import numpy as np

from padan.coref.document import Span
from padan.coref.resolvers.ranker.detection_rules import Extent, clash, is_malformed, least_chance
from padan.coref.resolvers.ranker.forest import Array, Forest
from padan.coref.resolvers.ranker.span_features import span_features
from padan.coref.resolvers.ranker.spans import Spans, candidate_spans
from padan.coref.resolvers.ranker.words import Words


def detect(
    words: Words,
    forest: Forest,
    coverage: float,
    revise: Callable[[Spans, Array], Array] | None = None,
) -> dict[Span, float]:
    """Each mention, with the chance that an annotator would mark it.

    That annotator marks `coverage` mentions a token. `revise` may change the forest's log-odds.
    """
    spans = candidate_spans(words)
    if not len(spans.first):
        return {}
    log_odds = forest.score_columns(span_features(words, spans, coverage))
    if revise:
        log_odds = revise(spans, log_odds)
    chances = 1 / (1 + np.exp(-log_odds))
    return select(words, spans, chances)


def select(words: Words, spans: Spans, chances: Array) -> dict[Span, float]:
    """The likeliest span of each head, unless it crosses a likelier one or only rephrases it."""
    summed_by_head = np.bincount(spans.head, chances)
    chance_of_head = np.minimum(summed_by_head, 1).tolist()
    likeliest_first = np.argsort(-chances, kind="stable")
    columns = [column[likeliest_first].tolist() for column in spans]

    taken_heads: set[int] = set()
    # For each token, the mentions so far that hold it.
    holding: dict[int, list[Extent]] = defaultdict(list)
    mentions = {}
    for first, last, head in zip(*columns, strict=True):
        chance = chance_of_head[head]
        if head in taken_heads or chance < least_chance(words, first, last, head):
            continue
        if is_malformed(words, first, last, head):
            continue
        if _clashes_with_any(words, first, last, holding):
            continue

        taken_heads.add(head)
        for position in range(first, last + 1):
            holding[position].append((first, last))
        span = (words.tokens[first].start, words.tokens[last].end)
        mentions[span] = chance
    return mentions


def _clashes_with_any(
    words: Words, first: int, last: int, holding: dict[int, list[Extent]]
) -> bool:
    overlapping: set[Extent] = set()
    for position in range(first, last + 1):
        if position in holding:
            overlapping.update(holding[position])
    for other in overlapping:
        earlier, later = sorted([(first, last), other])
        if clash(words, earlier, later):
            return True
    return False
