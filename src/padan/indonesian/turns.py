"""Finding the turns of a transcript or a chat: lines that open with a name and a colon.

    [12/03/24 10.15] Bu Dita: Kamu di mana?       (Mrs Dita: Where are you?)
    Wulan (10.16): Saya telat.                    (Wulan: I am late.)

Here `bu dita` speaks to `wulan`, and then `wulan` to `bu dita`. That tells a resolver who is meant
by `kamu` (you) and `saya` (I).
"""

from itertools import pairwise, takewhile
from typing import NamedTuple

from padan.indonesian import lines, tags
from padan.indonesian.tokens import Token

# More tokens than this before a colon are a heading or a clause.
_LONGEST_NAME = 5

# What stands between a time stamp and the name.
_BEFORE_A_NAME = frozenset("])-–|")


class Turn(NamedTuple):
    """One speaker's part.

    Attributes:
        name: the speaker's name, in lower case.
        label: the span of the text in which that name stands.
        first: the number of the turn's first token.
        colon: the number of the colon after the name.
        end: the number of the token after the turn.
        addressee: the name of the last other speaker, or else of the next.
    """

    name: str
    label: tuple[int, int]
    first: int
    colon: int
    end: int
    addressee: str


def find_turns(text: str, tokens: list[Token]) -> list[Turn]:
    """A turn goes on to the next one, or to a blank line. One speaker alone makes no transcript."""
    turns: list[Turn] = []
    speaker = ""
    addressee = ""
    line_starts = lines.line_starts(text, tokens)
    for first, end in pairwise([*line_starts, len(tokens)]):
        label = _label_of(tokens[first:end])
        name_tokens = _name_in(label) if label else []
        if name_tokens:
            name = " ".join(token.text.lower() for token in name_tokens)
            if name != speaker:
                addressee = speaker
                speaker = name
            name_span = (name_tokens[0].start, name_tokens[-1].end)
            colon = first + len(label)
            turns.append(Turn(name, name_span, first, colon, end, addressee))
        elif turns and _continues(turns[-1], text, tokens, first):
            turns[-1] = turns[-1]._replace(end=end)

    # The first speaker has had nobody to answer, and so is taken to address the second.
    second_speaker = next((turn.name for turn in turns if turn.addressee), None)
    if not second_speaker:
        return []
    return [turn._replace(addressee=turn.addressee or second_speaker) for turn in turns]


def _label_of(line: list[Token]) -> list[Token]:
    """The tokens before the colon near the start of a line. There are none without a colon."""
    last = lines.turn_label(line)
    if last is None:
        return []
    return line[: last + 1]


def _continues(turn: Turn, text: str, tokens: list[Token], first: int) -> bool:
    """Whether the line that opens with the token `first` follows the turn with no blank line."""
    if turn.end != first:
        return False
    gap_start = tokens[first - 1].end
    gap_end = tokens[first].start
    return text.count("\n", gap_start, gap_end) <= 1


def _name_in(label: list[Token]) -> list[Token]:
    """`Bu Dita` in `[12/03/24 10.15] Bu Dita`, and nothing in `Ia berkata` (he said)."""
    if label[-1].text == ")":  # Dita (10.15)
        label = list(takewhile(lambda token: token.text != "(", label))

    start = len(label)
    while start > 0 and label[start - 1].text not in _BEFORE_A_NAME:
        start -= 1
    # A time stamp may stand before the name with no mark between them.
    while start < len(label) and not label[start].text[0].isalpha():
        start += 1
    name = label[start:]

    after_subject = name[1:]
    is_clause = any(map(_is_plain_verb, after_subject))
    if is_clause or len(name) > _LONGEST_NAME:
        return []
    return name


def _is_plain_verb(token: Token) -> bool:
    """With a capital, what the tagger takes for a verb may be a part of a name."""
    return token.tag in tags.VERBS and token.text.islower()
