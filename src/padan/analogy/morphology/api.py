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
from padan.analogy.morphology.conditions import Conditions
from padan.analogy.morphology.fillers import Origin
from padan.analogy.morphology.grid import Grid
from padan.analogy.morphology.offering import offered_pairs
from padan.analogy.oppositions.productivity import productivities
from padan.analogy.oppositions.repeats import mark
from padan.analogy.oppositions.sides import Sides, sides_of
from padan.analogy.results import Cluster, largest_first, members_of, settings_of
from padan.analogy.strings import count_difference, normalise
from padan.runtime.workers import Progress


def grids(
    clusters: Iterable[Cluster],
    *,
    saturation: float = 0.5,
    corpus: Iterable[str] = (),
    progress: Progress | None = None,
) -> list[Grid]:
    """Join clusters into paradigm tables, the most productive clusters first.

    Of words, the clusters and the pairs that chance explains are left out.

    Args:
        clusters: the clusters of a search, or of a saved file.
        saturation: the least share of each grid's cells that must be filled, from 0 to 1.
        corpus: the strings that were searched. None of them, and no member of a cluster, is ever
            given as a prediction.
        progress: a function that is called with the share of the clusters that is placed.

    Returns:
        The grids, those with the most filled cells first.

    Raises:
        InputError: if `saturation` is out of range, if the clusters were found with different
            `unit` or `lowercase`, or if `corpus` is not a list of strings.

    Example:
        >>> words = "makan dimakan makanan minum diminum minuman beli dibeli".split()
        >>> [grid] = padan.grids(padan.clusters(words))
        >>> grid.columns
        ('base', '… : di…', '… : …an')
        >>> grid.cells[-1]
        ('beli', 'dibeli', None)
    """
    ordered = largest_first(clusters)
    unit, lowercase = settings_of(ordered)
    strings = members_of(ordered).union(normalise(corpus, unit, lowercase))
    # Affixes are kept even as transpositions, since a lexeme may have more forms than there are
    # lexemes.
    useful = [
        marked.cluster
        for marked in mark(ordered)
        if marked.cluster.kind == "affix" or not marked.transposes
    ]
    judged = productivities(useful, strings)
    conditions = Conditions(useful, judged, strings)
    offered = offered_pairs(useful, judged, conditions)

    seeds = []
    turned = []
    all_sides = sides_of(cluster for cluster, _ in offered)
    for (cluster, pairs), sides in zip(offered, all_sides, strict=True):
        seeds.append(Column(cluster.label, pairs, unit, Origin(cluster, is_turned=False)))
        backwards = [(right, left) for left, right in pairs]
        heading = _turned_heading(cluster, sides)
        turned.append(Column(heading, backwards, unit, Origin(cluster, is_turned=True)))
    builder = GridBuilder(seeds + turned, unit, saturation, {}, strings, conditions)
    return builder.build(seeds, "base", progress)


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
    words = {word for lemma, form, _ in inflections for word in (lemma, form)}
    builder = GridBuilder(columns, "char", saturation, lemmas_with, words)
    return builder.build(columns, first_heading="lemma")


def _seed_order(column: Column) -> tuple[bool, int]:
    """The largest first. A column that only repeats the lemmas tells no class, so it comes last."""
    repeats_lemmas = all(base == form for base, form in column.offered.items())
    return repeats_lemmas, -len(column.offered)
