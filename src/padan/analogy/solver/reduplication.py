"""Guessing the solution of an equation in which one string repeats another.

In `ab : abab :: ba : x`, B is A twice, so x is guessed to be C twice: `baba`. The other way round,
`abab : ab :: baba : x` gives `ba`.

The definition admits few reduplications. `buku : buku-buku :: rumah : rumah-rumah` (book : books ::
house : houses) is no analogy, since the two pairs add different letters. The caller checks that.
"""

from collections.abc import Iterator


def reduplications(a: str, b: str, c: str) -> Iterator[str]:
    """The guess for `a : b :: c : x` if B repeats A, or A repeats B; otherwise nothing."""
    if a and b.count(a) > 1:
        yield b.replace(a, c)
    if b and a.count(b) > 1:
        # x is taken to stand in C where B stands in A. What C has more than A is shared out
        # equally among its copies of x.
        copies = a.count(b)
        start = a.index(b)
        surplus = len(c) - len(a)
        length = len(b) + surplus // copies
        yield c[start:][:length]
