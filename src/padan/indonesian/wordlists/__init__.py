"""Closed word lists, written for Padan, and the functions that read them.

A file holds words apart by white space. It opens with a `#` comment that says what they are:

    # Words that grade the adjective after them: rumah yang sangat besar (a very big house).
    paling sangat lebih amat

A list is named by its file: `word_list("degree_adverbs")`. In most lists the order and the line
ends mean nothing. Where they do, the comment says so.
"""

from functools import cache
from importlib.resources import files


@cache
def word_list(name: str) -> frozenset[str]:
    """All the words of a list."""
    return frozenset(words_in_order(name))


def words_in_order(name: str) -> tuple[str, ...]:
    """All the words of a list, in the order of the file."""
    return tuple(word for row in word_rows(name) for word in row)


def word_pattern(name: str) -> str:
    """A regular expression for any word of a list that holds only letters: `nya|ku|mu`."""
    return "|".join(words_in_order(name))


@cache
def synonyms(name: str) -> dict[str, str]:
    """For a list with a line for each meaning: from each word to the first of its line."""
    return {word: row[0] for row in word_rows(name) for word in row}


def labelled_words(name: str) -> dict[str, tuple[str, ...]]:
    """For a list with lines such as `they: mereka mrk`: from each label to its words, in order."""
    groups = {}
    for line in _lines(name):
        label, _, words = line.partition(":")
        groups[label] = tuple(words.split())
    return groups


def word_rows(name: str) -> list[tuple[str, ...]]:
    """The words of each line of a list."""
    return [tuple(line.split()) for line in _lines(name)]


def _lines(name: str) -> list[str]:
    """The lines of a file, without comments and blank lines."""
    path = files(__name__) / f"{name}.txt"
    lines = []
    for line in path.read_text(encoding="utf-8").splitlines():
        content, _, _comment = line.partition("#")
        if content.strip():
            lines.append(content)
    return lines
