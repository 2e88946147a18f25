"""Quotations, with who speaks each and to whom."""

from collections.abc import Iterator
from typing import NamedTuple

from padan.coref.mentions import Mention
from padan.coref.resolvers.ranker.discourse import Discourse
from padan.coref.resolvers.ranker.profiles import Profile
from padan.coref.resolvers.ranker.referents import Referents
from padan.indonesian.wordlists import word_list

_LONGEST_QUOTATION = 400
"""In tokens. Past it, a quotation mark is taken to have lost its partner."""
_TO = ("kepada", "pada", "ke")


class Quotation(NamedTuple):
    opening: int
    closing: int
    speaker: Mention | None
    addressee: Mention | None


def quotations(discourse: Discourse, referents: Referents) -> Iterator[Quotation]:
    previous = None
    for opening, closing in _quoted_spans(discourse):
        after = _attribution_after(closing, discourse)
        speaker, addressee = after or _attribution_before(opening, discourse, referents)
        if not speaker and previous and _continues(previous, opening, discourse):
            speaker, addressee = previous.speaker, previous.addressee
        previous = Quotation(opening, closing, speaker, addressee)
        yield previous


def _quoted_spans(discourse: Discourse) -> Iterator[tuple[int, int]]:
    opening, text = None, discourse.text
    for i, token in enumerate(discourse.tokens):
        if token.text not in ('"', "“", "”", "«", "»"):
            continue
        before, after = text[token.start - 1 : token.start], text[token.end : token.end + 1]
        opens = token.text in "“«" or (
            token.text == '"' and not before.strip() and bool(after.strip())
        )
        if opening is not None and not opens and i - opening < _LONGEST_QUOTATION:
            yield opening, i
            opening = None
        elif opens or token.text == '"':
            opening = i


def _attribution_after(closing: int, discourse: Discourse) -> tuple[Mention, Mention | None] | None:
    """`"…," kata Rina kepada Budi`, or `"…," Rina berkata`."""
    lower, verbs = discourse.words.lower, word_list("speech_verbs")
    start = closing + 1 + (lower[closing + 1] == ",")
    start += lower[start] == "demikian"
    if start >= len(discourse.tokens) or (
        lower[closing - 1] == "."
        and discourse.tokens[start].text.istitle()
        and lower[start] not in verbs
    ):
        return None
    others = [
        o for o in discourse.by_sentence[discourse.sentence_of[start]] if o.mention.first >= start
    ]
    if others and lower[start] in verbs and others[0].mention.first <= start + 3:
        # In `kata Ketua KPK Agus Rahardjo` and `katanya`, the speaker is not the first or the widest phrase.
        run = next(i for i in range(start + 1, len(lower)) if not discourse.words.nominal[i])
        named = [
            o
            for o in others
            if o.mention.end == run and o.name and o.types[0] > 0.5 and not o.depth
        ]
        found = named or [o for o in others if o.mention.first > start] or others
        return found[0].mention, _addressee(others, discourse)
    if others and others[0].mention.first == start and lower[others[0].mention.end] in verbs:
        return others[0].mention, _addressee(others, discourse)
    return None


def _attribution_before(
    opening: int, discourse: Discourse, referents: Referents
) -> tuple[Mention | None, Mention | None]:
    """`Rina berkata kepada Budi, "…"`"""
    words = discourse.words
    if not opening or words.lower[opening - 1] not in {",", ":", *word_list("speech_verbs")}:
        return None, None
    others = [
        o
        for o in discourse.by_sentence[discourse.sentence_of[opening - 1]]
        if o.mention.end <= opening
    ]
    animate = [
        o
        for o in others
        if o.kind == "pronoun" or referents[o.mention].type() in ("person", "organisation")
    ]
    after_verb = [
        o
        for o in animate
        if words.lower[o.mention.first - 1] in ("kata", "menurut", "ujar", "tanya")
    ]
    found = after_verb[-1:] or [o for o in animate if o.role == "subject"][-1:]
    return (found[0].mention, _addressee(others, discourse)) if found else (None, None)


def _addressee(others: list[Profile], discourse: Discourse) -> Mention | None:
    to = (o for o in others if discourse.words.lower[o.mention.first - 1] in _TO)
    return next((o.mention for o in to if o.kind == "pronoun" or o.types[0] > 0.5), None)


def _continues(previous: Quotation, opening: int, discourse: Discourse) -> bool:
    """`"…," kata Rina. "…"`: only the attribution lies between the two, on one line."""
    between = discourse.text[
        discourse.tokens[previous.closing].end : discourse.tokens[opening].start
    ]
    attributed = previous.speaker is not None and previous.speaker.first > previous.closing
    sentences = discourse.sentence_of[opening] - discourse.sentence_of[previous.closing]
    return attributed and sentences <= 1 and "\n" not in between and "\r" not in between
