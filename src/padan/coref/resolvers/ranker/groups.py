"""What `mereka` stands for when no single phrase is plural: a coordination, or people mentioned apart."""

from collections.abc import Iterator

from padan.coref.chains import Proposal
from padan.coref.mentions import Mention
from padan.coref.resolvers.ranker.discourse import Discourse
from padan.coref.resolvers.ranker.profiles import Profile
from padan.coref.resolvers.ranker.referents import Referent, Referents

_LOOK_BACK = 30


def coordination(discourse: Discourse, referents: Referents) -> Iterator[Proposal]:
    """`Sari dan Budi tiba. Mereka …`, unless a likelier plural stands between."""
    for own in filter(_is_they, discourse.profiles):
        for other in _just_before(own, discourse):
            if members := discourse.conjuncts.get(other.mention):
                whole = discourse.coordinations.get(other.mention)
                referents[own.mention].members = members
                if whole:
                    yield Proposal(own.mention, whole, "the coordination just before")
                break
            if other.plural and (
                other.kind == "pronoun" or (other.role == "subject" and not other.coordination)
            ):
                break


def split_antecedent(discourse: Discourse, referents: Referents) -> Iterator[Proposal]:
    """`Sari menemui Budi. Mereka …` is a chain of its own, with members. Groups with the same members are one."""
    known: dict[frozenset[Referent], Mention] = {}
    for own in filter(_is_they, discourse.profiles):
        group = referents[own.mention]
        if not group.members and not group.phrases and group.indices[0] == own.mention.index:
            people: dict[Referent, Mention] = {}
            for other in _just_before(own, discourse):
                referent = referents[other.mention]
                if (
                    referent.type() == "person"
                    and not referent.is_plural()
                    and not other.coordination
                ):
                    people.setdefault(referent, other.mention)
            if 2 <= len(people) <= 3:
                group.members = sorted(people.values(), key=lambda mention: mention.index)
        if group.members:
            earlier = known.setdefault(
                frozenset(referents[member] for member in group.members), own.mention
            )
            if referents[earlier] is not group:
                yield Proposal(own.mention, earlier, "a group with the same members")


def _is_they(own: Profile) -> bool:
    return own.kind == "pronoun" and own.person == 3 and own.plural


def _just_before(own: Profile, discourse: Discourse) -> Iterator[Profile]:
    """The mentions of this sentence and the one before, nearest first."""
    mention = own.mention
    for other in reversed(discourse.profiles[max(0, mention.index - _LOOK_BACK) : mention.index]):
        if other.mention.sentence < mention.sentence - 1:
            break
        if not other.mention.overlaps(mention):
            yield other
