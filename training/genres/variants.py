"""Copies of labelled documents as people might also have typed them, or about other people."""

import random
import re
import textwrap
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import replace
from itertools import accumulate

import padan
from padan.coref.document import Span
from padan.indonesian.frontend import front_end
from padan.indonesian.lexicon import UNKNOWN
from padan.indonesian.wordlists import word_list

Edit = tuple[int, int, str]
"""A span, and the text that takes its place."""

_NAME_WORD = re.compile(r"\b[A-Z][a-z]{2,}\b")
_SWAPPED, _LOWER_CASED, _UNPUNCTUATED, _WRAPPED = 0.3, 0.1, 0.5, 0.02
"""The share of the documents that get each change. Only lower-cased ones lose their punctuation."""


def varied(documents: list[padan.Document], seed: int) -> list[padan.Document]:
    """Each document once, and some of them changed."""
    rng = random.Random(seed)
    names = sorted({name for document in documents for name in _names_in(document)})
    found = []
    for document in documents:
        if rng.random() < _SWAPPED:
            document = with_other_names(document, names, rng)
        if rng.random() < _LOWER_CASED:
            document = lower_cased(document)
            document = unpunctuated(document) if rng.random() < _UNPUNCTUATED else document
        elif rng.random() < _WRAPPED:
            document = wrapped(document)
        found.append(document)
    return found


def with_other_names(
    document: padan.Document, names: list[str], rng: random.Random
) -> padan.Document:
    own = sorted(_names_in(document))
    swaps = dict(zip(map(str.lower, own), rng.sample(names, len(own)), strict=True))
    edits = []
    for word in re.finditer(r"[^\W\d_]+", document.text):
        if new := swaps.get(word[0].lower()):
            edits.append(
                (
                    *word.span(),
                    new.upper() if word[0].isupper() else new.lower() if word[0].islower() else new,
                )
            )
    return _edited(document, edits)


def lower_cased(document: padan.Document) -> padan.Document:
    return _edited(
        document,
        [(*letter.span(), letter[0].lower()) for letter in re.finditer("[A-Z]", document.text)],
    )


def unpunctuated(document: padan.Document) -> padan.Document:
    """Without the commas and full stops that end a word."""
    return _edited(
        document,
        [(*mark.span(), "") for mark in re.finditer(r"(?<=\w)[,.](?=\s|$)", document.text)],
    )


def wrapped(document: padan.Document) -> padan.Document:
    """With hard line ends. Each takes the place of a space, so the offsets stay."""
    wrapper = textwrap.TextWrapper(
        72, break_long_words=False, break_on_hyphens=False, replace_whitespace=False
    )
    text = "\n".join(map(wrapper.fill, document.text.split("\n")))
    return replace(document, text=text) if len(text) == len(document.text) else document


def _names_in(document: padan.Document) -> set[str]:
    """Words of people's names that are no ordinary word, and name nothing else in the document."""
    words: dict[bool, set[str]] = {True: set(), False: set()}
    for chain, kind in zip(document.clusters, document.extra["types"], strict=True):
        if kind != "group":
            words[kind == "person"].update(
                word for span in chain for word in _NAME_WORD.findall(document[span])
            )
    return {word for word in words[True] - words[False] if _is_only_a_name(word.lower())}


def _is_only_a_name(word: str) -> bool:
    entry = front_end().lexicon.get(word, UNKNOWN)
    is_ordinary = (
        entry.case == "lower"
        or entry.classes
        or word in word_list("titles") | word_list("relations")
    )
    return not is_ordinary and not word.endswith(("nya", "ku", "mu"))


def _edited(document: padan.Document, edits: Iterable[Edit]) -> padan.Document:
    """The edits are in the order of the text, and none lies across a span's edge."""
    pieces, ends, growth, done = [], [], [], 0
    for start, end, new in edits:
        pieces += [document.text[done:start], new]
        ends.append(end)
        growth.append(len(new) - (end - start))
        done = end
    shifts = [0, *accumulate(growth)]

    def moved(span: Span) -> Span:
        start, end = (offset + shifts[bisect_right(ends, offset)] for offset in span)
        return start, end

    speech = [each | {"span": moved(each["span"])} for each in document.extra["speech"]]
    clusters = [list(map(moved, chain)) for chain in document.clusters]
    text = "".join(pieces) + document.text[done:]
    return replace(
        document, text=text, clusters=clusters, extra=document.extra | {"speech": speech}
    )
