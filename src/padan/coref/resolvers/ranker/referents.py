"""The chains so far, each with a running summary: its names, its type, its number and more.

A pass compares a mention with a whole chain, not with one earlier mention. Once `Sari Dewi`,
`guru itu` (that teacher) and `ia` (she) are linked, their `Referent` knows a name, a noun, and
that it is one person. Each mention starts as a referent of its own, and a link makes the larger
of two referents absorb the smaller.
"""

from bisect import bisect_left, insort
from collections import Counter
from operator import add
from typing import NamedTuple

from padan.coref.chains import Chains, Proposal
from padan.coref.document import Entity
from padan.coref.mentions import Mention
from padan.coref.resolvers.ranker.discourse import Discourse
from padan.coref.resolvers.ranker.entity_types import LIKELY_PERSON, TYPES, TypeEvidence
from padan.coref.resolvers.ranker.name_words import Name
from padan.coref.resolvers.ranker.nouns import noun_class
from padan.coref.resolvers.ranker.profiles import THIRD_PERSON, Profile
from padan.coref.resolvers.ranker.words import PLACE_PREPOSITIONS, Words
from padan.indonesian import tags
from padan.indonesian.function_words import HE_OR_SHE, THEY
from padan.indonesian.wordlists import synonyms, word_list

_HE_OR_SHE_FORMS = word_list("he_or_she_forms")
_UNIQUE_RELATIONS = word_list("unique_relations")
_MALE_NOUNS = word_list("male_nouns")
_FEMALE_NOUNS = word_list("female_nouns")

# Wordnet's kinds that may be alive. The empty one is an unknown word, and `top` a very general one.
_LIVING_KINDS = ("", "animal", "person", "top")

# A chain is compared by at most so many distinct names, and as many distinct phrases.
_MOST_KEPT = 8
# A designator such as `Kota` counts if a name follows within so many tokens.
_DESIGNATED_WITHIN = 2

# The evidence of being a person with which a named chain is surely just one.
_SURE_PERSON = 0.8
# This much is enough if each of its names is one word, and no other type has any evidence.
_POSSIBLE_PERSON = 0.3

# What each "he", "she", "I" or "you" in a chain adds to its evidence of being a person.
_PRONOUN_BONUS = 0.3
_MOST_PRONOUN_BONUS = 0.6
# What is added to the evidence of being a place, if every mention follows "at" or "to".
_LOCATED_BONUS = 0.3
# With less evidence than this for every type, a chain's type is `other`.
_LEAST_TYPE_EVIDENCE = 0.3


