"""The name in a mention, without its office, its titles and the words that strayed into it.

Menteri Keuangan Sri Wulandari  ->  Sri Wulandari, with the office Menteri Keuangan
Prof. Dr. Ani Lestari, S.H.     ->  Ani Lestari
Pak Budi                        ->  Pak Budi, which is compared as `budi`
Gubernur Bali, ayah Sari        ->  no name: these describe someone
"""

import re
import unicodedata
from collections.abc import Set
from itertools import takewhile
from typing import NamedTuple

from padan.indonesian import tags
from padan.indonesian.frontend import front_end
from padan.indonesian.lexicon import Entry, entry_of
from padan.indonesian.phrases import DEMONSTRATIVES, is_proper
from padan.indonesian.pronoun_classes import CLASS_OF
from padan.indonesian.tokens import Token
from padan.indonesian.wordlists import synonyms, word_list

_AFTER_A_NAME = frozenset({",", "(", "alias", "als", "yang"})
_DEGREE = re.compile(r"[SM]\.[A-Z][a-z]{0,2}\.?|Ph\.?D\.?|S[EHT]|M[HM]")
_LINKING_TAGS = frozenset({tags.COORDINATOR, tags.PREPOSITION, tags.NUMERAL, tags.PUNCTUATION})
_OFFICES_OF_TWO_WORDS = frozenset({("jaksa", "agung"), ("hakim", "agung"), ("direktur", "utama")})
"""Their second word is also a given name."""
_COMMON_NOUNS = (
    "organisation_nouns",
    "place_nouns",
    "event_nouns",
    "work_nouns",
    "person_nouns",
    "relations",
    "offices",
    "honorifics",
    "known_roles",
)

Words = tuple[str, ...]


class Name(NamedTuple):
    text: str
    """As it is written, on one line."""
    words: Words
    """What names are compared by: folded, and without honorifics."""
    office: str = ""


def words_in(text: str) -> Words:
    """`("jose", "m", "garcia")` for `José M. García`."""
    letters = unicodedata.normalize("NFD", text.casefold())
    words = re.findall(r"\w+", "".join(each for each in letters if not unicodedata.combining(each)))
    are_initials = len(words) > 1 and all(len(word) == 1 for word in words)  # A.S. is AS.
    return ("".join(words),) if are_initials else tuple(words)


def is_acronym(short: Words, long: Words) -> bool:
    """`KPK`, or `Kemenkes` for `Kementerian Kesehatan`: it starts alike, and its letters come in order."""
    if len(short) != 1 or len(long) < 2 or short[0] in long:
        return False
    word, letters = short[0], iter("".join(long))
    reaches_on = not any(other.startswith(word) for other in long)
    return reaches_on and word[0] == long[0][0] and all(letter in letters for letter in word)


def one_line(text: str, tokens: list[Token]) -> str:
    return " ".join(text[tokens[0].start : tokens[-1].end].split()) if tokens else ""


def without_strays(tokens: list[Token]) -> list[Token]:
    """`Budi` for `Budi ga`, for `Btw Budi` and for `"Budi,`."""
    first, end = 0, len(tokens)
    while first < end and _is_stray(tokens[first], is_first=True):
        first += 1
    while first < end and _is_stray(tokens[end - 1], is_first=False):
        end -= 1
    return tokens[first:end]


def is_office(token: Token) -> bool:
    """Any common noun for a person counts, but not a title that belongs to the name: `Pangeran Diponegoro`."""
    word, entry = _word(token), _entry(token)
    if word in word_list("offices") or word in word_list("person_nouns"):
        return True
    is_for_a_person = entry.kind == "person" or (word.startswith("pe") and "n" in entry.classes)
    is_listed = word in word_list("titles") or word in word_list("relations")
    return is_for_a_person and _is_common_word(token) and not is_listed


def person_name(text: str, tokens: list[Token], known: Set[str] = frozenset()) -> Name | None:
    """`known` has the words of this person's other names, which tell where an office ends."""
    tokens = without_strays(
        list(takewhile(lambda token: _word(token) not in _AFTER_A_NAME, tokens))
    )
    while len(tokens) > 1 and _DEGREE.fullmatch(tokens[-1].text):
        tokens = tokens[:-1]
    if not tokens or _describes(tokens):
        return None
    start = _start_of_name(tokens, known)
    if start is None:
        return None
    is_caseless = tokens[start].text.islower()
    name = without_strays(
        list(takewhile(lambda token: _is_of_a_name(token, is_caseless), tokens[start:]))
    )
    if not name or _is_common_noun(name) or not _opens_a_name(name[0]):
        return None
    is_cut_short = start + len(name) < len(tokens) and _entry(name[0]).case != "name"
    if (
        len(name) == 1
        and is_cut_short
        and _entry(name[0]).case
        and _entry(name[0]).named != "given"
    ):
        return None  # Seorang pakar
    before = tokens[:start]
    honorifics = list(takewhile(_is_honorific, reversed(before)))
    office = [token for token in before if not _is_honorific(token)]
    shown = honorifics[:1] + name if len(name) == 1 else name
    return Name(one_line(text, shown), words_in(one_line(text, name)), one_line(text, office))


