r"""Rebuilds a text from the lines of a CoNLL-U file, and finds where each word stands in it.

CoNLL-U is the format of the Universal Dependencies treebanks. It lists words, one a row, with a
blank line after each sentence. Padan needs something else: a plain text, in which a mention is a
span of characters. This module gets from the one to the other. It knows nothing of coreference;
`conllu.py` uses its spans to turn "a mention opens at this row" into an offset, and back.

Here is `Sari membaca bukunya.` (Sari reads her book), with three of the ten columns:

    ID    FORM      MISC              the text so far            the word's span
    1     Sari      _                 "Sari"                     (0, 4)
    2     membaca   _                 "Sari membaca"             (5, 12)
    3-4   bukunya   SpaceAfter=No     "Sari membaca bukunya"
    3     buku      _                                            (13, 17)
    4     nya       _                                            (17, 20)
    5     .         _                 "Sari membaca bukunya."    (20, 21)

The format tells a *token*, which is what is written, from a *word*, which is what the grammar
sees. The ID says which of four kinds a row is:

    1      A token that is one word. Its form is added to the text.
    3-4    A *multiword token*: one token that holds the words 3 to 4. Its form is added too.
    3      A word of that token. It adds nothing to the text, but is looked up inside the token.
    4.1    An *empty node*: a word that is understood but not written, such as a dropped pronoun.
           It adds nothing to the text, and covers no character.

The *gap* between a token and the next is one space, unless the file says otherwise:

    SpaceAfter=No       no gap
    SpacesAfter=\s\n    exactly this white space
    SpacesBefore=\s     white space before the first token of the text
    # newpar            a comment that starts a paragraph: a blank line, unless `SpacesAfter`
                        gave the gap

`conllu_rows.py` has the columns and their escapes. `conllu_writing.py` goes the other way,
from a text to lines.
"""

import re
from typing import NamedTuple

from padan.coref.document import Span
from padan.coref.formats.conllu_rows import COLUMNS, Row, attributes, unescape
from padan.errors import InputError

# `3`, `3-4` or `3.1`.
_ID = re.compile(
    r"""
    (?P<number>\d{1,9})
    (?: -(?P<last_word>\d{1,9}) | \.(?P<empty_node>\d{1,9}) )?
    """,
    re.VERBOSE,
)
_NEW_PARAGRAPH = re.compile(r"#\s*newpar\b")

_USUAL_GAP = " "
_PARAGRAPH_GAP = "\n\n"

# Words are numbered from 1, so no word belongs to a token that ends at this one.
_NO_WORD = 0


class Treebank:
    """The lines of one document, with the text that they spell.

    Attributes:
        lines: the lines as they were given, comments and blank ones too.
        first_line: the number of the first of them in its file, for error messages.
        text: the tokens with their gaps.
        words: the span of each word and empty node, by the index of its row in `lines`. That of an
            empty node may end before it starts, as `_add_empty_node` explains.
        tokens: the spans of the words, sentence by sentence, as `Document.tokens` holds them.
    """

    def __init__(self, lines: list[str], first_line: int) -> None:
        self.lines = lines
        self.first_line = first_line

        builder = _TextBuilder()
        for index, line in enumerate(lines):
            if not line.strip():
                builder.end_sentence()
            elif not line.startswith("#"):
                row, row_id = _parse_row(line, first_line + index)
                builder.add_row(index, row, row_id)
            elif _NEW_PARAGRAPH.match(line):
                builder.start_paragraph()

        builder.end_sentence()
        self.text = builder.finished_text()
        self.tokens = builder.sentences
        # An empty node inside a multiword token was placed before that token's words.
        self.words = dict(sorted(builder.words.items()))


def _parse_row(line: str, line_number: int) -> tuple[Row, re.Match[str]]:
    """A row's columns, and the parts of its ID."""
    cells = line.split("\t")
    if len(cells) == COLUMNS:
        row = Row._make(cells)
        row_id = _ID.fullmatch(row.id)
        if row_id and row.form:
            return row._replace(form=row.written_form), row_id
    raise InputError(
        f"line {line_number}: expected a number, a word and eight more columns, separated by tabs."
    )


class _Word(NamedTuple):
    """A word of a multiword token, which is yet to be looked up in it."""

    line_index: int
    form: str