class Referent:
    """The summary of one chain.

    Attributes:
        indices: the index of each of its mentions, in order.
        subjects: those of them that are subjects.
        types: the evidence for each type, summed over its mentions.
        shares: the same as a mean over its mentions that are no pronouns.
        phrases: its first few distinct mentions that are no pronouns, by their words.
        names: its first few distinct names, each with a mention that gives it.
        content: the nouns, names and adjectives of all its mentions.
        members: for a group such as `mereka` (they), a mention of each member.
        sexes: `male` or `female`, from nouns such as `ayah` (father).
        turn_names: the names by which it opens turns in a transcript.
        designators: what its names say that it is, such as `kota` (city) in `Kota Bengkulu`.
        tally: how many of its mentions have each kind, each role, and each of these marks:
            `HE_OR_SHE`, `THIRD_PERSON_CLITIC` or `THEY`, for a third-person pronoun;
            `speaker`, for a pronoun of the first or second person;
            `plural`, for a plural that is no pronoun;
            `perhaps animate`, for a mention that could be of a living being;
            `located`, for one that follows "at" or "to";
            `acts`, for one that an active verb follows.
        features: the results of `chain_features`, kept here until the chain grows.
    """

    def __init__(self, own: Profile, discourse: Discourse) -> None:
        mention = own.mention
        self.indices = [mention.index]
        self.subjects = [mention.index] if own.role == "subject" else []
        self.types = own.types
        self.shares = own.types
        self.phrases = {} if own.kind == "pronoun" else {mention.words: own}
        self.names = {own.name: own} if own.name else {}
        self.content = set(own.content)
        self.members: list[Mention] = []
        self.sexes = _sexes_of(own)
        self.turn_names: set[str] = set()
        if mention in discourse.labels:
            self.turn_names.add(discourse.labels[mention])
        self.designators = _designators_of(own, discourse.words)
        self.tally = _tally_of(own, discourse.words)
        self.features: dict[str, dict[str, float]] = {}
        self._type = ""

    def __len__(self) -> int:
        return len(self.indices)

    def absorb(self, other: "Referent") -> None:
        """Take in another chain's mentions, with all that is known about them."""
        for index in other.indices:
            insort(self.indices, index)
        for index in other.subjects:
            insort(self.subjects, index)
        _keep_a_few(self.phrases, other.phrases)
        _keep_a_few(self.names, other.names)
        self.members = self.members or other.members
        self.content |= other.content
        self.sexes |= other.sexes
        self.turn_names |= other.turn_names
        self.designators |= other.designators
        self.tally.update(other.tally)

        # Pronouns bring no evidence, so they must not water down the mean.
        phrase_count = max(1, len(self.indices) - self.tally["pronoun"])
        self.types = TypeEvidence._make(map(add, self.types, other.types))
        self.shares = TypeEvidence._make(evidence / phrase_count for evidence in self.types)

        # These are worked out again when they are next needed.
        self._type = ""
        self.features = {}

    def before(self, index: int) -> int:
        """How many of its mentions come before the mention with this index."""
        return bisect_left(self.indices, index)

    def last_before(self, index: int) -> int:
        """The index of its last mention before this one, or else of its last of all."""
        count = bisect_left(self.indices, index)
        return self.indices[count - 1]

    def is_apart_from(self, other: "Referent") -> bool:
        """Whether the two can never be one.

        That holds for two speakers of a transcript, and for `Kota Bengkulu` (the city) and
        `Provinsi Bengkulu` (the province).
        """
        if differ(self.turn_names, other.turn_names):
            return True
        return differ(self.designators, other.designators)

    def is_plural(self) -> bool:
        """Whether it has been called "they", or most of its phrases are plural."""
        if self.tally[THEY]:
            return True
        phrase_count = self.tally["name"] + self.tally["nominal"]
        return self.tally["plural"] > phrase_count / 2

    def is_group(self) -> bool:
        """Whether "they" or "we" suits it, as they do an organisation."""
        return self.is_plural() or self.type() == "organisation"

    def is_one_person(self) -> bool:
        """Whether it is surely one person. A bare noun is not, for `guru` may mean teachers."""
        if self.is_plural():
            return False
        if self.tally[HE_OR_SHE] or self._has_personal_name():
            return True
        # `ayahnya` (her father) and `seorang guru` (a teacher) are one each.
        is_person = self.shares.person > LIKELY_PERSON
        return any(
            phrase.noun in _UNIQUE_RELATIONS or (phrase.indefinite and is_person)
            for phrase in self.phrases.values()
        )

    def _has_personal_name(self) -> bool:
        if not self.names:
            return False
        person, *other_types = self.shares
        if person > _SURE_PERSON:
            return True
        longest_name = max(map(len, self.names))
        return person > _POSSIBLE_PERSON and not any(other_types) and longest_name == 1

    def type(self) -> str:
        """The one of `TYPES` with the most evidence, or `other`."""
        if not self._type:
            self._type = self._weigh_types()
        return self._type

    def _weigh_types(self) -> str:
        evidence = dict(zip(TYPES, self.shares, strict=True))
        personal_pronouns = self.tally[HE_OR_SHE] + self.tally["speaker"]
        evidence["person"] += min(_MOST_PRONOUN_BONUS, _PRONOUN_BONUS * personal_pronouns)
        evidence["place"] += _LOCATED_BONUS * self.tally["located"] / len(self.indices)
        best = max(evidence, key=evidence.__getitem__)
        return best if evidence[best] >= _LEAST_TYPE_EVIDENCE else "other"


def differ(one: set[str], other: set[str]) -> bool:
    """Whether something is known of both, and none of it is the same."""
    return bool(one and other) and one.isdisjoint(other)


def _keep_a_few(kept: dict[Name, Profile], more: dict[Name, Profile]) -> None:
    for key, phrase in more.items():
        if len(kept) < _MOST_KEPT:
            kept.setdefault(key, phrase)


