"""Chains with a running summary of each: its names, type, number and the places where it is mentioned."""

from bisect import bisect_left, insort
from collections import Counter
from operator import add

from padan.coref.chains import Chains, Proposal
from padan.coref.document import Entity
from padan.coref.mentions import Mention
from padan.coref.resolvers.ranker.discourse import Discourse
from padan.coref.resolvers.ranker.nouns import noun_class
from padan.coref.resolvers.ranker.profiles import TYPES, Profile
from padan.indonesian import tags
from padan.indonesian.wordlists import synonyms, word_list

_ONLY_ONE = ("ayah", "ibu", "suami", "istri")
_KEPT = 8
"""Distinct names and phrases that a chain is compared by."""


class Referent:
    def __init__(self, own: Profile, discourse: Discourse) -> None:
        mention, words = own.mention, discourse.words
        self.indices = [mention.index]
        self.subjects = [mention.index] if own.role == "subject" else []
        self.types = self.shares = own.types
        """The sum and the mean of the evidence for each of `TYPES`."""
        self._type = ""
        self.features: dict[str, dict[str, float]] = {}
        """Kept by `chain_features` until the chain grows."""
        self.phrases = {} if own.kind == "pronoun" else {mention.words: own}
        self.names = {own.name: own} if own.name else {}
        self.members: list[Mention] = []
        self.content = set(own.content)
        self.tally = Counter([own.kind, own.role])
        """Kinds, roles, pronoun forms and a few signs of being a person or a place."""
        if own.kind == "pronoun":
            self.tally[
                "speaker"
                if own.person != 3
                else {"dia": "ia", "beliau": "ia"}.get(own.noun, own.noun)
            ] += 1
        elif own.plural:
            self.tally["plural"] += 1
        self.sexes = {
            sex
            for sex in ("male", "female")
            if own.noun in word_list(f"{sex}_nouns") and not own.plural
        }
        self.turn_names = {discourse.labels[mention]} if mention in discourse.labels else set()
        is_designated = own.head + 1 < mention.end and any(
            words.proper[own.head + 1 : own.head + 3]
        )
        designator = synonyms("designators").get(own.noun.rstrip(".")) if is_designated else None
        self.designators = {designator} if designator and not own.coordination else set()
        uncased = (
            own.role == "subject" and not words.place[mention.first] and mention.text.islower()
        )
        if (
            own.kind != "nominal"
            or own.types[0]
            or uncased
            or words.entry[own.head].kind in ("", "animal", "person", "top")
        ):
            self.tally["perhaps animate"] += 1
        if words.lower[mention.first - 1] in ("di", "ke"):
            self.tally["located"] += 1
        if words.tag[mention.end] == tags.ACTIVE_VERB:
            self.tally["acts"] += 1

    def __len__(self) -> int:
        return len(self.indices)

    def absorb(self, other: "Referent") -> None:
        for mine, theirs in ((self.indices, other.indices), (self.subjects, other.subjects)):
            for index in theirs:
                insort(mine, index)
        self.types = tuple(map(add, self.types, other.types))
        for kept, more in ((self.phrases, other.phrases), (self.names, other.names)):
            for key, own in more.items():
                if len(kept) < _KEPT:
                    kept.setdefault(key, own)
        self.members = self.members or other.members
        self.content |= other.content
        self.sexes |= other.sexes
        self.turn_names |= other.turn_names
        self.designators |= other.designators
        self.tally.update(other.tally)
        phrases = max(1, len(self.indices) - self.tally["pronoun"])
        self.shares = tuple(evidence / phrases for evidence in self.types)
        self._type, self.features = "", {}

    def before(self, index: int) -> int:
        """How many of its mentions come before this one."""
        return bisect_left(self.indices, index)

    def is_apart_from(self, other: "Referent") -> bool:
        """Two speakers of a transcript are never one, and nor are `Kota Bengkulu` and `Provinsi Bengkulu`."""
        signs = (self.turn_names, other.turn_names), (self.designators, other.designators)
        return any(own and theirs and own.isdisjoint(theirs) for own, theirs in signs)

    def is_plural(self) -> bool:
        return (
            bool(self.tally["mereka"])
            or 2 * self.tally["plural"] > self.tally["name"] + self.tally["nominal"]
        )

    def is_group(self) -> bool:
        return self.is_plural() or self.type() == "organisation"

    def is_one_person(self) -> bool:
        person, *others = self.shares
        named = self.names and (
            person > 0.8 or (person > 0.3 and not any(others) and max(map(len, self.names)) == 1)
        )
        unique = any(
            own.noun in _ONLY_ONE or (own.indefinite and person > 0.5)
            for own in self.phrases.values()
        )
        return not self.is_plural() and bool(self.tally["ia"] or named or unique)

    def type(self) -> str:
        self._type = self._type or self._weigh_types()
        return self._type

    def _weigh_types(self) -> str:
        shares = list(self.shares)
        shares[0] += min(0.6, 0.3 * (self.tally["ia"] + self.tally["speaker"]))
        shares[2] += 0.3 * self.tally["located"] / len(self.indices)
        return TYPES[shares.index(max(shares))] if max(shares) >= 0.3 else "other"


class Referents(Chains):
    def __init__(self, discourse: Discourse) -> None:
        super().__init__(discourse.mentions)
        self._profiles = discourse.profiles
        self._referent = [Referent(own, discourse) for own in discourse.profiles]

    def __getitem__(self, mention: Mention) -> Referent:
        return self._referent[mention.index]

    def merge(self, sieve: str, proposal: Proposal) -> None:
        smaller, larger = sorted((self[proposal.mention], self[proposal.antecedent]), key=len)
        if smaller is not larger:
            larger.absorb(smaller)
            for index in smaller.indices:
                self._referent[index] = larger
            super().merge(sieve, proposal)

    def _finished(self) -> list[list[Mention]]:
        return [
            chain
            for chain in super()._finished()
            if len(chain) > 1 or not self._profiles[chain[0].index].added
        ]

    def _describe(self, chain: list[Mention]) -> Entity:
        """The representative is the fullest name, else the first phrase that is no predicate."""

        def merit(own: Profile) -> tuple[object, ...]:
            bare = own.kind == "name" and bool(own.name) and not own.pointing
            office = noun_class(own.noun) == "person" and len(own.name) >= len(
                own.proper
            )  # Presiden Indonesia
            counts = bare and not office and own.role != "predicate"
            return (
                own.kind != "pronoun",
                counts,
                counts and len(own.name),
                own.role != "predicate",
                not own.pointing,
            )

        referent = self[chain[0]]
        best = max((self._profiles[mention.index] for mention in chain), key=merit)
        kind = (self[referent.members[0]] if referent.members else referent).type()
        return Entity(best.mention.span, kind, tuple(member.span for member in referent.members))
