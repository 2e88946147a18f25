"""Definite descriptions that the learned pass left alone. Corpora mark few of them, and news is full of them."""

from collections.abc import Iterator

from padan.coref.chains import Proposal
from padan.coref.resolvers.ranker.discourse import Discourse
from padan.coref.resolvers.ranker.nouns import is_title, noun_class
from padan.coref.resolvers.ranker.profiles import Profile
from padan.coref.resolvers.ranker.referents import Referent, Referents
from padan.indonesian import tags
from padan.indonesian.phrases import DEMONSTRATIVES

_SENTENCES_BACK = 2
_LOOK_BACK = 40
_ROLES = frozenset({"korban", "pelaku", "tersangka", "terdakwa", "polisi", "pemerintah"})
"""A report has one of each, and needs no demonstrative for it."""


def definite(discourse: Discourse, referents: Referents) -> Iterator[Proposal]:
    latest: dict[str, Profile] = {}
    for own in discourse.profiles:
        mention, kind = own.mention, noun_class(own.noun)
        if own.kind == "pronoun" or own.added:
            continue
        if not referents[mention].before(mention.index):
            bare = len(mention.tokens) == 1 and (
                own.noun in _ROLES or (own.proper and is_title(own.noun))
            )
            other = latest.get(own.noun)
            bare = bare or bool(
                other
                and mention.words == other.mention.words
                and mention.words[:1] in (("si",), ("sang",))
            )
            if bare and other and not other.mention.overlaps(mention):
                yield Proposal(mention, other.mention, f"the same role, “{own.noun}”")
            elif _is_definite(own, discourse) and (
                other := _antecedent(own, kind, discourse, referents)
            ):
                yield Proposal(
                    mention,
                    other.mention,
                    f"points back to the nearest {kind} that it can describe",
                )
        if own.role != "predicate" and not own.indefinite:
            latest[own.noun] = own


def _is_definite(own: Profile, discourse: Discourse) -> bool:
    """`klub asal Malang itu`, but not `anak pasangan ini`, where the demonstrative belongs to another noun."""
    words, end = discourse.words, own.mention.end
    between = range(own.head + 1, end - 1)
    plain = all(
        words.proper[i] or not (noun_class(words.lower[i]) or words.pronoun[i]) for i in between
    )
    simple = not any(
        words.tag[i] in (tags.RELATIVE, tags.PREPOSITION) and words.lower[i] != "asal"
        for i in between
    )
    typed = (
        noun_class(own.noun) not in ("", "time")
        and not own.relation
        and own.noun not in ("bayi", "keluarga")
    )
    return own.pointing and words.lower[end - 1] in DEMONSTRATIVES and typed and plain and simple


def _antecedent(
    own: Profile, kind: str, discourse: Discourse, referents: Referents
) -> Profile | None:
    """A name of the noun's type or a phrase with the same noun: in the nearest sentence, and there the subject."""
    mention = own.mention
    others = [
        other
        for other in discourse.profiles[max(0, mention.index - _LOOK_BACK) : mention.index]
        if mention.sentence - other.mention.sentence <= _SENTENCES_BACK
        and not other.mention.overlaps(mention)
        and not (
            other.mention.sentence == mention.sentence
            and other.role == "subject"
            and own.role != "subject"
        )
        and not other.added
        and _describes(own, kind, referents[other.mention])
    ]
    return max(
        others,
        key=lambda o: (o.mention.sentence, o.role == "subject", -o.depth, o.mention.index),
        default=None,
    )


def _describes(own: Profile, kind: str, referent: Referent) -> bool:
    if referent.type() != kind or referent.is_plural() != own.plural:
        return False
    nouns = {phrase.noun for phrase in referent.phrases.values() if noun_class(phrase.noun)}
    # `kota itu` is not `Pulau Jawa`, but a person or a body goes by many nouns.
    return own.noun in nouns or (
        bool(referent.names) and (not nouns or kind in ("person", "organisation"))
    )
