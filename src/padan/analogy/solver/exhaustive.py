"""Every solution that the definition admits, by a search over the orders of the symbols of x.

The definition fixes the symbols of x, and its distances to B and to C. A distance is the two
lengths, less twice the longest common subsequence (LCS). So it also fixes the LCS of x with each.

In `walk : walked :: talk : x`, x is an order of `t a l k e d`. Its distance to `talk` must be 2, as
that from `walk` to `walked` is, so their LCS must be (4 + 6 - 2) / 2 = 4. The search builds x from
the left, depth first, and drops a prefix as soon as no order of the other symbols could meet both
demands. The prefix `a` is dropped at once: with its only `a` before the `t`, x cannot hold `talk`.
"""

from collections import Counter
from collections.abc import Generator

from rapidfuzz.distance import Indel

# The LCS of a prefix of x with each prefix of a term: one row of the usual table.
_Row = list[int]


def arrange(
    a: str, b: str, c: str, symbols: Counter[str], steps: int
) -> Generator[str, None, bool]:
    """Yield the solutions of `a : b :: c : x`, in the order of their symbols.

    Args:
        symbols: how many of each symbol x has, with no count of 0.
        steps: when to give up. Making a prefix is a step, and so is looking at it.

    Returns:
        As the generator's value, whether it finished within those steps.
    """
    length = symbols.total()
    with_b = _Demand(b, length, distance=Indel.distance(a, c))
    with_c = _Demand(c, length, distance=Indel.distance(a, b))

    # Each entry is a prefix of x, the symbols that it has not used, and its rows for B and for C.
    stack = [("", symbols, with_b.first_row(), with_c.first_row())]
    while stack:
        steps -= 1
        if steps < 0:
            return False
        prefix, unused, b_row, c_row = stack.pop()
        if not (with_b.can_be_met(b_row, unused) and with_c.can_be_met(c_row, unused)):
            continue
        if not unused:
            yield prefix
        # In reverse, so that the first symbol is the first to come off the stack.
        for symbol in sorted(unused, reverse=True):
            steps -= 1
            still_unused = unused - Counter([symbol])
            next_b_row = with_b.next_row(b_row, symbol)
            next_c_row = with_c.next_row(c_row, symbol)
            stack.append((prefix + symbol, still_unused, next_b_row, next_c_row))
    return True


class _Demand:
    """That x, which has this length, is at this distance from a term."""

    def __init__(self, term: str, length: int, distance: int) -> None:
        self._term = term
        self._required_lcs = (len(term) + length - distance) // 2

    def first_row(self) -> _Row:
        """The row of the empty prefix."""
        return [0] * (len(self._term) + 1)

    def next_row(self, above: _Row, symbol: str) -> _Row:
        """The row of a prefix with one more symbol."""
        row = [0]
        for position, own_symbol in enumerate(self._term):
            if own_symbol == symbol:
                row.append(above[position] + 1)
            else:
                row.append(max(above[position + 1], row[position]))
        return row

    def can_be_met(self, row: _Row, unused: Counter[str]) -> bool:
        """Whether some order of the unused symbols could give the required LCS."""
        lcs_so_far = row[-1]
        # Cut the term at each position. The prefix of x matches what is before the cut. At best,
        # the unused symbols match all that they have in common with what is after it.
        available = dict(unused)
        common_after = 0
        highest_lcs = lcs_so_far
        for position in reversed(range(len(self._term))):
            symbol = self._term[position]
            if available.get(symbol):
                available[symbol] -= 1
                common_after += 1
            highest_lcs = max(highest_lcs, row[position] + common_after)
        return lcs_so_far <= self._required_lcs <= highest_lcs
