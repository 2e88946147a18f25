"""First and second persons: within a quotation or a turn they belong to its speaker, and outside to the narrator."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from padan.coref.chains import Proposal
from padan.coref.mentions import Mention
from padan.coref.resolvers.ranker.discourse import Discourse
from padan.coref.resolvers.ranker.profiles import Profile
from padan.coref.resolvers.ranker.quotations import Quotation, quotations
from padan.coref.resolvers.ranker.referents import Referents


class _Voice(NamedTuple):
    """In whose words a pronoun stands."""

    kind: str
    """`quotation`, `turn` or `narration`."""
    key: Hashable
    """The same for all pronouns of one number that mean the same party."""
    party: Mention | None


def speaker(discourse: Discourse, referents: Referents) -> Iterator[Proposal]:
    for label, name in discourse.labels.items():
        if label is not discourse.speakers[name]:
            yield Proposal(label, discourse.speakers[name], "the same name opens both turns")
    people = [own for own in discourse.profiles if own.person != 3]
    if not people:
        return
    quotation_at = {
        i: q for q in quotations(discourse, referents) for i in range(q.opening, q.closing)
    }
    latest: dict[Hashable, Mention] = {}
    for own in people:
        voice = _voice_of(own, quotation_at.get(own.mention.first), discourse, referents)
        if voice.party and own.noun != "kita" and own.plural == referents[voice.party].is_group():
            role = "speaker" if own.person == 1 else "addressee"
            yield Proposal(own.mention, voice.party, f"the {role} of the {voice.kind}")
            continue
        key = voice.key, own.plural, own.noun == "kita"
        if key in latest:
            whose = "narrator" if voice.kind == "narration" else "same speaker"
            yield Proposal(own.mention, latest[key], f"the same person, in the {whose}'s words")
        latest[key] = own.mention


def _voice_of(
    own: Profile, quotation: Quotation | None, discourse: Discourse, referents: Referents
) -> _Voice:
    turn = discourse.turn_at.get(own.mention.first)
    if (
        turn
        and quotation
        and (quotation.opening, quotation.closing) == (turn.colon + 1, turn.end - 1)
    ):
        quotation = None  # The whole turn is in quotation marks.
    if quotation:
        who = referents[quotation.speaker] if quotation.speaker else quotation.opening
        return _Voice(
            "quotation",
            (who, own.person),
            quotation.speaker if own.person == 1 else quotation.addressee,
        )
    if turn:  # One speaker's `saya` is the other's `kamu`.
        name = turn.name if own.person == 1 else turn.addressee
        return _Voice("turn", name, discourse.speakers.get(name))
    return _Voice("narration", own.person, None)
