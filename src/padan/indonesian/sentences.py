"""Finding where sentences end.

The rules are written for Indonesian, and serve other languages with like punctuation. A sentence
ends at a blank line, and after a full stop with the quotation marks and brackets that trail it:

    "Pergi!" kata Rina. | "Tidak." | Budi diam.       ("Go!" said Rina. "No." Budi was silent.)

The full stop of an abbreviation is a part of its token, so `Prof. Ahmad` holds no end.
"""

import re

from padan.indonesian.tokens import Token, split_words
from padan.indonesian.wordlists import word_list

# Text with no punctuation is cut into sentences of this length, to keep time and memory linear.
MAX_TOKENS = 400

_FULL_STOPS = frozenset(".!?؟।。！？")
_ELLIPSES = frozenset({"…", "..", "...", "...."})
_ENDERS = _FULL_STOPS | _ELLIPSES

# Chinese and Japanese put no space between sentences.
_UNSPACED_ENDERS = frozenset("。！？")

# What still belongs to a sentence after its full stop: a closing mark, more of `?!`, or `[12]`.
_TRAILER = re.compile(r"""["'”’»)\]」』）.!?]|\[\d+\]""")

_CONTINUING_MARKS = ",;:"
_LINE_END = re.compile(r"\r\n?|\n")
_HARD_WRAP = re.compile(r"\s*[\r\n]\s*")


def group_sentences(text: str, tokens: list[Token]) -> list[list[Token]]:
    """The tokens of a text, sentence by sentence."""
    sentences: list[list[Token]] = []
    for token in tokens:
        if not sentences or _breaks_before(token, sentences[-1], text):
            sentences.append([])
        sentences[-1].append(token)
    return sentences


def split_sentences(text: str) -> list[tuple[int, str]]:
    """The sentences of running text, each after its offset, with hard-wrapped lines joined."""
    found = []
    for sentence in group_sentences(text, split_words(text)):
        start = sentence[0].start
        end = sentence[-1].end
        unwrapped = _HARD_WRAP.sub(" ", text[start:end])
        found.append((start, unwrapped))
    return found


def _breaks_before(token: Token, sentence: list[Token], text: str) -> bool:
    """Whether the token opens a new sentence, after the `sentence` that has been read so far."""
    if len(sentence) >= MAX_TOKENS:
        return True
    previous = sentence[-1]
    gap = text[previous.end : token.start]
    # Most tokens follow a word and a space, so that case is settled first.
    if gap == " " and previous.text[-1].isalnum():
        return False

    line_ends = len(_LINE_END.findall(gap))
    if line_ends > 1:
        return True
    if not gap and _TRAILER.fullmatch(token.text):
        return False

    initial = token.text[0]
    if previous.text in _ELLIPSES:
        return initial.isupper()
    if previous.text in _FULL_STOPS:
        if gap or previous.text in _UNSPACED_ENDERS:
            return True
        # `tiba.Ia` only lacks its space, but `detik.com` is one name.
        return token.text.istitle()
    if _TRAILER.fullmatch(previous.text) and _closes_a_sentence(sentence):
        # In `"Pergi!" kata Rina` the sentence goes on after the quotation.
        return not initial.islower() and token.text not in _CONTINUING_MARKS
    return initial.isupper() and _breaks_before_capital(token, previous, line_ends)


def _breaks_before_capital(token: Token, previous: Token, line_ends: int) -> bool:
    """Whether a capitalised word opens a sentence, though no full stop stands before it."""
    follows_abbreviation = previous.text.endswith(".")
    if follows_abbreviation:
        abbreviation = previous.text.removesuffix(".").lower()
        if abbreviation in word_list("list_enders"):  # dll. (etc.)
            return True
    # A single line end may be a hard wrap, so like an abbreviation it needs the next word's
    # evidence: `Ia` (he) opens a sentence, but `Ahmad` has its capital anywhere.
    if follows_abbreviation or line_ends == 1:
        return token.text.lower() in word_list("sentence_openers")
    return False


def _closes_a_sentence(sentence: list[Token]) -> bool:
    """Whether the quotes, brackets and footnote marks at its end follow a full stop."""
    for token in reversed(sentence):
        if token.text in _ENDERS:
            return True
        if not _TRAILER.fullmatch(token.text):
            break
    return False