class _TextBuilder:
    """Takes the rows in their order, and grows the text by one token at a time.

    A gap is not added with the token before it, but held back until the next token comes. A
    `# newpar` may yet change it, and the text must not end in a space that nobody wrote.
    """

    def __init__(self) -> None:
        self.words: dict[int, Span] = {}
        self.sentences: list[list[Span]] = []
        self._is_between_sentences = True

        # The text so far.
        self._pieces: list[str] = []
        self._length = 0

        # The gap that is held back, and whether `SpacesAfter` gave it.
        self._gap = ""
        self._gap_is_exact = False

        # The latest token. For `3-4 bukunya`, its last word is 4, and `buku` and `nya` are
        # collected as their rows come.
        self._token_form = ""
        self._token_start = 0
        self._last_word_of_token = _NO_WORD
        self._words_of_token: list[_Word] = []

    def add_row(self, line_index: int, row: Row, row_id: re.Match[str]) -> None:
        """Deal with a row as its kind requires."""
        number = int(row_id["number"])
        if row_id["empty_node"]:
            self._add_empty_node(line_index)
        elif row_id["last_word"]:
            self._add_token(line_index, row, int(row_id["last_word"]))
        elif number <= self._last_word_of_token:
            self._words_of_token.append(_Word(line_index, row.form))
        else:
            self._add_token(line_index, row, _NO_WORD)

    def end_sentence(self) -> None:
        self._end_token()
        self._is_between_sentences = True
        # The next sentence numbers its words from 1 again.
        self._last_word_of_token = _NO_WORD

    def start_paragraph(self) -> None:
        if self._pieces and not self._gap_is_exact:
            self._gap = _PARAGRAPH_GAP

    def finished_text(self) -> str:
        text = "".join(self._pieces)
        if self._gap_is_exact:
            return text + self._gap
        return text

    def _add_token(self, line_index: int, row: Row, last_word: int) -> None:
        """Add the gap that was held back, and then the token's form."""
        self._end_token()
        misc = attributes(row.misc)
        if not self._pieces:
            # Only the first token can say what white space the text opens with.
            self._gap = unescape(misc.get("SpacesBefore", ""))
        start = self._length + len(self._gap)
        end = start + len(row.form)
        self._pieces += (self._gap, row.form)
        self._length = end

        self._gap = _gap_after(misc)
        self._gap_is_exact = "SpacesAfter" in misc

        if self._is_between_sentences:
            self.sentences.append([])
            self._is_between_sentences = False

        self._token_form = row.form
        self._token_start = start
        self._last_word_of_token = last_word
        if last_word == _NO_WORD:
            # No rows of words follow, so the token is its own word.
            span = (start, end)
            self.words[line_index] = span
            self.sentences[-1].append(span)

    def _end_token(self) -> None:
        """Give the words of the latest multiword token their spans, however many rows it had."""
        words = self._words_of_token
        if not words:
            return
        self._words_of_token = []
        spans = _find_words(words, self._token_form, self._token_start)
        for each, span in zip(words, spans, strict=True):
            self.words[each.line_index] = span
        # Words that share one span count once, since a document's tokens must not overlap.
        self.sentences[-1].extend(dict.fromkeys(spans))

    def _add_empty_node(self, line_index: int) -> None:
        """Give it a span that starts at the next token and ends with the previous one.

        That span is empty or even reversed, on purpose. A mention that opens at the node then
        starts at its first written word, and one that closes at the node ends with its last.
        """
        next_token_start = self._length + len(self._gap)
        last_token_end = self._length
        self.words[line_index] = (next_token_start, last_token_end)


def _gap_after(misc: dict[str, str]) -> str:
    if "SpacesAfter" in misc:
        return unescape(misc["SpacesAfter"])
    if misc.get("SpaceAfter") == "No":
        return ""
    return _USUAL_GAP


def _find_words(words: list[_Word], token: str, token_start: int) -> list[Span]:
    """The span of each word of a multiword token, looked up from left to right.

    `buku` and `nya` are found in `bukunya`. But French `des` is the words `de` and `les`, and
    `les` is not in it. If any word is missing, each of them gets the span of the whole token.
    """
    spans = []
    end = 0
    for word in words:
        form = word.form
        if len(words) > 1 and form not in token:
            # Some treebanks mark a clitic with a hyphen that the text lacks: `-nya`.
            form = form.strip("-") or form
        start = token.find(form, end)
        if start < 0:
            whole_token = (token_start, token_start + len(token))
            return [whole_token] * len(words)
        end = start + len(form)
        spans.append((token_start + start, token_start + end))
    return spans