def _sexes_of(own: Profile) -> set[str]:
    sexes: set[str] = set()
    if own.plural:
        return sexes
    if own.noun in _MALE_NOUNS:
        sexes.add("male")
    if own.noun in _FEMALE_NOUNS:
        sexes.add("female")
    return sexes


def _designators_of(own: Profile, words: Words) -> set[str]:
    """`kabupaten` (regency) for both `Kabupaten Bogor` and `Kab. Bogor`."""
    after_head = own.head + 1
    if own.coordination or after_head >= own.mention.end:
        return set()
    if not any(words.proper[after_head : after_head + _DESIGNATED_WITHIN]):
        return set()
    designator = synonyms("designators").get(own.noun.rstrip("."))
    return {designator} if designator else set()


def _tally_of(own: Profile, words: Words) -> Counter[str]:
    marks = [own.kind, own.role]
    if own.kind == "pronoun":
        marks.append(_pronoun_mark(own))
    elif own.plural:
        marks.append("plural")
    if _is_perhaps_animate(own, words):
        marks.append("perhaps animate")
    if words.lower[own.mention.first - 1] in PLACE_PREPOSITIONS:
        marks.append("located")
    if words.tag[own.mention.end] == tags.ACTIVE_VERB:
        marks.append("acts")
    return Counter(marks)


def _pronoun_mark(pronoun: Profile) -> str:
    if pronoun.person != THIRD_PERSON:
        return "speaker"
    if pronoun.noun in _HE_OR_SHE_FORMS:
        return HE_OR_SHE
    return pronoun.noun


def _is_perhaps_animate(own: Profile, words: Words) -> bool:
    """True of all but a common noun that is known to mean a thing, such as `meja` (table)."""
    if own.kind != "nominal" or own.types.person:
        return True
    if words.entry[own.head].kind in _LIVING_KINDS:
        return True
    # In a text with no capitals, the `sari` that opens a sentence may be Sari, not "essence".
    opens_as_subject = own.role == "subject" and words.opens_sentence(own.mention.first)
    return opens_as_subject and own.mention.text.islower()


class Referents(Chains):
    """The chains of a discourse. `referents[mention]` is the summary of that mention's chain."""

    def __init__(self, discourse: Discourse) -> None:
        super().__init__(discourse.mentions)
        self._profiles = discourse.profiles
        self._referent = [Referent(own, discourse) for own in discourse.profiles]

    def __getitem__(self, mention: Mention) -> Referent:
        return self._referent[mention.index]

    def merge(self, sieve: str, proposal: Proposal) -> None:
        both = (self[proposal.mention], self[proposal.antecedent])
        smaller, larger = sorted(both, key=len)
        if smaller is larger:
            return
        larger.absorb(smaller)
        for index in smaller.indices:
            self._referent[index] = larger
        super().merge(sieve, proposal)

    def _finished(self) -> list[list[Mention]]:
        """A coordination that was added, and that nothing took up, is no mention after all."""
        kept = []
        for chain in super()._finished():
            opener = self._profiles[chain[0].index]
            if len(chain) > 1 or not opener.added:
                kept.append(chain)
        return kept

    def _describe(self, chain: list[Mention]) -> Entity:
        profiles = (self._profiles[mention.index] for mention in chain)
        representative = max(profiles, key=_merit)

        # A group has the type of its first member.
        members = self[chain[0]].members
        typed = members[0] if members else chain[0]
        member_spans = tuple(member.span for member in members)
        return Entity(representative.mention.span, self[typed].type(), member_spans)


class _Merit(NamedTuple):
    """How well a mention names its entity. An earlier field counts before a later one."""

    is_no_pronoun: bool
    name_length: int
    is_no_predicate: bool
    is_not_pointing: bool


def _merit(own: Profile) -> _Merit:
    """The representative is the fullest name, else the first phrase that is no predicate."""
    is_no_predicate = own.role != "predicate"
    is_bare_name = own.kind == "name" and not own.pointing
    # `Presiden Indonesia` is an office: no title was left off to make its name.
    is_all_name = len(own.name) >= len(own.proper)
    is_office = is_all_name and noun_class(own.noun) == "person"
    name_counts = is_bare_name and is_no_predicate and not is_office
    return _Merit(
        is_no_pronoun=own.kind != "pronoun",
        name_length=len(own.name) if name_counts else 0,
        is_no_predicate=is_no_predicate,
        is_not_pointing=not own.pointing,
    )
