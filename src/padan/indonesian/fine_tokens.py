"""Cutting tokens wherever a mention could start or end.

The front end splits a clitic only when it is sure. A model that reads the context can be offered more: `temen|ku`,
`parkiran|ny`, `efek|nya`, `anti|-|Erdogan`.
"""

import re
from dataclasses import replace

from padan.indonesian import tags
from padan.indonesian.lexicon import UNKNOWN, Lexicon
from padan.indonesian.tokens import Token
from padan.indonesian.wordlists import word_list

_ENCLITIC = re.compile(r"(.{2,}[^\W_])(nya|ny|ku|mu)", re.IGNORECASE)
_PROCLITIC = re.compile(r"(kau|ku)(?![^aeiou]{2})([a-z]{4,})", re.IGNORECASE)
"""No stem starts with two consonants, as the rest of `kumpulkan` does."""
_VOWELS = "aeiou"


def split_pieces(text: str, sentence: list[Token], lexicon: Lexicon) -> list[Token]:
    """The sentence with each possible clitic, and each part of a hyphenated name, as a token."""
    return [piece for token in sentence for piece in _pieces(text, token, lexicon)]


def _pieces(text: str, token: Token, lexicon: Lexicon) -> list[Token]:
    word = token.text
    if word == "nya":  # It was typed apart from its host.
        return [replace(token, clitic=True)]
    # Where NFC changed a word, its letters no longer line up with the offsets.
    if token.clitic or word != text[token.start : token.end] or not word.replace("-", "").isalnum():
        return [token]
    if "-" in word and any(part[:1].isupper() for part in word.split("-")[1:]):
        return [_part(token, *match.span()) for match in re.finditer(r"-|[^-]+", word)]
    if word.lower().rpartition("-")[2] in word_list("whole_words"):
        return [token]
    if (match := _ENCLITIC.fullmatch(word)) and _may_be_host(match[1], match[2].lower(), lexicon):
        return [_part(token, *match.span(1)), _clitic(token, *match.span(2))]
    if (
        (match := _PROCLITIC.fullmatch(word))
        and word.islower()
        and not lexicon.get(word, UNKNOWN).classes
    ):
        return [_clitic(token, *match.span(1)), _part(token, *match.span(2))]
    return [token]


def _may_be_host(host: str, clitic: str, lexicon: Lexicon) -> bool:
    """`Barista|nya` may be one, but not `Caita|nya`, `pela|ku` or `Tiffa|ny`."""
    whole, alone = lexicon.get(host.lower() + clitic, UNKNOWN), lexicon.get(host.lower(), UNKNOWN)
    if whole.case == "name" or whole.named == "given":
        return False
    if clitic == "nya":
        return not host.istitle() or host[-1] not in _VOWELS or bool(alone.case or alone.classes)
    return not whole.classes and (not host.istitle() or alone.case == "lower")


def _part(token: Token, start: int, end: int) -> Token:
    name = token.name.replace("B-", "I-") if start else token.name
    return replace(
        token,
        text=token.text[start:end],
        start=token.start + start,
        end=token.start + end,
        name=name,
    )


def _clitic(token: Token, start: int, end: int) -> Token:
    return replace(_part(token, start, end), tag=tags.PRONOUN, name="O", clitic=True)
