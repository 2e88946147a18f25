"""A text as the network reads it: tokens with their subwords and marks, cut into windows."""

from bisect import bisect_left
from itertools import pairwise
from math import ceil
from sys import intern
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from padan.coref.document import Span
from padan.coref.resolvers.encoder.subwords import Subwords
from padan.indonesian import lines
from padan.indonesian.fine_tokens import split_pieces
from padan.indonesian.frontend import front_end
from padan.indonesian.tokens import Token

Numbers = NDArray[np.int64]

_TAGS = "NNO NNP PRN ART NUM KUA ADJ ADV TAME PPO VBT VBP VBI VBL NEG CCN CSN PRR PAR PUN".split()
_NAMES = [f"{edge}-{kind}" for edge in "BI" for kind in ("person", "place", "organisation")]
_SIGNS = [
    "capitalised",
    "upper case",
    "attached",
    "clitic",
    "opens sentence",
    "opens line",
    "quoted",
    "turn label",
]
_COLUMNS = {name: column for column, name in enumerate([*_TAGS, *_NAMES, *_SIGNS])}
MARKS = len(_COLUMNS)

_CONTEXT_SHARE = 0.2
"""At most this share of a window repeats the text before it."""


class Window(NamedTuple):
    """It answers for the tokens from `first` to before `end`, and reads from `context` on."""

    context: int
    first: int
    end: int


class Reading:
    def __init__(
        self, text: str, sentences: list[list[Token]], subwords: Subwords, window: int
    ) -> None:
        self.text = text
        self.sentences = [
            split_pieces(text, sentence, front_end().lexicon) for sentence in sentences
        ]
        self.tokens = [token for sentence in self.sentences for token in sentence]
        self.words = [intern(token.text.lower()) for token in self.tokens]
        self.is_lower_case = text.islower()
        self._starts = [token.start for token in self.tokens]
        self.marks = np.zeros((len(self.tokens), MARKS), bool)
        self.turn = [""] * len(self.tokens)
        """The last word of the `Name:` that opens each token's line."""
        self._mark_lines()
        self._mark_tokens()
        self.line = self.marked("opens line").cumsum(dtype=np.int32)
        self.sentence = self.marked("opens sentence").cumsum(dtype=np.int32)
        """A new line counts as a new sentence, since chat has few full stops."""
        self._edges = subwords.opening, subwords.closing
        self._spell(subwords)
        self.windows = self._cut(window - len(self._edges))

    def marked(self, sign: str) -> NDArray[np.bool_]:
        return self.marks[:, _COLUMNS[sign]]

    def span(self, first: int, last: int) -> Span:
        return self.tokens[first].start, self.tokens[last].end

    def tokens_in(self, span: Span) -> range:
        """Those that start in it."""
        return range(bisect_left(self._starts, span[0]), bisect_left(self._starts, span[1]))

    def ids(self, window: Window) -> Numbers:
        opening, closing = self._edges
        inside = self._ids[self._first_subword[window.context] : self._end_subword[window.end - 1]]
        return np.concatenate([[opening], inside, [closing]])

    def subword_places(self, window: Window) -> tuple[Numbers, Numbers]:
        """For each token that the window reads, the place in `ids` of its first subword, and of its last."""
        read = slice(window.context, window.end)
        offset = self._first_subword[window.context] - 1
        return self._first_subword[read] - offset, self._end_subword[read] - 1 - offset

    def _mark_lines(self) -> None:
        for first, end in pairwise([*lines.line_starts(self.text, self.tokens), len(self.tokens)]):
            line = self.tokens[first:end]
            self.marked("opens line")[first] = self.marked("opens sentence")[first] = True
            self.marked("quoted")[first:end] = lines.quoted(self.text, line)
            if (label := lines.turn_label(line)) is not None:
                self.marked("turn label")[first + label] = True
                self.turn[first:end] = [self.words[first + label]] * len(line)

    def _mark_tokens(self) -> None:
        tokens = self.tokens
        for number, token in enumerate(tokens):
            for label in (token.tag, token.name):
                if label in _COLUMNS:
                    self.marks[number, _COLUMNS[label]] = True
        self.marked("capitalised")[:] = [token.text[0].isupper() for token in tokens]
        self.marked("upper case")[:] = [token.text.isupper() for token in tokens]
        self.marked("clitic")[:] = [token.clitic for token in tokens]
        self.marked("attached")[1:] = [
            not self.text[token.start - 1].isspace() for token in tokens[1:]
        ]
        self.marked("attached")[1:] |= np.array(
            [token.text == "nya" for token in tokens[1:]], bool
        )  # buku nya
        sentence_ends = np.cumsum([len(sentence) for sentence in self.sentences], dtype=int)
        self.marked("opens sentence")[sentence_ends[:-1]] = True

    def _spell(self, subwords: Subwords) -> None:
        """The encoder knows no line ends, so its closing subword stands for them."""
        ids: list[int] = []
        firsts, ends = [], []
        for token, attached, opens in zip(
            self.tokens, self.marked("attached"), self.marked("opens line"), strict=True
        ):
            if opens:
                ids.append(subwords.closing)
            firsts.append(len(ids))
            ids += subwords.of(token, bool(attached))
            ends.append(len(ids))
        self._ids, self._first_subword, self._end_subword = (
            np.array(each, np.int32) for each in (ids, firsts, ends)
        )

    def _cut(self, room: int) -> list[Window]:
        """Windows of like size, which end where the least is cut through."""
        # How good a place the start of each token is for a cut.
        merit = self.marked("opens sentence") * (2 + ~self.marked("quoted")) + 2 * self.marked(
            "opens line"
        )
        merit = merit - self.marked("attached")
        starts, ends, windows = self._first_subword, self._end_subword, []
        first, overlap = 0, int(_CONTEXT_SHARE * room)
        while first < len(self.tokens):
            earliest = int(np.searchsorted(starts, starts[first] - overlap))
            openers = np.flatnonzero(self.marked("opens sentence")[earliest:first])
            context = earliest + int(openers[0]) if len(openers) else earliest
            end = int(np.searchsorted(ends, starts[context] + room, "right"))
            if end < len(self.tokens):
                left = ends[-1] - starts[first]
                even_share = left / max(2, ceil(left / room))
                soonest = int(np.searchsorted(starts, starts[first] + min(even_share, 0.6 * room)))
                soonest = max(first + 1, min(soonest, end))
                end -= int(merit[soonest : end + 1][::-1].argmax())
            windows.append(Window(context, first, end))
            first = end
        return windows
