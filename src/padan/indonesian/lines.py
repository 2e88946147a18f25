"""The layout of a text: its lines, who speaks each, and what stands in quotation marks.

A line here is what the writer meant as one: a paragraph, a heading, or a turn in a chat. In a
file that is wrapped at a fixed width, most line ends only mean that the next word did not fit.

Stored neural and compact models read these facts as input, so the results must not change.
"""

import re

from padan.indonesian.tokens import Token

_LINE_END = re.compile(r"\r\n?|\n")
_SPACE = re.compile(r"\s")

# A text may be wrapped if its longest line has such a number of characters.
_WRAP_WIDTHS = range(30, 133)

# What a finished line often ends in.
_CLOSERS = frozenset(""".!?:;"”’'…""")

_OPENING_MARKS = frozenset("“«‘")
_CLOSING_MARKS = frozenset("”»’")
_STRAIGHT_MARKS = frozenset("\"'")

# The colon of a label such as `[12/03/24 10.15] Bu Dita:` is among so many tokens.
_LONGEST_LABEL = 16


def line_starts(text: str, tokens: list[Token]) -> list[int]:
    """The numbers of the tokens that open a line. A line end that only wraps a paragraph is none.

    A line end is a wrap if the next word would not have fitted before it, and the text reads on
    across it. A blank line is never a wrap.
    """
    width = max(map(len, _LINE_END.split(text)))
    may_be_wrapped = width in _WRAP_WIDTHS
    starts = [0] if tokens else []
    line_offset = 0
    for number in range(1, len(tokens)):
        previous = tokens[number - 1]
        token = tokens[number]
        line_ends = len(_LINE_END.findall(text, previous.end, token.start))
        if not line_ends:
            continue
        length_so_far = previous.end - line_offset
        length_with_next_word = length_so_far + len(" ") + _word_length(text, token.start)
        was_full = may_be_wrapped and length_with_next_word >= width
        is_wrap = line_ends == 1 and was_full and _reads_on(tokens, number)
        if not is_wrap:
            starts.append(number)
        line_offset = token.start
    return starts


def _word_length(text: str, start: int) -> int:
    """The number of characters from this offset to the next white space."""
    space = _SPACE.search(text, start)
    end = space.start() if space else len(text)
    return end - start


def _reads_on(tokens: list[Token], number: int) -> bool:
    """Whether this token, the first after a line end, seems to continue the sentence before it."""
    word = tokens[number].text
    if word.islower():
        return True
    previous = tokens[number - 1]
    if previous.text in _CLOSERS or not word[0].isalnum():
        return False
    opening = tokens[number : number + _LONGEST_LABEL]
    opens_turn = any(token.text == ":" for token in opening)
    return not opens_turn


def turn_label(line: list[Token]) -> int | None:
    """The place of the word before the colon in `Bu Dita: …`, or None if the line has no label."""
    for place, token in enumerate(line[:_LONGEST_LABEL]):
        if token.text == ":" and place > 0:
            return place - 1
    return None


def quoted(text: str, line: list[Token]) -> list[bool]:
    """For each token of a line, whether it is a quotation mark or stands between two.

    In `"Pergi!" kata Rina` ("Go!" said Rina) the first four tokens are quoted.
    """
    found = []
    is_open = False
    for token in line:
        was_open = is_open
        if token.text in _OPENING_MARKS:
            is_open = True
        elif token.text in _CLOSING_MARKS:
            is_open = False
        elif token.text in _STRAIGHT_MARKS:
            is_open = _straight_mark_opens(text, token, was_open)
        found.append(was_open or is_open)
    return found


def _straight_mark_opens(text: str, mark: Token, was_open: bool) -> bool:
    """A mark with space on one side faces the other side. Otherwise marks take turns."""
    before = text[max(0, mark.start - 1) : mark.start]
    after = text[mark.end : mark.end + 1]
    has_space_before = not before.strip()
    has_space_after = not after.strip()
    if has_space_before == has_space_after:
        return not was_open
    return has_space_before
