"""Sorting the pairs of a cluster by the edits that they make.

All the pairs of a cluster add and remove the same symbols, but they may do so in different ways.
The pairs that replace the same texts with the same texts are one *variant*:

    he ran : she ran        he -> she        one variant, which follows the label
    he paid : she paid      he -> she
    book : books            book -> books    a stray, which adds an `s` too

A stray variant is dropped, or it would make `he : she` a mark of the plural. But a variant that
departs from the label is kept if it exchanges the same words, as `please …` does beside `… please`,
or if it is too large to be chance.

An affix has one place in the word. So of `… : …mu` (your), a pair such as `lai : mulai` is dropped.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from padan.analogy.oppositions.differences import Cut, cuts_of
from padan.analogy.results import Cluster
from padan.analogy.space.rules import LEFT, RIGHT

# What one string of a pair has at each of the pair's edits: `("ke", "an")` for `keadilan`.
Texts = tuple[str, ...]
# Those of the left string, and those of the right one.
BothTexts = tuple[Texts, Texts]

# The kinds of cluster from which strays are dropped. Any other kind keeps all its variants.
_KINDS_WITH_STRAYS = ("substitution", "affix")
# A variant with more than this share of its cluster's pairs is no stray.
_MOST_STRAY_SHARE = 0.25
# Of fewer pairs than this, none is more typical than another.
_FEWEST_TO_RANK = 3


class Variant(NamedTuple):
    """The pairs of one cluster that make the same edits.

    Attributes:
        cluster: the number of the cluster.
        texts: what the left strings have at the edits, and what the right ones have.
        rows: the numbers of the pairs in the cluster, the most typical first.
        cuts: for each of those pairs, where its edits are.
    """

    cluster: int
    texts: BothTexts
    rows: list[int]
    cuts: list[Cut]


def find_variants(clusters: Sequence[Cluster], unit: str) -> list[Variant]:
    """The variants of all the clusters, in the clusters' order."""
    variants = []
    all_cuts = cuts_of([cluster.pairs for cluster in clusters], unit)
    for number, cuts in enumerate(all_cuts):
        cluster = clusters[number]
        rows_by_texts = _group_by_texts(cluster, cuts)
        if len(rows_by_texts) > 1 and cluster.kind in _KINDS_WITH_STRAYS:
            rows_by_texts = _without_strays(rows_by_texts, cuts)
        for texts, rows in rows_by_texts.items():
            own_cuts = [cuts[row] for row in rows]
            variants.append(Variant(number, texts, rows, own_cuts))
    return variants


def _group_by_texts(cluster: Cluster, cuts: list[Cut]) -> dict[BothTexts, list[int]]:
    """The rows of each variant, those with the most analogies first."""
    rows = list(range(len(cuts)))
    has_counts = len(cluster.analogies) == len(cuts)
    if has_counts and len(cuts) >= _FEWEST_TO_RANK:
        rows.sort(key=lambda row: -cluster.analogies[row])

    if cluster.kind == "affix":
        rows = [row for row in rows if cuts[row].in_place] or rows

    rows_by_texts: dict[BothTexts, list[int]] = defaultdict(list)
    for row in rows:
        pair = cluster.pairs[row]
        left_texts = cuts[row].parts(pair, LEFT)
        right_texts = cuts[row].parts(pair, RIGHT)
        rows_by_texts[left_texts, right_texts].append(row)
    return rows_by_texts


def _without_strays(
    rows_by_texts: dict[BothTexts, list[int]], cuts: list[Cut]
) -> dict[BothTexts, list[int]]:
    usual_words = set()
    for texts, rows in rows_by_texts.items():
        follows_label = any(cuts[row].regular for row in rows)
        if follows_label:
            usual_words.add(_exchanged_words(texts))

    most_stray_pairs = _MOST_STRAY_SHARE * len(cuts)
    return {
        texts: rows
        for texts, rows in rows_by_texts.items()
        if _exchanged_words(texts) in usual_words or len(rows) > most_stray_pairs
    }


def _exchanged_words(texts: BothTexts) -> tuple[Texts, ...]:
    """The words of each side, whatever their order, their case and the spaces around them."""
    sides = []
    for side_texts in texts:
        words = " ".join(side_texts).casefold().split()
        sides.append(tuple(sorted(words)))
    return tuple(sides)
