"""The two passes for a `mereka` (they) that stands for several mentions at once.

    coordination        Sari dan Budi tiba. Mereka …    Sari and Budi arrived. They …
    split_antecedent    Sari menemui Budi. Mereka …     Sari met Budi. They …

Either way the pronoun's chain is given its *members*, Sari and Budi. Their own chains stay apart.
"""

from collections.abc import Iterator

from padan.coref.chains import Proposal
from padan.coref.mentions import Mention
from padan.coref.resolvers.ranker.discourse import Discourse
from padan.coref.resolvers.ranker.profiles import THIRD_PERSON, Profile
from padan.coref.resolvers.ranker.referents import Referent, Referents

# The members are looked for within both of these.
_SENTENCES_BACK = 1
_MENTIONS_BACK = 30

# With more people than this just before it, nobody can tell which of them "they" are.
_MOST_MEMBERS = 3
_FEWEST_MEMBERS = 2


def link_coordinations(discourse: Discourse, referents: Referents) -> Iterator[Proposal]:
    """Link "they" to the coordination just before it, unless a likelier plural stands between."""
    for own in filter(_is_they, discourse.profiles):
        for other in _just_before(own, discourse):
            members = discourse.conjuncts.get(other.mention)
            if members:
                referents[own.mention].members = members
                # Among given mentions there may be none that spans the members.
                whole = discourse.coordinations.get(other.mention)
                if whole:
                    yield Proposal(own.mention, whole, "the coordination just before")
                break
            if _is_likelier_plural(other):
                break


def _is_likelier_plural(other: Profile) -> bool:
    """A plural pronoun, or a plural subject such as `para petani` (the farmers)."""
    if not other.plural:
        return False
    is_plain_subject = other.role == "subject" and not other.coordination
    return other.kind == "pronoun" or is_plain_subject


def link_split_antecedents(discourse: Discourse, referents: Referents) -> Iterator[Proposal]:
    """Give a "they" with no antecedent the people just before it as its members.

    Groups with the same members are then linked to one another.
    """
    first_with_members: dict[frozenset[Referent], Mention] = {}
    for own in filter(_is_they, discourse.profiles):
        group = referents[own.mention]
        opens_chain = group.indices[0] == own.mention.index
        if opens_chain and not group.members and not group.phrases:
            people = _people_just_before(own, discourse, referents)
            if _FEWEST_MEMBERS <= len(people) <= _MOST_MEMBERS:
                group.members = people
        if not group.members:
            continue

        member_chains = frozenset(referents[member] for member in group.members)
        earlier = first_with_members.setdefault(member_chains, own.mention)
        if referents[earlier] is not group:
            yield Proposal(own.mention, earlier, "a group with the same members")


def _people_just_before(own: Profile, discourse: Discourse, referents: Referents) -> list[Mention]:
    """The nearest mention of each single person, in the order of the text."""
    nearest: dict[Referent, Mention] = {}
    for other in _just_before(own, discourse):
        chain = referents[other.mention]
        is_single = not chain.is_plural() and not other.coordination
        if is_single and chain.type() == "person":
            nearest.setdefault(chain, other.mention)
    return sorted(nearest.values(), key=lambda mention: mention.index)


def _is_they(own: Profile) -> bool:
    return own.kind == "pronoun" and own.person == THIRD_PERSON and own.plural


def _just_before(own: Profile, discourse: Discourse) -> Iterator[Profile]:
    """The earlier mentions of this sentence and the one before, the nearest first."""
    mention = own.mention
    for other in reversed(discourse.profiles_before(mention, _MENTIONS_BACK)):
        if mention.sentence - other.mention.sentence > _SENTENCES_BACK:
            break
        if not other.mention.overlaps(mention):
            yield other
