"""The named entities of a whole collection: one for each, however many documents and names it has.

`document_entities.py` finds the entities of each document, and `joining.py` says which are the
same. This file merges those into one record.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from padan.coref.document import Document, given_id
from padan.coref.uses.document_entities import Seen, Sentence, seen_in
from padan.coref.uses.joining import Sighting, joined
from padan.coref.uses.naming import each_naming
from padan.coref.uses.quotes import Quote
from padan.coref.uses.thresholds import SURE_ENTITY
from padan.display import ShownList
from padan.errors import check_confidence
from padan.indonesian.names import Name, words_in


@dataclass(frozen=True, slots=True)
class NamedEntity:
    """A person, organisation, place or other named thing, across documents.

    Attributes:
        name: its fullest name.
        type: `person`, `organisation`, `place` and so on.
        aliases: its other names, the most frequent first.
        offices: a person's offices, the most frequent first.
        mentions: the number of its mentions, with pronouns and descriptions.
        documents: the ids of the documents that mention it.
        sentences: those that mention it, each with its `document`, `span`, `text` and `mentions`.
        quotes: what it said.

    Example:
        >>> [person] = padan.entities("Presiden Joko Widodo tiba. Ia berpidato.")
        >>> person.name, person.offices, person.sentences[1].text
        ('Joko Widodo', ('Presiden',), 'Ia berpidato.')
    """

    name: str
    type: str
    aliases: tuple[str, ...]
    offices: tuple[str, ...]
    mentions: int
    documents: tuple[str | float, ...]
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
    """Find each named entity of a collection of Indonesian texts, once.

    Args:
        documents: one resolved document or several. A string is resolved with the default model.
        name: give only the entities with this name or alias. If there is none, give those whose
            name has these words.
        min_confidence: leave out a mention if a learned link between it and its name is less sure
            than this, from 0 to 1.

    Returns:
        The entities, the most mentioned first.

    Raises:
        InputError: if an item is no text or document, or the confidence is out of range.

    Example:
        >>> texts = ["Presiden Joko Widodo tiba. Ia berpidato.", "Joko Widodo pulang."]
        >>> [(each.name, each.documents) for each in padan.entities(texts)]
        [('Joko Widodo', ('0', '1'))]
    """
    check_confidence(min_confidence)
    found = collected(seen_in(naming, min_confidence) for naming in each_naming(documents))
    if name is not None:
        found = _called(name, found)
    return ShownList(found)


def collected(by_document: Iterable[Iterable[Seen]]) -> list[NamedEntity]:
    """The entities of a collection, from those of each of its documents."""
    all_seen = []
    sightings = []
    for number, in_document in enumerate(by_document):
        for seen in in_document:
            all_seen.append(seen)
            sightings.append(Sighting.of(number, seen.type, seen.names, seen.offices))
    groups = defaultdict(list)
    for label, seen in zip(joined(sightings), all_seen, strict=True):
        groups[label].append(seen)
    found = map(_entity, groups.values())
    return sorted(found, key=lambda entity: (-entity.mentions, entity.name))


def _entity(group: list[Seen]) -> NamedEntity:
    names: Counter[str] = Counter()
    offices: Counter[str] = Counter()
    types: Counter[str] = Counter()
    quotes: list[Quote] = []
    # Two documents may have the same id, so they are told apart by identity.
    ids = {}
    for seen in group:
        names.update(name.text for name in seen.names)
        offices.update(seen.offices)
        types[seen.type] += 1
        quotes += seen.quotes
        ids[id(seen.document)] = given_id(seen.document)

    def fullness(name: Name) -> tuple[int, bool, int]:
        return len(name.words), not name.text.isupper(), names[name.text]

    fullest = max((seen.names[0] for seen in group), key=fullness)
    name, *aliases = _distinct([fullest.text, *_most_frequent_first(names)])
    sentences = _in_order(group)
    return NamedEntity(
        name=name,
        type=max(types, key=lambda kind: (kind != "other", types[kind])),
        aliases=tuple(aliases),
        offices=_distinct(_most_frequent_first(offices)),
        mentions=sum(len(sentence.mentions) for sentence in sentences),
        documents=tuple(ids.values()),
        sentences=sentences,
        quotes=tuple(quotes),
    )


def _most_frequent_first(counts: Counter[str]) -> list[str]:
    return [text for text, _ in counts.most_common()]


def _in_order(group: list[Seen]) -> tuple[Sentence, ...]:
    """Each sentence once, even if two chains of its document were joined."""
    by_document: dict[int, dict[int, Sentence]] = defaultdict(dict)
    for seen in group:
        for sentence in seen.sentences:
            by_start = by_document[id(sentence.document)]
            start, _ = sentence.span
            earlier = by_start.get(start, sentence)
            mentions = sorted({*earlier.mentions, *sentence.mentions})
            by_start[start] = replace(sentence, mentions=tuple(mentions))
    ordered: list[Sentence] = []
    for by_start in by_document.values():
        ordered += [by_start[start] for start in sorted(by_start)]
    return tuple(ordered)


def _distinct(texts: list[str]) -> tuple[str, ...]:
    """The first of those that differ only in their capitals."""
    first: dict[str, str] = {}
    for text in texts:
        first.setdefault(text.casefold(), text)
    return tuple(first.values())


def _called(name: str, found: list[NamedEntity]) -> list[NamedEntity]:
    wanted = words_in(name)

    def bears_it(entity: NamedEntity) -> bool:
        return wanted in map(words_in, (entity.name, *entity.aliases))

    def has_its_words(entity: NamedEntity) -> bool:
        return bool(wanted) and set(wanted).issubset(words_in(entity.name))

    return list(filter(bears_it, found)) or list(filter(has_its_words, found))
