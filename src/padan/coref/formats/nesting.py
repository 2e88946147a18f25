"""Reading the brackets of a CoNLL column into chains."""

from collections import defaultdict

from padan.coref.document import Span, opening_order
from padan.errors import InputError


class Nesting:
    """A closing bracket belongs to the last opening one of its chain."""

    def __init__(self) -> None:
        self._open: dict[str, list[tuple[int, int]]] = defaultdict(list)
        self._spans: dict[str, list[Span]] = {}

    def open(self, chain: str, start: int, line: int) -> None:
        self._open[chain].append((start, line))
        self._spans.setdefault(chain, [])

    def close(self, chain: str, end: int, line: int) -> None:
        if not self._open[chain]:
            raise InputError(
                f"line {line}: {chain}) closes no mention. Remove it, or open the mention."
            )
        self._spans[chain].append((self._open[chain].pop()[0], end))

    def chains(self) -> dict[str, list[Span]]:
        for chain, unclosed in self._open.items():
            if unclosed:
                raise InputError(
                    f"line {unclosed[0][1]}: ({chain} is never closed. Add {chain}) to its last word."
                )
        return {
            chain: sorted(set(spans), key=opening_order) for chain, spans in self._spans.items()
        }
