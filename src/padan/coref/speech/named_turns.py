"""The turns that a document names itself, in `"speakers": [{"span": [0, 11], "name": "Wulan"}, …]`."""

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


class NamedTurn(NamedTuple):
    span: Span
    name: str


def named_turns(document: Document) -> list[NamedTurn]:
    """In the order of the text. A `speakers` field of another kind, such as a list of names, gives none."""
    records = document.extra.get("speakers")
    if not isinstance(records, list) or not any(
        isinstance(each, dict) and "span" in each for each in records
    ):
        return []
    turns = []
    for record in records:
        match record:
            case {"span": [int(start), int(end)], "name": str() | int() as name} if (
                0 <= start <= end <= len(document.text) and str(name).strip()
            ):
                turns += [NamedTurn((start, end), str(name))] if start < end else []
            case _:
                raise InputError(
                    f"Document {document.id!r}: {record!r} in `speakers` is no turn of a text of "
                    f'{len(document.text):,} characters. Write {{"span": [start, end], "name": "…"}}.'
                )
    return sorted(turns)


def parties(turns: list[NamedTurn], passage: Passage) -> dict[Mention, str]:
    """The mentions that mean a speaker: the name, `saya` in their turns, and `kamu` if only two speak."""
    names = {turn.name.casefold(): turn.name for turn in turns}
    in_quotations = _quoted_within(turns, passage)
    found = {}
    for mention in passage.mentions:
        if mention.kind != "pronoun" and mention.text.casefold() in names:
            found[mention] = names[mention.text.casefold()]
        turn = _turn_at(turns, mention.span[0])
        if turn is None or mention.first in in_quotations:
            continue
        person = CLASS_OF.get(mention.text.lower())
        if person == "I":
            found[mention] = names[turn.name.casefold()]
        elif person == "you" and len(names) == 2:
            found[mention] = next(names[key] for key in names if key != turn.name.casefold())
    return found


def with_named_turns(
    turns: list[NamedTurn], passes: list[tuple[str, Pass]]
) -> list[tuple[str, Pass]]:
    """Each speaker's mentions are linked first, and no later pass may join two speakers."""
    first_mentions: dict[str, Mention] = {}
    guarded: list[tuple[str, Pass]] = [
        (name, partial(_keeping_apart, first_mentions, each)) for name, each in passes
    ]
    return [("speakers", partial(_link_speakers, turns, first_mentions)), *guarded]


def _link_speakers(
    turns: list[NamedTurn], first_mentions: dict[str, Mention], passage: Passage, chains: Chains
) -> Iterator[Proposal]:
    for mention, name in parties(turns, passage).items():
        if first_mentions.setdefault(name, mention) is not mention:
            yield Proposal(
                mention, first_mentions[name], f"both mean “{name}”, by the document's `speakers`"
            )


def _keeping_apart(
    first_mentions: dict[str, Mention], propose: Pass, passage: Passage, chains: Chains
) -> Iterator[Proposal]:
    def has_a_speaker(mention: Mention) -> bool:
        return any(chains.of(first) is chains.of(mention) for first in first_mentions.values())

    for fields in propose(passage, chains):
        proposal = Proposal(*fields)
        if not (has_a_speaker(proposal.mention) and has_a_speaker(proposal.antecedent)):
            yield proposal


def _quoted_within(turns: list[NamedTurn], passage: Passage) -> set[int]:
    """The tokens in which a speaker quotes someone else. Marks around a whole turn do not count."""
    tokens, found = passage.tokens, set[int]()
    for stretch in quoted_stretches(passage.text, tokens, line_starts(passage.text, tokens)):
        turn = _turn_at(turns, tokens[stretch.first].start)
        if turn and passage.tokens_in(turn.span) != (stretch.first, stretch.end):
            found.update(range(stretch.first, stretch.end))
    return found


def _turn_at(turns: list[NamedTurn], offset: int) -> NamedTurn | None:
    begun = bisect_right(turns, offset, key=lambda turn: turn.span[0])
    return turns[begun - 1] if begun and offset < turns[begun - 1].span[1] else None
