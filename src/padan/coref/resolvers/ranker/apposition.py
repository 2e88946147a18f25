"""Learned pass: a phrase that explains a neighbour in its sentence, as an apposition or a predicate does."""

from collections.abc import Iterator

from padan.coref.chains import Proposal
from padan.coref.resolvers.ranker.chain_features import (
    chain_features,
    mention_features,
    type_agreement,
)
from padan.coref.resolvers.ranker.choice import Chooser, Question
from padan.coref.resolvers.ranker.discourse import Discourse
from padan.coref.resolvers.ranker.forest import Row, category
from padan.coref.resolvers.ranker.names import are_two_people
from padan.coref.resolvers.ranker.profiles import Profile
from padan.coref.resolvers.ranker.referents import Referents
from padan.indonesian import tags

_INTRODUCERS = frozenset(
    """, ( : ; - – — -- / " “ dan atau yaitu yakni sebagai menjadi bernama berjudul nama alias disebut dijuluki
    dipanggil julukan gelar bergelar salah juga""".split()
)


def apposition(choose: Chooser, discourse: Discourse, referents: Referents) -> Iterator[Proposal]:
    for own in discourse.profiles:
        others = _neighbours(own, discourse, referents)
        if not others:
            continue
        features = mention_features("own", own, discourse) | chain_features(
            "own", referents[own.mention], discourse
        )
        rows = [_pair_features(own, other, discourse, referents) for other in others]
        if chosen := choose(
            Question(
                "apposition",
                discourse.given,
                own.mention,
                features,
                [o.mention for o in others],
                rows,
                0.4 * discourse.given,
            )
        ):
            other = others[chosen[0]]
            yield Proposal(own.mention, other.mention, _reason(own, other, discourse), chosen[1])


def _neighbours(own: Profile, discourse: Discourse, referents: Referents) -> list[Profile]:
    words, mention = discourse.words, own.mention
    before = mention.first - 1
    adjacent = (
        words.nominal[before]
        or words.pronoun[before]
        or words.tag[before] in (tags.COPULA, tags.ADJECTIVE)
    )
    if (
        own.kind == "pronoun"
        or own.added
        or not words.place[mention.first]
        or not (adjacent or words.lower[before] in _INTRODUCERS)
    ):
        return []
    if own.chance < 0.03:
        return []
    sentence = discourse.by_sentence[mention.sentence]
    others = sentence[max(0, own.place - 4) : own.place]
    if own.role == "predicate" or own.kind == "nominal":
        others += [other for other in sentence[: max(0, own.place - 4)] if other.role == "subject"][
            -2:
        ]
    if words.lower[before] == "sebagai":  # Sebagai ketua, ia …
        others += [
            other for other in sentence[own.place + 1 : own.place + 4] if other.role == "subject"
        ][:1]
    in_list = words.lower[before] in (",", "dan")
    return [
        other
        for other in others
        if not other.mention.overlaps(mention)
        and referents[other.mention] is not referents[mention]
        and not (in_list and are_two_people(referents[mention], referents[other.mention]))
    ]


def _pair_features(own: Profile, other: Profile, discourse: Discourse, referents: Referents) -> Row:
    words, sentence = discourse.words, discourse.by_sentence[own.mention.sentence]
    start, end = (
        min(own.mention.end, other.mention.end),
        max(own.mention.first, other.mention.first),
    )
    between, between_tags = words.lower[start:end], words.tag[start:end]
    mine, theirs = referents[own.mention], referents[other.mention]
    same_type, other_type = type_agreement(mine, theirs)
    skipped = sentence[other.place + 1 : own.place]
    return {
        **mention_features("other", other, discourse),
        **chain_features("other", theirs, discourse),
        "gap": own.mention.first - other.mention.end,
        "mentions_between": own.place - other.place,
        "outer_between": sum(o.depth == 0 for o in skipped),
        "subjects_between": sum(o.role == "subject" for o in skipped),
        "same_chain_between": sum(referents[o.mention] is theirs for o in skipped),
        "commas": between.count(","),
        "brackets": between.count("(") - between.count(")"),
        "copulas": between_tags.count(tags.COPULA),
        "verbs": sum(tag in tags.VERBS for tag in between_tags),
        "prepositions": between_tags.count(tags.PREPOSITION),
        "relatives": between_tags.count(tags.RELATIVE),
        "coordinators": between_tags.count(tags.COORDINATOR),
        "between_id": category(str(words.cue_id[start:end]) if end - start < 4 else ""),
        "frame_id": category(
            f"{own.kind}{other.kind}{own.role}{other.role}{words.lower[end - 1] == ','}"
        ),
        "own_is_old": mine.before(own.mention.index) > 0,
        "other_is_old": discourse.mentions[theirs.indices[0]].sentence < own.mention.sentence,
        "smaller_chain": min(len(mine), len(theirs), 5),
        "other_ends_phrase": not any(words.nominal[start : start + 1]),
        "same_quoting": words.quoted[own.head] == words.quoted[other.head],
        "kinds_id": category(own.kind + other.kind),
        "after2_id": words.cue_id[own.mention.end + 1],
        "list_follows": "dan" in words.lower[own.mention.end : own.mention.end + 5],
        "same_type": same_type,
        "other_type": other_type,
        "same_number": own.plural == other.plural,
        "both_named": bool(mine.names and theirs.names),
        "shared_words": len(own.content & theirs.content) / max(1, len(own.content)),
        "first_sentence": own.mention.sentence == 0,
        "opens_text": theirs.indices[0] == 0,
        "is_possessor": own.possessor is not None and referents[own.possessor] is theirs,
    }


def _reason(own: Profile, other: Profile, discourse: Discourse) -> str:
    before = discourse.words.lower[own.mention.first - 1]
    if own.role == "predicate":
        return f"a predicate after “{before}”"
    if own.mention.first == other.mention.end:
        return "an apposition, directly after it"
    return f"an apposition after “{before}”"
