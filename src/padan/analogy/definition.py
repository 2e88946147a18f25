"""The definition of a formal analogy, written plainly. The fast search is tested against it."""

from collections import Counter
from collections.abc import Sequence

from padan.analogy.strings import normalise, symbols_of


def distance(a: Sequence[str], b: Sequence[str]) -> int:
    """The fewest insertions and deletions that turn `a` into `b`."""
    row = list(range(len(b) + 1))
    for i, x in enumerate(a, 1):
        above, row = row, [i]
        for j, y in enumerate(b, 1):
            row.append(above[j - 1] if x == y else 1 + min(above[j], row[j - 1]))
    return row[-1]


def is_analogy(a: str, b: str, c: str, d: str, *, unit: str = "char") -> bool:
    """Whether `a : b :: c : d` holds, by characters or by words, after the normalisation of a corpus.

    The trivial `A:A::C:C`, `A:B::A:B` and `A:B::B:A` do not count.
    """
    a, b, c, d = normalise([a, b, c, d], unit, lowercase=False)
    if a in (b, c) or (a, b) == (d, c):
        return False
    w, x, y, z = (symbols_of(string, unit) for string in (a, b, c, d))
    return (
        Counter(w) + Counter(z) == Counter(x) + Counter(y)
        and distance(w, x) == distance(y, z)
        and distance(w, y) == distance(x, z)
    )
