"""Features of the two CRFs: parts of speech and names. Training and tagging share them."""

import re
from functools import lru_cache
from typing import NamedTuple

from padan.indonesian.lexicon import Lexicon, entry_of
from padan.indonesian.tokens import Token

_REMEMBERED_WORDS = 4096
"""Each takes 3 KB."""
_REPEATS = re.compile(r"(.)\1+")
_PLAIN = str.maketrans(
    {**dict.fromkeys("“”„«»", '"'), **dict.fromkeys("‘’", "'"), "–": "--", "—": "--"}
)


class _Word(NamedTuple):
    lower: str
    shape: str
    own: list[str]
    as_previous: list[str]
    as_next: list[str]


_EDGE = _Word("<>", "<>", [], ["-edge"], ["+edge"])


class Features:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._describe = lru_cache(_REMEMBERED_WORDS)(self._describe_word)

    def for_tags(self, sentence: list[Token]) -> list[list[str]]:
        """Each word, its two neighbours, and the forms and shapes in a window of five."""
        words = [_EDGE, _EDGE, *(self._describe(token.text) for token in sentence), _EDGE, _EDGE]
        return [
            [
                *word.own,
                *previous.as_previous,
                *following.as_next,
                "--w=" + before.lower,
                "++w=" + after.lower,
                f"-w|w={previous.lower}|{word.lower}",
                f"w|+w={word.lower}|{following.lower}",
                f"shapes={previous.shape}|{word.shape}|{following.shape}",
            ]
            for before, previous, word, following, after in zip(
                words, words[1:], words[2:], words[3:], words[4:], strict=False
            )
        ]

    @staticmethod
    def for_names(sentence: list[Token], tag_features: list[list[str]]) -> list[list[str]]:
        """The tagger's features, the tags, and the run of capitalised words in which a word stands."""
        tags = ["<>", *(token.tag for token in sentence), "<>"]
        rows = [
            [*features, "t=" + tag, f"-t|t={previous}|{tag}", f"t|+t={tag}|{following}"]
            for features, previous, tag, following in zip(
                tag_features, tags, tags[1:], tags[2:], strict=False
            )
        ]
        words = ["<>", *(token.text.lower() for token in sentence), "<>", "<>"]
        start = 0
        for end in range(len(sentence) + 1):
            if end < len(sentence) and sentence[end].text[0].isupper():
                continue
            run = [
                "before run=" + words[start],
                "run first=" + words[start + 1],
                "run last=" + words[end],
                "after run=" + words[end + 1],
                f"around run={tags[start]}|{tags[end + 1]}",
            ]
            for position in range(start, end):
                rows[position] += [
                    *run,
                    f"in run={min(position - start, 2)}|{min(end - position, 3)}",
                ]
            start = end + 1
        return rows

    def _describe_word(self, text: str) -> _Word:
        lower = text.translate(_PLAIN).lower()[:40]
        entry = entry_of(lower, self._lexicon)
        classes = (
            "X" if c.isupper() else "x" if c.isalpha() else "9" if c.isdigit() else c
            for c in text[:40]
        )
        shape = _REPEATS.sub(r"\1", "".join(classes).translate(_PLAIN))[:5]
        shared = [
            "w=" + lower,
            f"case={shape}|{entry.case}",
            "classes=" + entry.classes,
            f"kind={entry.kind}|{shape}",
            f"named={entry.named}|{shape}",
            "p2=" + lower[:2],
            "s2=" + lower[-2:],
            *("group=" + group for group in entry.groups.split()),
        ]
        own = [
            *shared,
            "shape=" + shape,
            f"affixes={lower[:2]}|{lower[-2:]}",
            f"length={min(len(lower), 8)}|{shape}",
            *(f"p{size}={lower[:size]}" for size in (3, 4) if len(lower) > size),
            *(f"s{size}={lower[-size:]}" for size in (1, 3, 4) if len(lower) > size),
        ]
        if text != lower:
            own.append("W=" + text[:40])
        return _Word(lower, shape, own, ["-" + f for f in shared], ["+" + f for f in shared])
