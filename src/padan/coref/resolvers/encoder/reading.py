"""A text as the network reads it: tokens with their subwords and marks, cut into windows.

A *mark* is a yes-or-no fact about a token: its part of speech, its place in a name, or a sign of
the layout. In `"Saya lelah," kata Rina.` ("I am tired," said Rina), `Saya` is `capitalised`,
`quoted`, and `attached` to the token before it.

The encoder reads only a few hundred subwords at once, so a longer text is cut into *windows*. Each
token belongs to one window. A window also reads some of the text before it, as context:

    text       ------------------------------------
    window 1   ==============
    window 2               ..===========
    window 3                          ..===========

Stored models depend on the marks and on their order.
"""

from bisect import bisect_left
from itertools import pairwise
from math import ceil
from sys import intern
from typing import NamedTuple

import numpy as np

from padan.coref.document import Span
from padan.coref.resolvers.encoder.arrays import Flags, Numbers
from padan.coref.resolvers.encoder.subwords import Subwords
from padan.indonesian import lines
from padan.indonesian.fine_tokens import split_pieces
from padan.indonesian.frontend import front_end
from padan.indonesian.function_words import THIRD_PERSON_CLITIC
from padan.indonesian.tokens import Token

# The front end's parts of speech.
_TAGS = "NNO NNP PRN ART NUM KUA ADJ ADV TAME PPO VBT VBP VBI VBL NEG CCN CSN PRR PAR PUN".split()

# The token that begins a name, and those inside it.
_NAME_LABELS = [
    "B-person",
    "B-place",
    "B-organisation",
    "I-person",
    "I-place",
    "I-organisation",
]

_SIGNS = [
    "capitalised",
    "upper case",
    "attached",  # No space comes before it.
    "clitic",
    "opens sentence",
    "opens line",
    "quoted",  # It is a quotation mark, or stands between two.
    "turn label",  # It is the last word of the `Name:` that opens a turn.
]

_MARK_NAMES = _TAGS + _NAME_LABELS + _SIGNS
_COLUMNS = {name: column for column, name in enumerate(_MARK_NAMES)}

# How many marks there are.
MARKS = len(_COLUMNS)

# At most this share of a window repeats the text before it.
_CONTEXT_SHARE = 0.2

# A window may end once it has this share of its room, or an even share of the text that is left.
_FULL_ENOUGH = 0.6

# How good a place for a cut the start of a sentence is, and what the start of a line adds. A
# sentence outside quotation marks gets 1 more, and a token that is attached 1 less.
_SENTENCE_MERIT = 2
_LINE_MERIT = 2


class Window(NamedTuple):
    """It answers for the tokens from `first` to before `end`, and reads from `context` on."""

    context: int
    first: int
    end: int


