"""Quick guesses that need no table: copying a reduplication, and carrying a difference over to a long string."""

from collections.abc import Iterator

from rapidfuzz.distance import Indel

_CHANCE = 4
"""A shorter stretch between two differences is taken as part of both."""


def reduplications(a: str, b: str, c: str) -> Iterator[str]:
    """`ab : abab :: ba : x`, in either direction. The definition admits few of them."""
    if a and b.count(a) > 1:
        yield b.replace(a, c)
    if b and a.count(b) > 1:
        yield c[a.index(b) :][: (len(c) - len(a)) // a.count(b) + len(b)]


def carried_over(a: str, b: str, c: str) -> Iterator[str]:
    """C with the differences between A and B, each made at the nearest place that allows it."""
    for chance in (len(a), _CHANCE):
        pieces, done = [], 0
        for a0, a1, b0, b1 in _differences(a, b, chance):
            at = _nearest(a, a0, a1, c, done)
            if at < 0:
                break
            pieces += [c[done:at], b[b0:b1]]
            done = at + a1 - a0
        else:
            yield "".join(pieces) + c[done:]


def _differences(a: str, b: str, chance: int) -> list[list[int]]:
    edits: list[list[int]] = []
    for tag, a0, a1, b0, b1 in Indel.opcodes(a, b).as_list():
        if tag == "equal":
            continue
        if edits and a0 - edits[-1][1] < chance:
            edits[-1][1], edits[-1][3] = a1, b1
        else:
            edits.append([a0, a1, b0, b1])
    return edits


def _nearest(a: str, start: int, end: int, c: str, done: int) -> int:
    """Where `a[start:end]` stands in `c` after `done`, with as much of its context as possible; else -1."""
    expected = max(done, start if start < len(a) - end else len(c) - len(a) + start)
    for context in (8, 2, 0) if start and end < len(a) else (0,):
        before = min(context, start)
        wanted, near = a[start - before : end + context], max(done, expected - before)
        found = [
            at
            for at in (c.find(wanted, near), c.rfind(wanted, done, near + len(wanted)))
            if at >= 0
        ]
        if found:
            return before + min(found, key=lambda at: abs(at - near))
    return -1
