"""Every solution that the definition admits, by a search over the orders of the symbols that x must have."""

from collections import Counter
from collections.abc import Generator, Sequence

from rapidfuzz.distance import Indel


def arrange(
    a: Sequence[int], b: Sequence[int], c: Sequence[int], symbols: Counter[int], steps: int
) -> Generator[tuple[int, ...], None, bool]:
    """Yields solutions in the order of their symbols, and returns whether it finished within `steps` prefixes."""
    length = symbols.total()
    # d(B, x) = d(A, C) and d(C, x) = d(A, B) fix the longest common subsequences of x with B and with C.
    bounds = [
        _Bound(b, (len(b) + length - Indel.distance(a, c)) // 2),
        _Bound(c, (len(c) + length - Indel.distance(a, b)) // 2),
    ]
    stack: list[tuple[tuple[int, ...], Counter[int], list[list[int]]]] = [
        ((), symbols, [[0] * (len(t) + 1) for t in (b, c)])
    ]
    while stack:
        if (steps := steps - 1) < 0:
            return False
        prefix, rest, rows = stack.pop()
        if not all(bound.reachable(row, rest) for bound, row in zip(bounds, rows, strict=True)):
            continue
        if not rest:
            yield prefix
        for symbol in sorted(rest, reverse=True):
            steps -= 1
            extended = [bound.extend(row, symbol) for bound, row in zip(bounds, rows, strict=True)]
            stack.append(((*prefix, symbol), rest - Counter([symbol]), extended))
    return True


class _Bound:
    """A row holds the LCS of a prefix of x with each prefix of `term`."""

    def __init__(self, term: Sequence[int], common: int) -> None:
        self._term, self._common = term, common

    def extend(self, above: list[int], symbol: int) -> list[int]:
        row = [0]
        for position, own in enumerate(self._term):
            row.append(
                above[position] + 1 if own == symbol else max(above[position + 1], row[position])
            )
        return row

    def reachable(self, row: list[int], rest: Counter[int]) -> bool:
        """Whether some order of the remaining symbols could give the required LCS."""
        unused, more, best = dict(rest), 0, row[-1]
        for position in reversed(range(len(self._term))):
            if unused.get(self._term[position]):
                unused[self._term[position]] -= 1
                more += 1
            best = max(best, row[position] + more)
        return row[-1] <= self._common <= best
