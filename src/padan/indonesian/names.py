"""Finding the name in a mention, without its office, its titles and the words that strayed into it.

    Menteri Keuangan Sri Wulandari    Sri Wulandari, with the office Menteri Keuangan (finance
                                      minister)
    Prof. Dr. Ani Lestari, S.H.       Ani Lestari
    Pak Budi                          Pak Budi (Mr Budi), which is compared as `budi`
    Gubernur Bali, ayah Sari          no name: the governor of Bali and Sari's father are only
                                      described

`name_words.py` says what each single word can be. The rules here say where a name starts and ends.
"""

import re
import unicodedata
from collections.abc import Set
from itertools import takewhile
from typing import NamedTuple

from padan.indonesian import tags
from padan.indonesian.name_words import (
    entry_for,
    is_given_name,
    is_honorific,
    is_no_name_alone,
    is_of_a_name,
    is_office,
    is_relation,
    is_stray,
    is_tagged_as_a_person,
    may_name_a_person,
    opens_a_name,
    plain_word,
)
from padan.indonesian.phrases import DEMONSTRATIVES
from padan.indonesian.pronoun_classes import CLASS_OF
from padan.indonesian.tokens import Token
from padan.indonesian.wordlists import synonyms, word_list, word_rows

__all__ = [
    "Name",
    "Words",
    "is_acronym",
    "is_office",
    "one_line",
    "other_name",
    "person_name",
    "without_strays",
    "words_in",
]

# An academic degree after a name: S.H., M.Pd., PhD, SE.
_DEGREE = re.compile(r"[SM]\.[A-Z][a-z]{0,2}\.?|Ph\.?D\.?|S[EHT]|M[HM]")

# What may stand without a capital in the name of a thing: Kementerian Pendidikan dan Kebudayaan.
_LINKING_TAGS = frozenset({tags.COORDINATOR, tags.PREPOSITION, tags.NUMERAL, tags.PUNCTUATION})

_TWO_WORD_OFFICES = frozenset(word_rows("two_word_offices"))

Words = tuple[str, ...]


class Name(NamedTuple):
    """The name in a mention.

    Attributes:
        text: as it is written, on one line.
        words: what names are compared by: folded, and without honorifics.
        office: the office that stands before a person's name, if any.
    """

    text: str
    words: Words
    office: str = ""


def words_in(text: str) -> Words:
    """The words without capitals and accents: `("jose", "m", "garcia")` for `José M. García`."""
    decomposed = unicodedata.normalize("NFD", text.casefold())
    letters = [letter for letter in decomposed if not unicodedata.combining(letter)]
    words = re.findall(r"\w+", "".join(letters))
    are_initials = len(words) > 1 and all(len(word) == 1 for word in words)
    if are_initials:  # A.S. is AS.
        return ("".join(words),)
    return tuple(words)


def is_acronym(short: Words, long: Words) -> bool:
    """Whether one word starts as several words do, and its letters come in them in order.

    `KPK` is one for `Komisi Pemberantasan Korupsi`, and `Kemenkes` for `Kementerian Kesehatan`.
    """
    if len(short) != 1 or len(long) <= 1:
        return False
    [acronym] = short
    # One of the words, or the start of one, is a short name and no acronym.
    if any(word.startswith(acronym) for word in long):
        return False
    first_word = long[0]
    if acronym[0] != first_word[0]:
        return False
    # Each search uses up the iterator as far as the letter that it finds.
    letters_left = iter("".join(long))
    return all(letter in letters_left for letter in acronym)


def one_line(text: str, tokens: list[Token]) -> str:
    """The text from the first of the tokens to the last, with single spaces."""
    if not tokens:
        return ""
    start = tokens[0].start
    end = tokens[-1].end
    return " ".join(text[start:end].split())


def without_strays(tokens: list[Token]) -> list[Token]:
    """`Budi` for `Budi ga` (Budi does not), for `Btw Budi` and for `"Budi,`."""
    first = 0
    end = len(tokens)
    while first < end and is_stray(tokens[first], is_first=True):
        first += 1
    while first < end and is_stray(tokens[end - 1], is_first=False):
        end -= 1
    return tokens[first:end]


def person_name(text: str, tokens: list[Token], known: Set[str] = frozenset()) -> Name | None:
    """The name in a mention of a person, or None if it only describes them.

    `known` has the words of this person's other names, which tell where an office ends.
    """
    tokens = _without_additions(tokens)
    if not tokens or _describes(tokens):
        return None
    start = _start_of_name(tokens, known)
    if start is None:
        return None
    before, rest = tokens[:start], tokens[start:]
    name = _opening_name(rest)
    if not _could_be_name(name):
        return None

    shown = name
    if len(name) == 1:
        # A lone word with more after it may only open a phrase: Seorang pakar (an expert).
        if len(rest) > 1 and _is_seen_in_lower_case(name[0]):
            return None
        # A single name keeps its honorific: Pak Budi.
        if before and is_honorific(before[-1]):
            shown = [before[-1], *name]
    office = [token for token in before if not is_honorific(token)]
    return Name(
        text=one_line(text, shown),
        words=words_in(one_line(text, name)),
        office=one_line(text, office),
    )


