"""Items: the mentions and the stretches of speech that chains are made of.

`"Saya lelah," kata Rina.` ("I am tired," said Rina) has three: the mentions `Saya` and `Rina`, and
the speech `"Saya lelah,"`. Speech stands for its speaker, so finding who speaks is one more link.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from padan.coref.document import Span
from padan.coref.resolvers.encoder.reading import Reading


class Item(NamedTuple):
    """A mention, or a stretch of speech.

    Attributes:
        first: the number of its first token.
        last: the number of its last token.
        span: its place in the text.
        is_speech: whether it is speech.
        chance: the probability that it is what it was taken for.
    """

    first: int
    last: int
    span: Span
    is_speech: bool = False
    chance: float = 1


def items_at(reading: Reading, spans: Iterable[Span], is_speech: bool = False) -> list[Item]:
    """An item for each distinct span that holds a token."""
    items = []
    for span in dict.fromkeys(spans):
        tokens = reading.tokens_in(span)
        if tokens:
            item = Item(first=tokens[0], last=tokens[-1], span=span, is_speech=is_speech)
            items.append(item)
    return items


def by_window(reading: Reading, items: list[Item]) -> list[list[Item]]:
    """For each window, the items that start in it."""
    window_ends = [window.end for window in reading.windows]
    first_tokens = [item.first for item in items]
    windows = np.searchsorted(window_ends, first_tokens, "right")
    found: list[list[Item]] = [[] for _ in reading.windows]
    for item, window in zip(items, windows, strict=True):
        found[window].append(item)
    return found
