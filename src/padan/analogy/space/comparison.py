"""`padan.compare`: which oppositions several corpora share, and which side each favours."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
from scipy.special import xlogy

from padan.analogy import api
from padan.analogy.oppositions.repeats import mark, sides_of
from padan.analogy.results import Cluster, largest_first, settings_of
from padan.analogy.space.space import FeatureSpace
from padan.analogy.strings import normalise
from padan.errors import InputError
from padan.limits import DIMENSIONS

_CHUNK = 8192


@dataclass(frozen=True, slots=True)
class Comparison:
    """One opposition in each corpus. The dictionaries are by the corpora's names."""

    key: str
    label: str
    kind: str
    pairs: dict[str, int]
    """The opposition's pairs of which the corpus holds both strings."""
    left: dict[str, int]
    right: dict[str, int]
    """The corpus's strings that project on each side. A side that only lacks something, as in `… : …nya`, has 0."""
    strings: dict[str, int]
    keyness: float
    """The log-likelihood G² of the table of corpora by left, right and neither."""
    favoured_by: str
    favoured_side: int
    """The corpus and the side (-1 or +1) that are furthest above their expected count."""
    log_ratio: float
    """log₂ of how much more frequent that side is there than in the other corpora."""

    @property
    def shared(self) -> bool:
        return all(self.pairs.values())

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {"shared": self.shared}


def compare(
    corpora: Mapping[str, Iterable[str]],
    clusters: Iterable[Cluster] | None = None,
    *,
    jobs: int | None = None,
) -> list[Comparison]:
    """The oppositions by falling keyness. Repeated strings count as often as they occur.

    Pairs grow with the square of a corpus, so they cannot be compared between corpora of different sizes. Keyness
    is therefore measured on projections, which grow in proportion.

    Args:
        corpora: the strings of each corpus, by its name.
        clusters: the oppositions; by default the 5,000 largest clusters of all the corpora together.
    """
    given = {
        name: list(filter(None, normalise(strings, "char", False)))
        for name, strings in corpora.items()
    }
    if len(given) < 2 or not all(given.values()):
        sizes = (
            ", ".join(f"{name!r} has {len(strings)}" for name, strings in given.items())
            or "none is given"
        )
        raise InputError(f"A comparison needs strings from two corpora or more, but {sizes}.")
    pooled = [string for strings in given.values() for string in strings]
    if clusters is None:
        clusters = api.clusters(pooled, top=DIMENSIONS, jobs=jobs)
    ordered = largest_first(clusters)
    pairs: dict[Cluster, set[tuple[str, str]]] = {}
    for cluster, transposes, whole in mark(ordered):
        if not transposes:
            pairs.setdefault(whole or cluster, set()).update(cluster.pairs)
    space = FeatureSpace(pairs, corpus=pooled, jobs=jobs)
    space._drop_insertions()
    tables = np.stack([_count_sides(space, strings) for strings in given.values()], axis=1)
    held = {name: set(normalise(strings, *settings_of(ordered))) for name, strings in given.items()}
    found = [
        _compared(
            cluster,
            table,
            {name: sum(map(own.issuperset, pairs[cluster])) for name, own in held.items()},
        )
        for cluster, table in zip(space.clusters, tables, strict=True)
        if table[:, :2].any()
    ]
    return sorted(found, key=lambda comparison: -comparison.keyness)


def _count_sides(space: FeatureSpace, strings: list[str]) -> Any:
    """For each dimension, the strings on its left, on its right and on neither side."""
    counts = np.zeros(2 * len(space.clusters), np.int64)
    for start in range(0, len(strings), _CHUNK):
        vectors = space.project(strings[start : start + _CHUNK])
        counts += np.bincount(2 * vectors.indices + (vectors.data > 0), minlength=len(counts))
    sides = counts.reshape(-1, 2) * np.array(list(map(_overt_sides, space.clusters)), bool).reshape(
        -1, 2
    )
    return np.column_stack([sides, len(strings) - sides.sum(axis=1)])


def _overt_sides(cluster: Cluster) -> list[bool]:
    """Which sides have something of their own: words, or else, if neither has any, signs."""
    sides = [*sides_of(cluster), ""][:2]
    words = [any(map(str.isalnum, side)) for side in sides]
    return words if any(words) else [bool(side.strip("… ")) for side in sides]


def _compared(cluster: Cluster, table: Any, pairs: dict[str, int]) -> Comparison:
    sizes = table.sum(axis=1)
    expected = np.outer(sizes, table.sum(axis=0)) / sizes.sum() + 1e-12
    residuals = ((table - expected) / np.sqrt(expected))[:, :2] - 1e9 * (table[:, :2] == 0)
    corpus, side = divmod(int(residuals.argmax()), 2)
    elsewhere = max(0.5, table[:, side].sum() - table[corpus, side]) / (sizes.sum() - sizes[corpus])
    left, right, strings = (
        dict(zip(pairs, counts.tolist(), strict=True)) for counts in (*table.T[:2], sizes)
    )
    return Comparison(
        cluster.key,
        cluster.label,
        cluster.kind,
        pairs,
        left,
        right,
        strings,
        max(0.0, round(2 * float(xlogy(table, table / expected).sum()), 3)),
        list(pairs)[corpus],
        2 * side - 1,
        round(float(np.log2(table[corpus, side] / sizes[corpus] / elsewhere)), 3),
    )
