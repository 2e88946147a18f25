"""`padan.compare`: which oppositions several corpora share, and which side each favours.

Every string of every corpus is projected on the oppositions. That gives each opposition a table,
such as this one for `… 's … : … is …`:

               left    right    neither
    spoken       90       10        900
    written       5       95        900

*Keyness* says how far the table is from what it would be if the corpora were alike. The cell that
is furthest above its expected count names the favoured corpus and side.
"""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from itertools import chain
from typing import Any

import numpy as np
from scipy.special import xlogy

from padan.analogy import api
from padan.analogy.jit import Array
from padan.analogy.oppositions.labels import GAP
from padan.analogy.oppositions.repeats import mark
from padan.analogy.oppositions.sides import Sides, bare_sides_of
from padan.analogy.results import Cluster, largest_first, settings_of
from padan.analogy.space.space import FeatureSpace
from padan.analogy.strings import normalise
from padan.errors import InputError
from padan.limits import DIMENSIONS

# The strings that are projected at a time. It bounds the memory.
_CHUNK = 8192

# The first two columns of a table are the sides. The third is for neither.
_LEFT = 0
_RIGHT = 1
_SIDES = 2

# Added to each expected count, so that an empty column causes no division by zero.
_TINY = 1e-12
# Taken from the residual of an empty cell, so that it is never the favoured one.
_HUGE = 1e9
# A side that the other corpora never have counts as this often, to keep its ratio finite.
_LEAST_COUNT = 0.5
_DECIMALS = 3


@dataclass(frozen=True, slots=True)
class Comparison:
    """One opposition in each corpus. `padan.compare` makes it.

    The dictionaries are by the corpora's names.

    Attributes:
        key: the key of the opposition's cluster.
        label: that cluster's label.
        kind: that cluster's kind.
        pairs: the number of the opposition's pairs of which the corpus holds both strings.
        left: the number of the corpus's strings that project on the left side. A side that only
            lacks something, as the left of `… : …nya` does, has 0.
        right: the same for the right side.
        strings: the number of all the corpus's strings.
        keyness: the log-likelihood G² of the table of corpora by left, right and neither.
        favoured_by: the corpus in which a side is furthest above its expected count.
        favoured_side: that side, as -1 for left or +1 for right.
        log_ratio: log₂ of how much more frequent that side is there than in the other corpora.

    Example:
        >>> corpora = {"men": ["he ran", "he sat"], "women": ["she ran", "she sat"]}
        >>> found = padan.compare(corpora)[0]
        >>> found.label, found.left, found.right
        ('he … : she …', {'men': 2, 'women': 0}, {'men': 0, 'women': 2})
    """

    key: str
    label: str
    kind: str
    pairs: dict[str, int]
    left: dict[str, int]
    right: dict[str, int]
    strings: dict[str, int]
    keyness: float
    favoured_by: str
    favoured_side: int
    log_ratio: float

    @property
    def shared(self) -> bool:
        """Whether every corpus holds a whole pair of the opposition.

        Example:
            >>> corpora = {"a": ["he ran", "she ran"], "b": ["he sat", "she sat"]}
            >>> padan.compare(corpora)[0].shared
            True
        """
        return all(self.pairs.values())

    def to_dict(self) -> dict[str, Any]:
        """The comparison's JSONL record.

        Returns:
            Its fields, and `shared`.

        Example:
            >>> corpora = {"a": ["he ran", "she ran"], "b": ["he sat", "she sat"]}
            >>> padan.compare(corpora)[0].to_dict()["pairs"]
            {'a': 1, 'b': 1}
        """
        return asdict(self) | {"shared": self.shared}


def compare(
    corpora: Mapping[str, Iterable[str]],
    clusters: Iterable[Cluster] | None = None,
    *,
    jobs: int | None = None,
) -> list[Comparison]:
    """Find the oppositions that tell corpora apart, and the side that each corpus favours.

    Pairs grow with the square of a corpus, so they cannot be compared between corpora of different
    sizes. Keyness is therefore measured on projections, which grow in proportion.

    The default clusters are found with `min_size=2`, as in `padan.clusters`. The command
    `padan compare` has the default `--min-size 3`. To get its result, pass as `clusters` those of
    `padan.clusters(all_strings, min_size=3, top=5000)`.

    Args:
        corpora: the strings of each corpus, by its name. A repeated string counts as often as it
            occurs.
        clusters: the oppositions; by default the 5,000 largest clusters of all the corpora
            together. Those that repeat another are not listed.
        jobs: threads; all usable cores by default.

    Returns:
        The oppositions on which any string projects, by falling keyness.

    Raises:
        InputError: if there are fewer than two corpora, one is empty, or the clusters were found
            with different `unit` or `lowercase`.

    Example:
        >>> spoken = ["it's late", "it's cold", "it's far", "it is far"]
        >>> written = ["it is late", "it is cold"]
        >>> found = padan.compare({"spoken": spoken, "written": written})[0]
        >>> found.label, found.favoured_by, found.favoured_side
        ("it's … : it is …", 'written', 1)
    """
    given = _checked(corpora)
    pooled = list(chain.from_iterable(given.values()))
    if clusters is None:
        clusters = api.clusters(pooled, top=DIMENSIONS, jobs=jobs)
    ordered = largest_first(clusters)
    oppositions, pairs_of = _gather_oppositions(ordered)

    space = FeatureSpace(oppositions, corpus=pooled, jobs=jobs)
    space._drop_insertions()
    # The axes are the opposition, the corpus and the column.
    is_overt = np.array(list(map(_overt_sides, bare_sides_of(oppositions))), bool)
    is_overt = is_overt.reshape(-1, _SIDES)
    counts = [_count_sides(space, strings, is_overt) for strings in given.values()]
    tables = np.stack(counts, axis=1)

    unit, lowercase = settings_of(ordered)
    held = {name: set(normalise(strings, unit, lowercase)) for name, strings in given.items()}
    found = []
    for cluster, table in zip(oppositions, tables, strict=True):
        if table[:, :_SIDES].any():
            pairs = _count_whole_pairs(pairs_of[cluster.id], held)
            found.append(_as_comparison(cluster, table, pairs))
    return sorted(found, key=lambda comparison: -comparison.keyness)