def other_name(text: str, tokens: list[Token]) -> Name | None:
    """The name in a mention of an organisation, a place, a work or an event, or None.

    `kota Solo` (the city of Solo) keeps its first word, which could tell it from another Solo.
    `film Dilan` does not.
    """
    tokens = without_strays(tokens)
    if not tokens or _describes(tokens):
        return None

    # The words that must look like a name, which a designator in lower case need not.
    name = tokens
    if len(tokens) > 1:
        first, *rest = tokens
        if plain_word(first) in synonyms("designators"):
            name = rest if first.text.islower() else tokens
        elif first.text in word_list("classifiers"):
            tokens = name = without_strays(rest)
    if not _could_be_name(name):
        return None

    is_caseless = name[0].text.islower()
    for token in name:
        if not is_of_a_name(token, is_caseless) and token.tag not in _LINKING_TAGS:
            return None
    written = one_line(text, tokens)
    return Name(written, words_in(written))


def _without_additions(tokens: list[Token]) -> list[Token]:
    """A person's mention without stray words, and without an alias, a clause or degrees."""
    enders = word_list("name_enders")
    main_part = takewhile(lambda token: plain_word(token) not in enders, tokens)
    kept = without_strays(list(main_part))
    while len(kept) > 1 and _DEGREE.fullmatch(kept[-1].text):
        kept.pop()
    return kept


def _start_of_name(tokens: list[Token], known: Set[str]) -> int | None:
    """The place of the first word after the honorifics and the office, or None if none is left."""
    start = len(list(takewhile(is_honorific, tokens)))
    if start == len(tokens):
        return None
    first = tokens[start]
    # An office that stands alone may be a name: Pemburu (Hunter), in a fable.
    has_office = start + 1 < len(tokens) and is_office(first)
    has_relation = is_relation(first)
    if not has_office and not has_relation and opens_a_name(first):
        return start

    titles = takewhile(_is_title, tokens[start:])
    titles_end = start + len(list(titles))
    if has_relation and titles_end == start:
        return None  # In `ayah Sari` (Sari's father) the name is another's.
    if _splits_an_office(tokens, titles_end):
        titles_end += 1

    # An office may go on after its titles: Menteri | Keuangan | Sri Wulandari.
    places = range(max(titles_end, start + 1), len(tokens))
    for place in places:
        token = tokens[place]
        if plain_word(token) in known or is_tagged_as_a_person(token):
            return _skip_honorifics(tokens, place)

    # Neither the tagger nor another name shows a person, but `Presiden Trump` still holds one.
    has_titles = titles_end > start
    if has_titles and places and all(map(may_name_a_person, tokens[titles_end:])):
        return titles_end
    return None


def _is_title(token: Token) -> bool:
    return is_office(token) or is_honorific(token)


def _splits_an_office(tokens: list[Token], place: int) -> bool:
    """Whether the word at this place is the second of `Jaksa Agung` (attorney general)."""
    if place >= len(tokens):
        return False
    previous = plain_word(tokens[place - 1])
    word = plain_word(tokens[place])
    return (previous, word) in _TWO_WORD_OFFICES


def _skip_honorifics(tokens: list[Token], place: int) -> int:
    """The first place from this one on that has no honorific, or else the last."""
    last = len(tokens) - 1
    while place < last and is_honorific(tokens[place]):
        place += 1
    return place


def _opening_name(tokens: list[Token]) -> list[Token]:
    """The tokens from the first on, as far as they can stand in one name."""
    is_caseless = tokens[0].text.islower()
    name = takewhile(lambda token: is_of_a_name(token, is_caseless), tokens)
    return without_strays(list(name))


def _could_be_name(tokens: list[Token]) -> bool:
    if not tokens:
        return False
    first = tokens[0]
    if len(tokens) == 1 and is_no_name_alone(first):
        return False
    return opens_a_name(first)


def _is_seen_in_lower_case(token: Token) -> bool:
    """A given name does not count, though it may be a common word too."""
    return entry_for(token).case not in ("", "name") and not is_given_name(token)


def _describes(tokens: list[Token]) -> bool:
    """A phrase that ends in a possessor or a demonstrative is no name: `Guru itu` (the teacher)."""
    last = tokens[-1]
    return last.clitic or last.text in DEMONSTRATIVES or last.text in CLASS_OF
