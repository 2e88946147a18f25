"""Cuts a text into sentences and words, for the formats that have a row for each word.

Such a format can only mark a mention that is whole rows of one sentence. So a word is cut into
parts at its clitics and wherever a mention starts or ends, and a sentence does not end inside a
mention. `Ia membaca bukunya.` (she reads her book) is one sentence of four words:

    Ia    membaca    buku + nya    .
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from padan.coref.document import Document, Span
from padan.coref.formats.writable_mentions import Marked
from padan.indonesian.clitics import split_clitics
from padan.indonesian.frontend import front_end
from padan.indonesian.sentences import group_sentences
from padan.indonesian.tokens import split_words

_BETWEEN_SPACES = re.compile(r"\S+")


class WrittenWord(NamedTuple):
    """A word as it is written, with the parts that clitics and mentions cut it into."""

    start: int
    end: int
    parts: list[Span]


def lay_out(document: Document, mentions: list[Marked]) -> list[list[WrittenWord]]:
    """Sentences that hold every visible character. Each mention is whole parts of one sentence.

    `mentions` must be in the order in which they open.
    """
    if document.tokens is None:
        sentences, cuts = _find_sentences_and_clitics(document.text)
    else:
        sentences = document.tokens
        cuts = set()
    for mention in mentions:
        cuts.update(mention.span)
    part_edges = sorted(cuts)
    openings = _sentence_openings(sentences, mentions)

    result: list[list[WrittenWord]] = []
    for word in _words(document.text, sentences):
        start, end = word
        if not result or start in openings:
            result.append([])
        parts = _cut(word, part_edges)
        result[-1].append(WrittenWord(start, end, parts))
    return result


def _find_sentences_and_clitics(text: str) -> tuple[list[list[Span]], set[int]]:
    """The words of each sentence, and the offsets at which their hosts and clitics start or end."""
    sentences = []
    edges: set[int] = set()
    for sentence in group_sentences(text, split_words(text)):
        sentences.append([(token.start, token.end) for token in sentence])
        for part in split_clitics(text, sentence, front_end().lexicon):
            edges.add(part.start)
            edges.add(part.end)
    return sentences, edges


def _sentence_openings(sentences: list[list[Span]], mentions: list[Marked]) -> set[int]:
    """The offsets at which sentences start, without those that lie inside a mention."""
    starts = []
    for sentence in filter(None, sentences):
        start, _ = sentence[0]
        starts.append(start)
    starts.sort()

    openings = set(starts)
    for mention in mentions:
        first_inside = bisect_right(starts, mention.start)
        first_after = bisect_left(starts, mention.end)
        openings.difference_update(starts[first_inside:first_after])
    return openings


def _words(text: str, sentences: list[list[Span]]) -> Iterator[Span]:
    """All that stands between spaces, cut at the edges of the sentences' words.

    A user's own tokens may skip characters or hold a space, so they cannot be taken as they are.
    """
    edges: set[int] = set()
    for sentence in sentences:
        edges.update(*sentence)
    word_edges = sorted(edges)
    for chunk in _BETWEEN_SPACES.finditer(text):
        yield from _cut(chunk.span(), word_edges)


def _cut(span: Span, edges: list[int]) -> list[Span]:
    """A span in pieces: (13, 20), cut at 4 and 17, is (13, 17) and (17, 20). `edges` is sorted."""
    start, end = span
    first_inside = bisect_right(edges, start)
    first_after = bisect_left(edges, end)
    inside = edges[first_inside:first_after]
    return list(pairwise([start, *inside, end]))
