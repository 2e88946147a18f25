"""Cutting tokens wherever a mention could start or end, for the encoder resolvers.

The front end splits a clitic only when it is sure. A model that reads the context can be offered
more, and decide for itself:

    temen | ku               my friend, in a spelling of chat
    parkiran | ny            its car park, with `-nya` shortened
    anti | - | Erdogan       a name inside a hyphenated word
"""

import re
from dataclasses import replace

from padan.indonesian import tags
from padan.indonesian.function_words import THIRD_PERSON_CLITIC
from padan.indonesian.lexicon import UNKNOWN, Lexicon
from padan.indonesian.tokens import Token
from padan.indonesian.wordlists import word_list, word_pattern

_VOWELS = "aeiou"

_ENCLITIC = re.compile(
    rf"(?P<host>.{{2,}}[^\W_])(?P<clitic>{word_pattern('possible_enclitics')})",
    re.IGNORECASE,
)
# No stem starts with two consonants, as the rest of `kumpulkan` (collect) does.
_PROCLITIC = re.compile(
    rf"(?P<clitic>{word_pattern('proclitics')})(?![^{_VOWELS}]{{2}})(?P<stem>[a-z]{{4,}})",
    re.IGNORECASE,
)
_HYPHEN_OR_PART = re.compile(r"-|[^-]+")


def split_pieces(text: str, sentence: list[Token], lexicon: Lexicon) -> list[Token]:
    """The sentence with each possible clitic, and each part of a hyphenated name, as a token."""
    pieces = []
    for token in sentence:
        pieces += _pieces(text, token, lexicon)
    return pieces


def _pieces(text: str, token: Token, lexicon: Lexicon) -> list[Token]:
    word = token.text
    if word == THIRD_PERSON_CLITIC:  # It was typed apart from its host.
        return [replace(token, clitic=True)]
    if token.clitic:
        return [token]
    # Where NFC changed a word, its letters no longer line up with the offsets.
    if word != text[token.start : token.end]:
        return [token]
    if not word.replace("-", "").isalnum():
        return [token]

    if "-" in word and _has_capital_after_hyphen(word):
        parts = _HYPHEN_OR_PART.finditer(word)
        return [_part(token, part.span()) for part in parts]
    _, _, last_part = word.lower().rpartition("-")
    if last_part in word_list("whole_words"):
        return [token]

    match = _ENCLITIC.fullmatch(word)
    if match and _may_be_host(match["host"], match["clitic"].lower(), lexicon):
        host = _part(token, match.span("host"))
        enclitic = _clitic(token, match.span("clitic"))
        return [host, enclitic]

    match = _PROCLITIC.fullmatch(word)
    if match and word.islower() and not lexicon.get(word, UNKNOWN).classes:
        proclitic = _clitic(token, match.span("clitic"))
        stem = _part(token, match.span("stem"))
        return [proclitic, stem]
    return [token]


def _has_capital_after_hyphen(word: str) -> bool:
    """`anti-Erdogan` has, but not `Anak-anak` (children)."""
    _, *later_parts = word.split("-")
    return any(part[:1].isupper() for part in later_parts)


def _may_be_host(host: str, clitic: str, lexicon: Lexicon) -> bool:
    """`Charger|nya` (the charger) may be split, but not `Caita|nya`, `pela|ku` or `Tiffa|ny`."""
    whole = lexicon.get(host.lower() + clitic, UNKNOWN)
    if whole.case == "name" or whole.named == "given":
        return False

    alone = lexicon.get(host.lower(), UNKNOWN)
    is_capitalised = host.istitle()
    if clitic == THIRD_PERSON_CLITIC:
        # A name that ends in -nya has a vowel before it.
        looks_like_name = is_capitalised and host[-1] in _VOWELS
        is_known = bool(alone.case or alone.classes)
        return is_known or not looks_like_name
    if whole.classes:
        return False
    return not is_capitalised or alone.case == "lower"


def _part(token: Token, span: tuple[int, int]) -> Token:
    """The characters of a token within this span of its text, with the token's labels."""
    start, end = span
    name = token.name
    if start:  # Only the first part can begin a name.
        name = name.replace(tags.NAME_BEGINS, tags.NAME_GOES_ON)
    return replace(
        token,
        text=token.text[start:end],
        start=token.start + start,
        end=token.start + end,
        name=name,
    )


def _clitic(token: Token, span: tuple[int, int]) -> Token:
    part = _part(token, span)
    return replace(part, tag=tags.PRONOUN, name=tags.NO_NAME, clitic=True)
