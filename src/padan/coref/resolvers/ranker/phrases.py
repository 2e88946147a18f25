"""Learned passes: a name or a nominal phrase that takes up an earlier chain."""

from collections import defaultdict
from collections.abc import Iterator

from padan.coref.chains import Proposal
from padan.coref.resolvers.ranker.chain_features import (
    chain_features,
    mention_features,
    type_agreement,
)
from padan.coref.resolvers.ranker.choice import Chooser, Question
from padan.coref.resolvers.ranker.discourse import Discourse
from padan.coref.resolvers.ranker.forest import MISSING, Row, category
from padan.coref.resolvers.ranker.names import (
    abbreviates,
    are_two_people,
    conflict,
    initials,
    resemblance,
)
from padan.coref.resolvers.ranker.nouns import noun_class
from padan.coref.resolvers.ranker.profiles import Profile
from padan.coref.resolvers.ranker.reasons import phrase_reason
from padan.coref.resolvers.ranker.referents import Referent, Referents

_RECENT = 10
_FOR_EACH_KEY = 3
_SENTENCES_BACK = 100
"""Past this, only a shorter or fuller form of a name is a candidate."""
_NO_NAMES = dict.fromkeys(
    """same_name shortens lengthens same_first same_last conflict any_conflict least_likeness most_likeness initials
    abbreviates longest_name""".split(),
    MISSING,
)


def phrases(
    kind: str, choose: Chooser, discourse: Discourse, referents: Referents
) -> Iterator[Proposal]:
    """Resolve the mentions of one `kind` that have no link yet beyond their own sentence."""
    index: dict[str, list[Profile]] = defaultdict(list)
    for own in discourse.profiles:
        if own.added or own.kind == "pronoun":
            continue
        mention, keys = own.mention, _keys(own)
        opener = discourse.mentions[referents[mention].indices[0]]
        is_new = opener is mention or (
            opener.sentence == mention.sentence and opener.words != mention.words
        )
        if own.kind == kind and is_new:
            others = _candidates(own, [index[key] for key in keys], discourse, referents)
            yield from _resolve(own, others, choose, discourse, referents) if others else ()
        for key in keys:
            earlier = [
                other for other in index[key] if referents[other.mention] is not referents[mention]
            ]
            index[key] = [*earlier[1 - _FOR_EACH_KEY :], own]


def _resolve(
    own: Profile, others: list[Profile], choose: Chooser, discourse: Discourse, referents: Referents
) -> Iterator[Proposal]:
    mention = own.mention
    features = {
        **mention_features("own", own, discourse),
        **chain_features("own", referents[mention], discourse),
        "own_last_id": discourse.words.cue_id[mention.end - 1],
        "sentence": min(mention.sentence, 10),
    }
    rows = [
        _pair_features(own, other, rank, discourse, referents) for rank, other in enumerate(others)
    ]
    if chosen := choose(
        Question(
            "phrase", discourse.given, mention, features, [other.mention for other in others], rows
        )
    ):
        number, confidence = chosen
        referent = referents[others[number].mention]
        # The link goes to the phrase that shows the likeness, which need not be the chain's nearest mention.
        shown = [
            other for other in referent.phrases.values() if other.mention.index < mention.index
        ]
        best = max(
            [others[number], *shown],
            key=lambda o: (len(o.content & own.content), o.kind != "pronoun"),
        )
        yield Proposal(
            mention, best.mention, phrase_reason(rows[number], own, referent), confidence
        )


def _keys(own: Profile) -> list[str]:
    """Two phrases that share a key are compared even when they are far apart."""
    keys = {
        own.noun,
        *own.name,
        *own.proper,
        *(word[:3] for word in own.name[:1] + own.name[-1:]),
        initials(own.name),
    }
    return sorted(keys - {""})


def _candidates(
    own: Profile, similar: list[list[Profile]], discourse: Discourse, referents: Referents
) -> list[Profile]:
    """The nearest mention of each chain worth comparing, nearest first."""
    mention = own.mention
    pool = [
        other
        for others in similar
        for other in others
        if mention.sentence - other.mention.sentence < _SENTENCES_BACK
        or _one_holds_other(own.name, other.name)
    ]
    # In raw text, most phrases are neither anaphors nor likely mentions. Those are compared by their words alone.
    if discourse.given or own.pointing or own.chance > 0.5:
        pool += discourse.profiles[: min(1, mention.index)]
    if own.pointing or (
        own.kind == "nominal"
        and (discourse.given or own.chance > 0.5 or (own.possessor and own.relation))
    ):
        pool += discourse.profiles[max(0, mention.index - _RECENT) : mention.index]
    chains = {referents[other.mention] for other in pool} - {referents[mention]}
    nearest = (
        discourse.profiles[chain.indices[chain.before(mention.index) - 1]] for chain in chains
    )
    others = [
        other
        for other in nearest
        if other.person == 3
        and not other.added
        and not other.mention.overlaps(mention)
        and not are_two_people(referents[mention], referents[other.mention])
        and not (own.possessor and referents[own.possessor] is referents[other.mention])
    ]
    return sorted(others, key=lambda other: -other.mention.index)


