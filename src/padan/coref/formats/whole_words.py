"""Mentions that are not whole words of one sentence, in the formats that have a row for each word.

The field's scorers pair the rows of a key and a response, so the rows must not depend on the
mentions. A mention that cuts a word therefore gets its brackets around the whole word, and one that
runs past the end of its sentence stops there. If those brackets would repeat or cross others, it
gets none.

So that nothing is lost, the row on which such a mention starts also has a *mark* of its exact
extent, which only Padan reads. For `Tintin` in the word `Tintindan`, the mark is `3:0:6:9`:

    3    the name of its chain
    0    the characters of the word that come before it
    6    its length
    9    the length of what is in its brackets, or 0 if it has none

No length counts white space, since CoNLL-2012 does not keep it.
"""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable
from functools import cached_property
from typing import Any

from padan.coref.document import Span, opening_order
from padan.coref.formats.table import WHOLE_WORDS, Losses
from padan.coref.formats.writable_mentions import Marked, without_crossing

_MARK = re.compile(r"(?P<chain>[^:,]+):(?P<before>\d{1,9}):(?P<length>\d{1,9}):(?P<shown>\d{1,9})")

_INEXACT = "for other tools, the exact edges of mentions that cut a word or a sentence"


class _Visible:
    """Counts the characters of a text that are no white space."""

    def __init__(self, text: str) -> None:
        self._text = text

    @cached_property
    def _offsets(self) -> list[int]:
        return [offset for offset, character in enumerate(self._text) if not character.isspace()]

    def count(self, start: int, end: int) -> int:
        return bisect_left(self._offsets, end) - bisect_left(self._offsets, start)

    def span(self, start: int, skipped: int, length: int) -> Span | None:
        """So many of them, after some are skipped from `start` on. None if there are too few."""
        first = bisect_left(self._offsets, start) + skipped
        last = first + length - 1
        if not length or last >= len(self._offsets):
            return None
        return self._offsets[first], self._offsets[last] + 1


class FittedMentions:
    """A document's mentions as its rows can show them.

    Attributes:
        shown: those that get brackets, as whole words, in the order in which they open.
        shown_as: from the exact span of each of them to the mention in its brackets.
    """

    def __init__(
        self, text: str, mentions: list[Marked], sentences: list[list[Span]], losses: Losses
    ) -> None:
        self._visible = _Visible(text)
        self._words = [word for sentence in sentences for word in sentence]
        self._sentence_ends = [sentence[-1][1] for sentence in sentences if sentence]

        widened = {mention: self._widened(mention) for mention in mentions}
        self._inexact = [mention for mention in mentions if widened[mention] != mention]
        # A mention that is whole words already has the first claim on them.
        owner_of = {mention.span: mention for mention in mentions if widened[mention] == mention}
        for mention in self._inexact:
            owner_of.setdefault(widened[mention].span, mention)
        claims = [widened[owner_of[span]] for span in sorted(owner_of, key=opening_order)]

        self.shown, crossing = without_crossing(claims, may_cross=True)
        self.shown_as = {owner_of[each.span].span: each for each in self.shown}
        self._inexact += [each for each in crossing if owner_of[each.span] == each]
        losses[_INEXACT] += len(self._inexact)

    def marks(self, name: Callable[[Marked], str]) -> dict[int, str]:
        """The marks of each word that has any, by its index. `name` gives that of a chain."""
        marks = defaultdict(list)
        for mention in self._inexact:
            word = self._first_word(mention)
            word_start, _ = self._words[word]
            before = self._visible.count(word_start, mention.start)
            length = self._visible.count(*mention.span)
            shown = self.shown_as.get(mention.span)
            shown_length = self._visible.count(*shown.span) if shown else 0
            marks[word].append(f"{name(mention)}:{before}:{length}:{shown_length}")
        return {word: ",".join(own) for word, own in marks.items()}

    def _first_word(self, mention: Marked) -> int:
        return min(bisect_right(self._words, mention.start, key=_end_of), len(self._words) - 1)

    def _widened(self, mention: Marked) -> Marked:
        start, _ = self._words[self._first_word(mention)]
        last_word = min(bisect_left(self._words, mention.end, key=_end_of), len(self._words) - 1)
        _, end = self._words[last_word]
        sentence = bisect_right(self._sentence_ends, start)
        return Marked(start, min(end, self._sentence_ends[sentence]), mention.chain)


def _end_of(span: Span) -> int:
    return span[1]


def restore_exact(
    text: str, chains: dict[str, list[Span]], marks: list[tuple[int, str]]
) -> dict[str, Any]:
    """Give the chains' mentions their exact extents. `marks` has a row's after its word's start.

    A mark whose brackets are gone is ignored, since someone has edited them. The result is for the
    document's `extra`: each exact span that was restored, followed by the span in its brackets.
    """
    visible = _Visible(text)
    restored = []
    for word_start, of_word in marks:
        for mark in _MARK.finditer(of_word):
            exact = visible.span(word_start, int(mark["before"]), int(mark["length"]))
            shown = visible.span(word_start, 0, int(mark["shown"]))
            chain = chains.get(mark["chain"], [])
            if exact is None or (shown and shown not in chain):
                continue
            mended = {exact, *(span for span in chain if span != shown)}
            chains[mark["chain"]] = sorted(mended, key=opening_order)
            restored.append([*exact, *(shown or ())])
    return {WHOLE_WORDS: restored} if restored else {}
