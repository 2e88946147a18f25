"""Closed word lists, written for Padan. A file holds words apart by white space, and `#` comments."""

from functools import cache
from importlib.resources import files


@cache
def word_list(name: str) -> frozenset[str]:
    return frozenset(word for line in _lines(name) for word in line)


@cache
def synonyms(name: str) -> dict[str, str]:
    """For a list with a line for each meaning: from each word to the first of its line."""
    return {word: line[0] for line in _lines(name) for word in line}


def _lines(name: str) -> list[list[str]]:
    text = (files(__name__) / f"{name}.txt").read_text(encoding="utf-8")
    return [line.partition("#")[0].split() for line in text.splitlines()]
