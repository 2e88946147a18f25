"""The turns of a transcript or a chat: lines that open with `Name:`, perhaps after a timestamp."""

from itertools import pairwise, takewhile
from typing import NamedTuple

from padan.indonesian import lines, tags
from padan.indonesian.tokens import Token

_LONGEST_NAME = 5
_BEFORE_A_NAME = frozenset("])-–|")


class Turn(NamedTuple):
    name: str
    """In lower case."""
    label: tuple[int, int]
    """Where the name stands."""
    first: int
    colon: int
    end: int
    """Numbers of tokens."""
    addressee: str
    """The last other speaker, or else the next."""


def find_turns(text: str, tokens: list[Token]) -> list[Turn]:
    """A turn goes on to the next one, or to a blank line. One speaker alone makes no transcript."""
    turns: list[Turn] = []
    speaker = addressee = ""
    for first, end in pairwise([*lines.line_starts(text, tokens), len(tokens)]):
        label = lines.turn_label(tokens[first:end])
        if label is not None and (named := _name_in(tokens[first : first + label + 1])):
            name = " ".join(token.text.lower() for token in named)
            if name != speaker:
                speaker, addressee = name, speaker
            turns.append(
                Turn(
                    name, (named[0].start, named[-1].end), first, first + label + 1, end, addressee
                )
            )
        elif (
            turns
            and turns[-1].end == first
            and text.count("\n", tokens[first - 1].end, tokens[first].start) < 2
        ):
            turns[-1] = turns[-1]._replace(end=end)
    second = next((turn.name for turn in turns if turn.addressee), None)
    return [turn._replace(addressee=turn.addressee or second) for turn in turns] if second else []


def _name_in(label: list[Token]) -> list[Token]:
    """`Bu Dita` in `[12/03/24 10.15] Bu Dita`, and nothing in `Ia berkata`."""
    if label[-1].text == ")":  # Dita (10.15)
        label = list(takewhile(lambda token: token.text != "(", label))
    name = list(takewhile(lambda token: token.text not in _BEFORE_A_NAME, reversed(label)))[::-1]
    while name and not name[0].text[0].isalpha():
        name.pop(0)
    is_clause = any(token.tag in tags.VERBS and token.text.islower() for token in name[1:])
    return [] if is_clause or len(name) > _LONGEST_NAME else name
