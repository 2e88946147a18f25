"""Analogies and clusters straight from their definitions, to test the fast search against.

There are no fingerprints and no bit tricks here, and the distance is RapidFuzz's, not Padan's.
`symbols` turns a string into its symbols: `str` for characters, and `str.split` for words.
"""

from collections import Counter, defaultdict
from itertools import combinations, permutations

from rapidfuzz.distance import Indel


def spellings(a, b, c, d):
    """The eight ways to write `a : b :: c : d`."""
    return [
        (a, b, c, d),
        (c, d, a, b),
        (b, a, d, c),
        (d, c, b, a),
        # The same four, with the two middle terms exchanged.
        (a, c, b, d),
        (c, a, d, b),
        (b, d, a, c),
        (d, b, c, a),
    ]


def groups(strings, symbols):
    """The lists of ratios that have one count difference and one distance."""
    distinct = sorted(set(strings) - {""})
    found = defaultdict(list)
    for ratio in permutations(distinct, 2):
        left, right = map(symbols, ratio)
        difference = _count_difference(left, right)
        if _is_right_way_round(left, right, difference):
            distance = Indel.distance(left, right)
            found[difference, distance].append(ratio)
    return found.values()


def holds(one, other, symbols):
    """Whether two ratios of one group form an analogy. A ratio does so with itself."""
    if one == _reverse(other):
        return False
    a, b = map(symbols, one)
    c, d = map(symbols, other)
    return Indel.distance(a, c) == Indel.distance(b, d)


def analogies(strings, symbols=str):
    """Each analogy once, in its least spelling."""
    found = set()
    for group in groups(strings, symbols):
        for one, other in combinations(group, 2):
            if holds(one, other, symbols):
                found.add(min(spellings(*one, *other)))
    return sorted(found)


def clusters(strings, quality=0.9, symbols=str):
    """Each cluster, as its pairs and their numbers of analogies."""
    found = []
    for group in groups(strings, symbols):
        found += _greedy(group, quality, symbols)
    return sorted(found)


def _count_difference(left, right):
    counts = Counter(left)
    counts.subtract(right)
    differing = [(symbol, count) for symbol, count in counts.items() if count]
    return tuple(sorted(differing))


def _is_right_way_round(left, right, difference):
    """The shorter is on the left, or else the one with more of the first symbol that differs."""
    if len(left) != len(right):
        return len(left) < len(right)
    if not difference:
        return True  # Anagrams count both ways round.
    _, first_count = difference[0]
    return first_count > 0


def _reverse(ratio):
    left, right = ratio
    return right, left


def _greedy(group, quality, symbols):
    """The clusters of one group, by section 4.3 of Lepage and Goh (2009)."""
    related = {}
    for one in group:
        related[one] = {other for other in group if holds(one, other, symbols)}

    while group:
        counts = _analogies_among(group, related)
        # Of equals, `max` takes the first.
        seed = max(group, key=counts.get)
        members = [ratio for ratio in group if ratio in related[seed]]
        if len(members) == 1:
            return
        counts = _trim(members, seed, related, quality)
        yield tuple(members), tuple(counts.values())
        gone = {*members, *map(_reverse, members)}
        group = [ratio for ratio in group if ratio not in gone]


def _trim(members, seed, related, quality):
    """Drop members until they are a cluster, and return the analogies of those that are left."""
    while True:
        counts = _analogies_among(members, related)
        rate = sum(counts.values()) / len(members) ** 2
        twins = [ratio for ratio in members if _reverse(ratio) in members]
        if not twins and rate >= quality:
            return counts
        candidates = twins or [ratio for ratio in members if ratio != seed]
        # Of equals, the last goes.
        members.remove(min(reversed(candidates), key=counts.get))


def _analogies_among(ratios, related):
    """For each of these ratios, with how many of them it forms an analogy."""
    return {ratio: len(related[ratio].intersection(ratios)) for ratio in ratios}
