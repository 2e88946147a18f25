"""The named entities of a whole collection: one for each, however many documents and names it has."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from padan.coref.document import Document, given_id
from padan.coref.uses.joining import Sighting, joined
from padan.coref.uses.naming import each_naming
from padan.coref.uses.quotes import Quote
from padan.coref.uses.sightings import Seen, Sentence, seen_in
from padan.coref.uses.thresholds import SURE_ENTITY
from padan.display import ShownList
from padan.errors import check_confidence
from padan.indonesian.names import words_in


@dataclass(frozen=True, slots=True)
class NamedEntity:
    """A person, organisation, place or other named thing, across documents."""

    name: str
    """Its fullest."""
    type: str
    aliases: tuple[str, ...]
    offices: tuple[str, ...]
    """Its other names, and a person's offices, each the most frequent first."""
    mentions: int
    """Their number, with pronouns and descriptions."""
    documents: tuple[str | float, ...]
    """The ids of those that mention it."""
    sentences: tuple[Sentence, ...] = field(repr=False)
    quotes: tuple[Quote, ...] = field(repr=False)

    def to_dict(self, evidence: bool = False) -> dict[str, Any]:
        """The entity's JSONL record. With `evidence` it has its sentences and what it said."""
        record = {
            "name": self.name,
            "type": self.type,
            "aliases": list(self.aliases),
            "offices": list(self.offices),
            "mentions": self.mentions,
            "documents": list(self.documents),
        }
        if evidence:
            record["sentences"] = [sentence.to_dict() for sentence in self.sentences]
            record["quotes"] = [quote.to_dict() for quote in self.quotes]
        return record


def entities(
    documents: str | Document | Iterable[str | Document],
    *,
    name: str | None = None,
    min_confidence: float = SURE_ENTITY,
) -> list[NamedEntity]:
    """The named entities of resolved documents, the most mentioned first.

    A string is first resolved with the default model.

    >>> texts = ["Presiden Joko Widodo tiba. Ia berpidato.", "Joko Widodo pulang."]
    >>> [(each.name, each.mentions) for each in padan.entities(texts)]
    [('Joko Widodo', 3)]

    Args:
        name: give only the entities with this name or alias; if there is none, those whose name has these words.
        min_confidence: leave out a mention if a learned link between it and its name is below this.
    """
    check_confidence(min_confidence)
    found = collected(seen_in(naming, min_confidence) for naming in each_naming(documents))
    return ShownList(found if name is None else _called(name, found))


def collected(by_document: Iterable[Iterable[Seen]]) -> list[NamedEntity]:
    numbered = [(number, each) for number, seen in enumerate(by_document) for each in seen]
    sightings = [
        Sighting.of(number, each.type, each.names, each.offices) for number, each in numbered
    ]
    groups = defaultdict(list)
    for label, (_, each) in zip(joined(sightings), numbered, strict=True):
        groups[label].append(each)
    return sorted(map(_entity, groups.values()), key=lambda entity: (-entity.mentions, entity.name))


def _entity(seen: list[Seen]) -> NamedEntity:
    counts = Counter(name.text for each in seen for name in each.names)
    fullest = max(
        (each.names[0] for each in seen),
        key=lambda name: (len(name.words), not name.text.isupper(), counts[name.text]),
    )
    types = Counter(each.type for each in seen)
    offices = Counter(office for each in seen for office in each.offices)
    sentences = _in_order(seen)
    return NamedEntity(
        name=fullest.text,
        type=max(types, key=lambda kind: (kind != "other", types[kind])),
        aliases=_distinct([fullest.text, *(text for text, _ in counts.most_common())])[1:],
        offices=_distinct([office for office, _ in offices.most_common()]),
        mentions=sum(len(sentence.mentions) for sentence in sentences),
        documents=tuple({id(each.document): given_id(each.document) for each in seen}.values()),
        sentences=sentences,
        quotes=tuple(quote for each in seen for quote in each.quotes),
    )


def _in_order(seen: list[Seen]) -> tuple[Sentence, ...]:
    """Each sentence once, even if two chains of its document were joined."""
    by_document: dict[int, dict[int, Sentence]] = defaultdict(dict)
    for sentence in (sentence for each in seen for sentence in each.sentences):
        by_start = by_document[id(sentence.document)]
        earlier = by_start.get(sentence.span[0], sentence)
        mentions = tuple(sorted({*earlier.mentions, *sentence.mentions}))
        by_start[sentence.span[0]] = Sentence(
            sentence.document, sentence.span, sentence.text, mentions
        )
    return tuple(by_start[start] for by_start in by_document.values() for start in sorted(by_start))


def _distinct(texts: list[str]) -> tuple[str, ...]:
    """The first of those that differ only in their capitals."""
    first: dict[str, str] = {}
    for text in texts:
        first.setdefault(text.casefold(), text)
    return tuple(first.values())


def _called(name: str, found: list[NamedEntity]) -> list[NamedEntity]:
    wanted = words_in(name)
    exact = [each for each in found if wanted in map(words_in, (each.name, *each.aliases))]
    return exact or [each for each in found if wanted and set(wanted) <= set(words_in(each.name))]
