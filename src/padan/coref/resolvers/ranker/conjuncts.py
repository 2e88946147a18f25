"""Coordinated people and organisations: `Sari, Rina, dan Budi`."""

from collections.abc import Iterator

from padan.coref.mentions import Mention
from padan.coref.resolvers.ranker.profiles import Profile
from padan.coref.resolvers.ranker.words import Words


def find_conjuncts(words: Words, profiles: list[Profile]) -> Iterator[list[Mention]]:
    animate = [own for own in reversed(profiles) if own.mention.tokens and _may_be_animate(own)]
    starting = {own.mention.first: own for own in animate}
    ending = {own.mention.end: own for own in animate if own.role != "possessor"}
    for start, last in starting.items():
        if words.lower[start - 1] not in ("dan", "serta", "beserta"):
            continue
        first = ending.get(start - 1 - (words.lower[start - 2] == ","))
        if (
            not first
            or first.mention.sentence != last.mention.sentence
            or _joins_clauses(first, last)
        ):
            continue
        members = [first.mention, last.mention]
        while words.lower[members[0].first - 1] == ",":
            earlier = ending.get(members[0].first - 1)
            if not earlier or earlier.kind != first.kind or earlier.role == "oblique":
                break
            members.insert(0, earlier.mention)
        yield members


def _may_be_animate(own: Profile) -> bool:
    if own.kind == "pronoun":
        return own.noun != "nya"
    return sum(own.types[:2]) >= 0.35 or (own.kind == "name" and not any(own.types))


def _joins_clauses(first: Profile, second: Profile) -> bool:
    """As `dan` does in `Sari menemui Budi dan ia tersenyum`."""
    return (
        second.kind != "name"
        and second.role == "subject"
        and first.role in ("object", "agent", "predicate")
    )
