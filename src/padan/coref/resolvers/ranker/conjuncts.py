"""Coordinated people and organisations: `Sari, Rina, dan Budi` (Sari, Rina and Budi).

A later `mereka` (they) may stand for them. The search starts at the mention after a word for
"and", `Budi`. It takes the mention before that word, `Rina`, and then goes left over commas for
as long as it meets mentions of the same kind.
"""

from collections.abc import Iterator

from padan.coref.mentions import Mention
from padan.coref.resolvers.ranker.entity_types import UNTYPED_NAME_EVIDENCE
from padan.coref.resolvers.ranker.profiles import Profile
from padan.coref.resolvers.ranker.words import Words
from padan.indonesian.function_words import THIRD_PERSON_CLITIC
from padan.indonesian.wordlists import word_list

_CONJUNCTIONS = word_list("group_conjunctions")

# The evidence of being a person or an organisation that a conjunct needs. A name that the front
# end missed has just enough.
_LEAST_ACTOR_EVIDENCE = UNTYPED_NAME_EVIDENCE

_ROLES_AFTER_A_VERB = ("object", "agent", "predicate")


def find_conjuncts(words: Words, profiles: list[Profile]) -> Iterator[list[Mention]]:
    """The members of each coordination, from left to right."""
    # In reverse, so that the widest of the mentions that share an edge is the one that is kept.
    animate = [own for own in reversed(profiles) if own.mention.tokens and _may_be_animate(own)]
    starting_at = {own.mention.first: own for own in animate}
    ending_at = {own.mention.end: own for own in animate if own.role != "possessor"}

    for start, last in starting_at.items():
        conjunction = start - 1
        if words.lower[conjunction] not in _CONJUNCTIONS:
            continue
        has_comma = words.lower[conjunction - 1] == ","
        previous = ending_at.get(conjunction - 1 if has_comma else conjunction)
        if not previous or previous.mention.sentence != last.mention.sentence:
            continue
        if not _joins_clauses(previous, last):
            yield [*_list_up_to(previous, ending_at, words), last.mention]


def _list_up_to(last: Profile, ending_at: dict[int, Profile], words: Words) -> list[Mention]:
    """`Sari` and `Rina` in `Sari, Rina`, given `Rina`."""
    members = [last.mention]
    before = last.mention.first - 1
    while words.lower[before] == ",":
        earlier = ending_at.get(before)
        # An oblique is no member: `Menurut Tono, Rina dan Budi …` (According to Tono, …).
        if not earlier or earlier.kind != last.kind or earlier.role == "oblique":
            break
        members.insert(0, earlier.mention)
        before = earlier.mention.first - 1
    return members


def _may_be_animate(own: Profile) -> bool:
    if own.kind == "pronoun":
        return own.noun != THIRD_PERSON_CLITIC
    if own.kind == "name" and not any(own.types):
        return True
    return own.types.person + own.types.organisation >= _LEAST_ACTOR_EVIDENCE


def _joins_clauses(before: Profile, after: Profile) -> bool:
    """As `dan` does in `Sari menemui Budi dan ia tersenyum` (Sari met Budi and she smiled)."""
    opens_clause = after.kind != "name" and after.role == "subject"
    return opens_clause and before.role in _ROLES_AFTER_A_VERB