def _checked(corpora: Mapping[str, Iterable[str]]) -> dict[str, list[str]]:
    """The corpora without their blank strings."""
    given = {}
    for name, strings in corpora.items():
        normalised = normalise(strings, "char", lowercase=False)
        given[name] = [string for string in normalised if string]
    if len(given) < 2 or not all(given.values()):
        sizes = [f"{name!r} has {len(strings)}" for name, strings in given.items()]
        problem = ", ".join(sizes) or "none is given"
        raise InputError(f"A comparison needs strings from two corpora or more, but {problem}.")
    return given


def _gather_oppositions(
    clusters: list[Cluster],
) -> tuple[list[Cluster], dict[str, set[tuple[str, str]]]]:
    """The clusters that repeat no other, and by id, their pairs with those of their parts."""
    oppositions = []
    pairs_of = {}
    for marked in mark(clusters):
        cluster = marked.cluster
        if not marked.repeats:
            oppositions.append(cluster)
            pairs_of[cluster.id] = set(cluster.pairs)
        elif marked.part_of:
            pairs_of[marked.part_of.id].update(cluster.pairs)
    return oppositions, pairs_of


def _overt_sides(sides: Sides) -> list[bool]:
    """Which sides have something of their own: words, or else, if neither has any, signs."""
    have_words = [any(map(str.isalnum, side)) for side in sides]
    if any(have_words):
        return have_words
    return [bool(side.strip(GAP + " ")) for side in sides]


def _count_sides(space: FeatureSpace, strings: list[str], is_overt: Array) -> Array:
    """For each opposition, the strings on its left, on its right and on neither side."""
    counts = np.zeros(is_overt.size, np.int64)
    for start in range(0, len(strings), _CHUNK):
        vectors = space.project(strings[start : start + _CHUNK])
        is_right = vectors.data > 0
        cells = _SIDES * vectors.indices + is_right
        counts += np.bincount(cells, minlength=len(counts))

    # A side that only lacks something is no choice that a corpus could favour.
    on_sides = counts.reshape(-1, _SIDES) * is_overt
    on_neither = len(strings) - on_sides.sum(axis=1)
    return np.column_stack([on_sides, on_neither])


def _count_whole_pairs(pairs: set[tuple[str, str]], held: dict[str, set[str]]) -> dict[str, int]:
    """For each corpus, the number of pairs of which it holds both strings."""
    return {name: sum(map(strings.issuperset, pairs)) for name, strings in held.items()}


def _as_comparison(cluster: Cluster, table: Array, pairs: dict[str, int]) -> Comparison:
    """`table` has a row for each corpus, in the order of `pairs`."""
    names = list(pairs)
    sizes = table.sum(axis=1)
    column_totals = table.sum(axis=0)
    expected = np.outer(sizes, column_totals) / sizes.sum() + _TINY
    corpus, side = _favoured_cell(table, expected)

    # G² = 2 Σ observed × ln(observed / expected)
    keyness = 2 * float(xlogy(table, table / expected).sum())

    count_there = table[corpus, side]
    count_elsewhere = max(_LEAST_COUNT, column_totals[side] - count_there)
    share_there = count_there / sizes[corpus]
    share_elsewhere = count_elsewhere / (sizes.sum() - sizes[corpus])
    log_ratio = float(np.log2(share_there / share_elsewhere))

    return Comparison(
        key=cluster.key,
        label=cluster.label,
        kind=cluster.kind,
        pairs=pairs,
        left=_by_name(names, table[:, _LEFT]),
        right=_by_name(names, table[:, _RIGHT]),
        strings=_by_name(names, sizes),
        keyness=max(0.0, round(keyness, _DECIMALS)),
        favoured_by=names[corpus],
        favoured_side=1 if side == _RIGHT else -1,
        log_ratio=round(log_ratio, _DECIMALS),
    )


def _favoured_cell(table: Array, expected: Array) -> tuple[int, int]:
    """The corpus and the side whose count has the highest Pearson residual."""
    residuals = (table - expected) / np.sqrt(expected)
    is_empty = table[:, :_SIDES] == 0
    scores = residuals[:, :_SIDES] - _HUGE * is_empty
    return divmod(int(scores.argmax()), _SIDES)


def _by_name(names: list[str], counts: Array) -> dict[str, int]:
    return dict(zip(names, counts.tolist(), strict=True))
