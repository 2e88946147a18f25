"""Spans, with which everything points into a text, and the checks on those that a user gives.

In `Sari tiba.` (Sari arrived), the span of `tiba` is `(5, 9)`.
"""

from collections.abc import Iterable
from itertools import chain, pairwise
from numbers import Integral

from padan.errors import InputError

# Start and end in code points of the document's text. The end is not included.
Span = tuple[int, int]

# `int` is named first because it is far quicker to test for. NumPy's integers are `Integral`.
_WHOLE_NUMBER = (int, Integral)


def opening_order(span: Span) -> tuple[int, int]:
    """The key that sorts spans as their brackets open: by start, the longer first."""
    start, end = span
    return start, -end


def checked_spans(spans: object, text: str, where: str) -> list[Span]:
    """A user's spans as tuples, if each covers some of the text. `where` names them in an error."""
    if not isinstance(spans, list | tuple):
        raise InputError(f"{where} must be a list of spans, as in [[0, 4], [9, 11]].")
    length = len(text)
    checked = []
    for span in spans:
        if isinstance(span, list | tuple) and len(span) == 2:
            start, end = span
            are_whole = isinstance(start, _WHOLE_NUMBER) and isinstance(end, _WHOLE_NUMBER)
            if are_whole and 0 <= start < end <= length:
                checked.append((int(start), int(end)))
                continue
        raise InputError(
            f"{span!r} in {where} is no span of a text of {length:,} characters. "
            "Write [start, end] in code points, end exclusive."
        )
    return checked


def checked_span_lists(lists: object, text: str, where: str) -> list[list[Span]]:
    """As `checked_spans`, for chains or sentences."""
    if not isinstance(lists, list | tuple):
        raise InputError(f"{where} must be a list of lists of spans, as in [[[0, 4], [9, 11]]].")
    item = f"an item of {where}"
    return [checked_spans(spans, text, item) for spans in lists]


def check_token_order(sentences: list[list[Span]]) -> None:
    """Refuse tokens that overlap or that go backwards."""
    tokens = chain.from_iterable(sentences)
    for earlier, later in pairwise(tokens):
        _, earlier_end = earlier
        later_start, _ = later
        if later_start < earlier_end:
            raise InputError(
                f"{list(later)} in `tokens` starts before {list(earlier)} ends. Put them in order."
            )


def checked_words(sentences: Iterable[Iterable[str]]) -> list[list[str]]:
    """A user's sentences as lists, if each is made of words that are not blank."""
    checked = []
    for sentence in sentences:
        words = list(sentence)
        are_words = all(map(_is_word, words))
        # A string is no sentence of words, though its letters would pass for them.
        if isinstance(sentence, str) or not are_words:
            raise InputError('`tokens` must be sentences of words, as in [["Sari", "tiba", "."]].')
        checked.append(words)
    return checked


def _is_word(item: object) -> bool:
    return isinstance(item, str) and bool(item.strip())


def joined(sentences: list[list[str]]) -> str:
    """The plainest text with these words: apart by spaces, and a sentence a line."""
    return "\n".join(" ".join(words) for words in sentences)


def spans_of_words(sentences: list[list[str]], text: str) -> list[list[Span]]:
    """Where each word stands in the text. Each is looked for after the one before it."""
    tokens = []
    end = 0
    for words in sentences:
        spans = []
        for word in words:
            start = text.find(word, end)
            if start < 0:
                raise InputError(
                    f"The token {word!r} is not in the text after offset {end}. Spell it as there."
                )
            end = start + len(word)
            spans.append((start, end))
        tokens.append(spans)
    return tokens
