"""The grammatical role of a phrase, read from the tags around it."""

from padan.coref.resolvers.ranker.words import Words
from padan.indonesian import tags

_PREDICATE = tags.VERBS | {
    tags.AUXILIARY,
    tags.NEGATION,
    tags.ADVERB,
    tags.ADJECTIVE,
    tags.PARTICLE,
}


def role_of(words: Words, first: int, end: int) -> str:
    """`subject`, `object`, `agent`, `possessor`, `predicate`, `oblique` or `other`."""
    before = words.tag[first - 1] if words.place[first] else ""
    word_before = words.lower[first - 1] if before else ""
    if before == tags.COPULA or word_before in ("menjadi", "sebagai"):
        return "predicate"
    if word_before == "oleh" or (
        before == tags.PASSIVE_VERB and words.lower[first] not in ("ia", "dia")
    ):
        return "agent"
    if before == tags.PREPOSITION:
        return "oblique"
    attached = words.lower[first] == "nya"
    if before == tags.ACTIVE_VERB and words.lower[first] != "ia":
        return "object"
    modifies = (
        before
        and (words.nominal[first - 1] or before == tags.ADJECTIVE)
        and not _is_time(words, first - 1)
    )
    if attached or (modifies and words.lower[first] not in ("ia", "dia")):
        return "possessor"
    if words.lower[first] == "ia" or _has_predicate(words, first, end):
        return "subject"
    return "object" if before in tags.VERBS else "other"


def _is_time(words: Words, i: int) -> bool:
    return words.entry[i].kind == "time"


def _has_predicate(words: Words, first: int, end: int) -> bool:
    """Whether a verb follows, perhaps after an aside, an apposition or a second conjunct."""
    stop = first + words.left[first]
    if end < stop and words.lower[end] == "(" and ")" in words.lower[end:stop]:
        end = words.lower.index(")", end, stop) + 1
    while end < stop and (
        words.nominal[end] or words.lower[end] in ("ini", "itu", "sendiri", "tersebut")
    ):
        end += 1
    if end < stop and words.tag[end] in _PREDICATE:
        return True
    opens_clause = not words.place[first] or words.tag[first - 1] == tags.SUBORDINATOR
    opens_clause = opens_clause or words.lower[first - 1] in ("sedangkan", "sementara", "namun")
    return end < stop and (
        opens_clause or (words.lower[first - 1] == "," and words.place[first] < 8)
    )
