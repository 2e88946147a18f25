"""A column of a grid: the forms that one opposition gives to some bases.

The column `… : di…` gives `dimakan` (be eaten) to `makan`, and `dibeli` (be bought) to `beli`. In a
cluster only nearly all pairs form analogies with one another. In a grid all must, so a column keeps
only a part of the pairs that it is offered.
"""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from os.path import commonprefix

from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist

from padan.analogy.morphology.fillers import Origin
from padan.analogy.strings import symbols_of

# For each base, its form in one column.
Forms = dict[str, str]

# The pairs whose distances to all the others are taken at a time. It bounds the memory.
_BATCH = 256


class Column:
    def __init__(
        self, name: str, pairs: Iterable[tuple[str, str]], unit: str, origin: Origin | None = None
    ) -> None:
        """`pairs` are bases and forms with one count difference and one distance.

        The most typical must come first, since an earlier pair wins over a later one.
        """
        self.name = name
        self.origin = origin
        self._unit = unit
        self.offered: Forms = {}
        for base, form in pairs:
            self.offered.setdefault(base, form)

    @cached_property
    def forms(self) -> Forms:
        """As many of the offered pairs as all form analogies with one another."""
        pairs = list(self.offered.items())
        bases = [symbols_of(base, self._unit) for base, _ in pairs]
        forms = [symbols_of(form, self._unit) for _, form in pairs]
        kept = _rows_with_one_affix(pairs) if self._unit == "char" else []
        others = sorted(set(range(len(pairs))) - set(kept))

        # Two pairs form an analogy if their bases are as far apart as their forms.
        for start in range(0, len(others), _BATCH):
            rows = others[start : start + _BATCH]
            among_bases = cdist([bases[row] for row in rows], bases, scorer=Indel.distance)
            among_forms = cdist([forms[row] for row in rows], forms, scorer=Indel.distance)
            for row, is_analogy in zip(rows, among_bases == among_forms, strict=True):
                if is_analogy[kept].all():
                    kept.append(row)
        return dict(pairs[row] for row in sorted(kept))


def _rows_with_one_affix(pairs: list[tuple[str, str]]) -> list[int]:
    """The most pairs that change one and the same start or end, if there are at least two.

    They need no check, since a start or an end that two strings share never changes their distance.
    """
    backwards = [(base[::-1], form[::-1]) for base, form in pairs]
    with_one_suffix = _rows_with_commonest_ending(pairs)
    with_one_prefix = _rows_with_commonest_ending(backwards)
    rows = max(with_one_suffix, with_one_prefix, key=len)
    return rows if len(rows) > 1 else []


def _rows_with_commonest_ending(pairs: list[tuple[str, str]]) -> list[int]:
    """The pairs that make the commonest change after their shared start, such as `y` to `ies`."""
    changes = []
    for base, form in pairs:
        shared = len(commonprefix([base, form]))
        changes.append((base[shared:], form[shared:]))
    [(commonest, _)] = Counter(changes).most_common(1)
    return [row for row, change in enumerate(changes) if change == commonest]
