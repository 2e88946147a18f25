"""The learned `name` and `nominal` passes: a phrase that takes up an earlier chain.

    Budi Santoso … Budi                     a shorter name
    Komisi Yudisial … lembaga tersebut      the Judicial Commission … the said institution

Comparing a phrase with every earlier chain would be too slow. So each phrase is filed under a few
*keys*, such as `budi`, `santoso`, `bud`, `san` and `bs` for `Budi Santoso`, and is compared with
the last few chains under each of its keys. A phrase that may refer back without sharing a word,
as `lembaga tersebut` does, is compared with the mentions just before it too.
"""

from collections import defaultdict
from collections.abc import Iterator

from padan.coref.chains import Proposal
from padan.coref.resolvers.ranker.choice import Chooser, Question
from padan.coref.resolvers.ranker.discourse import Discourse
from padan.coref.resolvers.ranker.name_matching import are_two_people, initials
from padan.coref.resolvers.ranker.name_words import Name
from padan.coref.resolvers.ranker.phrase_features import own_features, pair_features
from padan.coref.resolvers.ranker.profiles import THIRD_PERSON, Profile
from padan.coref.resolvers.ranker.reasons import phrase_reason
from padan.coref.resolvers.ranker.referents import Referent, Referents

# Under a key are its latest phrase, and up to so many earlier ones of other chains.
_EARLIER_FOR_EACH_KEY = 2
# So many letters of a name's first and last word are keys, to find nicknames and respellings.
_KEY_LETTERS = 3

# From so many sentences back, only a shorter or a fuller form of a name is a candidate.
_SENTENCES_BACK = 100
# A phrase that may refer back by its meaning is compared with so many mentions just before it.
_RECENT_MENTIONS = 10
# With more chance than this, a detected phrase is treated like one that the user gave.
_LIKELY_MENTION = 0.5


def link_phrases(
    kind: str, choose: Chooser, discourse: Discourse, referents: Referents
) -> Iterator[Proposal]:
    """Resolve the mentions of one `kind` that have no link yet beyond their own sentence."""
    filed: dict[str, list[Profile]] = defaultdict(list)
    for own in discourse.profiles:
        if own.added or own.kind == "pronoun":
            continue
        keys = _keys(own)
        if own.kind == kind and _is_new(own, discourse, referents):
            similar = _similar_phrases(own, keys, filed)
            candidates = _candidates(own, similar, discourse, referents)
            if candidates:
                yield from _resolve(own, candidates, choose, discourse, referents)

        own_chain = referents[own.mention]
        for key in keys:
            earlier = [other for other in filed[key] if referents[other.mention] is not own_chain]
            filed[key] = [*earlier[-_EARLIER_FOR_EACH_KEY:], own]


def _keys(own: Profile) -> list[str]:
    """Two phrases that share a key are compared even when they are far apart."""
    keys = {own.noun, *own.proper}
    if own.name:
        first_word = own.name[0]
        last_word = own.name[-1]
        keys.update(own.name)
        keys.add(first_word[:_KEY_LETTERS])
        keys.add(last_word[:_KEY_LETTERS])
        keys.add(initials(own.name))
    keys.discard("")
    return sorted(keys)


def _is_new(own: Profile, discourse: Discourse, referents: Referents) -> bool:
    """Whether it opens its chain, or the chain opens in the same sentence with other words."""
    mention = own.mention
    opener = discourse.mentions[referents[mention].indices[0]]
    if opener is mention:
        return True
    return opener.sentence == mention.sentence and opener.words != mention.words


def _similar_phrases(
    own: Profile, keys: list[str], filed: dict[str, list[Profile]]
) -> list[Profile]:
    similar = []
    for key in keys:
        for other in filed[key]:
            sentences_apart = own.mention.sentence - other.mention.sentence
            if sentences_apart < _SENTENCES_BACK or _one_holds_other(own.name, other.name):
                similar.append(other)
    return similar


def _one_holds_other(one: Name, other: Name) -> bool:
    if not one or not other:
        return False
    own_words = set(one)
    return own_words.issubset(other) or own_words.issuperset(other)


def _prominent_mentions(own: Profile, discourse: Discourse) -> list[Profile]:
    """What the phrase may mean without sharing a word: the text's topic, or something recent.

    In raw text most phrases neither refer back nor are likely mentions, and those get nothing.
    """
    mention = own.mention
    is_likely = discourse.given or own.chance > _LIKELY_MENTION
    prominent = []
    if mention.index > 0 and (own.pointing or is_likely):
        prominent.append(discourse.profiles[0])

    # `ibunya` (her mother)
    is_relative = own.relation and own.possessor is not None
    is_description = own.kind == "nominal" and (is_likely or is_relative)
    if own.pointing or is_description:
        prominent += discourse.profiles_before(mention, _RECENT_MENTIONS)
    return prominent


def _candidates(
    own: Profile, similar: list[Profile], discourse: Discourse, referents: Referents
) -> list[Profile]:
    """The nearest mention of each chain that is worth comparing, the nearest first."""
    mention = own.mention
    own_chain = referents[mention]
    pool = similar + _prominent_mentions(own, discourse)
    chains = {referents[other.mention] for other in pool}
    chains.discard(own_chain)
    # An owner is not what it owns.
    if own.possessor:
        chains.discard(referents[own.possessor])

    candidates = []
    for chain in chains:
        other = discourse.profiles[chain.last_before(mention.index)]
        if other.person != THIRD_PERSON or other.added or other.mention.overlaps(mention):
            continue
        if not are_two_people(own_chain, chain):
            candidates.append(other)
    return sorted(candidates, key=lambda other: -other.mention.index)


def _resolve(
    own: Profile,
    candidates: list[Profile],
    choose: Chooser,
    discourse: Discourse,
    referents: Referents,
) -> Iterator[Proposal]:
    """Ask the model, and propose the link that it chooses, if any."""
    rows = [
        pair_features(own, other, rank, discourse, referents)
        for rank, other in enumerate(candidates)
    ]
    question = Question(
        forest="phrase",
        given=discourse.given,
        mention=own.mention,
        own=own_features(own, discourse, referents),
        antecedents=[other.mention for other in candidates],
        candidates=rows,
    )
    chosen = choose(question)
    if chosen:
        number, confidence = chosen
        nearest = candidates[number]
        chain = referents[nearest.mention]
        antecedent = _most_alike(own, nearest, chain)
        reason = phrase_reason(rows[number], own, chain)
        yield Proposal(own.mention, antecedent.mention, reason, confidence)


def _most_alike(own: Profile, nearest: Profile, chain: Referent) -> Profile:
    """The link goes to the phrase that shows the likeness, which need not be the nearest."""

    def likeness(other: Profile) -> tuple[int, bool]:
        shared_words = other.content & own.content
        return len(shared_words), other.kind != "pronoun"

    index = own.mention.index
    earlier = [other for other in chain.phrases.values() if other.mention.index < index]
    return max([nearest, *earlier], key=likeness)