def _one_holds_other(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    return bool(one and other) and (set(one) <= set(other) or set(other) <= set(one))


def _pair_features(
    own: Profile, other: Profile, rank: int, discourse: Discourse, referents: Referents
) -> Row:
    mention, theirs = own.mention, referents[other.mention]
    same_type, other_type = type_agreement(referents[mention], theirs)
    same_head = [phrase for phrase in theirs.phrases.values() if phrase.noun == own.noun]
    possessors = [referents[phrase.possessor] for phrase in same_head if phrase.possessor]
    entry, listed = discourse.words.entry[own.head], noun_class(own.noun)
    groups = entry.groups
    modifiers = own.content - {own.noun}
    return {
        **mention_features("other", other, discourse),
        **chain_features("other", theirs, discourse),
        **_name_features(own, theirs),
        "rank": rank,
        "sentences": min(mention.sentence - other.mention.sentence, 30),
        "mentions": min(mention.index - other.mention.index, 100),
        "opens_text": theirs.indices[0] == 0,
        "first_sentence": min(discourse.mentions[theirs.indices[0]].sentence, 5),
        "same_type": same_type,
        "other_type": other_type,
        "same_number": own.plural == bool(theirs.tally["plural"] or theirs.tally["mereka"]),
        "same_words": mention.words in theirs.phrases,
        "same_head": bool(same_head),
        "nearest_has_head": other.noun == own.noun,
        "holds_head": own.noun in theirs.content,
        "head_before": discourse.words.lower[discourse.mentions[theirs.indices[0]].first - 1]
        == own.noun,
        "shared_words": len(own.content & theirs.content) / max(1, len(own.content)),
        "new_modifiers": len(modifiers - theirs.content),
        "other_modifiers": min(
            (len(phrase.content - own.content) for phrase in same_head), default=MISSING
        ),
        "same_possessor": referents[own.possessor] in possessors
        if own.possessor and possessors
        else MISSING,
        "same_kind": discourse.words.entry[own.head].kind == discourse.words.entry[other.head].kind,
        "same_group": any(
            groups and discourse.words.entry[o.head].groups == groups
            for o in theirs.phrases.values()
        ),
        "same_class": any(listed and noun_class(o.noun) == listed for o in theirs.phrases.values()),
        "same_noun_kind": any(
            entry.kind and discourse.words.entry[o.head].kind == entry.kind
            for o in theirs.phrases.values()
        ),
        "covers_phrase": max(
            (
                len(o.content & own.content) / max(1, len(o.content))
                for o in theirs.phrases.values()
            ),
            default=0,
        ),
        "head_frequency": min(discourse.words.counts[own.noun], 10),
        "same_sentence_subject": other.role == "subject"
        and other.mention.sentence == mention.sentence,
        "recent_mentions": theirs.before(mention.index) - theirs.before(mention.index - 30),
        "kinds_id": category(own.kind + other.kind),
    }


def _name_features(own: Profile, theirs: Referent) -> dict[str, float]:
    name, names = own.name, list(theirs.names)
    if not name or not names:
        return _NO_NAMES
    known = {word for other in names for word in other}
    likeness = [max(resemblance(word, other) for other in known) for word in name]
    conflicts = [conflict(name, other) for other in names]
    return {
        "same_name": name in theirs.names,
        "shortens": any(set(name) < set(other) for other in names),
        "lengthens": any(set(other) < set(name) for other in names),
        "same_first": any(name[0] == other[0] for other in names),
        "same_last": any(name[-1] == other[-1] for other in names),
        "conflict": all(conflicts),
        "any_conflict": any(conflicts),
        "least_likeness": min(likeness),
        "most_likeness": max(likeness),
        "initials": any(
            (initials(name),) == other or name == (initials(other),) for other in names
        ),
        "abbreviates": len(name) == 1 and any(abbreviates(name[0], other) for other in names),
        "longest_name": max(map(len, names)),
    }
