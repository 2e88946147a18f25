"""What the `phrase` forest sees of a name or a nominal, and one earlier chain.

The mention is compared with all the names and phrases that the chain has kept. So `Budi` is seen
to shorten `Budi Santoso` even when that chain was last mentioned as `ia` (he).

The names of the features are stored in models, and their order affects what training gives.
"""

from padan.coref.resolvers.ranker.chain_features import (
    chain_features,
    mention_features,
    shared_words,
    type_agreement,
)
from padan.coref.resolvers.ranker.discourse import Discourse
from padan.coref.resolvers.ranker.forest import MISSING, Row, category
from padan.coref.resolvers.ranker.name_matching import abbreviates, conflict, initials, resemblance
from padan.coref.resolvers.ranker.name_words import Name
from padan.coref.resolvers.ranker.nouns import noun_class
from padan.coref.resolvers.ranker.profiles import Profile
from padan.coref.resolvers.ranker.referents import Referent, Referents
from padan.coref.resolvers.ranker.words import Words
from padan.indonesian.function_words import THEY

# Counts and distances are capped, so that a long document looks like the short ones of training.
_MOST_OWN_SENTENCE = 10
_MOST_FIRST_SENTENCE = 5
_MOST_SENTENCES_APART = 30
_MOST_MENTIONS_APART = 100
_MOST_FREQUENCY = 10

# `recent_mentions` counts the chain's among so many before the mention.
_RECENT_MENTIONS = 30

# For a pair in which either has no name. The order must be that of `_name_features`.
_NO_NAMES = {
    "same_name": MISSING,
    "shortens": MISSING,
    "lengthens": MISSING,
    "same_first": MISSING,
    "same_last": MISSING,
    "conflict": MISSING,
    "any_conflict": MISSING,
    "least_likeness": MISSING,
    "most_likeness": MISSING,
    "initials": MISSING,
    "abbreviates": MISSING,
    "longest_name": MISSING,
}


def own_features(own: Profile, discourse: Discourse, referents: Referents) -> Row:
    """The features that are the same for every candidate."""
    mention = own.mention
    return {
        **mention_features("own", own, discourse),
        **chain_features("own", referents[mention], discourse),
        "own_last_id": discourse.words.cue_id[mention.end - 1],
        "sentence": min(mention.sentence, _MOST_OWN_SENTENCE),
    }


def pair_features(
    own: Profile, other: Profile, rank: int, discourse: Discourse, referents: Referents
) -> Row:
    """The features of the chain of `other`. `rank` is the number of candidates that are nearer."""
    words = discourse.words
    mention = own.mention
    chain = referents[other.mention]
    chain_opener = discourse.mentions[chain.indices[0]]

    sentences_apart = mention.sentence - other.mention.sentence
    mentions_apart = mention.index - other.mention.index
    count_before = chain.before(mention.index)
    count_long_before = chain.before(mention.index - _RECENT_MENTIONS)

    same_type, other_type = type_agreement(referents[mention], chain)
    has_been_plural = bool(chain.tally["plural"] or chain.tally[THEY])
    same_head = [phrase for phrase in chain.phrases.values() if phrase.noun == own.noun]
    new_modifiers = own.content - {own.noun} - chain.content
    dropped_modifiers = [len(phrase.content - own.content) for phrase in same_head]
    return {
        **mention_features("other", other, discourse),
        **chain_features("other", chain, discourse),
        **_name_features(own.name, chain),
        # Where the chain is.
        "rank": rank,
        "sentences": min(sentences_apart, _MOST_SENTENCES_APART),
        "mentions": min(mentions_apart, _MOST_MENTIONS_APART),
        "opens_text": chain_opener.index == 0,
        "first_sentence": min(chain_opener.sentence, _MOST_FIRST_SENTENCE),
        # Whether they agree.
        "same_type": same_type,
        "other_type": other_type,
        "same_number": own.plural == has_been_plural,
        # Which words they share.
        "same_words": mention.words in chain.phrases,
        "same_head": bool(same_head),
        "nearest_has_head": other.noun == own.noun,
        "holds_head": own.noun in chain.content,
        "head_before": words.lower[chain_opener.first - 1] == own.noun,
        "shared_words": shared_words(own, chain),
        "new_modifiers": len(new_modifiers),
        "other_modifiers": min(dropped_modifiers, default=MISSING),
        "same_possessor": _same_possessor(own, same_head, referents),
        **_meaning_features(own, other, chain, words),
        # How prominent the noun and the chain are.
        "head_frequency": min(words.counts[own.noun], _MOST_FREQUENCY),
        "same_sentence_subject": other.role == "subject" and sentences_apart == 0,
        "recent_mentions": count_before - count_long_before,
        "kinds_id": category(own.kind + other.kind),
    }


def _same_possessor(own: Profile, same_head: list[Profile], referents: Referents) -> float:
    """Whether `ibunya` (her mother) is the mother of the same person as before."""
    if not own.possessor:
        return MISSING
    owners = [referents[phrase.possessor] for phrase in same_head if phrase.possessor]
    if not owners:
        return MISSING
    return referents[own.possessor] in owners


def _meaning_features(own: Profile, other: Profile, chain: Referent, words: Words) -> Row:
    """Whether some phrase of the chain means much the same, as `badan` (body) and `lembaga` do."""
    entry = words.entry[own.head]
    listed = noun_class(own.noun)
    same_group = False
    same_class = False
    same_noun_kind = False
    most_covered = 0.0
    for phrase in chain.phrases.values():
        phrase_entry = words.entry[phrase.head]
        if entry.groups and phrase_entry.groups == entry.groups:
            same_group = True
        if listed and noun_class(phrase.noun) == listed:
            same_class = True
        if entry.kind and phrase_entry.kind == entry.kind:
            same_noun_kind = True
        shared = phrase.content & own.content
        covered = len(shared) / max(1, len(phrase.content))
        most_covered = max(most_covered, covered)
    return {
        "same_kind": entry.kind == words.entry[other.head].kind,
        "same_group": same_group,
        "same_class": same_class,
        "same_noun_kind": same_noun_kind,
        "covers_phrase": most_covered,
    }


def _name_features(name: Name, chain: Referent) -> Row:
    """How the mention's name relates to any of the chain's names."""
    others = chain.names
    if not name or not others:
        return _NO_NAMES
    own_words = set(name)
    own_initials = (initials(name),)
    known_words = set[str]().union(*others)
    # For each word of the name, its resemblance to the closest word that the chain has.
    likeness = [max(resemblance(word, known) for known in known_words) for word in name]
    conflicts = [conflict(name, other) for other in others]

    first_word = name[0]
    last_word = name[-1]
    is_one_word = len(name) == 1
    spells_out_initials = own_initials in others
    is_initials = is_one_word and first_word in map(initials, others)
    return {
        "same_name": name in others,
        "shortens": any(own_words < set(other) for other in others),
        "lengthens": any(own_words > set(other) for other in others),
        "same_first": any(first_word == other[0] for other in others),
        "same_last": any(last_word == other[-1] for other in others),
        "conflict": all(conflicts),
        "any_conflict": any(conflicts),
        "least_likeness": min(likeness),
        "most_likeness": max(likeness),
        "initials": spells_out_initials or is_initials,
        "abbreviates": is_one_word and any(abbreviates(first_word, other) for other in others),
        "longest_name": max(map(len, others)),
    }
