"""Coreference metrics as the CoNLL reference scorer (v8.01) defines them, and LEA.

Each returns the numerator and denominator of precision, then those of recall, so that documents can be summed.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from math import comb

import numpy as np
from scipy import sparse
from scipy.optimize import linear_sum_assignment
from scipy.sparse.csgraph import connected_components

Chain = Sequence[Hashable]
Counts = tuple[float, float, float, float]


class Overlap:
    """How many mentions each chain of the key shares with each chain of the response."""

    def __init__(self, key: Sequence[Chain], response: Sequence[Chain]) -> None:
        self.key = [len(chain) for chain in key]
        self.response = [len(chain) for chain in response]
        owner = {mention: number for number, chain in enumerate(key) for mention in chain}
        self.shared = Counter(
            (owner[mention], number)
            for number, chain in enumerate(response)
            for mention in chain
            if mention in owner
        )


def muc(overlap: Overlap) -> Counts:
    """Links kept (Vilain et al. 1995)."""
    links = sum(shared - 1 for shared in overlap.shared.values())
    return (
        links,
        sum(size - 1 for size in overlap.response),
        links,
        sum(size - 1 for size in overlap.key),
    )


def b_cubed(overlap: Overlap) -> Counts:
    """For each mention, the share of its chain that is right (Bagga and Baldwin 1998)."""
    precision = sum(shared**2 / overlap.response[r] for (_, r), shared in overlap.shared.items())
    recall = sum(shared**2 / overlap.key[k] for (k, _), shared in overlap.shared.items())
    return precision, sum(overlap.response), recall, sum(overlap.key)


def ceaf_entities(overlap: Overlap) -> Counts:
    """The best one-to-one match of chains, each pair scored by its Dice coefficient (Luo 2005)."""
    best = _best_match(
        overlap, lambda k, r, shared: 2 * shared / (overlap.key[k] + overlap.response[r])
    )
    return best, len(overlap.response), best, len(overlap.key)


def ceaf_mentions(overlap: Overlap) -> Counts:
    """The best one-to-one match of chains, each pair scored by the mentions that it shares (Luo 2005)."""
    best = _best_match(overlap, lambda k, r, shared: shared)
    return best, sum(overlap.response), best, sum(overlap.key)


def lea(overlap: Overlap) -> Counts:
    """The share of each chain's links that are found, weighted by its size (Moosavi and Strube 2016)."""
    precision = recall = 0.0
    for (k, r), shared in overlap.shared.items():
        key, response = overlap.key[k], overlap.response[r]
        if key == response == 1:  # A singleton has one link, to itself.
            precision, recall = precision + 1, recall + 1
        elif shared > 1:
            precision += response * comb(shared, 2) / comb(response, 2)
            recall += key * comb(shared, 2) / comb(key, 2)
    return precision, sum(overlap.response), recall, sum(overlap.key)


def mentions(overlap: Overlap) -> Counts:
    return overlap.shared.total(), sum(overlap.response), overlap.shared.total(), sum(overlap.key)


def coreferent_pairs(overlap: Overlap) -> Counts:
    """One half of BLANC, as Luo et al. (2014) extend it to predicted mentions."""
    both = _pairs(overlap.shared.values())
    return both, _pairs(overlap.response), both, _pairs(overlap.key)


def distinct_pairs(overlap: Overlap) -> Counts:
    """The other half: pairs of mentions in different chains."""
    by_key, by_response = Counter[int](), Counter[int]()
    for (k, r), shared in overlap.shared.items():
        by_key[k] += shared
        by_response[r] += shared
    joined = (
        _pairs(by_key.values()) + _pairs(by_response.values()) - _pairs(overlap.shared.values())
    )
    both = comb(overlap.shared.total(), 2) - joined
    response, key = (
        comb(sum(sizes), 2) - _pairs(sizes) for sizes in (overlap.response, overlap.key)
    )
    return both, response, both, key


def _pairs(sizes: Iterable[int]) -> int:
    return sum(comb(size, 2) for size in sizes)


def _best_match(overlap: Overlap, similarity: Callable[[int, int, int], float]) -> float:
    """Solved for each set of chains that touch, so that a novel needs no dense matrix of all its chains."""
    if not overlap.shared:
        return 0.0
    keys, responses = np.array(list(overlap.shared)).T
    values = np.array(
        [similarity(k, r, shared) for (k, r), shared in overlap.shared.items()], float
    )
    size = len(overlap.key) + len(overlap.response)
    graph = sparse.coo_array((values, (keys, responses + len(overlap.key))), shape=(size, size))
    component = connected_components(graph, directed=False)[1][keys]
    alone = np.bincount(component)[component] == 1
    total = float(values[alone].sum())
    for number in np.unique(component[~alone]):
        inside = component == number
        rows, columns = (
            np.unique(side[inside], return_inverse=True)[1] for side in (keys, responses)
        )
        matrix = np.zeros((rows.max() + 1, columns.max() + 1))
        matrix[rows, columns] = values[inside]
        total += float(matrix[linear_sum_assignment(matrix, maximize=True)].sum())
    return total


METRICS: dict[str, Callable[[Overlap], Counts]] = {
    "muc": muc,
    "b3": b_cubed,
    "ceafm": ceaf_mentions,
    "ceafe": ceaf_entities,
    "lea": lea,
    "mentions": mentions,
    "coreferent_pairs": coreferent_pairs,
    "distinct_pairs": distinct_pairs,
}
