"""Working out what could fill a grid's empty cells.

    makan (eat)    dimakan (be eaten)
    beli (buy)     ?

An empty cell is the fourth corner of a rectangle, so it is the solution of an equation. Here that
is `makan : dimakan :: beli : x`, which gives `dibeli`. Each other row may give such an equation,
and the first few vote.

An affix that depends on the edge of its base obeys `conditions.py` first. Its allomorphs may have a
column each, and a row gets a filler in only one of those.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import chain, islice
from typing import NamedTuple

from padan.analogy.morphology.conditions import Conditions, EdgeCounts, Selection
from padan.analogy.results import Cluster
from padan.analogy.solver.api import best_solution

Cells = tuple[tuple[str | None, ...], ...]

# The equations that are solved for one cell.
_VOTERS = 3
_MAJORITY = _VOTERS // 2 + 1

# Grids share rows, and so equations.
_best_solution = lru_cache(maxsize=100_000)(best_solution)


class Origin(NamedTuple):
    """The cluster of a column. It is turned if the grid's bases are its right strings."""

    cluster: Cluster
    is_turned: bool


class Fillers:
    def __init__(
        self,
        cells: Cells,
        unit: str,
        corpus: Collection[str] | None = None,
        conditions: Conditions | None = None,
        origins: Sequence[Origin | None] = (),
    ) -> None:
        """`origins` has an item for each column. Without a `corpus`, the cells are all there is."""
        self._cells = cells
        self._unit = unit
        self._conditions = conditions
        self._origins = {column: origin for column, origin in enumerate(origins) if origin}
        self.corpus = set(filter(None, chain.from_iterable(cells))) if corpus is None else corpus

    def filler(self, row: int, column: int) -> str | None:
        """What would stand in an empty cell, whether or not the corpus has it."""
        if self._cells[row][column] is not None:
            return None
        column %= len(self._cells[row])
        base = self._cells[row][0]
        origin = self._origins.get(column)
        if not (base and origin and self._conditions):
            is_admitted = not base or self._own_selections[column].admits(base)
            return self._solution(row, column) if is_admitted else None

        family = self._conditions.family_of(origin.cluster)
        if family is None:
            is_admitted = origin.is_turned or self._conditions.admits(origin.cluster, base)
            return self._solution(row, column) if is_admitted else None

        siblings = {
            other.cluster.id: number
            for number, other in self._origins.items()
            if other.is_turned == origin.is_turned
            and self._conditions.family_of(other.cluster) is family
        }
        if any(self._cells[row][number] for number in siblings.values()):
            return None
        found = family.predict(base, backwards=origin.is_turned)
        # If the grid has no column for that allomorph, the family's first one stands for it.
        if found and column == siblings.get(found.cluster.id, min(siblings.values())):
            return found.form
        return None

    @cached_property
    def _own_selections(self) -> list[Selection]:
        """For a grid that is not made of clusters: the edges that each column's own bases allow."""
        edge_counts = EdgeCounts([base for base, *_ in self._cells if base])
        selections = []
        bases, *_ = columns = list(zip(*self._cells, strict=True))
        for forms in columns:
            pairs = [(base, form) for base, form in zip(bases, forms, strict=True) if base and form]
            selections.append(edge_counts.selection_of(pairs))
        return selections

    def _solution(self, row: int, column: int) -> str | None:
        votes: Counter[str] = Counter()
        for equation in islice(self._equations(row, column), _VOTERS):
            solution = _best_solution(*equation, self._unit)
            if solution:
                votes[solution] += 1
                if votes[solution] == _MAJORITY:
                    break
        return max(votes, key=votes.__getitem__, default=None)

    def _equations(self, row: int, column: int) -> Iterator[tuple[str, str, str]]:
        """One equation from each row that has this column, and another in common with this row."""
        own_row = self._cells[row]
        for model_row in self._cells:
            model_form = model_row[column]
            if not model_form:
                continue
            for model_base, own_base in zip(model_row, own_row, strict=True):
                if model_base and own_base:
                    yield model_base, model_form, own_base
                    break
