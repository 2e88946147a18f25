"""The turns that a document names itself, and the links that follow from them.

    {"text": "Saya telat. Saya juga.",                  I am late. Me too.
     "speakers": [{"span": [0, 11], "name": "Wulan"}, {"span": [12, 22], "name": "Tono"}]}

Here the first `Saya` is Wulan and the second is Tono, whatever a model makes of them.
"""

from bisect import bisect_right
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from padan.coref.chains import Chains, Pass, Proposal
from padan.coref.document import Document, Span
from padan.coref.mentions import Mention, Passage
from padan.errors import InputError
from padan.indonesian.lines import line_starts
from padan.indonesian.pronoun_classes import CLASS_OF
from padan.indonesian.quotations import quoted_stretches

NamedPasses = list[tuple[str, Pass]]


class NamedTurn(NamedTuple):
    span: Span
    name: str


def named_turns(document: Document) -> list[NamedTurn]:
    """The turns in the order of the text."""
    records = document.extra.get("speakers")
    if not isinstance(records, list):
        return []
    # A user's field of another kind, such as a list of names, is none of our business.
    if not any(isinstance(each, dict) and "span" in each for each in records):
        return []
    turns = [_turn_of(record, document) for record in records]
    return sorted(turn for turn in turns if document[turn.span])


def _turn_of(record: object, document: Document) -> NamedTurn:
    length = len(document.text)
    match record:
        case {"span": [int(start), int(end)], "name": str() | int() as name}:
            if 0 <= start <= end <= length and str(name).strip():
                return NamedTurn((start, end), str(name))
    raise InputError(
        f"Document {document.id!r}: {record!r} in `speakers` is no turn of a text of "
        f'{length:,} characters. Write {{"span": [start, end], "name": "…"}}.'
    )


def parties(turns: list[NamedTurn], passage: Passage) -> dict[Mention, str]:
    """The mentions that mean a speaker, each with the speaker's name.

    They are the name itself, `saya` (I) in the speaker's turns, and `kamu` (you) in the other's
    turns if only two people speak.
    """
    names = {turn.name.casefold(): turn.name for turn in turns}
    in_quotations = _quoted_within(turns, passage)
    found = {}
    for mention in passage.mentions:
        folded = mention.text.casefold()
        if mention.kind != "pronoun" and folded in names:
            found[mention] = names[folded]

        turn = _turn_at(turns, mention.span[0])
        if turn is None or mention.first in in_quotations:
            continue
        speaker = turn.name.casefold()
        person = CLASS_OF.get(mention.text.lower())
        if person == "I":
            found[mention] = names[speaker]
        elif person == "you" and len(names) == 2:
            [listener] = names.keys() - {speaker}
            found[mention] = names[listener]
    return found


def with_named_turns(turns: list[NamedTurn], passes: NamedPasses) -> NamedPasses:
    """Each speaker's mentions are linked first, and no later pass may join two speakers."""
    # The new first pass fills this in, and the others read it.
    first_mentions: dict[str, Mention] = {}
    guarded: NamedPasses = [("speakers", partial(_link_speakers, turns, first_mentions))]
    for name, propose in passes:
        guarded.append((name, partial(_keeping_apart, first_mentions, propose)))
    return guarded


def _link_speakers(
    turns: list[NamedTurn], first_mentions: dict[str, Mention], passage: Passage, chains: Chains
) -> Iterator[Proposal]:
    for mention, name in parties(turns, passage).items():
        first = first_mentions.setdefault(name, mention)
        if first is not mention:
            yield Proposal(mention, first, f"both mean “{name}”, by the document's `speakers`")


def _keeping_apart(
    first_mentions: dict[str, Mention], propose: Pass, passage: Passage, chains: Chains
) -> Iterator[Proposal]:
    def is_a_speaker(mention: Mention) -> bool:
        chain = chains.of(mention)
        return any(chains.of(first) is chain for first in first_mentions.values())

    for fields in propose(passage, chains):
        proposal = Proposal(*fields)
        joins_speakers = is_a_speaker(proposal.mention) and is_a_speaker(proposal.antecedent)
        if not joins_speakers:
            yield proposal


def _quoted_within(turns: list[NamedTurn], passage: Passage) -> set[int]:
    """The tokens in which a speaker quotes someone else."""
    tokens = passage.tokens
    lines = line_starts(passage.text, tokens)
    found: set[int] = set()
    for stretch in quoted_stretches(passage.text, tokens, lines):
        turn = _turn_at(turns, tokens[stretch.first].start)
        # Marks around a whole turn quote no one else.
        if turn and passage.tokens_in(turn.span) != (stretch.first, stretch.end):
            found.update(range(stretch.first, stretch.end))
    return found


def _turn_at(turns: list[NamedTurn], offset: int) -> NamedTurn | None:
    begun = bisect_right(turns, offset, key=lambda turn: turn.span[0])
    if not begun:
        return None
    turn = turns[begun - 1]
    _, end = turn.span
    return turn if offset < end else None
