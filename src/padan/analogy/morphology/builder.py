"""Joining columns into grids.

The first column with pairs that no grid covers yet is the *seed* of a new grid. Say that it is
`… : di…`, with the bases `makan` (eat), `minum` (drink) and `beli` (buy).

1. The other columns are tried, first those that share most of its bases. `… : …an` has `makan` and
   `minum`, and also `main` (play), which may become a new row.
2. A form is dropped unless it is at the usual distance from each other form of its row.
3. The sparsest rows are dropped, until the share of filled cells reaches the saturation.
4. The column joins if the grid then holds more forms than it did before.

What is dropped is not lost, since it may seed a later grid.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import compress
from typing import NamedTuple

from rapidfuzz.distance import Indel

from padan.analogy.morphology.columns import Column, Forms
from padan.analogy.morphology.conditions import Conditions
from padan.analogy.morphology.fillers import Fillers
from padan.analogy.morphology.grid import Grid
from padan.display import ShownList
from padan.errors import InputError
from padan.runtime.progress import in_turn
from padan.runtime.workers import Progress
from padan.settings import setting

# An analogy takes two rows.
_LEAST_ROWS = 2
# The share of its bases that the smaller of two columns must have in common with the other.
_LEAST_SHARED = 1 / 3
# The share of the rows so far that a new column must fill.
_LEAST_FILLED = 0.1
# The columns that are tried for one grid.
_MOST_CANDIDATES = 100


class _Draft(NamedTuple):
    """A grid while it grows.

    Attributes:
        columns: the forms that each of its columns gives.
        rows: the bases that it would have if it were finished now.
        pool: the bases from which those are chosen. A sparse one may return with a later column.
        form_counts: for each base, how many of the columns give it a form.
    """

    columns: dict[Column, Forms]
    rows: list[str]
    pool: set[str]
    form_counts: Counter[str]


def _distance_in_words(one: str, other: str) -> int:
    return Indel.distance(one.split(), other.split())


class GridBuilder:
    def __init__(
        self,
        columns: list[Column],
        unit: str,
        saturation: float,
        lemmas_with: dict[str, set[str]],
        corpus: set[str],
        conditions: Conditions | None = None,
    ) -> None:
        """If the columns are named by features, `lemmas_with` has the lemmas with a form for each.

        For columns that come from clusters it is empty, and their names are only headings.
        The `corpus` and the `conditions` are for the grids' predictions.
        """
        if not 0 <= saturation <= 1:
            raise InputError(
                f"{setting('saturation')} must be from 0 to 1, not {saturation}. "
                "For 90%, write 0.9."
            )
        self._unit = unit
        self._distance = Indel.distance if unit == "char" else _distance_in_words
        self._saturation = saturation
        self._lemmas_with = lemmas_with
        self._corpus = corpus
        self._conditions = conditions
        self._has_features = bool(lemmas_with)

        self._columns_of: dict[str, list[Column]] = defaultdict(list)
        for column in columns:
            for base in column.offered:
                self._columns_of[base].append(column)

        # For each string, a bit for each line in which it stands. A line is a row or a column of a
        # finished grid.
        self._lines_of: dict[str, int] = defaultdict(int)
        self._line_count = 0
        # For each column, the bases whose form is in a finished grid.
        self._placed: dict[Column, set[str]] = defaultdict(set)

    def build(
        self, seeds: list[Column], first_heading: str, progress: Progress | None = None
    ) -> list[Grid]:
        """Grow grids from each seed until it is used up. The fullest grids come first."""
        grids: list[Grid] = []
        for seed in in_turn(seeds, [len(seed.offered) for seed in seeds], progress):
            # `forms` is costly, and is not worked out for a seed that is covered already.
            while len(self._uncovered(seed, seed.offered)) >= _LEAST_ROWS:
                bases = self._uncovered(seed, seed.forms)
                if len(bases) < _LEAST_ROWS:
                    break
                draft = self._grow(seed, bases)
                grid = self._finish(draft, first_heading)
                self._cover(draft, grid)
                grids.append(grid)
        return ShownList(sorted(grids, key=lambda grid: -grid.filled))

    def _uncovered(self, column: Column, forms: Forms) -> list[str]:
        """The bases whose pair is in no row or column of a finished grid."""
        # Columns for different features may have the same forms, and still be two.
        if self._has_features:
            placed = self._placed[column]
            return [base for base in forms if base not in placed]
        lines_of = self._lines_of
        return [base for base, form in forms.items() if not lines_of[base] & lines_of[form]]

    def _grow(self, seed: Column, bases: list[str]) -> _Draft:
        shared_bases: Counter[Column] = Counter()
        for base in bases:
            shared_bases.update(self._columns_of[base])
        del shared_bases[seed]

        draft = _Draft({seed: seed.forms}, bases, set(bases), Counter(seed.forms.keys()))
        for column, _ in shared_bases.most_common(_MOST_CANDIDATES):
            if self._may_join(column, draft):
                draft = self._try_column(column, draft, bases)
        return draft

    def _may_join(self, column: Column, draft: _Draft) -> bool:
        """Step 1: whether the column shares enough bases with the grid to be worth a try."""
        shared = len(column.offered.keys() & draft.rows)
        smaller_size = min(len(draft.rows), len(column.offered))
        needed = max(
            _LEAST_ROWS,
            _LEAST_FILLED * len(draft.rows),
            _LEAST_SHARED * smaller_size,
        )
        if shared < needed:
            return False
        # An inflection class has one column for each set of features.
        return not self._has_features or all(column.name != other.name for other in draft.columns)

    def _try_column(self, column: Column, draft: _Draft, seed_bases: list[str]) -> _Draft:
        """The draft with this column if that is better, else the draft as it was."""
        forms, pool = self._forms_and_pool(column, draft)
        if len(forms) < _LEAST_ROWS:
            return draft
        columns = draft.columns | {column: forms}
        form_counts = draft.form_counts.copy()
        form_counts.update(forms.keys())
        rows, filled = self._densest(pool, form_counts, len(columns))
        _, filled_before = self._densest(pool & draft.pool, draft.form_counts, len(draft.columns))
        if filled <= filled_before:
            return draft

        # Every column must keep an analogy. So must the seed's new bases, or it is never used up.
        kept = set(rows)
        for bases in [seed_bases, *columns.values()]:
            if len(kept.intersection(bases)) < _LEAST_ROWS:
                return draft
        return _Draft(columns, rows, pool, form_counts)

    def _forms_and_pool(self, column: Column, draft: _Draft) -> tuple[Forms, set[str]]:
        """The forms that the column would give, and the bases that could then be rows."""
        if not self._has_features:
            forms = self._fitting(column.forms, draft.columns.values())
            return forms, draft.pool.union(self._uncovered(column, forms))

        shared_lemmas = sorted(column.forms.keys() & draft.pool)
        offered = {lemma: column.forms[lemma] for lemma in shared_lemmas}
        forms = self._fitting(offered, draft.columns.values())
        # A lemma with another form for these features is of another class.
        inflected = self._lemmas_with[column.name]
        pool = {lemma for lemma in draft.pool if lemma in forms or lemma not in inflected}
        return forms, pool

    def _fitting(self, new: Forms, columns: Iterable[Forms]) -> Forms:
        """Step 2: the new forms at the usual distance from each other form of their row."""
        for old in columns:
            # A column with fewer forms is refused in any case.
            if len(new) < _LEAST_ROWS:
                break
            shared = [base for base in new if base in old]
            forms = (map(each.__getitem__, shared) for each in (new, old))
            distances = list(map(self._distance, *forms))
            if distances and distances.count(distances[0]) < len(distances):
                # Of distances that are equally common, the first is taken.
                usual = max(dict.fromkeys(distances), key=distances.count)
                new = new.copy()
                for base in compress(shared, map(usual.__ne__, distances)):
                    del new[base]
        return new

    def _densest(
        self, bases: set[str], forms_of: Counter[str], column_count: int
    ) -> tuple[list[str], int]:
        """Step 3: as many rows as the saturation allows, and the number of forms in them."""
        fullest_first = sorted(forms_of.keys() & bases)
        fullest_first.sort(key=forms_of.__getitem__, reverse=True)

        # The bases make one more column, which is always full.
        width = column_count + 1
        height = 0
        form_count = 0
        for base in fullest_first:
            filled = form_count + forms_of[base] + height + 1
            size = (height + 1) * width
            if filled / size < self._saturation:
                break
            height += 1
            form_count += forms_of[base]
        return fullest_first[:height], form_count

    def _finish(self, draft: _Draft, first_heading: str) -> Grid:
        """The draft as a grid, with its fullest rows first."""
        columns = draft.columns.values()

        def fullest_first(base: str) -> tuple[int, str]:
            return -sum(base in forms for forms in columns), base

        cells = []
        for base in sorted(draft.rows, key=fullest_first):
            row = [forms.get(base) for forms in columns]
            cells.append((base, *row))
        headings = [column.name for column in draft.columns]
        grid = Grid(tuple(cells), (first_heading, *headings), self._unit)
        origins = [None, *(column.origin for column in draft.columns)]
        grid._fill_by(Fillers(grid.cells, self._unit, self._corpus, self._conditions, origins))
        return grid

    def _cover(self, draft: _Draft, grid: Grid) -> None:
        """Note what a finished grid holds, so that it seeds no other."""
        columns = zip(*grid.cells, strict=True)
        for line in (*grid.cells, *columns):
            bit = 1 << self._line_count
            self._line_count += 1
            for cell in filter(None, line):
                self._lines_of[cell] |= bit
        for source, forms in draft.columns.items():
            self._placed[source].update(forms.keys() & draft.rows)
