"""What the taggers of parts of speech and of names see of a sentence. Training shares this code.

A feature is a string, and a token has a list of them. These are some of those of `membaca` in
`Sari membaca buku` (Sari reads a book):

    w=membaca           the word in lower case
    p3=mem, s2=ca       its prefix of three letters, and its suffix of two
    shape=x             its kinds of character; `Sari` has `Xx`
    -w=sari, +w=buku    a leading `-` is for the word before, and `+` for the word after
    -w|w=sari|membaca   a bar joins two facts into one feature

The trained taggers know a feature only by its string. After a change to any string or number
here, both must be trained again.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from padan.indonesian.lexicon import Lexicon, entry_of
from padan.indonesian.tokens import Token

# The features of this many words are kept. Those of one take 3 KB.
_REMEMBERED_WORDS = 4096

# Only so many characters of a word are read, and only so many of its shape.
_LONGEST_WORD = 40
_LONGEST_SHAPE = 5

# Longer words count as this long.
_GREATEST_LENGTH = 8

# A word and its neighbours all see its affixes of two letters. The word alone sees the others.
_SHARED_AFFIX = 2
_OWN_PREFIXES = (3, 4)
_OWN_SUFFIXES = (1, 3, 4)

# In a run of capitalised words, greater distances from its start and its end count as these.
_FARTHEST_FROM_START = 2
_FARTHEST_FROM_END = 3

# Stands for a word, a shape or a tag beyond either end of the sentence.
_OUTSIDE = "<>"

_REPEATED_CHARACTER = re.compile(r"(.)\1+")

# Typographic quotation marks and dashes are read as plain ones.
_PLAIN_MARKS = str.maketrans(
    {
        **dict.fromkeys("“”„«»", '"'),
        **dict.fromkeys("‘’", "'"),
        **dict.fromkeys("–—", "--"),
    }
)


class _Word(NamedTuple):
    """The features that depend on one word alone."""

    lower: str
    shape: str
    own: list[str]
    as_previous: list[str]  # What it gives to the word after it.
    as_next: list[str]  # What it gives to the word before it.


_EDGE = _Word(
    lower=_OUTSIDE,
    shape=_OUTSIDE,
    own=[],
    as_previous=["-edge"],
    as_next=["+edge"],
)


class Features:
    """Makes the features of sentences, and remembers those of recent words."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._describe = lru_cache(_REMEMBERED_WORDS)(self._describe_word)

    def for_tags(self, sentence: list[Token]) -> list[list[str]]:
        """Each word, its two neighbours, and the forms and shapes in a window of five."""
        described = [self._describe(token.text) for token in sentence]
        words = [_EDGE, _EDGE, *described, _EDGE, _EDGE]
        windows = zip(words, words[1:], words[2:], words[3:], words[4:], strict=False)
        return [
            [
                *word.own,
                *previous.as_previous,
                *following.as_next,
                "--w=" + two_before.lower,
                "++w=" + two_after.lower,
                f"-w|w={previous.lower}|{word.lower}",
                f"w|+w={word.lower}|{following.lower}",
                f"shapes={previous.shape}|{word.shape}|{following.shape}",
            ]
            for two_before, previous, word, following, two_after in windows
        ]

    @staticmethod
    def for_names(sentence: list[Token], tag_features: list[list[str]]) -> list[list[str]]:
        """The features of `for_tags`, the tags, and the run of capitalised words around a word."""
        tags = [_OUTSIDE, *(token.tag for token in sentence), _OUTSIDE]
        windows = zip(tag_features, tags, tags[1:], tags[2:], strict=False)
        rows = [
            [
                *features,
                "t=" + tag,
                f"-t|t={previous}|{tag}",
                f"t|+t={tag}|{following}",
            ]
            for features, previous, tag, following in windows
        ]
        _add_run_features(rows, sentence, tags)
        return rows

    def _describe_word(self, text: str) -> _Word:
        plain = text.translate(_PLAIN_MARKS)
        lower = plain.lower()[:_LONGEST_WORD]
        written = text[:_LONGEST_WORD]
        shape = _shape_of(written)
        entry = entry_of(lower, self._lexicon)
        prefix = lower[:_SHARED_AFFIX]
        suffix = lower[-_SHARED_AFFIX:]
        length = len(lower)

        shared = [
            "w=" + lower,
            f"case={shape}|{entry.case}",
            "classes=" + entry.classes,
            f"kind={entry.kind}|{shape}",
            f"named={entry.named}|{shape}",
            "p2=" + prefix,
            "s2=" + suffix,
        ]
        for group in entry.groups.split():
            shared.append("group=" + group)

        own = [
            *shared,
            "shape=" + shape,
            f"affixes={prefix}|{suffix}",
            f"length={min(length, _GREATEST_LENGTH)}|{shape}",
        ]
        for size in _OWN_PREFIXES:
            if length > size:
                own.append(f"p{size}={lower[:size]}")
        for size in _OWN_SUFFIXES:
            if length > size:
                own.append(f"s{size}={lower[-size:]}")
        if text != lower:
            own.append("W=" + written)

        as_previous = ["-" + feature for feature in shared]
        as_next = ["+" + feature for feature in shared]
        return _Word(lower, shape, own, as_previous, as_next)


def _shape_of(word: str) -> str:
    """Its kinds of character, each run of one kind written once: `Xx` for `Sari`, `9.9` for 1.5."""
    kinds = []
    for character in word:
        if character.isupper():
            kinds.append("X")
        elif character.isalpha():
            kinds.append("x")
        elif character.isdigit():
            kinds.append("9")
        else:
            kinds.append(character)
    spelled_out = "".join(kinds).translate(_PLAIN_MARKS)
    shape = _REPEATED_CHARACTER.sub(r"\1", spelled_out)
    return shape[:_LONGEST_SHAPE]


def _add_run_features(rows: list[list[str]], sentence: list[Token], tags: list[str]) -> None:
    """Tell each capitalised word about the whole run of capitalised words in which it stands.

    In `dari Bank Indonesia` (from Bank Indonesia), `Indonesia` gets `run first=bank`, which shows
    that it is a part of an organisation's name and no place. `tags` has `_OUTSIDE` at both ends.
    """
    # After the padding, the token `start` has the place `start + 1`, here as in `tags`.
    words = [_OUTSIDE, *(token.text.lower() for token in sentence), _OUTSIDE]
    count = len(sentence)
    start = 0
    for end in range(count + 1):
        if end < count and sentence[end].text[0].isupper():
            continue
        if start < end:
            run = [
                "before run=" + words[start],
                "run first=" + words[start + 1],
                "run last=" + words[end],
                "after run=" + words[end + 1],
                f"around run={tags[start]}|{tags[end + 1]}",
            ]
            for position in range(start, end):
                from_start = min(position - start, _FARTHEST_FROM_START)
                from_end = min(end - position, _FARTHEST_FROM_END)
                rows[position] += [*run, f"in run={from_start}|{from_end}"]
        start = end + 1
