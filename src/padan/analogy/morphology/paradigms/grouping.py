"""Merging linked words into groups, and choosing each group's lemma.

Every word starts alone, and the two groups that are closest are merged, again and again. Closeness
is the sum of the links between two groups, set against their sizes. So one accidental link, such as
`care : car`, may add a lone word to a group, but seldom joins two full paradigms.
"""

import heapq
from collections import defaultdict
from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from scipy.cluster.hierarchy import DisjointSet

from padan.analogy.morphology.paradigms.alternations import Link

_LEAST_CLOSENESS = 0.012
# With 1, closeness would be the mean link. Far forms of one lexeme have none, so that is too harsh.
_POWER_OF_SIZES = 0.75
# A lemma is well linked and short. Each letter costs it this factor.
_PRICE_OF_A_LETTER = 0.5
# `tulis : tulisan` says more to a reader than a stronger `tulisan : ditulis`.
_FAVOUR_OF_THE_LEMMA = 5


class Group(NamedTuple):
    """Words by their numbers, the lemma first, and the strongest links that connect them all."""

    members: list[int]
    links: list[Link]


def find_groups(words: Sequence[str], links: list[Link]) -> list[Group]:
    strongest: dict[tuple[int, int], Link] = {}
    for link in sorted(links, key=attrgetter("weight"), reverse=True):
        _, left, right, _ = link
        strongest.setdefault((left, right) if left < right else (right, left), link)
    merged = _merge(len(words), list(strongest.values()))
    group_of = [merged[word] for word in range(len(words))]

    links_within: dict[int, list[Link]] = defaultdict(list)
    linkedness = [0.0] * len(words)
    for link in strongest.values():
        if group_of[link.left] == group_of[link.right]:
            links_within[group_of[link.left]].append(link)
            linkedness[link.left] += link.weight
            linkedness[link.right] += link.weight

    def fitness_as_lemma(member: int) -> float:
        return linkedness[member] * _PRICE_OF_A_LETTER ** len(words[member])

    groups = []
    for subset in merged.subsets():
        members = sorted(subset, key=lambda member: (len(words[member]), member))
        lemma = max(members, key=fitness_as_lemma)
        members.remove(lemma)
        groups.append(Group([lemma, *members], _tree(lemma, links_within[group_of[lemma]])))
    return groups


def _tree(lemma: int, links: list[Link]) -> list[Link]:
    """The strongest links that connect a group, by Kruskal's algorithm."""

    def worth(link: Link) -> float:
        return link.weight * (_FAVOUR_OF_THE_LEMMA if lemma in (link.left, link.right) else 1)

    connected = DisjointSet(word for link in links for word in (link.left, link.right))
    tree = []
    for link in sorted(links, key=worth, reverse=True):
        if connected.n_subsets == 1:
            break
        if connected.merge(link.left, link.right):
            tree.append(link)
    return tree


def _merge(word_count: int, links: list[Link]) -> DisjointSet:
    # For each group, by one of its members: its size, and its summed links to each other group.
    sizes = [1] * word_count
    ties: list[dict[int, float]] = [{} for _ in range(word_count)]
    for weight, left, right, _ in links:
        ties[left][right] = ties[right][left] = weight

    # An entry has the sizes that its groups had then, which tell if it is out of date.
    queue = [(-weight, left, right, 1, 1) for weight, left, right, _ in links]
    queue = [entry for entry in queue if -entry[0] >= _LEAST_CLOSENESS]
    heapq.heapify(queue)
    merged = DisjointSet(range(word_count))
    while queue:
        _, kept, gone, kept_size, gone_size = heapq.heappop(queue)
        if (sizes[kept], sizes[gone]) != (kept_size, gone_size):
            continue
        merged.merge(kept, gone)
        sizes[kept] += gone_size
        sizes[gone] = 0
        del ties[kept][gone], ties[gone][kept]
        for other, weight in ties[gone].items():
            del ties[other][gone]
            ties[other][kept] = ties[kept][other] = ties[kept].get(other, 0) + weight
        for other, weight in ties[kept].items():
            closeness = weight / (sizes[kept] * sizes[other]) ** _POWER_OF_SIZES
            if closeness >= _LEAST_CLOSENESS:
                heapq.heappush(queue, (-closeness, kept, other, sizes[kept], sizes[other]))
    return merged
