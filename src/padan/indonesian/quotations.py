"""Finding the stretches of a text that stand in quotation marks.

    "Saya lelah," kata Rina.                  ("I am tired," said Rina.)
    "Ia bilang 'pulang' tadi," kata Rina.     ("He said 'go home' just now," said Rina.)

Each of these has one stretch, from its first double mark to its second: a quotation within a
quotation is no stretch of its own. Marks are paired line by line. Spacing decides whether a mark
opens or closes, since real text often has the curly ones the wrong way round.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from padan.indonesian.tokens import Token

DOUBLE_MARKS = frozenset('"“”„«»')
SINGLE_MARKS = frozenset("'‘’")
MARKS = DOUBLE_MARKS | SINGLE_MARKS
SENTENCE_ENDS = frozenset([".", "!", "?", "…", "..", "..."])

_OPENING_SHAPES = frozenset("“„«‘")
_CLOSING_SHAPES = frozenset("”»’")

# Outside a mark these count as a space would: ("Pergi").
_MAY_PRECEDE_OPENING = "(:["
_MAY_FOLLOW_CLOSING = ",.;:!?)]"


class Stretch(NamedTuple):
    """Some quoted tokens, with their marks. A stretch stays within one line.

    Attributes:
        first: the number of its first token.
        end: the number of the token after it.
        is_closed: False for a paragraph of a longer speech, which has no closing mark.
    """

    first: int
    end: int
    is_closed: bool = True


def quoted_stretches(text: str, tokens: list[Token], line_starts: list[int]) -> list[Stretch]:
    """The outermost quotations of a text, in order."""
    found: list[Stretch] = []
    for first, end in pairwise([*line_starts, len(tokens)]):
        runs_on = False
        if found:
            last = found[-1]
            runs_on = last.end == first and not last.is_closed
        found += _stretches_in_line(text, tokens, range(first, end), runs_on)
    return found


def _stretches_in_line(
    text: str,
    tokens: list[Token],
    line: range,
    runs_on: bool,
) -> Iterator[Stretch]:
    """With `runs_on`, the line before left its speech open, so a closing mark needs no partner."""
    # The numbers of the marks that wait for a partner, the outermost first.
    opened: list[int] = []
    for number in line:
        mark = tokens[number]
        if mark.text not in MARKS:
            continue
        is_double = mark.text in DOUBLE_MARKS
        if opened and is_double != _is_double(tokens[opened[0]]):
            if _surely_opens(tokens, opened[0], line):
                continue  # A quotation within the quotation.
            opened = []  # That single mark was an apostrophe.

        if _opens(text, mark, is_inside=bool(opened)):
            # After a whole sentence a new quotation starts, and the last was left unclosed.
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

    if opened and _surely_opens(tokens, opened[0], line):
        yield Stretch(opened[0], line.stop, is_closed=False)


def _is_double(mark: Token) -> bool:
    return mark.text in DOUBLE_MARKS


def _surely_opens(tokens: list[Token], number: int, line: range) -> bool:
    """A single mark inside a line may be an apostrophe, as in `tahun '98` (the year '98)."""
    return _is_double(tokens[number]) or number == line.start


def _opens(text: str, mark: Token, is_inside: bool) -> bool:
    """Whether a mark opens: by its spacing, else by its shape, else if no quotation is open."""
    before = text[max(0, mark.start - 1) : mark.start]
    after = text[mark.end : mark.end + 1]
    is_free_before = not before.strip() or before in _MAY_PRECEDE_OPENING
    is_free_after = not after.strip() or after in _MAY_FOLLOW_CLOSING
    if is_free_before != is_free_after:
        return is_free_before
    if mark.text in _OPENING_SHAPES:
        return True
    if mark.text in _CLOSING_SHAPES:
        return False
    return not is_inside
