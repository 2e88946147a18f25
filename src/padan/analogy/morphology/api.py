"""`padan.grids` and `padan.inflection_grids`: turning their input into the columns of grids.

A cluster gives two columns, one for each direction: `makan : dimakan` (eat : be eaten) may join a
grid whose bases are like `makan`, or one whose bases are like `dimakan`. A table of inflections
gives a column for each set of features and each change of form. `builder.py` does the rest.
"""

from collections import defaultdict
from collections.abc import Iterable

from rapidfuzz.distance import Indel

from padan.analogy.morphology.builder import GridBuilder
from padan.analogy.morphology.columns import Column
from padan.analogy.morphology.grid import Grid
from padan.analogy.oppositions.repeats import mark
from padan.analogy.oppositions.sides import Sides, sides_of
from padan.analogy.results import Cluster, largest_first, settings_of
from padan.analogy.strings import count_difference, normalise


def grids(clusters: Iterable[Cluster], *, saturation: float = 0.5) -> list[Grid]:
    """Join clusters into paradigm tables.

    Args:
        clusters: the clusters of a search, or of a saved file.
        saturation: the least share of each grid's cells that must be filled, from 0 to 1.

    Returns:
        The grids, those with the most filled cells first.

    Raises:
        InputError: if `saturation` is out of range, or the clusters were found with different
            `unit` or `lowercase`.

    Example:
        >>> words = "makan dimakan makanan minum diminum minuman beli dibeli".split()
        >>> [grid] = padan.grids(padan.clusters(words))
        >>> grid.columns
        ('base', '… : di…', '… : …an')
        >>> grid.cells[-1]
        ('beli', 'dibeli', None)
    """
    ordered = _clusters_for_columns(clusters)
    unit, _ = settings_of(ordered)
    seeds = []
    turned = []
    for cluster, sides in zip(ordered, sides_of(ordered), strict=True):
        pairs = _most_typical_first(cluster)
        seeds.append(Column(cluster.label, pairs, unit))
        backwards = [(right, left) for left, right in pairs]
        turned.append(Column(_turned_heading(cluster, sides), backwards, unit))
    builder = GridBuilder(seeds + turned, unit, saturation, lemmas_with={})
    return builder.build(seeds, first_heading="base")


def _clusters_for_columns(clusters: Iterable[Cluster]) -> list[Cluster]:
    """The affixes, then the other clusters that are no transpositions; each group largest first.

    Affixes go first so that lexemes are the rows, even where a lexeme has more forms than there are
    lexemes.
    """
    affixes = []
    others = []
    for marked in mark(largest_first(clusters)):
        if marked.cluster.kind == "affix":
            affixes.append(marked.cluster)
        elif not marked.transposes:
            others.append(marked.cluster)
    return affixes + others


def _most_typical_first(cluster: Cluster) -> list[tuple[str, str]]:
    # A cluster that was built by hand may have no counts.
    analogies_of = dict(zip(cluster.pairs, cluster.analogies, strict=False))
    return sorted(cluster.pairs, key=lambda pair: -analogies_of.get(pair, 0))


def _turned_heading(cluster: Cluster, sides: Sides) -> str:
    """`… : di…` becomes `di… : …`. A user's own label is kept whole, since it is only a name."""
    if cluster.label == sides.label:
        return sides.turned().label
    return f"{cluster.label} (reversed)"


def inflection_grids(
    rows: Iterable[tuple[str, str, str]], *, saturation: float = 0.5
) -> list[Grid]:
    """Sort a table of inflections into inflection classes, with one grid for each.

    Each column of a grid has one set of features and one change of form. So `walk : walked` and
    `bake : baked` end up in different grids.

    Args:
        rows: UniMorph's three columns, which are a lemma, a form and the form's features.
        saturation: the least share of each grid's cells that must be filled, from 0 to 1.

    Returns:
        The grids, those with the most filled cells first.

    Raises:
        InputError: if `saturation` is out of range, or a row holds anything but strings.

    Example:
        >>> rows = [("walk", "walked", "V;PST"), ("jump", "jumped", "V;PST")]
        >>> [grid] = padan.inflection_grids(rows)
        >>> grid.columns, grid.cells
        (('lemma', 'V;PST'), (('jump', 'jumped'), ('walk', 'walked')))
    """
    inflections = {tuple(normalise(row, "char", lowercase=False)) for row in rows}
    pairs_with = defaultdict(list)
    lemmas_with: dict[str, set[str]] = defaultdict(set)
    for lemma, form, features in sorted(inflections):
        difference = count_difference(lemma, form)
        distance = Indel.distance(lemma, form)
        pairs_with[features, difference, distance].append((lemma, form))
        lemmas_with[features].add(lemma)

    columns = []
    for (features, _, _), pairs in pairs_with.items():
        # One pair alone is no analogy.
        if len(pairs) > 1:
            columns.append(Column(features, pairs, "char"))
    columns.sort(key=_seed_order)
    builder = GridBuilder(columns, "char", saturation, lemmas_with)
    return builder.build(columns, first_heading="lemma")


def _seed_order(column: Column) -> tuple[bool, int]:
    """The largest first. A column that only repeats the lemmas tells no class, so it comes last."""
    repeats_lemmas = all(base == form for base, form in column.offered.items())
    return repeats_lemmas, -len(column.offered)
