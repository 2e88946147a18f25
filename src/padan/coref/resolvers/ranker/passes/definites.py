"""The `definite` pass: definite descriptions that the learned passes left alone.

Corpora mark few of them, and news is full of them, so two rules link them.

    Korban … korban       The victim … the victim: a role goes to the last use of its noun.
    Bandung … kota itu    Bandung … that city: a description goes to the nearest thing it fits.
"""

from collections.abc import Iterator

from padan.coref.chains import Proposal
from padan.coref.resolvers.ranker.discourse import Discourse
from padan.coref.resolvers.ranker.nouns import is_title, noun_class
from padan.coref.resolvers.ranker.profiles import PERSONAL_ARTICLES, Profile
from padan.coref.resolvers.ranker.referents import Referent, Referents
from padan.coref.resolvers.ranker.words import Words
from padan.indonesian import tags
from padan.indonesian.function_words import HAILING_FROM
from padan.indonesian.phrases import DEMONSTRATIVES
from padan.indonesian.wordlists import word_list

# A description's antecedent lies within both of these.
_SENTENCES_BACK = 2
_MENTIONS_BACK = 40

# A report has one of each, and needs no demonstrative for it.
_UNIQUE_ROLES = word_list("unique_roles")
_NONDESCRIBING_NOUNS = word_list("nondescribing_nouns")

_OPENS_INNER_PHRASE = (tags.RELATIVE, tags.PREPOSITION)


def link_definites(discourse: Discourse, referents: Referents) -> Iterator[Proposal]:
    """Link the roles and the descriptions that have no antecedent yet."""
    last_with_noun: dict[str, Profile] = {}
    for own in discourse.profiles:
        mention = own.mention
        if own.kind == "pronoun" or own.added:
            continue

        if not referents[mention].before(mention.index):
            last = last_with_noun.get(own.noun)
            if last and _repeats_role(own, last):
                yield Proposal(mention, last.mention, f"the same role, “{own.noun}”")
            elif _is_definite(own, discourse.words):
                other = _nearest_described(own, discourse, referents)
                if other:
                    what = noun_class(own.noun)
                    reason = f"points back to the nearest {what} that it can describe"
                    yield Proposal(mention, other.mention, reason)

        # `seorang korban` (a victim) does not take the role over, and nor does a predicate.
        if own.role != "predicate" and not own.indefinite:
            last_with_noun[own.noun] = own


def _repeats_role(own: Profile, last: Profile) -> bool:
    """Whether it is a role that one party has throughout. `last` has the same noun."""
    mention = own.mention
    if last.mention.overlaps(mention):
        return False

    # `korban` (the victim), or a title with a capital: `Presiden` (the President).
    if len(mention.tokens) == 1:
        is_capitalised_title = own.proper and is_title(own.noun)
        if own.noun in _UNIQUE_ROLES or is_capitalised_title:
            return True

    # A character in a story: `sang raja` (the king).
    if not mention.words or mention.words != last.mention.words:
        return False
    return mention.words[0] in PERSONAL_ARTICLES


def _is_definite(own: Profile, words: Words) -> bool:
    """Whether it is a noun for a known type of entity, with a demonstrative of its own.

    `klub asal Malang itu` (that club from Malang) is one. `hotel pasangan ini` (this couple's
    hotel) is not, for there the demonstrative belongs to another noun.
    """
    last = own.mention.end - 1
    if not own.pointing or words.lower[last] not in DEMONSTRATIVES:
        return False
    if noun_class(own.noun) in ("", "time"):
        return False
    if own.relation or own.noun in _NONDESCRIBING_NOUNS:
        return False
    between = range(own.head + 1, last)
    return not any(_could_take_demonstrative(words, position) for position in between)


def _could_take_demonstrative(words: Words, position: int) -> bool:
    """Whether a token after the head opens a phrase to which the demonstrative may belong."""
    word = words.lower[position]
    if words.tag[position] in _OPENS_INNER_PHRASE and word != HAILING_FROM:
        return True
    if words.proper[position]:
        return False
    return bool(noun_class(word)) or words.pronoun[position]


def _nearest_described(own: Profile, discourse: Discourse, referents: Referents) -> Profile | None:
    """Of the recent mentions that the description fits, the most prominent."""
    mention = own.mention
    described = []
    for other in discourse.profiles_before(mention, _MENTIONS_BACK):
        sentences_apart = mention.sentence - other.mention.sentence
        if sentences_apart > _SENTENCES_BACK or other.added or other.mention.overlaps(mention):
            continue
        # In `Sari menemui guru itu` (Sari met that teacher), the teacher is not Sari.
        is_subject_here = sentences_apart == 0 and other.role == "subject"
        if is_subject_here and own.role != "subject":
            continue
        if _describes(own, referents[other.mention]):
            described.append(other)
    return max(described, key=_prominence, default=None)


def _prominence(other: Profile) -> tuple[int, bool, int, int]:
    """The nearest sentence wins; in it the subject, then the outermost phrase, then the last."""
    is_subject = other.role == "subject"
    return other.mention.sentence, is_subject, -other.depth, other.mention.index


def _describes(own: Profile, chain: Referent) -> bool:
    """Whether the chain has the noun's type and number, and has either that noun or a name."""
    own_type = noun_class(own.noun)
    if chain.type() != own_type or chain.is_plural() != own.plural:
        return False
    nouns = {phrase.noun for phrase in chain.phrases.values() if noun_class(phrase.noun)}
    if own.noun in nouns:
        return True
    if not chain.names:
        return False
    # `kota itu` (that city) is not `Pulau Jawa` (the island of Java), but a person or a body goes
    # by many nouns.
    return not nouns or own_type in ("person", "organisation")
