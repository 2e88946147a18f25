"""The stretches of a text that stand in quotation marks.

Spacing decides whether a mark opens or closes, since real text often has them the wrong way round.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from padan.indonesian.tokens import Token

DOUBLE_MARKS, SINGLE_MARKS = frozenset('"“”„«»'), frozenset("'‘’")
MARKS = DOUBLE_MARKS | SINGLE_MARKS
SENTENCE_ENDS = frozenset([".", "!", "?", "…", "..", "..."])

_OPENING_SHAPES, _CLOSING_SHAPES = frozenset("“„«‘"), frozenset("”»’")


class Stretch(NamedTuple):
    """The tokens from `first` to before `end`, with their marks. It stays within one line."""

    first: int
    end: int
    is_closed: bool = True
    """False for a paragraph of a longer speech, which has no closing mark."""


def quoted_stretches(text: str, tokens: list[Token], line_starts: list[int]) -> list[Stretch]:
    """In `"Saya lelah," kata Rina.` there is one, from the first mark to the second."""
    found: list[Stretch] = []
    for first, end in pairwise([*line_starts, len(tokens)]):
        runs_on = bool(found) and found[-1].end == first and not found[-1].is_closed
        found += _in_line(text, tokens, range(first, end), runs_on)
    return found


def _in_line(text: str, tokens: list[Token], line: range, runs_on: bool) -> Iterator[Stretch]:
    """With `runs_on`, the line before left its speech open, so a closing mark needs no partner."""
    opened: list[int] = []
    for number in (number for number in line if tokens[number].text in MARKS):
        is_double = tokens[number].text in DOUBLE_MARKS
        if opened and is_double != (tokens[opened[0]].text in DOUBLE_MARKS):
            if not is_double or opened[0] == line.start:
                continue  # A quotation within the quotation.
            opened = []  # That single mark was an apostrophe.
        if _opens(text, tokens[number], is_inside=bool(opened)):
            if opened and tokens[number - 1].text in SENTENCE_ENDS:
                yield Stretch(opened[0], number, is_closed=False)
                opened = []
            opened.append(number)
        elif opened:
            partner = opened.pop()
            if not opened:
                yield Stretch(partner, number + 1)
        elif runs_on and is_double:
            yield Stretch(line.start, number + 1)
        runs_on = False
    if opened and (tokens[opened[0]].text in DOUBLE_MARKS or opened[0] == line.start):
        yield Stretch(opened[0], line.stop, is_closed=False)


def _opens(text: str, mark: Token, is_inside: bool) -> bool:
    before, after = text[max(0, mark.start - 1) : mark.start], text[mark.end : mark.end + 1]
    is_free_before = not before.strip() or before in "(:["
    is_free_after = not after.strip() or after in ",.;:!?)]"
    if is_free_before != is_free_after:
        return is_free_before
    if mark.text in _OPENING_SHAPES or mark.text in _CLOSING_SHAPES:
        return mark.text in _OPENING_SHAPES
    return not is_inside
