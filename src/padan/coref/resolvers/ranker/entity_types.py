"""The evidence that a mention is a person, an organisation, a place, a work or an event.

A name takes its evidence from the types that the front end gave its words, anywhere in the
document. If `Santoso` was twice in a person's name and once in a place's, it has 2/3 for person
and 1/3 for place. A head noun from Padan's word lists outweighs that: `Presiden Indonesia` is a
person, whatever `Indonesia` is. Any other noun has only Wordnet's guess.
"""

from typing import NamedTuple

from padan.coref.resolvers.ranker.nouns import noun_class, noun_kind
from padan.coref.resolvers.ranker.words import OPENING_QUOTES, PLACE_PREPOSITIONS, Words


class TypeEvidence(NamedTuple):
    """For one mention each is from 0 to 1. They need not add up to 1, and may all be 0."""

    person: float = 0.0
    organisation: float = 0.0
    place: float = 0.0
    work: float = 0.0
    event: float = 0.0


TYPES = TypeEvidence._fields
NO_EVIDENCE = TypeEvidence()

# With more evidence than this, the rules take a mention or a chain for a person.
LIKELY_PERSON = 0.5
# Most names that the front end misses are people's, so an untyped name gets this much.
UNTYPED_NAME_EVIDENCE = 0.35

# For a name that only the lexicon knows as a person's.
_KNOWN_NAME_EVIDENCE = 0.6
# For a noun that only Wordnet knows.
_WORDNET_EVIDENCE = 0.5
# How a listed head noun is weighed against all the other evidence.
_LISTED_WEIGHT = 0.7
_OTHER_WEIGHT = 0.3

_FRONT_END_TYPES = ("person", "organisation", "place")
_TYPE_OF_WORDNET_KIND = {"person": "person", "group": "organisation", "location": "place"}


def type_evidence(
    words: Words, head: int, name: tuple[str, ...], kind: str, counted_as_person: bool
) -> TypeEvidence:
    """The evidence for a mention whose `kind` is `name` or `nominal`.

    `counted_as_person` says that it opens with `seorang`, the "a" that is used only of people.
    """
    head_word = words.lower[head]
    listed = "person" if counted_as_person else noun_class(head_word)
    evidence = dict.fromkeys(TYPES, 0.0)

    if kind == "name":
        _add_votes(evidence, name or (head_word,), words)
        is_known_as_person = words.entry[head].named in ("given", "person")
        if is_known_as_person and not any(evidence.values()):
            evidence["person"] = _KNOWN_NAME_EVIDENCE
        if not listed and _follows_quotation_mark(words, head):
            listed = "work"
        elif not any(evidence.values()) and _could_name_a_person(words, head):
            evidence["person"] = UNTYPED_NAME_EVIDENCE
    elif not listed:
        guess = _TYPE_OF_WORDNET_KIND.get(noun_kind(head_word))
        if guess:
            evidence[guess] = _WORDNET_EVIDENCE

    # The class `time` is no type, and changes nothing.
    if listed in evidence:
        for entity_type in TYPES:
            evidence[entity_type] *= _OTHER_WEIGHT
        evidence[listed] += _LISTED_WEIGHT
    return TypeEvidence._make(evidence.values())


def _add_votes(evidence: dict[str, float], name: tuple[str, ...], words: Words) -> None:
    """Add, for each type, the mean over the name's words of that type's share of their votes."""
    votes = [words.name_votes[word] for word in name if word in words.name_votes]
    for vote in votes:
        total = vote.total()
        for entity_type in _FRONT_END_TYPES:
            evidence[entity_type] += vote[entity_type] / total / len(votes)


def _follows_quotation_mark(words: Words, head: int) -> bool:
    """Whether it is quoted inside a sentence, as the title of a song or a film is."""
    if words.opens_sentence(head):
        return False
    return words.lower[head - 1] in OPENING_QUOTES


def _could_name_a_person(words: Words, head: int) -> bool:
    """Whether it is written like `Sari`, not like `KPK`, and follows no "at" or "to"."""
    is_capitalised = words.tokens[head].text.istitle()
    return is_capitalised and words.lower[head - 1] not in PLACE_PREPOSITIONS
