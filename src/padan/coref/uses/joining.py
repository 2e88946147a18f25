"""Which names, in different documents, are of one entity.

Equal names of one type are. A shorter name joins a fuller one only when little doubt is left, since two people in
one row do more harm than one person in two.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from typing import NamedTuple

from padan.indonesian.frontend import front_end
from padan.indonesian.lexicon import entry_of
from padan.indonesian.names import Name, Words, words_in

_UNKNOWN_TYPE = "other"


class Key(NamedTuple):
    type: str
    words: Words


class Sighting(NamedTuple):
    """What one document calls an entity."""

    document: int
    key: Key
    """Of its fullest name there."""
    aliases: frozenset[Words]
    offices: frozenset[Words]

    @classmethod
    def of(cls, document: int, kind: str, names: list[Name], offices: Iterable[str]) -> "Sighting":
        """The fullest name comes first."""
        aliases = frozenset(name.words for name in names[1:]) - {names[0].words}
        return cls(document, Key(kind, names[0].words), aliases, frozenset(map(words_in, offices)))


def joined(sightings: list[Sighting]) -> list[Hashable]:
    """A label for each sighting, which is the same for those of one entity. Time is linear in their number."""
    types = defaultdict(set)
    for sighting in sightings:
        types[sighting.key.words].add(sighting.key.type)
    typed = [sighting._replace(key=_with_known_type(sighting.key, types)) for sighting in sightings]
    longer = _with_middle_names({sighting.key for sighting in typed})
    full = [sighting._replace(key=longer.get(sighting.key, sighting.key)) for sighting in typed]
    return list(map(_Index(full).label_of, full))


def _with_known_type(key: Key, types: dict[Words, set[str]]) -> Key:
    """A name whose type the resolver could not tell takes the only one that it has elsewhere."""
    known = types[key.words] - {_UNKNOWN_TYPE}
    return key._replace(type=min(known)) if key.type == _UNKNOWN_TYPE and len(known) == 1 else key


def _with_middle_names(keys: set[Key]) -> dict[Key, Key]:
    """From `Donald Trump` to `Donald J. Trump`, unless there is also a `Donald K. Trump`."""
    by_ends = defaultdict(list)
    for key in keys:
        if key.type == "person" and len(key.words) > 2:
            by_ends[Key(key.type, (key.words[0], key.words[-1]))].append(key)
    return {
        short: found[0]
        for short, found in by_ends.items()
        if len(found) == 1 and not _is_given(short.words[-1])
    }


class _Index:
    """What the whole collection says about each short name."""

    def __init__(self, sightings: list[Sighting]) -> None:
        self._called: dict[Key, set[Key]] = defaultdict(set)
        """The entities that some document calls by this shorter name."""
        self._bearers: dict[Key, set[Key]] = defaultdict(set)
        """The people who have this word in their names."""
        self._near: dict[tuple[int, Key], set[Key]] = defaultdict(set)
        """Both, within one document."""
        self._holders: dict[tuple[Words, Key], set[Key]] = defaultdict(set)
        """Both, among those who hold one office."""
        for sighting in sightings:
            kind, words = sighting.key
            aliases = [Key(kind, alias) for alias in sighting.aliases if len(words) > 1]
            parts = [Key(kind, (word,)) for word in words if kind == "person" and len(words) > 1]
            for short in aliases:
                self._called[short].add(sighting.key)
            for short in parts:
                self._bearers[short].add(sighting.key)
            for short in aliases + parts:
                self._near[sighting.document, short].add(sighting.key)
                for office in sighting.offices:
                    self._holders[office, short].add(sighting.key)

    def label_of(self, sighting: Sighting) -> Hashable:
        key = sighting.key
        called, bearers = self._called.get(key, set()), self._bearers.get(key, set())
        if (
            len(key.words) > 1
        ):  # `Blasey Ford`, which another document gives for `Christine Blasey Ford`.
            fuller = _only(called)
            return (
                fuller
                if fuller and key.type == "person" and set(key.words) < set(fuller.words)
                else key
            )
        by_office = (_only(self._holders.get((office, key), set())) for office in sighting.offices)
        near = self._near.get((sighting.document, key), set())
        if fuller := _only(near) or _only({each for each in by_office if each}):
            return fuller
        if len(called) > 1 or len(bearers) > 1:
            return sighting.document, key  # `Santoso` may be either of two.
        fuller = _only(called)
        is_everyones = key.type == "person" and _is_given(key.words[0])
        return fuller if fuller and bearers <= {fuller} and not is_everyones else key


def _only(keys: set[Key]) -> Key | None:
    return next(iter(keys)) if len(keys) == 1 else None


def _is_given(word: str) -> bool:
    """Many people are called `Budi`, and an Indonesian name need not end in a family name."""
    return entry_of(word, front_end().lexicon).named == "given"
