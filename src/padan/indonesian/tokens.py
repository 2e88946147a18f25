"""Words and punctuation, with their offsets in the text."""

import unicodedata
from dataclasses import dataclass
from sys import intern

import regex

from padan.indonesian.wordlists import word_list

# Marks and joiners belong to the word: `\w` of the standard library would cut Devanagari at every vowel sign.
_LETTERS = r"[\p{L}\p{N}][\p{L}\p{M}\p{N}\u200c\u200d\u00ad]*"
WORD = regex.compile(rf"{_LETTERS}(?:[-'’]{_LETTERS})*")

_TOKEN = regex.compile(
    rf"""
      (?:https?://|www\.)[^\s<>"]*[\w/]                        # an address
    | [\w.]{{1,64}}@\w+(?:\.\w+)+
    | \[\d{{1,3}}\]                                            # a footnote mark
    | Rp(?=\d)
    | \d+(?:[.,:]\d+)+(?:-\p{{L}}+)?                           # 1.500,00
    | (?:\p{{Lu}}\p{{Ll}}?|\p{{Ll}})(?:\.\p{{L}})+\.(?!\p{{Ll}})   # A.H., Ph.D., a.n.
    | [SMA]\.(?:Pd|Si|Sc|Kom|Sos|Ag|Hum|Psi|Ked|Md|IP|Eng)\b\.?  # degrees
    | (?i:{"|".join(sorted(word_list("abbreviations")))})\.(?!\.)
    | \p{{Lu}}\.(?!\.)                                         # an initial
    | {WORD.pattern}
    | \.{{2,}} | -{{2,}} | ={{2,}}
    | (?=[^\s\x1c-\x1f])\X                                    # `str` takes these four for white space too
    """,
    regex.VERBOSE,
)
_EMOJI = regex.compile(r"[\p{Extended_Pictographic}\p{Regional_Indicator}]")


@dataclass(slots=True)
class Token:
    """A word, clitic or punctuation mark. `text` is in NFC; the offsets point into the unchanged source."""

    text: str
    start: int
    end: int
    tag: str = ""
    """One of the ICON treebank's parts of speech (see `padan.indonesian.tags`)."""
    name: str = "O"
    """`B-` or `I-` and `person`, `place` or `organisation` inside a name, else `O`."""
    clitic: bool = False
    """Whether it was split from a host word."""


def is_emoji(token: Token) -> bool:
    return not token.text.isascii() and bool(_EMOJI.match(token.text))


def split_words(text: str) -> list[Token]:
    """Tokens as they are written, with clitics still attached."""
    return [
        Token(intern(unicodedata.normalize("NFC", m[0])), *m.span()) for m in _TOKEN.finditer(text)
    ]