class Reading:
    """One text, prepared for an encoder that reads `window` subwords at once.

    Attributes:
        text: the text, unchanged.
        sentences: its tokens by sentence, cut wherever a mention could start or end.
        tokens: the same tokens in one list. A token's number is its place here.
        words: each token in lower case.
        is_lower_case: whether the text has small letters and no capitals.
        marks: a row for each token, and a column for each mark.
        turn: for each token, the last word of the `Name:` that opens its line, if there is one.
        line: the number of each token's line.
        sentence: the number of each token's sentence. A new line counts as a new sentence, since
            chat has few full stops.
        windows: the parts in which the text is read.
    """

    def __init__(
        self,
        text: str,
        sentences: list[list[Token]],
        subwords: Subwords,
        window: int,
    ) -> None:
        self.text = text
        self.sentences = [
            split_pieces(text, sentence, front_end().lexicon) for sentence in sentences
        ]
        self.tokens: list[Token] = []
        for sentence in self.sentences:
            self.tokens += sentence
        self.words = [intern(token.text.lower()) for token in self.tokens]
        self.is_lower_case = text.islower()
        self._starts = [token.start for token in self.tokens]

        count = len(self.tokens)
        self.marks = np.zeros((count, MARKS), bool)
        self.turn = [""] * count
        self._mark_lines()
        self._mark_sentences()
        self._mark_labels()
        self._mark_spelling()
        self.line = self.marked("opens line").cumsum(dtype=np.int32)
        self.sentence = self.marked("opens sentence").cumsum(dtype=np.int32)

        # The two subwords that enclose each window.
        self._edges = subwords.opening, subwords.closing
        self._spell(subwords)
        self.windows = self._cut(room=window - len(self._edges))

    def marked(self, sign: str) -> Flags:
        """For each token, whether it has this mark. Writing to the result changes `marks`."""
        return self.marks[:, _COLUMNS[sign]]

    def span(self, first: int, last: int) -> Span:
        """The span from one token to another, with both of them."""
        return self.tokens[first].start, self.tokens[last].end

    def tokens_in(self, span: Span) -> range:
        """The numbers of the tokens that start in it."""
        start, end = span
        first = bisect_left(self._starts, start)
        after_last = bisect_left(self._starts, end)
        return range(first, after_last)

    def ids(self, window: Window) -> Numbers:
        """The subwords that the encoder is given for this window."""
        opening, closing = self._edges
        start = self._first_subword[window.context]
        end = self._end_subword[window.end - 1]
        inside = self._ids[start:end]
        return np.concatenate([[opening], inside, [closing]])

    def subword_places(self, window: Window) -> tuple[Numbers, Numbers]:
        """Where in `ids` each token that the window reads has its first subword, and its last."""
        read = slice(window.context, window.end)
        # Place 0 holds the opening subword.
        offset = self._first_subword[window.context] - 1
        firsts = self._first_subword[read] - offset
        lasts = self._end_subword[read] - 1 - offset
        return firsts, lasts

    def _mark_lines(self) -> None:
        opens_line = self.marked("opens line")
        opens_sentence = self.marked("opens sentence")
        is_quoted = self.marked("quoted")
        is_turn_label = self.marked("turn label")

        starts = lines.line_starts(self.text, self.tokens)
        for first, end in pairwise([*starts, len(self.tokens)]):
            line = self.tokens[first:end]
            opens_line[first] = True
            opens_sentence[first] = True
            is_quoted[first:end] = lines.quoted(self.text, line)
            place = lines.turn_label(line)
            if place is not None:
                label = first + place
                is_turn_label[label] = True
                speaker = self.words[label]
                self.turn[first:end] = [speaker] * len(line)

    def _mark_sentences(self) -> None:
        lengths = [len(sentence) for sentence in self.sentences]
        ends = np.cumsum(lengths, dtype=int)
        self.marked("opens sentence")[ends[:-1]] = True

    def _mark_labels(self) -> None:
        """Each token's part of speech, and its place in a name."""
        for number, token in enumerate(self.tokens):
            for label in (token.tag, token.name):
                if label in _COLUMNS:
                    self.marks[number, _COLUMNS[label]] = True

    def _mark_spelling(self) -> None:
        tokens = self.tokens
        is_capitalised = self.marked("capitalised")
        is_upper_case = self.marked("upper case")
        is_clitic = self.marked("clitic")
        is_attached = self.marked("attached")

        is_capitalised[:] = [token.text[0].isupper() for token in tokens]
        is_upper_case[:] = [token.text.isupper() for token in tokens]
        is_clitic[:] = [token.clitic for token in tokens]
        # `buku nya` (her book) is read as `bukunya`, though its clitic was typed apart.
        is_attached[1:] = [
            token.text == THIRD_PERSON_CLITIC or not self.text[token.start - 1].isspace()
            for token in tokens[1:]
        ]

    def _spell(self, subwords: Subwords) -> None:
        """Find the subwords of the whole text, and where each token's subwords start and end."""
        is_attached = self.marked("attached")
        opens_line = self.marked("opens line")
        ids: list[int] = []
        firsts = []
        ends = []
        for token, attached, opens in zip(self.tokens, is_attached, opens_line, strict=True):
            # The encoder knows no line ends, so its closing subword stands for them.
            if opens:
                ids.append(subwords.closing)
            firsts.append(len(ids))
            ids += subwords.of(token, bool(attached))
            ends.append(len(ids))
        self._ids = np.array(ids, np.int32)
        self._first_subword = np.array(firsts, np.int32)
        self._end_subword = np.array(ends, np.int32)

    def _cut(self, room: int) -> list[Window]:
        """Windows of like size, of at most `room` subwords, that end where least is cut through."""
        merits = self._merits_of_cuts()
        windows = []
        first = 0
        while first < len(self.tokens):
            context = self._context_before(first, room)
            limit = self._first_subword[context] + room
            end = int(np.searchsorted(self._end_subword, limit, "right"))
            if end < len(self.tokens):
                soonest = min(self._soonest_end(first, room), end)
                soonest = max(first + 1, soonest)
                choices = merits[soonest : end + 1]
                # They are searched backwards, so that of equally good places the last is taken.
                end -= int(np.flip(choices).argmax())
            windows.append(Window(context, first, end))
            first = end
        return windows

    def _merits_of_cuts(self) -> np.ndarray:
        """How good a place the start of each token is for a cut."""
        merits = _SENTENCE_MERIT + ~self.marked("quoted")
        merits *= self.marked("opens sentence")
        merits += _LINE_MERIT * self.marked("opens line")
        merits -= self.marked("attached")
        return merits

    def _context_before(self, first: int, room: int) -> int:
        """The token from which a window reads: the start of a sentence, if one is in reach."""
        starts = self._first_subword
        overlap = int(_CONTEXT_SHARE * room)
        reach = starts[first] - overlap
        earliest = int(np.searchsorted(starts, reach))
        opens_sentence = self.marked("opens sentence")
        openers = np.flatnonzero(opens_sentence[earliest:first])
        if len(openers):
            return earliest + int(openers[0])
        return earliest

    def _soonest_end(self, first: int, room: int) -> int:
        """The soonest `end` for a window that starts at `first` and cannot hold all the rest."""
        starts = self._first_subword
        subwords_left = self._end_subword[-1] - starts[first]
        windows_left = max(2, ceil(subwords_left / room))
        even_share = subwords_left / windows_left
        enough = min(even_share, _FULL_ENOUGH * room)
        return int(np.searchsorted(starts, starts[first] + enough))
