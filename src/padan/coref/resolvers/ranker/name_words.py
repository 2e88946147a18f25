"""The name that a mention gives to its referent, as words in lower case.

A name inside a mention is often someone else's:

    Presiden Joko Widodo    President Joko Widodo    joko widodo
    kota Madinah            the city of Medina       madinah
    ayah Sari               Sari's father            none: Sari is another person
    rumah Sari              Sari's house             none

First the start of the name is found, then titles are skipped, and then its words are read.
"""

from padan.coref.resolvers.ranker.nouns import is_title, noun_class, noun_kind
from padan.coref.resolvers.ranker.words import OPENING_QUOTES, QUOTES, STARTS_PERSON, Words
from padan.indonesian.wordlists import word_list

Name = tuple[str, ...]

# These may stand inside a name, and are left out of its words.
_GLUE = frozenset({"-", "&", "'", "."})
_LINKERS = word_list("name_linkers")

_PARTICLES = word_list("name_particles")
_RELATIONS = word_list("relations")


def name_given_by(words: Words, head: int, end: int, kind: str) -> Name:
    """The name in a mention that has this head and `kind`, and ends before token `end`."""
    first_proper = head if kind == "name" else _first_proper(words, head, end)
    person = _first_person(words, first_proper, end)
    head_class = _class_of(words.lower[head])

    if head_class == "person" and person is not None and all(words.nominal[head:person]):
        # A noun for a person, and then who it is: `penyanyi Sari Dewi` (the singer Sari Dewi).
        # But after a relation comes the other party to it: `ayah Sari` (Sari's father).
        follows_directly = person == head + 1
        is_relative = follows_directly and words.lower[head] in _RELATIONS
        if is_relative and kind != "name":
            return ()
        start = person
    elif kind == "name" or _is_name_of_thing(words, head, head_class, first_proper):
        start = first_proper
    else:
        return ()

    start = _skip_titles(words, start, end, names_person=person is not None)
    return _read_name(words, start, end)


def _first_proper(words: Words, head: int, end: int) -> int:
    """The first token of any name after the head, or else `end`."""
    for position in range(head, end):
        if words.proper[position]:
            return position
    return end


def _first_person(words: Words, start: int, end: int) -> int | None:
    """The first token that the front end takes to start a person's name."""
    for position in range(start, min(end, len(words.tokens))):
        if words.tokens[position].name == STARTS_PERSON:
            return position
    return None


def _class_of(noun: str) -> str:
    """Its listed class. Wordnet is asked only whether it is a person."""
    listed = noun_class(noun)
    if not listed and noun_kind(noun) == "person":
        return "person"
    return listed


def _is_name_of_thing(words: Words, head: int, head_class: str, start: int) -> bool:
    """Whether the name at `start` is that of the head noun, as in `kota Madinah`."""
    # A quoted title counts after any noun: `tembang "Bengawan Solo"` (the song "Bengawan Solo").
    if words.lower[start - 1] in OPENING_QUOTES:
        return True
    is_listed_thing = head_class not in ("", "person")
    return is_listed_thing and all(words.nominal[head:start])


def _skip_titles(words: Words, start: int, end: int, names_person: bool) -> int:
    """Move past the titles before a name.

    Where no person is named, the last title stays, for it is a part of an office's name:
    `Presiden Indonesia`.
    """
    while start + 1 < end and is_title(words.lower[start]):
        if not names_person and not is_title(words.lower[start + 1]):
            break
        start += 1
    return start


def _read_name(words: Words, start: int, end: int) -> Name:
    """The words from `start` until the name stops. `A.H. Nasution` gives `a h nasution`."""
    name = []
    for position in range(start, end):
        word = words.lower[position]
        is_name_word = (
            words.proper[position]
            or word[0].isdigit()  # Apollo 11
            or "-" in word[1:]  # al-Farabi
            or word in _PARTICLES  # Ali bin Abi Thalib
        )
        if is_name_word:
            spaced = word.replace("-", " ").replace(".", " ")
            name += spaced.split()
            continue
        links_two_parts = word in _LINKERS and words.proper[position + 1]
        if not (word in _GLUE or word in QUOTES or links_two_parts):
            break
    return tuple(name)
