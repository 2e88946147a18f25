"""Growing grids from columns.

The largest column that is not yet covered seeds a grid. Others that share many of its bases join if they add to its
filled cells, once the sparsest rows are dropped to keep the saturation. What is dropped may seed a later grid.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import accumulate

from rapidfuzz.distance import Indel

from padan.analogy.morphology.columns import Column
from padan.analogy.morphology.grid import Grid
from padan.analogy.oppositions.repeats import mark
from padan.analogy.results import Cluster, largest_first, settings_of
from padan.analogy.strings import count_difference, normalise, symbols_of
from padan.display import ShownList
from padan.errors import InputError

_SHARED = 1 / 3
"""The share of its bases that the smaller of two columns must have in common with the other."""
_FILLED = 0.1
"""The share of the rows so far that a new column must fill."""
_CANDIDATES = 100

Forms = dict[str, str]


def grids(clusters: Iterable[Cluster], *, saturation: float = 0.5) -> list[Grid]:
    """Paradigm tables from clusters, the fullest first. At least the share `saturation` of each is filled."""
    # Affixes go first, so that lexemes are the rows even where they have more forms than there are lexemes.
    marks = mark(largest_first(clusters))
    ordered = [
        cluster for cluster, transposes, _ in marks if not transposes or cluster.kind == "affix"
    ]
    ordered.sort(key=lambda cluster: cluster.kind != "affix")
    unit, _ = settings_of(ordered)
    seeds, turned = [], []
    for cluster in ordered:
        counts = dict(zip(cluster.pairs, cluster.analogies, strict=False))
        pairs = sorted(cluster.pairs, key=lambda pair: -counts.get(pair, 0))
        seeds.append(Column(cluster.label, pairs, unit))
        turned.append(
            Column(
                " : ".join(cluster.label.split(" : ", 1)[::-1]), [(b, a) for a, b in pairs], unit
            )
        )
    return _Builder(seeds + turned, unit, saturation, {}).build(seeds, "base")


def inflection_grids(
    rows: Iterable[tuple[str, str, str]], *, saturation: float = 0.5
) -> list[Grid]:
    """The same from UniMorph's columns: lemma, form and features. Each grid is an inflection class, whose columns
    have one set of features and one change of form."""
    pairs = defaultdict(list)
    lemmas: dict[str, set[str]] = defaultdict(set)
    for lemma, form, features in sorted(
        {tuple(normalise(row, "char", lowercase=False)) for row in rows}
    ):
        pairs[features, count_difference(lemma, form), Indel.distance(lemma, form)].append(
            (lemma, form)
        )
        lemmas[features].add(lemma)
    columns = [Column(key[0], own, "char") for key, own in pairs.items() if len(own) > 1]
    columns.sort(
        key=lambda column: (
            all(base == form for base, form in column.offered.items()),
            -len(column.offered),
        )
    )
    return _Builder(columns, "char", saturation, lemmas).build(columns, "lemma")


class _Builder:
    def __init__(
        self, columns: list[Column], unit: str, saturation: float, lemmas: dict[str, set[str]]
    ) -> None:
        """If the columns are named by features, `lemmas` tells which have a form with each."""
        if not 0 <= saturation <= 1:
            raise InputError(
                f"--saturation must be from 0 to 1, not {saturation}. For 90%, write 0.9."
            )
        self._unit, self._saturation, self._lemmas = unit, saturation, lemmas
        self._columns_of: dict[str, list[Column]] = defaultdict(list)
        for column in columns:
            for base in column.offered:
                self._columns_of[base].append(column)
        self._lines: dict[str, set[tuple[int, int]]] = defaultdict(set)
        """For each string, the grids' rows and (negative) columns in which it stands."""
        self._placed: dict[Column, set[str]] = defaultdict(set)

    def build(self, seeds: list[Column], first_heading: str) -> list[Grid]:
        found: list[Grid] = []
        for seed in seeds:
            while (
                len(self._open(seed, seed.offered)) > 1
                and len(bases := self._open(seed, seed.forms)) > 1
            ):
                columns, rows = self._grow(seed, bases)
                cells = tuple(
                    (base, *(forms.get(base) for forms in columns.values())) for base in rows
                )
                found.append(
                    Grid(cells, (first_heading, *(column.name for column in columns)), self._unit)
                )
                self._cover(found[-1], len(found))
                for column, forms in columns.items():
                    self._placed[column].update(base for base in rows if base in forms)
        return ShownList(sorted(found, key=lambda grid: -grid.filled))

    def _open(self, column: Column, forms: Forms) -> list[str]:
        """The bases whose pair is in no row or column of a grid."""
        if self._lemmas:  # Two columns may have the same forms, and still be two.
            return [base for base in forms if base not in self._placed[column]]
        return [
            base for base, form in forms.items() if self._lines[base].isdisjoint(self._lines[form])
        ]

    def _cover(self, grid: Grid, number: int) -> None:
        for row, cells in enumerate(grid.cells):
            for column, cell in enumerate(cells):
                if cell:
                    self._lines[cell].update([(number, row), (number, ~column)])

    def _grow(self, seed: Column, bases: list[str]) -> tuple[dict[Column, Forms], list[str]]:
        columns, rows, pool = {seed: seed.forms}, bases, set(bases)
        overlaps = Counter(
            column for base in bases for column in self._columns_of[base] if column is not seed
        )
        for column, _ in overlaps.most_common(_CANDIDATES):
            overlap = len(column.offered.keys() & rows)
            if overlap < max(2, _FILLED * len(rows), _SHARED * min(len(rows), len(column.offered))):
                continue
            if not self._lemmas:
                forms = self._fitting(column.forms, columns.values())
                offered = pool.union(self._open(column, forms))
            elif all(column.name != other.name for other in columns):
                forms = self._fitting(
                    {b: column.forms[b] for b in sorted(column.forms.keys() & pool)},
                    columns.values(),
                )
                # A lemma with another form for these features is of another class.
                offered = {
                    base for base in pool if base in forms or base not in self._lemmas[column.name]
                }
            else:
                continue
            trial = columns | {column: forms}
            kept, filled = self._densest(offered, list(trial.values()))
            _, before = self._densest(offered & pool, list(columns.values()))
            if filled > before and all(
                len(set(kept).intersection(own)) > 1 for own in [bases, *trial.values()]
            ):
                columns, rows, pool = trial, kept, offered
        return columns, sorted(
            rows, key=lambda base: (-sum(base in forms for forms in columns.values()), base)
        )

    def _fitting(self, new: Forms, columns: Iterable[Forms]) -> Forms:
        """The forms that are at the usual distance from each other form of their row."""
        for forms in columns:
            distances = {
                base: Indel.distance(
                    symbols_of(form, self._unit), symbols_of(forms[base], self._unit)
                )
                for base, form in new.items()
                if base in forms
            }
            [(usual, _)] = Counter(distances.values()).most_common(1) or [(0, 0)]
            new = {base: form for base, form in new.items() if distances.get(base, usual) == usual}
        return new

    def _densest(self, bases: set[str], columns: list[Forms]) -> tuple[list[str], int]:
        """As many rows as the saturation allows, and the forms in them."""
        counts = Counter(base for forms in columns for base in forms.keys() & bases)
        rows = sorted(counts, key=lambda base: (-counts[base], base))
        totals = list(accumulate(map(counts.__getitem__, rows)))
        kept = sum(
            (total + n) / (n * (len(columns) + 1)) >= self._saturation
            for n, total in enumerate(totals, 1)
        )
        return rows[:kept], totals[kept - 1] if kept else 0
