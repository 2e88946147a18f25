"""Cuts a text into sentences and words, for the formats that have a row for each word.

The rows depend on the text alone, and never on its mentions, so that a key and a response have the
same ones. A word is cut into parts wherever a resolver could start or end a mention, which is
mostly at its clitics. `Ia membaca bukunya.` (she reads her book) is one sentence of four words:

    Ia    membaca    buku + nya    .

A document's own `tokens` are kept whole.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from padan.coref.document import Document, Span
from padan.indonesian.clitics import split_clitics
from padan.indonesian.fine_tokens import split_pieces
from padan.indonesian.frontend import front_end
from padan.indonesian.sentences import group_sentences
from padan.indonesian.tokens import split_words

_BETWEEN_SPACES = re.compile(r"\S+")


class WrittenWord(NamedTuple):
    """A word as it is written, with the parts that it is cut into."""

    start: int
    end: int
    parts: list[Span]


def lay_out(document: Document) -> list[list[WrittenWord]]:
    """Sentences that hold every visible character."""
    if document.tokens is None:
        sentences, part_edges = _find_sentences_and_parts(document.text)
    else:
        sentences, part_edges = document.tokens, []
    openings = {sentence[0][0] for sentence in sentences if sentence}

    result: list[list[WrittenWord]] = []
    for word in _words(document.text, sentences):
        start, end = word
        if not result or start in openings:
            result.append([])
        parts = _cut(word, part_edges)
        result[-1].append(WrittenWord(start, end, parts))
    return result


def words_and_pieces(text: str) -> tuple[list[Span], list[Span]]:
    """The text's words with their sure clitics apart, and the same with all possible ones apart."""
    words: list[Span] = []
    pieces: list[Span] = []
    for _, own_words, own_pieces in _cut_three_ways(text):
        words += own_words
        pieces += own_pieces
    return words, pieces


def _find_sentences_and_parts(text: str) -> tuple[list[list[Span]], list[int]]:
    """The words of each sentence, and the offsets at which their parts start or end."""
    sentences = []
    edges: set[int] = set()
    for as_written, _, pieces in _cut_three_ways(text):
        sentences.append(as_written)
        edges.update(*pieces)
    return sentences, sorted(edges)


def _cut_three_ways(text: str) -> Iterator[list[list[Span]]]:
    """Each sentence as it is written, with its sure clitics apart, and with all possible ones."""
    lexicon = front_end().lexicon
    for sentence in group_sentences(text, split_words(text)):
        with_clitics = split_clitics(text, sentence, lexicon)
        ways = (sentence, with_clitics, split_pieces(text, with_clitics, lexicon))
        yield [[(token.start, token.end) for token in tokens] for tokens in ways]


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
