"""The definition of a formal analogy, written plainly. The fast search is tested against it.

With `d` for the distance, `A : B :: C : D` holds when all three of these do:

                                                     buku : bukunya :: teh : tehnya
    counts(A) - counts(B) = counts(C) - counts(D)    both pairs add `n`, `y` and `a`
    d(A, B) = d(C, D)                                3 = 3
    d(A, C) = d(B, D)                                7 = 7
"""

from collections import Counter
from collections.abc import Sequence

from padan.analogy.strings import normalise, symbols_of


def distance(source: Sequence[str], target: Sequence[str]) -> int:
    """The fewest insertions and deletions that turn one string into the other.

    This is the table of Wagner and Fischer, without substitutions, kept one row at a time. A
    row has the distances from one beginning of the source to each beginning of the target.
    """
    row = list(range(len(target) + 1))
    for source_length, source_symbol in enumerate(source, 1):
        above = row
        row = [source_length]
        for column, target_symbol in enumerate(target, 1):
            if source_symbol == target_symbol:
                row.append(above[column - 1])
            else:
                by_deleting = above[column] + 1
                by_inserting = row[column - 1] + 1
                row.append(min(by_deleting, by_inserting))
    return row[-1]


def is_analogy(a: str, b: str, c: str, d: str, *, unit: str = "char") -> bool:
    """Whether `a : b :: c : d` is a formal analogy.

    The strings are first stripped and put in NFC, as those of a corpus are. The trivial forms
    `A:A::C:C`, `A:B::A:B` and `A:B::B:A` do not count.

    Args:
        a: The left string of the first pair.
        b: The right string of the first pair.
        c: The left string of the second pair.
        d: The right string of the second pair.
        unit: The symbols that strings are made of, `char` or `word`.

    Returns:
        True if both pairs have one count difference and one distance, and `a` is as far from `c`
        as `b` is from `d`.

    Raises:
        InputError: If a term is not a string, or the unit is unknown.

    Example:
        >>> padan.is_analogy("walk", "walked", "jump", "jumped")
        True
        >>> padan.is_analogy("walk", "walked", "go", "went")
        False
    """
    a, b, c, d = normalise([a, b, c, d], unit, lowercase=False)
    is_inversion = a == d and b == c
    if a in (b, c) or is_inversion:
        return False
    terms = [symbols_of(string, unit) for string in (a, b, c, d)]
    return _holds(*terms)


def _holds(a: Sequence[str], b: Sequence[str], c: Sequence[str], d: Sequence[str]) -> bool:
    # A `Counter` drops negative counts, so the first condition is written with sums.
    outer_counts = Counter(a) + Counter(d)
    inner_counts = Counter(b) + Counter(c)
    return (
        outer_counts == inner_counts
        and distance(a, b) == distance(c, d)
        and distance(a, c) == distance(b, d)
    )
