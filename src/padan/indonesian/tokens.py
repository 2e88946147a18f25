"""Cutting text into words and punctuation, each with its offsets in the text.

    Dr. Sari membayar Rp1.500,00 untuk buku-bukunya.       (Dr Sari paid Rp1,500.00 for her books.)
    Dr. | Sari | membayar | Rp | 1.500,00 | untuk | buku-bukunya | .

One regular expression does it. Clitics stay attached here; `clitics.py` splits them later.
"""

import unicodedata
from dataclasses import dataclass
from sys import intern

import regex

from padan.indonesian.tags import NO_NAME
from padan.indonesian.wordlists import word_list, word_pattern

# Marks and joiners belong to the word: `\w` of the standard library would cut Devanagari at every
# vowel sign.
_LETTERS = r"[\p{L}\p{N}][\p{L}\p{M}\p{N}\u200c\u200d\u00ad]*"

# A hyphen or an apostrophe between letters is a part of the word: anak-anak, Jum'at.
WORD = regex.compile(rf"{_LETTERS}(?:[-'’]{_LETTERS})*")

_ABBREVIATIONS = "|".join(sorted(word_list("abbreviations")))
_DEGREE_FIELDS = word_pattern("degree_fields")

# The first alternative that matches wins, so those that hold a full stop come before a plain word.
# The last takes any other visible character. It leaves out \x1c to \x1f, since `str` takes these
# four for white space too.
_TOKEN = regex.compile(
    rf"""
      (?:https?://|www\.)[^\s<>"]*[\w/]                            # a web address
    | [\w.]{{1,64}}@\w+(?:\.\w+)+                                  # an e-mail address
    | \[\d{{1,3}}\]                                                # a footnote mark
    | Rp(?=\d)                                                     # the currency in Rp1.500
    | \d+(?:[.,:]\d+)+(?:-\p{{L}}+)?                               # 1.500,00 or 10:15
    | (?:\p{{Lu}}\p{{Ll}}?|\p{{Ll}})(?:\.\p{{L}})+\.(?!\p{{Ll}})   # A.H., Ph.D., a.n.
    | [SMA]\.(?:{_DEGREE_FIELDS})\b\.?                             # a degree: S.Pd.
    | (?i:{_ABBREVIATIONS})\.(?!\.)                                # Prof., dll.
    | \p{{Lu}}\.(?!\.)                                             # an initial
    | {WORD.pattern}
    | \.{{2,}} | -{{2,}} | ={{2,}}                                 # an ellipsis, a dash, a rule
    | (?=[^\s\x1c-\x1f])\X                                         # a mark or an emoji
    """,
    regex.VERBOSE,
)
_EMOJI = regex.compile(r"[\p{Extended_Pictographic}\p{Regional_Indicator}]")


@dataclass(slots=True)
class Token:
    """A word, a clitic or a punctuation mark.

    Attributes:
        text: its characters, in NFC.
        start: where it starts in the unchanged source.
        end: where it ends there.
        tag: one of the ICON treebank's parts of speech (see `padan.indonesian.tags`).
        name: inside a name, `B-` or `I-` and then `person`, `place` or `organisation`; else `O`.
        clitic: whether it was split from a host word.
    """

    text: str
    start: int
    end: int
    tag: str = ""
    name: str = NO_NAME
    clitic: bool = False


def is_emoji(token: Token) -> bool:
    if token.text.isascii():
        return False
    return bool(_EMOJI.match(token.text))


def split_words(text: str) -> list[Token]:
    """Tokens as they are written, with clitics still attached."""
    tokens = []
    for match in _TOKEN.finditer(text):
        word = unicodedata.normalize("NFC", match[0])
        start, end = match.span()
        # Interned, so that a long text holds each of its words once.
        tokens.append(Token(intern(word), start, end))
    return tokens
