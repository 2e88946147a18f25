"""Sentence boundaries. The rules are written for Indonesian, and serve other languages with like punctuation."""

import re

from padan.indonesian.tokens import Token, split_words
from padan.indonesian.wordlists import word_list

_ENDERS = frozenset([*".!?…؟।。！？", "..", "...", "...."])
_UNSPACED_ENDERS = frozenset("。！？")
_TRAILER = re.compile(r"""["'”’»)\]」』）.!?]|\[\d+\]""")
_LINE_END = re.compile(r"\r\n?|\n")
_HARD_WRAP = re.compile(r"\s*[\r\n]\s*")

MAX_TOKENS = 400
"""Text with no punctuation is cut into sentences of this length, to keep time and memory linear."""


def group_sentences(text: str, tokens: list[Token]) -> list[list[Token]]:
    sentences: list[list[Token]] = []
    for token in tokens:
        if not sentences or _breaks_before(token, sentences[-1], text):
            sentences.append([])
        sentences[-1].append(token)
    return sentences


def split_sentences(text: str) -> list[tuple[int, str]]:
    """The sentences of running text, each after its offset, with hard-wrapped lines joined."""
    sentences = group_sentences(text, split_words(text))
    return [(s[0].start, _HARD_WRAP.sub(" ", text[s[0].start : s[-1].end])) for s in sentences]


def _breaks_before(token: Token, sentence: list[Token], text: str) -> bool:
    previous = sentence[-1]
    gap = text[previous.end : token.start]
    if gap == " " and previous.text[-1].isalnum():
        return len(sentence) >= MAX_TOKENS
    line_ends = len(_LINE_END.findall(gap))
    if line_ends > 1 or len(sentence) >= MAX_TOKENS:
        return True
    if not gap and _TRAILER.fullmatch(token.text):
        return False
    if previous.text in _ENDERS:
        if len(previous.text) > 1 or previous.text == "…":
            return token.text[0].isupper()
        return bool(gap) or previous.text in _UNSPACED_ENDERS or token.text.istitle()
    if _TRAILER.fullmatch(previous.text) and _closes_a_sentence(sentence):
        return not token.text[0].islower() and token.text not in ",;:"  # "Pergi!" kata Rina.
    if not token.text[0].isupper():
        return False
    abbreviated = previous.text.endswith(".")
    if abbreviated and previous.text[:-1].lower() in word_list("list_enders"):
        return True
    # A single line end may be a hard wrap, so like an abbreviation it needs the next word's evidence.
    return (abbreviated or line_ends == 1) and token.text.lower() in word_list("sentence_openers")


def _closes_a_sentence(sentence: list[Token]) -> bool:
    """Whether the quotes, brackets and footnote marks at its end follow a full stop."""
    for token in reversed(sentence):
        if token.text in _ENDERS:
            return True
        if not _TRAILER.fullmatch(token.text):
            break
    return False
