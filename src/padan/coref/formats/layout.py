"""What the writers share: the mentions that a format can hold, and the words to hang them on."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from padan.coref.document import Document, Span, opening_order
from padan.indonesian.clitics import split_clitics
from padan.indonesian.frontend import front_end
from padan.indonesian.sentences import group_sentences
from padan.indonesian.tokens import split_words

Losses = Counter[str]
"""What a format could not hold, and how often."""

Written = list[Span]
"""A word as it is written, in the parts that clitics and mentions cut it into."""


class Marked(NamedTuple):
    start: int
    end: int
    chain: int


def trimmed(text: str, span: Span) -> Span | None:
    inside = text[span[0] : span[1]]
    start = span[1] - len(inside.lstrip())
    return (start, start + len(inside.strip())) if inside.strip() else None


def writable_mentions(document: Document, losses: Losses, may_cross: bool) -> list[Marked]:
    """In the order in which they open. Brackets cannot show two mentions of one chain that cross."""
    chain_of: dict[Span, int] = {}
    for number, chain in enumerate(document.clusters):
        for span in chain:
            inner = trimmed(document.text, span)
            if inner is None or inner in chain_of:
                losses["blank or repeated mentions"] += 1
            else:
                losses["white space at the edge of a mention"] += inner != span
                chain_of[inner] = number
    kept: list[Marked] = []
    around: list[Marked] = []
    for start, end in sorted(chain_of, key=opening_order):
        mention = Marked(start, end, chain_of[start, end])
        around = [outer for outer in around if outer.end > start]
        if any(
            outer.end < end and (not may_cross or outer.chain == mention.chain) for outer in around
        ):
            losses["mentions that cross another"] += 1
        else:
            around.append(mention)
            kept.append(mention)
    return kept


def lay_out(document: Document, mentions: list[Marked]) -> list[list[Written]]:
    """Sentences that hold every visible character. Each mention is whole parts of one sentence."""
    text, cuts = document.text, {edge for mention in mentions for edge in mention[:2]}
    sentences = document.tokens
    if sentences is None:
        written = group_sentences(text, split_words(text))
        sentences = [[(token.start, token.end) for token in sentence] for sentence in written]
        parts = (
            part
            for sentence in written
            for part in split_clitics(text, sentence, front_end().lexicon)
        )
        cuts.update(edge for part in parts for edge in (part.start, part.end))
    word_edges = sorted({edge for sentence in sentences for span in sentence for edge in span})
    openings, part_edges = {sentence[0][0] for sentence in sentences if sentence}, sorted(cuts)
    starts, reach, passed = [mention.start for mention in mentions], 0, 0
    result: list[list[Written]] = []
    for chunk in re.finditer(r"\S+", text):
        for word in _cut(chunk.span(), word_edges):
            begun = bisect_left(starts, word[0])
            reach, passed = (
                max([reach, *(mention.end for mention in mentions[passed:begun])]),
                begun,
            )
            if not result or (word[0] in openings and reach <= word[0]):
                result.append([])
            result[-1].append(_cut(word, part_edges))
    return result


def _cut(span: Span, edges: list[int]) -> list[Span]:
    return list(
        pairwise(
            [span[0], *edges[bisect_right(edges, span[0]) : bisect_left(edges, span[1])], span[1]]
        )
    )


def brackets(
    mentions: Iterable[Marked],
    words: Sequence[Span],
    name: Callable[[Marked], str],
    more: Callable[[Marked], str],
) -> dict[int, list[str]]:
    """For the number of each word, its `(name more`, `(name more)` and `name)` in the order that nests."""
    first, last = (
        {span[0]: i for i, span in reversed(list(enumerate(words)))},
        {s[1]: i for i, s in enumerate(words)},
    )
    opening, alone, closing = (defaultdict[int, list[str]](list) for _ in range(3))
    for mention in mentions:
        i, j = first[mention.start], last[mention.end]
        if i == j:
            alone[i].append(f"({name(mention)}{more(mention)})")
        else:
            opening[i].append(f"({name(mention)}{more(mention)}")
            closing[j].insert(0, f"{name(mention)})")
    return {
        i: closing[i] + opening[i] + alone[i] if opening[i] else alone[i] + closing[i]
        for i in {*opening, *alone, *closing}
    }
