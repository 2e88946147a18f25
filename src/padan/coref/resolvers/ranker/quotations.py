"""Quotations, with who speaks each and to whom.

The speaker is looked for in three places, in this order:

    "…," kata Rina kepada Budi.    after it     "…," said Rina to Budi.
    Rina berkata, "…"              before it    Rina said, "…"
    "…," kata Rina. "…"            the second quotation goes on with the speaker of the first
"""

from collections.abc import Iterator
from typing import NamedTuple

from padan.coref.mentions import Mention
from padan.coref.resolvers.ranker.discourse import Discourse
from padan.coref.resolvers.ranker.entity_types import LIKELY_PERSON
from padan.coref.resolvers.ranker.profiles import Profile
from padan.coref.resolvers.ranker.referents import Referents
from padan.coref.resolvers.ranker.words import Words
from padan.indonesian.function_words import THUS
from padan.indonesian.tokens import Token
from padan.indonesian.wordlists import word_list

# In tokens. Past it, a quotation mark is taken to have lost its partner.
_LONGEST_QUOTATION = 400
# A speaker starts within so many tokens after the verb.
_SPEAKER_WITHIN = 3

_STRAIGHT_MARK = '"'
_OPENING_MARKS = ("“", "«")
_MARKS = (_STRAIGHT_MARK, *_OPENING_MARKS, "”", "»")

_SPEECH_VERBS = word_list("speech_verbs")
_LEADS_INTO_QUOTATION = _SPEECH_VERBS | {",", ":"}
_VERBS_BEFORE_SPEAKER = word_list("verbs_before_speaker")
_ADDRESSEE_PREPOSITIONS = word_list("addressee_prepositions")


class Parties(NamedTuple):
    """Who speaks and who is spoken to, as far as the text says."""

    speaker: Mention | None = None
    addressee: Mention | None = None


class Quotation(NamedTuple):
    """The positions of its two quotation marks, and its parties."""

    opening: int
    closing: int
    parties: Parties


def quotations(discourse: Discourse, referents: Referents) -> Iterator[Quotation]:
    """The quotations of a text, from left to right."""
    previous = None
    for opening, closing in _paired_marks(discourse):
        parties = _parties_after(closing, discourse)
        if not parties.speaker:
            parties = _parties_before(opening, discourse, referents)
        if not parties.speaker and previous and _continues(previous, opening, discourse):
            parties = previous.parties
        previous = Quotation(opening, closing, parties)
        yield previous


def _paired_marks(discourse: Discourse) -> Iterator[tuple[int, int]]:
    """The position of each opening mark, with that of the mark that closes it."""
    opening = None
    for position, token in enumerate(discourse.tokens):
        if token.text not in _MARKS:
            continue
        opens = _looks_opening(token, discourse.text)
        if opening is not None and not opens and position - opening < _LONGEST_QUOTATION:
            yield opening, position
            opening = None
        elif opens or token.text == _STRAIGHT_MARK:
            opening = position


def _looks_opening(mark: Token, text: str) -> bool:
    """A straight mark looks so if it has white space before it, and none after it."""
    if mark.text != _STRAIGHT_MARK:
        return mark.text in _OPENING_MARKS
    before = text[mark.start - 1 : mark.start]
    after = text[mark.end : mark.end + 1]
    return not before.strip() and bool(after.strip())


def _parties_after(closing: int, discourse: Discourse) -> Parties:
    """From `"…," kata Rina kepada Budi`, or from `"…," Rina berkata` ("…," Rina said)."""
    words = discourse.words
    start = _start_of_attribution(closing, words)
    if start is None:
        return Parties()
    sentence = discourse.by_sentence[discourse.sentence_of[start]]
    following = [other for other in sentence if other.mention.first >= start]
    if not following:
        return Parties()

    nearest = following[0].mention
    opens_with_verb = words.lower[start] in _SPEECH_VERBS
    opens_with_mention = nearest.first == start
    if opens_with_verb and nearest.first <= start + _SPEAKER_WITHIN:
        speaker = _speaker_after_verb(start, following, words)
    elif opens_with_mention and words.lower[nearest.end] in _SPEECH_VERBS:
        speaker = nearest
    else:
        return Parties()
    return Parties(speaker, _addressee_among(following, words))


def _start_of_attribution(closing: int, words: Words) -> int | None:
    """The first token after a quotation that could say who speaks it."""
    start = closing + 1
    if words.lower[start] == ",":
        start += 1
    if words.lower[start] == THUS:
        start += 1
    if start >= len(words.tokens):
        return None

    # After a full stop, a capital opens the next sentence of the story, unless it is on a verb.
    ends_in_full_stop = words.lower[closing - 1] == "."
    is_capitalised = words.tokens[start].text.istitle()
    is_speech_verb = words.lower[start] in _SPEECH_VERBS
    if ends_in_full_stop and is_capitalised and not is_speech_verb:
        return None
    return start


def _speaker_after_verb(verb: int, following: list[Profile], words: Words) -> Mention:
    """The speaker need not be the first or the widest of the `following` mentions."""
    # In `kata Ketua KPK Agus Rahardjo` (said KPK chairman Agus Rahardjo), it is the person whose
    # name ends the run of nouns.
    end_of_run = verb + 1
    while words.nominal[end_of_run]:
        end_of_run += 1
    for other in following:
        is_named_person = other.name and other.types.person > LIKELY_PERSON
        if is_named_person and other.mention.end == end_of_run and not other.depth:
            return other.mention

    # In `katanya` (he said) it is the clitic, though the whole word may be a mention too.
    for other in following:
        if other.mention.first > verb:
            return other.mention
    return following[0].mention


def _parties_before(opening: int, discourse: Discourse, referents: Referents) -> Parties:
    """From `Rina berkata kepada Budi, "…"` (Rina said to Budi), or from `Kata Rina, "…"`."""
    words = discourse.words
    if not opening or words.lower[opening - 1] not in _LEADS_INTO_QUOTATION:
        return Parties()
    sentence = discourse.by_sentence[discourse.sentence_of[opening - 1]]
    preceding = [other for other in sentence if other.mention.end <= opening]

    after_verb = None
    subject = None
    for other in preceding:
        mention = other.mention
        is_actor = referents[mention].type() in ("person", "organisation")
        if not is_actor and other.kind != "pronoun":
            continue
        if words.lower[mention.first - 1] in _VERBS_BEFORE_SPEAKER:
            after_verb = mention
        if other.role == "subject":
            subject = mention

    speaker = after_verb or subject
    if not speaker:
        return Parties()
    return Parties(speaker, _addressee_among(preceding, words))


def _addressee_among(others: list[Profile], words: Words) -> Mention | None:
    """The first person or pronoun that follows a word for "to"."""
    for other in others:
        follows_to = words.lower[other.mention.first - 1] in _ADDRESSEE_PREPOSITIONS
        is_someone = other.kind == "pronoun" or other.types.person > LIKELY_PERSON
        if follows_to and is_someone:
            return other.mention
    return None


def _continues(previous: Quotation, opening: int, discourse: Discourse) -> bool:
    """Whether only the attribution of `previous` lies between the two quotations, on one line."""
    speaker = previous.parties.speaker
    if speaker is None or speaker.first <= previous.closing:
        return False
    sentences_apart = discourse.sentence_of[opening] - discourse.sentence_of[previous.closing]
    if sentences_apart > 1:
        return False
    start = discourse.tokens[previous.closing].end
    end = discourse.tokens[opening].start
    between = discourse.text[start:end]
    return "\n" not in between and "\r" not in between
