"""Which names, in different documents, are of one entity.

Equal names of one type are. A shorter name joins a fuller one only when little doubt is left, since
two people in one row do more harm than one person in two. So `Santoso` joins `Budi Santoso` if a
document uses the two for one man, but not if the collection also has a `Rina Santoso`.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from typing import NamedTuple

from padan.indonesian.frontend import front_end
from padan.indonesian.lexicon import entry_of
from padan.indonesian.names import Name, Words, words_in

_UNKNOWN_TYPE = "other"


class Key(NamedTuple):
    """A name as it is compared: its type and its words, without titles, capitals or accents."""

    type: str
    words: Words


class Sighting(NamedTuple):
    """What one document calls an entity. `key` is of its fullest name there."""

    document: int
    key: Key
    aliases: frozenset[Words]
    offices: frozenset[Words]

    @classmethod
    def of(cls, document: int, kind: str, names: list[Name], offices: Iterable[str]) -> "Sighting":
        """The fullest of `names` comes first."""
        fullest, *others = (name.words for name in names)
        aliases = frozenset(others) - {fullest}
        return cls(document, Key(kind, fullest), aliases, frozenset(map(words_in, offices)))


def joined(sightings: list[Sighting]) -> list[Hashable]:
    """A label for each sighting, which is the same for those of one entity.

    Each step looks names up in a table, so the time is linear in the number of sightings.
    """
    sightings = _with_known_types(sightings)
    sightings = _with_middle_names(sightings)
    index = _Index(sightings)
    return list(map(index.label_of, sightings))


def _with_known_types(sightings: list[Sighting]) -> list[Sighting]:
    """A name whose type the resolver could not tell takes the only one that it has elsewhere."""
    known_types = defaultdict(set)
    for sighting in sightings:
        if sighting.key.type != _UNKNOWN_TYPE:
            known_types[sighting.key.words].add(sighting.key.type)
    typed = []
    for sighting in sightings:
        kind, words = sighting.key
        if kind == _UNKNOWN_TYPE and len(known_types[words]) == 1:
            [kind] = known_types[words]
        typed.append(sighting._replace(key=Key(kind, words)))
    return typed


def _with_middle_names(sightings: list[Sighting]) -> list[Sighting]:
    """`Donald Trump` becomes `Donald J. Trump`, unless there is also a `Donald K. Trump`."""
    with_same_ends: dict[Key, set[Key]] = defaultdict(set)
    for sighting in sightings:
        kind, words = sighting.key
        if kind == "person" and len(words) > 2 and not _is_given(words[-1]):
            first, *_, last = words
            with_same_ends[Key(kind, (first, last))].add(sighting.key)
    full = []
    for sighting in sightings:
        longer = _only(with_same_ends.get(sighting.key))
        full.append(sighting._replace(key=longer or sighting.key))
    return full


class _Index:
    """What the whole collection says about each short name."""

    def __init__(self, sightings: list[Sighting]) -> None:
        # The entities that some document calls by this shorter name.
        self._called: dict[Key, set[Key]] = defaultdict(set)
        # The people who have this word in their names.
        self._bearers: dict[Key, set[Key]] = defaultdict(set)
        # Both, within one document.
        self._near: dict[tuple[int, Key], set[Key]] = defaultdict(set)
        # Both, among those who hold one office.
        self._holders: dict[tuple[Words, Key], set[Key]] = defaultdict(set)
        for sighting in sightings:
            if len(sighting.key.words) > 1:
                self._add(sighting)

    def _add(self, sighting: Sighting) -> None:
        full = sighting.key
        aliases = [Key(full.type, alias) for alias in sighting.aliases]
        parts = []
        if full.type == "person":
            parts = [Key(full.type, (word,)) for word in full.words]
        for short in aliases:
            self._called[short].add(full)
        for short in parts:
            self._bearers[short].add(full)
        for short in aliases + parts:
            self._near[sighting.document, short].add(full)
            for office in sighting.offices:
                self._holders[office, short].add(full)

    def label_of(self, sighting: Sighting) -> Hashable:
        if len(sighting.key.words) > 1:
            return self._fuller_name(sighting.key)
        return self._by_context(sighting) or self._by_collection(sighting)

    def _fuller_name(self, key: Key) -> Key:
        """`Blasey Ford` joins `Christine Blasey Ford`, if another document uses it for her."""
        fuller = _only(self._called.get(key))
        if fuller and key.type == "person" and set(key.words) < set(fuller.words):
            return fuller
        return key

    def _by_context(self, sighting: Sighting) -> Key | None:
        """The only bearer of a one-word name in its document, or the only one with its office."""
        if in_document := _only(self._near.get((sighting.document, sighting.key))):
            return in_document
        holders = set()
        for office in sighting.offices:
            if holder := _only(self._holders.get((office, sighting.key))):
                holders.add(holder)
        return _only(holders)

    def _by_collection(self, sighting: Sighting) -> Hashable:
        key = sighting.key
        called = self._called.get(key, set())
        bearers = self._bearers.get(key, set())
        if len(called) > 1 or len(bearers) > 1:
            # `Santoso` may be either of two, so each document's has a row of its own.
            return sighting.document, key
        [word] = key.words
        if key.type == "person" and _is_given(word):
            return key
        fuller = _only(called)
        return fuller if fuller and bearers <= {fuller} else key


def _only(keys: set[Key] | None) -> Key | None:
    if keys and len(keys) == 1:
        return next(iter(keys))
    return None


def _is_given(word: str) -> bool:
    """Many people are called `Budi`, and an Indonesian name need not end in a family name."""
    return entry_of(word, front_end().lexicon).named == "given"
