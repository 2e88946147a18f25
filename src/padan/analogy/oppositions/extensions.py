"""Two kinds of pattern that the formal definition cannot see. Their pairs are no analogies with one another."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from os.path import commonprefix
from typing import Any, NamedTuple

from padan.analogy.oppositions.differences import cuts_of
from padan.analogy.oppositions.repeats import distinct
from padan.analogy.results import Cluster, largest_first, members_of, settings_of
from padan.analogy.strings import normalise

_LEAST_PAIRS = 5
"""With fewer, two clusters may have different stems by chance."""
_OWN_SHARE = 0.75
"""The share of an allomorph's bases that must start (or end) in a letter for which it is the usual form."""

_DOUBLED = re.compile(r"(?<![\w-])(\w{2,})([- ]?)\1(?![\w-])", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Extension:
    """An opposition outside the formal definition."""

    kind: str
    """`allomorphs` or `reduplication`."""
    label: str
    pairs: tuple[tuple[str, str], ...]
    clusters: tuple[Cluster, ...] = ()
    """The clusters that it gathers."""

    def to_dict(self) -> dict[str, Any]:
        pairs, ids = [list(pair) for pair in self.pairs], [cluster.id for cluster in self.clusters]
        return {"extension": self.kind, "label": self.label, "pairs": pairs, "clusters": ids}


def extensions(clusters: Iterable[Cluster], *, corpus: Iterable[str] = ()) -> list[Extension]:
    """The allomorphs among the clusters, and the full reduplications among their strings and `corpus`."""
    ordered = largest_first(clusters)
    strings = members_of(ordered).union(normalise(corpus, *settings_of(ordered)))
    return sorted(
        [*_allomorphs(ordered), *_reduplications(strings)], key=lambda found: -len(found.pairs)
    )


def _reduplications(strings: set[str]) -> Iterator[Extension]:
    pairs = defaultdict(list)
    for string in sorted(strings):
        for match in _DOUBLED.finditer(string):
            single = string[: match.end(1)] + string[match.end() :]
            if single in strings and len(set(match[1])) > 1:
                pairs[match[2]].append((single, string))
    return (
        Extension("reduplication", f"X : X{joint}X", tuple(own))
        for joint, own in pairs.items()
        if len(own) > 1
    )


class _Affix(NamedTuple):
    """An affix at one end of the word, read from that end inwards."""

    cluster: Cluster
    fixed: tuple[bool, tuple[str, ...]]
    """Which end, and the edit at the other end."""
    old: str
    new: str
    edges: Counter[str]
    """The bases' letters at that end."""


def _allomorphs(clusters: list[Cluster]) -> Iterator[Extension]:
    """Allomorphs look alike, and are in complementary distribution: the edge of the stem chooses among them."""
    large = [cluster for cluster in clusters if len(cluster) >= _LEAST_PAIRS]
    families: dict[object, list[list[_Affix]]] = defaultdict(list)
    for affix in _affixes([cluster for cluster in distinct(large) if cluster.kind == "affix"]):
        alike = families[affix.fixed]
        family = next((f for f in alike if all(_alternate(affix, other) for other in f)), None)
        if family is None:
            alike.append(family := [])
        family.append(affix)
    gathered: set[str] = set()
    for family in sorted((f for alike in families.values() for f in alike), key=lambda f: -len(f)):
        members = tuple(affix.cluster for affix in family)
        if len(members) > 1 and gathered.isdisjoint(cluster.id for cluster in members):
            gathered.update(cluster.id for cluster in members)
            label = " | ".join(cluster.label for cluster in members)
            yield Extension(
                "allomorphs", label, tuple(pair for c in members for pair in c.pairs), members
            )


def _affixes(clusters: list[Cluster]) -> Iterator[_Affix]:
    for cluster, cuts in zip(
        clusters, cuts_of([c.pairs for c in clusters], settings_of(clusters)[0]), strict=True
    ):
        regular = [
            (pair, cut) for pair, cut in zip(cluster.pairs, cuts, strict=True) if cut.regular
        ]
        if len(regular) < max(_LEAST_PAIRS, 2 * len(cuts) / 3):
            continue
        pair, cut = regular[0]
        old, new = cut.parts(pair, 0), cut.parts(pair, 1)
        for at_end in (False, True):
            edit, step = (-1, -1) if at_end else (0, 1)
            bases = [
                own[0][: c.edits[-1][1]][::-1] if at_end else own[0][c.edits[0][0] :]
                for own, c in regular
            ]
            outer = cluster.label.rpartition(" : ")[2][::step][:2]
            # One letter of the stem may give way (tulis : menulis); more would be another affix.
            if (
                not re.match(r"…\w", outer)
                and re.fullmatch(r"\w?", old[edit])
                and len(new[edit]) > len(old[edit])
            ):
                edges = Counter(base[:1].lower() for base in bases)
                fixed = at_end, old[::step][1:] + new[::step][1:]
                yield _Affix(cluster, fixed, old[edit], new[edit][::step], edges)


def _alternate(one: _Affix, other: _Affix) -> bool:
    if (
        8 * one.edges.total() < other.edges.total()
    ):  # Beside a large cluster, a small one is more often chance.
        return False
    # One shared letter is enough only at the end of a word, for an affix that is no longer: -s, -es.
    at_end = one.fixed[0]
    alike = len(commonprefix([one.new, other.new])) >= (
        min(2, len(one.new), len(other.new)) if at_end else 2
    )
    return (
        alike
        and abs(len(one.new) - len(other.new)) <= 2
        and _has_own_stems(one, other)
        and _has_own_stems(other, one)
    )


def _has_own_stems(affix: _Affix, rival: _Affix) -> bool:
    own = sum(count for letter, count in affix.edges.items() if count > 2 * rival.edges[letter])
    return own >= _OWN_SHARE * affix.edges.total()
