"""Choosing the clusters that may be columns of grids, and the pairs that each may bring.

Sentences bring all their pairs. Of words, two kinds are left out:

    ja : ji                     an accident
    dibaca : membaca (read)     two forms of the base `baca`, in whose row both belong
"""

from collections import Counter, defaultdict

from rapidfuzz.distance import LCSseq

from padan.analogy.morphology.conditions import Conditions, is_word
from padan.analogy.oppositions.productivity import Pair, Productivity
from padan.analogy.results import Cluster

_SHORTEST_STEM = 3


def offered_pairs(
    clusters: list[Cluster], judged: list[Productivity], conditions: Conditions
) -> list[tuple[Cluster, list[Pair]]]:
    """The clusters that give columns, each with its pairs, the most typical first.

    Affixes go first, so that lexemes are the rows. Within each kind the most productive do.
    """
    ranked = sorted(
        zip(clusters, judged, strict=True),
        key=lambda each: (each[0].kind != "affix", -each[1].score),
    )
    believed = _believed_pairs([each for each in ranked if each[1].is_productive])
    bases_of = _bases_of_forms(believed, conditions)

    offered = []
    for cluster, _ in ranked:
        pairs = list(cluster.pairs)
        # If nothing is productive, as among numbers, the formal analogies are all there is to show.
        if believed and all(is_word(left + right) for left, right in pairs):
            pairs = [
                (left, right)
                for left, right in believed.get(cluster, ())
                if left in bases_of[right] or bases_of[left].isdisjoint(bases_of[right])
            ]
        # A cluster that was built by hand may have no counts.
        analogies_of = dict(zip(cluster.pairs, cluster.analogies, strict=False))
        if pairs:
            offered.append((cluster, sorted(pairs, key=lambda pair: -analogies_of.get(pair, 0))))
    return offered


def _believed_pairs(productive: list[tuple[Cluster, Productivity]]) -> dict[Cluster, list[Pair]]:
    """The sure pairs, and those with a short stem that takes several affixes, as `ibu` does."""
    affixes_of = Counter(base for _, each in productive for base, _ in each.in_place)
    believed = {}
    for cluster, productivity in productive:
        sure = set(productivity.sure)
        believed[cluster] = [
            (base, form)
            for base, form in productivity.in_place
            if (base, form) in sure
            or (affixes_of[base] > 1 and LCSseq.similarity(base, form) >= _SHORTEST_STEM)
        ]
    return believed


def _bases_of_forms(
    believed: dict[Cluster, list[Pair]], conditions: Conditions
) -> dict[str, set[str]]:
    """For each word, those from which it is made by adding an affix or one of its allomorphs."""
    bases_of: dict[str, set[str]] = defaultdict(set)
    for cluster, pairs in believed.items():
        family = conditions.family_of(cluster)
        for base, form in pairs:
            if base in form or (family and family.only_adds):
                bases_of[form].add(base)
    return bases_of
