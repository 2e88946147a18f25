"""Coreference metrics as the CoNLL reference scorer (v8.01) defines them, and LEA.

All of them need only the sizes of the chains, and how many mentions each chain of the key shares
with each chain of the response. The examples below are for these chains, a letter a mention:

    key         abc  defg
    response    ab  cd  fghi

Each metric returns its precision and recall as fractions that are not yet divided, so that
documents can be summed.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.optimize import linear_sum_assignment
from scipy.sparse.csgraph import connected_components

Chain = Sequence[Hashable]


class Counts(NamedTuple):
    """The numerator and the denominator of precision, and then those of recall."""

    right_in_response: float
    in_response: float
    found_in_key: float
    in_key: float


class Overlap:
    """How the chains of a key and a response overlap.

    Attributes:
        key_sizes: the size of each chain of the key: 3 and 4.
        response_sizes: likewise: 2, 2 and 4.
        shared: by the number of a key chain and of a response chain, the mentions that are in both.
            `abc` and `ab` give `shared[0, 0] == 2`. Pairs that share nothing are not listed.
    """

    def __init__(self, key: Sequence[Chain], response: Sequence[Chain]) -> None:
        self.key_sizes = [len(chain) for chain in key]
        self.response_sizes = [len(chain) for chain in response]

        key_chain_of = {}
        for key_chain, chain in enumerate(key):
            for mention in chain:
                key_chain_of[mention] = key_chain

        self.shared: Counter[tuple[int, int]] = Counter()
        for response_chain, chain in enumerate(response):
            for mention in chain:
                if mention in key_chain_of:
                    self.shared[key_chain_of[mention], response_chain] += 1

    def meetings(self) -> list[tuple[int, int, int]]:
        """For each two chains that overlap: the key's size, the response's, and what they share."""
        return [
            (self.key_sizes[key_chain], self.response_sizes[response_chain], shared)
            for (key_chain, response_chain), shared in self.shared.items()
        ]

    def per_mention(self, right_in_response: float, found_in_key: float) -> Counts:
        """The counts of a metric that divides by the number of mentions on each side."""
        in_response = sum(self.response_sizes)
        in_key = sum(self.key_sizes)
        return Counts(right_in_response, in_response, found_in_key, in_key)


def muc(overlap: Overlap) -> Counts:
    """The links that are kept (Vilain et al. 1995). A chain of n mentions has n - 1 links.

    Each side has 5 links, and both have `a-b` and `f-g`. So precision and recall are 2/5.
    """
    kept = _links(overlap.shared.values())
    in_response = _links(overlap.response_sizes)
    in_key = _links(overlap.key_sizes)
    return Counts(kept, in_response, kept, in_key)


def b_cubed(overlap: Overlap) -> Counts:
    """For each mention, the share of its chain that is right (Bagga and Baldwin 1998).

    `f` and `g` each have 2 right of the 4 in `fghi`, so together they add 2 * 2/4 to precision.
    """
    right = []
    found = []
    for key_size, response_size, shared in overlap.meetings():
        right.append(shared**2 / response_size)
        found.append(shared**2 / key_size)
    return overlap.per_mention(sum(right), sum(found))


def ceaf_entities(overlap: Overlap) -> Counts:
    """The best one-to-one match of chains, each pair scored by its Dice coefficient (Luo 2005).

    `abc` with `ab` scores 4/5, and `defg` with `fghi` 4/8. So precision is 1.3/3 and recall 1.3/2.
    """
    dice = []
    for key_size, response_size, shared in overlap.meetings():
        dice.append(2 * shared / (key_size + response_size))
    best = _best_match(overlap, dice)
    in_response = len(overlap.response_sizes)
    in_key = len(overlap.key_sizes)
    return Counts(best, in_response, best, in_key)


def ceaf_mentions(overlap: Overlap) -> Counts:
    """The best one-to-one match of chains, each pair scored by the mentions it shares (Luo 2005).

    The same two pairs share 4 mentions. So precision is 4/8 and recall 4/7.
    """
    best = _best_match(overlap, list(overlap.shared.values()))
    return overlap.per_mention(best, best)


def lea(overlap: Overlap) -> Counts:
    """The share of each chain's pairs that is found, weighted by size (Moosavi and Strube 2016).

    `abc` has 1 of its 3 pairs found, and `defg` 1 of its 6. So recall is (3 * 1/3 + 4 * 1/6) / 7.
    """
    right = 0.0
    found = 0.0
    for key_size, response_size, shared in overlap.meetings():
        if key_size == response_size == 1:
            # A singleton has one link, to itself.
            right += 1
            found += 1
        elif shared > 1:
            shared_pairs = comb(shared, 2)
            right += response_size * shared_pairs / comb(response_size, 2)
            found += key_size * shared_pairs / comb(key_size, 2)
    return overlap.per_mention(right, found)


def mentions(overlap: Overlap) -> Counts:
    """The mentions that both sides have, in whatever chains: 6, of 8 and of 7."""
    on_both_sides = overlap.shared.total()
    return overlap.per_mention(on_both_sides, on_both_sides)


def coreferent_pairs(overlap: Overlap) -> Counts:
    """One half of BLANC, as Luo et al. (2014) extend it to predicted mentions.

    It counts the pairs of mentions that are in one chain. Both sides have `a-b` and `f-g`.
    """
    on_both_sides = _pairs_within(overlap.shared.values())
    in_response = _pairs_within(overlap.response_sizes)
    in_key = _pairs_within(overlap.key_sizes)
    return Counts(on_both_sides, in_response, on_both_sides, in_key)


def distinct_pairs(overlap: Overlap) -> Counts:
    """The other half of BLANC: the pairs of mentions that are in different chains, as `a-d` is."""
    # The size of each chain, counting only the mentions that both sides have.
    in_key_chain: Counter[int] = Counter()
    in_response_chain: Counter[int] = Counter()
    for (key_chain, response_chain), shared in overlap.shared.items():
        in_key_chain[key_chain] += shared
        in_response_chain[response_chain] += shared

    joined_by_key = _pairs_within(in_key_chain.values())
    joined_by_response = _pairs_within(in_response_chain.values())
    joined_by_both = _pairs_within(overlap.shared.values())
    joined_by_either = joined_by_key + joined_by_response - joined_by_both
    apart_in_both = comb(overlap.shared.total(), 2) - joined_by_either

    in_response = _pairs_between(overlap.response_sizes)
    in_key = _pairs_between(overlap.key_sizes)
    return Counts(apart_in_both, in_response, apart_in_both, in_key)


def _links(sizes: Iterable[int]) -> int:
    return sum(size - 1 for size in sizes)


def _pairs_within(sizes: Iterable[int]) -> int:
    return sum(comb(size, 2) for size in sizes)


def _pairs_between(sizes: list[int]) -> int:
    all_pairs = comb(sum(sizes), 2)
    return all_pairs - _pairs_within(sizes)


def _best_match(overlap: Overlap, similarities: Sequence[float]) -> float:
    """The highest sum of similarities, when each chain is matched with at most one other.

    `similarities` has one for each pair of chains in `overlap.shared`. The match is solved for
    each set of chains that touch, so that a novel needs no dense matrix of all its chains.
    """
    if not overlap.shared:
        return 0.0
    key_chains, response_chains = np.array(list(overlap.shared)).T
    values = np.array(similarities, float)

    # A graph with a node for each chain, the key's first, and an edge for each pair.
    first_response_node = len(overlap.key_sizes)
    nodes = first_response_node + len(overlap.response_sizes)
    edges = (key_chains, response_chains + first_response_node)
    graph = sparse.coo_array((values, edges), shape=(nodes, nodes))
    _, component_of_node = connected_components(graph, directed=False)
    component_of_pair = component_of_node[key_chains]

    # Most pairs touch no other chain, and so leave nothing to choose.
    pairs_in_component = np.bincount(component_of_pair)
    is_alone = pairs_in_component[component_of_pair] == 1
    total = float(values[is_alone].sum())
    for component in np.unique(component_of_pair[~is_alone]):
        inside = component_of_pair == component
        total += _best_assignment(key_chains[inside], response_chains[inside], values[inside])
    return total


def _best_assignment(
    key_chains: NDArray[np.int64], response_chains: NDArray[np.int64], values: NDArray[np.float64]
) -> float:
    """`_best_match` for a few pairs, in a matrix that has only their chains."""
    distinct_keys, rows = np.unique(key_chains, return_inverse=True)
    distinct_responses, columns = np.unique(response_chains, return_inverse=True)
    matrix = np.zeros((len(distinct_keys), len(distinct_responses)))
    matrix[rows, columns] = values
    chosen = linear_sum_assignment(matrix, maximize=True)
    return float(matrix[chosen].sum())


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
