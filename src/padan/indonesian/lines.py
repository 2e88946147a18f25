"""The layout of a text: its lines, who speaks each, and what stands in quotation marks."""

import re

from padan.indonesian.tokens import Token

_LINE_END = re.compile(r"\r\n?|\n")
_SPACE = re.compile(r"\s")
_WRAP_WIDTHS = range(30, 133)
_CLOSERS = frozenset(""".!?:;"”’'…""")
_OPENING_MARKS, _CLOSING_MARKS = frozenset("“«‘"), frozenset("”»’")
_LONGEST_LABEL = 16
"""Tokens before the colon of `[12/03/24 10.15] Bu Dita:`."""


def line_starts(text: str, tokens: list[Token]) -> list[int]:
    """The tokens that open a line. A line end that only wraps a paragraph opens none."""
    width = max(map(len, _LINE_END.split(text)))
    starts = [0] if tokens else []
    line_start = 0
    for number in range(1, len(tokens)):
        previous, token = tokens[number - 1], tokens[number]
        line_ends = len(_LINE_END.findall(text, previous.end, token.start))
        if not line_ends:
            continue
        space = _SPACE.search(text, token.start)
        next_word_length = (space.start() if space else len(text)) - token.start
        was_full = (
            width in _WRAP_WIDTHS and previous.end - line_start + 1 + next_word_length >= width
        )
        opens_turn = any(other.text == ":" for other in tokens[number : number + _LONGEST_LABEL])
        runs_on = token.text.islower() or (
            previous.text not in _CLOSERS and token.text[0].isalnum() and not opens_turn
        )
        if line_ends > 1 or not (was_full and runs_on):
            starts.append(number)
        line_start = token.start
    return starts


def turn_label(line: list[Token]) -> int | None:
    """The place of the word before the colon in `Bu Dita: …`."""
    for place, token in enumerate(line[:_LONGEST_LABEL]):
        if token.text == ":" and place:
            return place - 1
    return None


def quoted(text: str, line: list[Token]) -> list[bool]:
    """For each token, whether it is a quotation mark or stands between two."""
    found, is_open = [], False
    for token in line:
        was_open = is_open
        if token.text in _OPENING_MARKS or token.text in _CLOSING_MARKS:
            is_open = token.text in _OPENING_MARKS
        elif token.text in ('"', "'"):
            space_before = not text[max(0, token.start - 1) : token.start].strip()
            space_after = not text[token.end : token.end + 1].strip()
            is_open = not is_open if space_before == space_after else space_before
        found.append(was_open or is_open)
    return found
