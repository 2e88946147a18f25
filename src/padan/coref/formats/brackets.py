"""A column of brackets, with which both CoNLL formats mark mentions: reading it, and writing it.

A bracket names its chain. In `adik Sari` (Sari's sister), the whole phrase may be a mention of
chain 1, and `Sari` a mention of chain 2:

    adik    (1
    Sari    (2) 1)
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from padan.coref.document import Span, opening_order
from padan.coref.formats.writable_mentions import Marked
from padan.errors import InputError


class _OpenBracket(NamedTuple):
    start: int
    line: int


class Nesting:
    """Collects brackets into chains. A closing one belongs to the last opening one of its chain."""

    def __init__(self) -> None:
        self._open: dict[str, list[_OpenBracket]] = defaultdict(list)
        self._spans: dict[str, list[Span]] = {}

    def open(self, chain: str, start: int, line: int) -> None:
        """A mention starts at this offset of the text, and on this line of the file."""
        self._open[chain].append(_OpenBracket(start, line))
        # Chains are listed in the order in which they first open.
        self._spans.setdefault(chain, [])

    def close(self, chain: str, end: int, line: int) -> None:
        """A mention ends at this offset of the text, and on this line of the file."""
        unclosed = self._open[chain]
        if not unclosed:
            raise InputError(
                f"line {line}: {chain}) closes no mention. Remove it, or open the mention."
            )
        opening = unclosed.pop()
        self._spans[chain].append((opening.start, end))

    def chains(self) -> dict[str, list[Span]]:
        """The distinct mentions of each chain, by its name. All brackets must be closed by now."""
        for chain, unclosed in self._open.items():
            if unclosed:
                line = unclosed[0].line
                raise InputError(
                    f"line {line}: ({chain} is never closed. Add {chain}) to its last word."
                )
        chains = {}
        for chain, spans in self._spans.items():
            chains[chain] = sorted(set(spans), key=opening_order)
        return chains


def first_word_at(words: Sequence[Span]) -> dict[int, int]:
    """From an offset to the index of the first word that starts there. Words may share a span."""
    first: dict[int, int] = {}
    for index, (start, _) in enumerate(words):
        first.setdefault(start, index)
    return first


def brackets(
    mentions: Iterable[Marked],
    words: Sequence[Span],
    name: Callable[[Marked], str],
    details: Callable[[Marked], str] | None = None,
) -> dict[int, list[str]]:
    """The brackets of each word that has any, by its index, in an order that nests.

    Args:
        mentions: whole words, in the order in which they open.
        words: the spans of all the words.
        name: gives the name of a mention's chain.
        details: gives what follows that name in the opening bracket only.
    """
    first_word = first_word_at(words)
    last_word = {end: index for index, (_, end) in enumerate(words)}
    opening: dict[int, list[str]] = defaultdict(list)
    alone: dict[int, list[str]] = defaultdict(list)
    closing: dict[int, list[str]] = defaultdict(list)
    for mention in mentions:
        first = first_word[mention.start]
        last = last_word[mention.end]
        chain = name(mention)
        label = chain + details(mention) if details else chain
        if first == last:
            alone[first].append(f"({label})")
        else:
            opening[first].append(f"({label}")
            # What opened later closes sooner.
            closing[last].insert(0, f"{chain})")

    column = {}
    for word in {*opening, *alone, *closing}:
        if opening[word]:
            # Closing comes first, or it would close a mention of its chain that has just opened.
            column[word] = closing[word] + opening[word] + alone[word]
        else:
            column[word] = alone[word] + closing[word]
    return column
