"""A column of a grid: the forms that one opposition gives to some bases."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from os.path import commonprefix

from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist

from padan.analogy.strings import symbols_of


class Column:
    def __init__(self, name: str, pairs: Iterable[tuple[str, str]], unit: str) -> None:
        """`pairs` are bases and forms with one count difference and one distance, the most typical first."""
        self.name, self._unit = name, unit
        self.offered: dict[str, str] = {}
        for base, form in pairs:
            self.offered.setdefault(base, form)

    @cached_property
    def forms(self) -> dict[str, str]:
        """As many of the offered pairs as all form analogies with one another."""
        pairs = list(self.offered.items())
        bases, forms = ([symbols_of(pair[side], self._unit) for pair in pairs] for side in (0, 1))
        kept = self._one_affix(pairs)
        others = sorted(set(range(len(pairs))) - set(kept))
        for start in range(0, len(others), 256):
            rows = others[start : start + 256]
            across = [
                cdist([side[row] for row in rows], side, scorer=Indel.distance)
                for side in (bases, forms)
            ]
            for row, agrees in zip(rows, across[0] == across[1], strict=True):
                if agrees[kept].all():
                    kept.append(row)
        return dict(pairs[row] for row in sorted(kept))

    def _one_affix(self, pairs: list[tuple[str, str]]) -> list[int]:
        """The most pairs that change one and the same start or end. They need no check, since a start or an end
        that two strings share never changes their distance."""
        best: list[int] = []
        for step in (1, -1) if self._unit == "char" else ():
            turned = [(base[::step], form[::step]) for base, form in pairs]
            changes = [
                tuple(string[len(commonprefix(pair)) :] for string in pair) for pair in turned
            ]
            [(usual, _)] = Counter(changes).most_common(1)
            best = max(
                best, [row for row, change in enumerate(changes) if change == usual], key=len
            )
        return best if len(best) > 1 else []
