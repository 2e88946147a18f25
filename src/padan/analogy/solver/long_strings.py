"""Guessing the solution for strings that are too long for the table of `pieces.py`.

The differences between A and B are carried over to C. With `…` for a long stretch:

    A   we … left.        B   they … left?
    C   we … paid.        x   they … paid?

Each difference is looked for in C where A has it, counted from the nearer end of the string, and is
made at the nearest place that has its old text. The caller checks the result.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from rapidfuzz.distance import Indel

# A shorter stretch between two differences is shared by chance, as the `e` of `we` and `they` is.
# It is taken as part of one larger difference.
_SHORTEST_REAL_GAP = 4
# A difference is looked for with this many symbols on either side, and failing that with fewer.
_CONTEXTS = (8, 2, 0)
# One at the start or the end of A is looked for by its position alone.
_NO_CONTEXT = (0,)
# As `str.find` has it.
_NOT_FOUND = -1


@dataclass(slots=True)
class _Difference:
    """A has `a[a_start:a_end]` where B has `b[b_start:b_end]`."""

    a_start: int
    a_end: int
    b_start: int
    b_end: int


def carried_over(a: str, b: str, c: str) -> Iterator[str]:
    """Up to two guesses for `a : b :: c : x`.

    The first takes all from the first difference to the last as one, unless the whole of A lies
    between them. The second carries each difference over by itself.
    """
    for shortest_gap in (len(a), _SHORTEST_REAL_GAP):
        guess = _apply(_differences(a, b, shortest_gap), a, b, c)
        if guess is not None:
            yield guess


def _differences(a: str, b: str, shortest_gap: int) -> list[_Difference]:
    """From left to right. Two with fewer than `shortest_gap` symbols between them are joined."""
    differences: list[_Difference] = []
    for operation, a_start, a_end, b_start, b_end in Indel.opcodes(a, b).as_list():
        if operation == "equal":
            continue
        if differences and a_start - differences[-1].a_end < shortest_gap:
            previous = differences[-1]
            previous.a_end = a_end
            previous.b_end = b_end
        else:
            differences.append(_Difference(a_start, a_end, b_start, b_end))
    return differences


def _apply(differences: list[_Difference], a: str, b: str, c: str) -> str | None:
    """C with each of the differences made, or None if it lacks the old text of one."""
    pieces = []
    copied = 0
    for difference in differences:
        site = _nearest_site(a, difference.a_start, difference.a_end, c, copied)
        if site == _NOT_FOUND:
            return None
        pieces.append(c[copied:site])
        pieces.append(b[difference.b_start : difference.b_end])
        old_length = difference.a_end - difference.a_start
        copied = site + old_length
    return "".join(pieces) + c[copied:]


def _nearest_site(a: str, start: int, end: int, c: str, earliest: int) -> int:
    """Where C has `a[start:end]`, with as much of its context as possible; or `_NOT_FOUND`."""
    is_nearer_start = start < len(a) - end
    offset_from_end = len(a) - start
    same_offset = start if is_nearer_start else len(c) - offset_from_end
    expected = max(earliest, same_offset)

    is_inside = start > 0 and end < len(a)
    for context in _CONTEXTS if is_inside else _NO_CONTEXT:
        before = min(context, start)
        wanted = a[start - before : end + context]
        near = max(earliest, expected - before)
        position = _find_nearest(c, wanted, near, earliest)
        if position != _NOT_FOUND:
            return position + before
    return _NOT_FOUND


def _find_nearest(string: str, wanted: str, near: int, earliest: int) -> int:
    """The occurrence from `earliest` on that is nearest to `near`; of two as near, the later."""
    later = string.find(wanted, near)
    earlier = string.rfind(wanted, earliest, near + len(wanted))
    if earlier == _NOT_FOUND:
        return later
    if later == _NOT_FOUND:
        return earlier
    return later if later - near <= near - earlier else earlier
