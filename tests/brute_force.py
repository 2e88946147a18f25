"""Analogies and clusters from their definitions, with no fingerprints and no bit tricks."""

from collections import Counter, defaultdict
from itertools import combinations, permutations

from rapidfuzz.distance import Indel


def spellings(a, b, c, d):
    same = [(a, b, c, d), (c, d, a, b), (b, a, d, c), (d, c, b, a)]
    return same + [(w, y, x, z) for w, x, y, z in same]


def groups(strings, symbols):
    """Ratios by count difference and distance, the shorter string on the left."""
    found = defaultdict(list)
    for a, b in permutations(sorted(set(strings) - {""}), 2):
        x, y = symbols(a), symbols(b)
        counts = Counter(x)
        counts.subtract(y)
        difference = tuple(sorted(item for item in counts.items() if item[1]))
        if len(x) < len(y) or (len(x) == len(y) and (not difference or difference[0][1] > 0)):
            found[difference, Indel.distance(x, y)].append((a, b))
    return found.values()


def holds(one, other, symbols):
    (a, b), (c, d) = one, other
    return (a, b) != (d, c) and Indel.distance(symbols(a), symbols(c)) == Indel.distance(
        symbols(b), symbols(d)
    )


def analogies(strings, symbols=str):
    pairs = (pair for group in groups(strings, symbols) for pair in combinations(group, 2))
    return sorted(
        {min(spellings(*one, *other)) for one, other in pairs if holds(one, other, symbols)}
    )


def clusters(strings, quality=0.9, symbols=str):
    """Each cluster as its pairs and their analogy counts."""
    return sorted(
        cluster
        for group in groups(strings, symbols)
        for cluster in _greedy(group, quality, symbols)
    )


def _greedy(group, quality, symbols):
    related = {one: {other for other in group if holds(one, other, symbols)} for one in group}
    while group:
        seed = max(group, key=lambda ratio: len(related[ratio].intersection(group)))
        members = [ratio for ratio in group if ratio in related[seed]]
        if len(members) == 1:
            return
        while True:
            counts = {ratio: len(related[ratio].intersection(members)) for ratio in members}
            twins = [ratio for ratio in members if ratio[::-1] in members]
            if not twins and sum(counts.values()) / len(members) ** 2 >= quality:
                break
            members.remove(
                min(reversed(twins or [r for r in members if r != seed]), key=counts.get)
            )
        yield tuple(members), tuple(counts.values())
        group = [ratio for ratio in group if ratio not in members and ratio[::-1] not in members]
