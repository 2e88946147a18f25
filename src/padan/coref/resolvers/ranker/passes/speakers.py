"""The `speaker` pass: pronouns of the first and second person, by whose words they stand in.

    "Saya lelah," kata Rina.    "I am tired," said Rina.    In a quotation, "I" is its speaker.
    Wulan: Kamu di mana?        Wulan: Where are you?       In a turn, "you" is the other party.
    Aku pulang. Aku tidur.      I went home. I slept.       Elsewhere, "I" is the narrator.

A pronoun is linked to the mention of that party. Where there is none, as for a narrator, it is
linked to the last pronoun that means the same party.
"""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from padan.coref.chains import Proposal
from padan.coref.mentions import Mention
from padan.coref.resolvers.ranker.discourse import Discourse
from padan.coref.resolvers.ranker.profiles import THIRD_PERSON, Profile
from padan.coref.resolvers.ranker.quotations import Quotation, quotations
from padan.coref.resolvers.ranker.referents import Referents
from padan.indonesian.function_words import INCLUSIVE_WE
from padan.indonesian.turns import Turn

_FIRST_PERSON = 1


class _Voice(NamedTuple):
    """In whose words a pronoun stands.

    Attributes:
        kind: `quotation`, `turn` or `narration`.
        key: the same for all the pronouns of one number that mean the same party.
        party: a mention of the one whom the pronoun means, if the text has one.
    """

    kind: str
    key: Hashable
    party: Mention | None


def link_speakers(discourse: Discourse, referents: Referents) -> Iterator[Proposal]:
    """Link the labels of one speaker's turns, and then each "I", "we" and "you"."""
    for label, name in discourse.labels.items():
        first_label = discourse.speakers[name]
        if label is not first_label:
            yield Proposal(label, first_label, "the same name opens both turns")

    pronouns = [own for own in discourse.profiles if own.person != THIRD_PERSON]
    if pronouns:
        yield from _link_pronouns(pronouns, discourse, referents)


def _link_pronouns(
    pronouns: list[Profile], discourse: Discourse, referents: Referents
) -> Iterator[Proposal]:
    quotation_at = _quotations_by_position(discourse, referents)
    latest: dict[Hashable, Mention] = {}
    for own in pronouns:
        mention = own.mention
        voice = _voice_of(own, quotation_at.get(mention.first), discourse, referents)

        # `kita` (we) takes in the hearer, so it is never the speaker alone. `kami` (we) can be, if
        # an organisation speaks.
        is_inclusive = own.noun == INCLUSIVE_WE
        party = voice.party
        if party and not is_inclusive and own.plural == referents[party].is_group():
            role = "speaker" if own.person == _FIRST_PERSON else "addressee"
            yield Proposal(mention, party, f"the {role} of the {voice.kind}")
            continue

        key = (voice.key, own.plural, is_inclusive)
        if key in latest:
            whose = "narrator" if voice.kind == "narration" else "same speaker"
            yield Proposal(mention, latest[key], f"the same person, in the {whose}'s words")
        latest[key] = mention


def _quotations_by_position(discourse: Discourse, referents: Referents) -> dict[int, Quotation]:
    quotation_at = {}
    for quotation in quotations(discourse, referents):
        for position in range(quotation.opening, quotation.closing):
            quotation_at[position] = quotation
    return quotation_at


def _voice_of(
    own: Profile, quotation: Quotation | None, discourse: Discourse, referents: Referents
) -> _Voice:
    turn = discourse.turn_at.get(own.mention.first)
    is_first_person = own.person == _FIRST_PERSON

    if quotation and not (turn and _fills_turn(quotation, turn)):
        speaker, addressee = quotation.parties
        # A quotation with no known speaker is a voice of its own.
        whose = referents[speaker] if speaker else quotation.opening
        party = speaker if is_first_person else addressee
        return _Voice("quotation", (whose, own.person), party)

    if turn:
        # The key is the name alone, since one speaker's `saya` (I) is the other's `kamu` (you).
        name = turn.name if is_first_person else turn.addressee
        return _Voice("turn", name, discourse.speakers.get(name))
    return _Voice("narration", own.person, None)


def _fills_turn(quotation: Quotation, turn: Turn) -> bool:
    """Whether the whole turn is in quotation marks, and so quotes nobody but its own speaker."""
    opens_turn = quotation.opening == turn.colon + 1
    closes_turn = quotation.closing == turn.end - 1
    return opens_turn and closes_turn