def other_name(text: str, tokens: list[Token]) -> Name | None:
    """Of an organisation, a place, a work or an event. `kota Solo` keeps its first word, but not `film Dilan`."""
    tokens = without_strays(tokens)
    if not tokens or _describes(tokens):
        return None
    has_designator = len(tokens) > 1 and _word(tokens[0]) in synonyms("designators")
    if len(tokens) > 1 and not has_designator and tokens[0].text in word_list("classifiers"):
        tokens = without_strays(tokens[1:])
    name = tokens[has_designator and tokens[0].text.islower() :]
    if not name or _is_common_noun(name) or not _opens_a_name(name[0]):
        return None
    is_caseless = name[0].text.islower()
    if not all(_is_of_a_name(token, is_caseless) or token.tag in _LINKING_TAGS for token in name):
        return None
    return Name(one_line(text, tokens), words_in(one_line(text, tokens)))


def _start_of_name(tokens: list[Token], known: Set[str]) -> int | None:
    """The place of the first word after the honorifics and the office."""
    start = len(list(takewhile(_is_honorific, tokens)))
    if start == len(tokens):
        return None
    first = tokens[start]
    is_relation = _word(first) in word_list("relations") and _entry(first).named != "given"
    is_whole_name = len(tokens) == start + 1  # Pemburu, in a fable.
    if (is_whole_name or not is_office(first)) and not is_relation and _opens_a_name(first):
        return start
    titles = start + len(
        list(takewhile(lambda token: is_office(token) or _is_honorific(token), tokens[start:]))
    )
    if is_relation and titles == start:
        return None  # In `ayah Sari` the name is another's.
    if (
        titles < len(tokens)
        and (_word(tokens[titles - 1]), _word(tokens[titles])) in _OFFICES_OF_TWO_WORDS
    ):
        titles += 1
    places = range(max(titles, start + 1), len(tokens))
    by_other_names = (place for place in places if _word(tokens[place]) in known)
    by_tagger = (place for place in places if _is_tagged_as_a_person(tokens[place]))
    found = min([*by_other_names, *by_tagger], default=None)
    if (
        found is None
        and titles > start
        and places
        and all(map(_may_name_a_person, tokens[titles:]))
    ):
        return titles
    while found is not None and found < len(tokens) - 1 and _is_honorific(tokens[found]):
        found += 1
    return found


def _is_tagged_as_a_person(token: Token) -> bool:
    """The tagger takes `Keuangan` for a name after `Menteri`, so a common word does not count."""
    return token.name.endswith("person") and not _is_common_word(token)


def _is_common_word(token: Token) -> bool:
    entry = _entry(token)
    return entry.case in ("lower", "mixed") and bool(entry.classes) and entry.named != "given"


def _may_name_a_person(token: Token) -> bool:
    """`Trump` may, but not `Bali`, `KPK` or `Keuangan`."""
    entry = _entry(token)
    is_unknown = entry.case in ("", "name") and not entry.named and token.name[2:] != "place"
    return (
        token.text.istitle()
        and not _is_common_word(token)
        and (entry.named in ("given", "person") or is_unknown)
    )


def _opens_a_name(token: Token) -> bool:
    if token.text.lower() == token.text.upper():  # A number, or a script with no capitals.
        return False
    if token.text[0].isupper():
        return is_proper(token) or _entry(token).case != "lower" or _entry(token).named == "given"
    has_own_capitals = not token.text.islower() and token.text[0].isalpha()  # eBay
    return (
        has_own_capitals
        or (token.name != "O" and _entry(token).case != "lower")
        or _entry(token).named == "given"
    )


def _is_of_a_name(token: Token, is_caseless: bool) -> bool:
    if _word(token) in word_list("name_particles") or token.text in ("-", "&"):
        return True
    if is_caseless:
        return _opens_a_name(token) or _entry(token).case != "lower"
    return not token.text.islower() and token.text[0].isalnum()


def _is_common_noun(name: list[Token]) -> bool:
    """`Komisi`, `Terdakwa` and `Ibu` are no names, whatever their capitals."""
    word = _word(name[0])
    is_listed = any(word in word_list(each) for each in _COMMON_NOUNS)
    return len(name) == 1 and (
        (is_listed and _entry(name[0]).named != "given") or word in CLASS_OF or len(word) == 1
    )


def _describes(tokens: list[Token]) -> bool:
    last = tokens[-1]
    return last.clitic or last.text in DEMONSTRATIVES or last.text in CLASS_OF


def _is_stray(token: Token, is_first: bool) -> bool:
    if not token.text[0].isalnum():
        return is_first or token.text != ")"
    word = _word(token)
    if is_first and (word in ("kata", "ujar", "menurut") or word in word_list("stray_words")):
        return token.text.islower() or _entry(token).named != "given"
    return token.text in word_list("stray_words") or token.text in word_list("name_particles")


def _is_honorific(token: Token) -> bool:
    return _word(token) in word_list("honorifics")


def _entry(token: Token) -> Entry:
    return entry_of(_word(token), front_end().lexicon)


def _word(token: Token) -> str:
    return token.text.lower().removesuffix(".")
