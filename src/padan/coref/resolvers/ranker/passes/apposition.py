"""The learned `apposition` pass: a phrase that explains a neighbour in its sentence.

    Sari, seorang guru, …       Sari, a teacher, …
    Sari adalah seorang guru    Sari is a teacher
    Sebagai ketua, ia …         As chairman, he …

A phrase is looked at only if the token before it could introduce such an explanation. The model
then chooses among the mentions near it.
"""

from collections.abc import Iterator

from padan.coref.chains import Proposal
from padan.coref.resolvers.ranker.apposition_features import own_features, pair_features
from padan.coref.resolvers.ranker.choice import Chooser, Question
from padan.coref.resolvers.ranker.discourse import Discourse
from padan.coref.resolvers.ranker.name_matching import are_two_people
from padan.coref.resolvers.ranker.profiles import Profile
from padan.coref.resolvers.ranker.reasons import apposition_reason
from padan.coref.resolvers.ranker.referents import Referents
from padan.coref.resolvers.ranker.words import Words
from padan.indonesian import tags
from padan.indonesian.function_words import AND, AS
from padan.indonesian.wordlists import word_list

_INTRODUCING_MARKS = frozenset({",", "(", ":", ";", "-", "–", "—", "--", "/", '"', "“"})
_INTRODUCERS = word_list("apposition_introducers") | _INTRODUCING_MARKS
_INTRODUCING_TAGS = (tags.COPULA, tags.ADJECTIVE)
_LIST_SEPARATORS = (",", AND)

# A detected phrase with less chance than this of being a mention is not worth a question.
_LEAST_CHANCE = 0.03

# The candidates are so many mentions just before the phrase, and so many subjects before those.
_NEAREST_MENTIONS = 4
_EARLIER_SUBJECTS = 2
# A subject after the phrase is looked for among so many mentions.
_MENTIONS_AHEAD = 3

# The model's lean towards a link when the mentions are the user's. Otherwise it has none.
_LEAN_IF_GIVEN = 0.4


def link_appositions(
    choose: Chooser, discourse: Discourse, referents: Referents
) -> Iterator[Proposal]:
    """Link each apposition or predicate to the phrase that it explains."""
    for own in discourse.profiles:
        if not _could_explain(own, discourse.words):
            continue
        candidates = _candidates(own, discourse, referents)
        if not candidates:
            continue
        question = Question(
            forest="apposition",
            given=discourse.given,
            mention=own.mention,
            own=own_features(own, discourse, referents),
            antecedents=[other.mention for other in candidates],
            candidates=[pair_features(own, other, discourse, referents) for other in candidates],
            lean=_LEAN_IF_GIVEN if discourse.given else 0,
        )
        chosen = choose(question)
        if chosen:
            number, confidence = chosen
            other = candidates[number]
            reason = apposition_reason(own, other, discourse.words)
            yield Proposal(own.mention, other.mention, reason, confidence)


def _could_explain(own: Profile, words: Words) -> bool:
    """Whether the phrase follows another directly, or follows a copula or an introducer."""
    if own.kind == "pronoun" or own.added or own.chance < _LEAST_CHANCE:
        return False
    if words.opens_sentence(own.mention.first):
        return False
    before = own.mention.first - 1
    return (
        words.nominal[before]
        or words.pronoun[before]
        or words.tag[before] in _INTRODUCING_TAGS
        or words.lower[before] in _INTRODUCERS
    )


def _candidates(own: Profile, discourse: Discourse, referents: Referents) -> list[Profile]:
    mention = own.mention
    own_chain = referents[mention]
    word_before = discourse.words.lower[mention.first - 1]
    sentence = discourse.by_sentence[mention.sentence]

    candidates = []
    for other in _neighbours(own, sentence, word_before):
        chain = referents[other.mention]
        if chain is own_chain or other.mention.overlaps(mention):
            continue
        # `Budi Santoso, Rina Dewi` is a list of two people.
        if word_before in _LIST_SEPARATORS and are_two_people(own_chain, chain):
            continue
        candidates.append(other)
    return candidates


def _neighbours(own: Profile, sentence: list[Profile], word_before: str) -> list[Profile]:
    """The mentions of its sentence that the phrase could explain."""
    start = max(0, own.place - _NEAREST_MENTIONS)
    neighbours = sentence[start : own.place]

    # A description may stand far from its subject.
    if own.role == "predicate" or own.kind == "nominal":
        subjects = _subjects_among(sentence[:start])
        neighbours += subjects[-_EARLIER_SUBJECTS:]

    # In `Sebagai ketua, ia …` (As chairman, he …), the subject is the next one.
    if word_before == AS:
        after = own.place + 1
        subjects = _subjects_among(sentence[after : after + _MENTIONS_AHEAD])
        neighbours += subjects[:1]
    return neighbours


def _subjects_among(others: list[Profile]) -> list[Profile]:
    return [other for other in others if other.role == "subject"]
