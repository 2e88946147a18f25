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

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from padan.analogy.jit import Array, compiled_kernel
from padan.analogy.oppositions.characters import Text
from padan.analogy.oppositions.differences import CutTable
from padan.analogy.results import Cluster
from padan.analogy.space.pair_table import PairTable
from padan.analogy.space.rules import SIDES
from padan.analogy.space.tokens import hash_of

# The kinds of cluster from which strays are dropped. Any other kind keeps all its variants.
_KINDS_WITH_STRAYS = ("substitution", "affix")
# A variant with more than this share of its cluster's pairs is no stray.
_MOST_STRAY_SHARE = 0.25
# Of fewer pairs than this, none is more typical than another.
_FEWEST_TO_RANK = 3
# A large odd number, which mixes the hashes of a pair's texts.
_MIXER = 0x2545F4914F6CDD1D
_FOLD_SHIFT = 31


class Variants(NamedTuple):
    """Variant `v` is the pairs `pairs[bounds[v]:bounds[v + 1]]`, the most typical first.

    The variants are in the order of their clusters, and then of their most typical pairs.
    """

    pairs: Array
    bounds: Array


def find_variants(
    clusters: Sequence[Cluster], table: PairTable, text: Text, cuts: CutTable
) -> Variants:
    kinds = np.array([cluster.kind for cluster in clusters], object)
    pairs = _most_typical_first(clusters, table)

    has_pair_in_place = np.bincount(table.cluster_of, cuts.in_place, len(clusters)) > 0
    needs_place = ((kinds == "affix") & has_pair_in_place)[table.cluster_of]
    pairs = pairs[(cuts.in_place | ~needs_place)[pairs]]

    # Each pair is labelled with the position of the first one that has its cluster and its texts.
    hashes = _hash_texts(tuple(text), table.numbers, table.cluster_of, cuts.edits, cuts.counts)
    _, firsts, numbers = np.unique(hashes[pairs], return_index=True, return_inverse=True)
    labels = firsts[numbers]
    order = np.argsort(labels, kind="stable")
    pairs = pairs[order]
    variants = Variants(pairs, np.flatnonzero(np.diff(labels[order], prepend=-1, append=-1)))
    if not len(pairs):
        return Variants(pairs, np.zeros(1, np.int64))

    may_have_strays = np.logical_or.reduce([kinds == kind for kind in _KINDS_WITH_STRAYS])
    sizes = np.diff(variants.bounds)
    is_kept = ~_are_strays(variants, table, cuts, may_have_strays)
    bounds = np.concatenate([[0], np.cumsum(sizes[is_kept])])
    return Variants(pairs[np.repeat(is_kept, sizes)], bounds)


def _most_typical_first(clusters: Sequence[Cluster], table: PairTable) -> Array:
    """The numbers of all the pairs: by cluster, and those with the most analogies first."""

    def counts_of(cluster: Cluster) -> Sequence[int]:
        size = len(cluster.pairs)
        # A cluster that was built by hand may have no counts.
        is_ranked = len(cluster.analogies) == size >= _FEWEST_TO_RANK
        return cluster.analogies if is_ranked else (0,) * size

    analogies = np.fromiter(chain.from_iterable(map(counts_of, clusters)), np.float64)
    # `lexsort` takes its main key last.
    return np.lexsort((-analogies, table.cluster_of))


@compiled_kernel
def _hash_texts(
    text: tuple[Array, ...], numbers: Array, cluster_of: Array, edits: Array, counts: Array
) -> Array:
    """For each pair, a 64-bit hash of its cluster and of what each string has at each edit."""
    characters, starts = text
    hashes = np.empty(len(numbers), np.int64)
    for pair in range(len(numbers)):
        value = np.int64(cluster_of[pair])
        for edit in range(counts[pair]):
            for side in range(SIDES):
                offset = starts[numbers[pair, side]]
                start = offset + edits[pair, edit, 2 * side]
                end = offset + edits[pair, edit, 2 * side + 1]
                value = (value ^ (value >> _FOLD_SHIFT)) * _MIXER + hash_of(characters[start:end])
        hashes[pair] = value
    return hashes


def _are_strays(
    variants: Variants, table: PairTable, cuts: CutTable, may_have_strays: Array
) -> Array:
    """For each variant, whether it is small, and exchanges other words than its label does."""
    starts = variants.bounds[:-1]
    models = variants.pairs[starts]
    cluster_of = table.cluster_of[models]
    follows_label = np.logical_or.reduceat(cuts.regular[variants.pairs], starts)
    is_small = np.diff(variants.bounds) <= _MOST_STRAY_SHARE * np.diff(table.bounds)[cluster_of]
    has_siblings = np.bincount(cluster_of)[cluster_of] > 1
    is_stray = may_have_strays[cluster_of] & has_siblings & is_small & ~follows_label

    # Only the few clusters with such a variant are read as text.
    is_compared = is_stray | (follows_label & np.isin(cluster_of, cluster_of[is_stray]))
    words_of = {
        variant: (cluster_of[variant], _exchanged_words(models[variant], table, cuts))
        for variant in np.flatnonzero(is_compared).tolist()
    }
    usual_words = {words for variant, words in words_of.items() if follows_label[variant]}
    for variant, words in words_of.items():
        is_stray[variant] &= words not in usual_words
    result: Array = is_stray
    return result


def _exchanged_words(pair: int, table: PairTable, cuts: CutTable) -> tuple[tuple[str, ...], ...]:
    """The words of each side, whatever their order, their case and the spaces around them."""
    spans_by_side = cuts.edits[pair].reshape(-1, SIDES, 2).swapaxes(0, 1).tolist()
    sides = []
    for string, spans in zip(table.pair(pair), spans_by_side, strict=True):
        words = " ".join(string[start:end] for start, end in spans).casefold().split()
        sides.append(tuple(sorted(words)))
    return tuple(sides)
