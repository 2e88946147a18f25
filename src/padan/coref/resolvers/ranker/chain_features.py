"""The features of one mention or one chain, which all the learned passes share.

A row has them twice, once for each *side*: `own` is the mention that is resolved, and `other` is a
candidate. So `length` below is stored as `own_length` and `other_length`, and a chain's `size` as
`own_chain_size` and `other_chain_size`.

The names of the features are stored in models, and their order affects what training gives.
"""

from functools import cache
from operator import mul

from padan.coref.resolvers.ranker.discourse import Discourse
from padan.coref.resolvers.ranker.forest import category
from padan.coref.resolvers.ranker.nouns import noun_class
from padan.coref.resolvers.ranker.profiles import Profile
from padan.coref.resolvers.ranker.referents import Referent
from padan.indonesian.function_words import HE_OR_SHE, THEY, THIRD_PERSON_CLITIC

# Counts are capped, so that a long document looks like the short ones of training.
_MOST_CHAIN_SIZE = 20
_MOST_DOCUMENT_SIZE = 300
_MOST_SINGULAR_PRONOUNS = 5
_MOST_PLURAL_PRONOUNS = 3
_MOST_NAMES = 10


def mention_features(side: str, profile: Profile, discourse: Discourse) -> dict[str, float]:
    """What a mention is like, and what stands around it."""
    if side in profile.features:
        return profile.features[side]
    words = discourse.words
    first = profile.mention.first
    end = profile.mention.end
    # Each pronoun is a kind of its own.
    kind = profile.noun if profile.kind == "pronoun" else profile.kind
    features = {
        "kind_id": category(kind),
        "role_id": category(profile.role),
        "before_id": words.cue_id[first - 1],
        "after_id": words.cue_id[end],
        "before2_id": words.cue_id[first - 2],
        "first_id": words.cue_id[first],
        "noun_class_id": category(noun_class(profile.noun)),
        "noun_kind_id": category(words.entry[profile.head].kind),
        "length": end - first,
        "depth": profile.depth,
        "place": profile.place,
        "token_place": words.place[first],
        "plural": profile.plural,
        "pointing": profile.pointing,
        "indefinite": profile.indefinite,
        "relation": profile.relation,
        "named": len(profile.name),
        "possessed": profile.possessor is not None,
        "chance": profile.chance,
    }
    profile.features[side] = _with_prefix(side, features)
    return profile.features[side]


def chain_features(side: str, chain: Referent, discourse: Discourse) -> dict[str, float]:
    """A chain's type and size, and how it has been mentioned so far."""
    if side in chain.features:
        return chain.features[side]
    size = len(chain)
    document_size = min(len(discourse.mentions), _MOST_DOCUMENT_SIZE)
    shares = chain.shares
    count = chain.tally.get
    features = {
        "person": shares.person,
        "organisation": shares.organisation,
        "place": shares.place,
        "work": shares.work,
        "event": shares.event,
        "size": min(size, _MOST_CHAIN_SIZE),
        "share": size / document_size,
        # These three features are named by the pronoun that they count.
        HE_OR_SHE: min(count(HE_OR_SHE, 0), _MOST_SINGULAR_PRONOUNS),
        THIRD_PERSON_CLITIC: min(count(THIRD_PERSON_CLITIC, 0), _MOST_SINGULAR_PRONOUNS),
        THEY: min(count(THEY, 0), _MOST_PLURAL_PRONOUNS),
        "plural": count("plural", 0) / size,
        "located": count("located", 0) / size,
        "acts": count("acts", 0) / size,
        "subjects": count("subject", 0) / size,
        "names": min(count("name", 0), _MOST_NAMES),
    }
    chain.features[side] = _with_prefix(f"{side}_chain", features)
    return chain.features[side]


def type_agreement(one: Referent, other: Referent) -> tuple[float, float]:
    """The evidence that two chains have the same type, and that they have different ones.

    A sure person, and a chain with 0.3 for person and 0.7 for place, give 0.3 and 0.7.
    """
    same = sum(map(mul, one.shares, other.shares))
    any_two_types = sum(one.shares) * sum(other.shares)
    return same, any_two_types - same


def shared_words(own: Profile, chain: Referent) -> float:
    """The share of a mention's content words that the chain has too."""
    shared = own.content & chain.content
    return len(shared) / max(1, len(own.content))


def _with_prefix(prefix: str, features: dict[str, float]) -> dict[str, float]:
    names = _prefixed_names(prefix, tuple(features))
    return dict(zip(names, features.values(), strict=True))


@cache
def _prefixed_names(prefix: str, names: tuple[str, ...]) -> list[str]:
    """Cached, so that all the mentions of a novel share one copy of each name."""
    return [f"{prefix}_{name}" for name in names]
