"""Features that the learned passes share."""

from operator import mul

from padan.coref.resolvers.ranker.discourse import Discourse
from padan.coref.resolvers.ranker.forest import category
from padan.coref.resolvers.ranker.nouns import noun_class
from padan.coref.resolvers.ranker.profiles import Profile
from padan.coref.resolvers.ranker.referents import Referent

_MENTION = """kind_id role_id before_id after_id before2_id first_id noun_class_id noun_kind_id length depth place
    token_place plural pointing indefinite relation named possessed chance""".split()
_CHAIN = "person organisation place work event size share ia nya mereka plural located acts subjects names".split()
_NAMES = {
    side: ([f"{side}_{name}" for name in _MENTION], [f"{side}_chain_{name}" for name in _CHAIN])
    for side in ("own", "other")
}


def mention_features(side: str, own: Profile, discourse: Discourse) -> dict[str, float]:
    """`side` is `own` for the mention that is resolved, and `other` for a candidate."""
    if side in own.features:
        return own.features[side]
    words, first, end = discourse.words, own.mention.first, own.mention.end
    values = (
        category(own.noun if own.kind == "pronoun" else own.kind),
        category(own.role),
        words.cue_id[first - 1],
        words.cue_id[end],
        words.cue_id[first - 2],
        words.cue_id[first],
        category(noun_class(own.noun)),
        category(words.entry[own.head].kind),
        end - first,
        own.depth,
        own.place,
        words.place[first],
        own.plural,
        own.pointing,
        own.indefinite,
        own.relation,
        len(own.name),
        own.possessor is not None,
        own.chance,
    )
    return own.features.setdefault(side, dict(zip(_NAMES[side][0], values, strict=True)))


def chain_features(side: str, referent: Referent, discourse: Discourse) -> dict[str, float]:
    if side in referent.features:
        return referent.features[side]
    size, count = len(referent), referent.tally.get
    values = (
        *referent.shares,
        min(size, 20),
        size / min(len(discourse.mentions), 300),
        min(count("ia", 0), 5),
        min(count("nya", 0), 5),
        min(count("mereka", 0), 3),
        count("plural", 0) / size,
        count("located", 0) / size,
        count("acts", 0) / size,
        count("subject", 0) / size,
        min(count("name", 0), 10),
    )
    return referent.features.setdefault(side, dict(zip(_NAMES[side][1], values, strict=True)))


def type_agreement(one: Referent, other: Referent) -> tuple[float, float]:
    """The evidence that two chains have the same type, and that they have different ones."""
    a, b = one.shares, other.shares
    same = sum(map(mul, a, b))
    return same, sum(a) * sum(b) - same
