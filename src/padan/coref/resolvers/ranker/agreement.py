"""What a third-person pronoun cannot refer to, whatever the model thinks."""

from padan.coref.resolvers.ranker.profiles import Profile
from padan.coref.resolvers.ranker.referents import Referent
from padan.coref.resolvers.ranker.words import Words
from padan.indonesian import tags

SAYS = (
    "kata",
    "ujar",
    "ucap",
    "tutur",
    "ungkap",
    "imbuh",
    "pungkas",
    "tandas",
    "tegas",
    "papar",
    "menurut",
)
_BEFORE_VERB = (tags.AUXILIARY, tags.ADVERB, tags.NEGATION, tags.INTRANSITIVE_VERB)
_MANNER = (tags.ADJECTIVE, tags.ADVERB, tags.PARTICLE)
_AFTER_AN_OBJECT = ("kepada", "pada", "untuk", "buat", "bagi")
_AFTER_A_VERB = (
    "terhadap",
    "dengan",
    "oleh",
    "dari",
    "daripada",
    "bersama",
    "sama",
    "ke",
    "tentang",
)
"""Prepositions. In `membawa tas bersamanya` the pronoun is the subject, so these count only where no object is."""


def agrees(own: Profile, chain: Referent, words: Words) -> bool:
    """In number and animacy."""
    if own.plural:
        return not chain.is_one_person()
    speaks, personal = words.lower[own.mention.first - 1] in SAYS, own.noun in ("dia", "beliau")
    if speaks and not (chain.names or chain.tally["pronoun"] or sum(chain.shares[:2]) > 0.2):
        return False
    if ((speaks or personal) and chain.shares[2] > 0.6) or (
        personal and not chain.tally["perhaps animate"]
    ):
        return False
    return own.noun == "nya" or not chain.tally["mereka"]


def disjoint_from(own: Profile, recent: list[Profile], words: Words) -> list[Profile]:
    """Of the `recent` mentions, nearest first: the phrase that the pronoun owns, and the subject of its verb."""
    subjects = _subject(own, recent, words)
    # A later pass will link `buku itu` to the `buku` before it.
    same = [
        other
        for subject in subjects
        if subject.pointing
        for other in recent
        if other.noun == subject.noun
    ]
    return [other for other in recent[:6] if other.possessor is own.mention] + subjects + same


def _subject(own: Profile, recent: list[Profile], words: Words) -> list[Profile]:
    """Sari in `Sari memanggilnya`, `Sari bicara kepadanya`, `Sari datang dan memanggilnya` and `Sari dipanggilnya`."""
    verb = own.mention.first - 1
    if words.lower[verb] in _AFTER_AN_OBJECT + _AFTER_A_VERB and words.place[verb]:
        if (predicate := _predicate_before(verb, words)) is None:
            return []
        verb = predicate
    elif own.noun == "nya" and words.tag[verb] == tags.PASSIVE_VERB:
        verb -= words.lower[verb - 1] == "yang"
    elif own.role != "object" or words.tag[verb] != tags.ACTIVE_VERB:
        return []
    while words.place[verb] and words.tag[verb - 1] in _BEFORE_VERB:
        verb -= 1
    if own.role == "object" and words.lower[verb - 1] in ("dan", "lalu", "sambil"):
        subjects = [
            o for o in recent if o.role == "subject" and o.mention.sentence == own.mention.sentence
        ]
        return subjects if len(subjects) == 1 else []
    return [
        o for o in recent[:4] if o.mention.end == verb and o.role in ("subject", "object", "other")
    ][-1:]


def _predicate_before(preposition: int, words: Words) -> int | None:
    """The verb of `tersenyum manis padanya` or `memberikan bunga kepadanya`, or the adjective of `marah padanya`."""
    skips_objects = words.lower[preposition] in _AFTER_AN_OBJECT
    place = preposition - 1
    while words.place[place]:
        is_object = words.nominal[place] or words.tag[place] in (tags.DETERMINER, tags.NUMERAL)
        if not (
            words.tag[place] in _MANNER
            or (is_object and skips_objects)
            or words.lower[place] == "kasih"
        ):
            break
        place -= 1
    if words.tag[place] in tags.VERBS or words.lower[place] == "berterima":
        return place
    # With no verb, the word before the preposition is the predicate, whatever the tagger took it for.
    return preposition - 1 if words.place[preposition - 1] else None
