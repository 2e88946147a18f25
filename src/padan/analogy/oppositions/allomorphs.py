"""Finding allomorphs: affixes that do one job, and among which the edge of the stem chooses.

The Indonesian active prefix makes a cluster for each of its forms:

    … : mem…     baca : membaca (read), beli : membeli (buy)          stems in b
    … : men…     jual : menjual (sell), cari : mencari (seek)         stems in j, c, d
    … : meng…    ambil : mengambil (take), isi : mengisi (fill)       stems in a vowel

They are gathered into one family because they look alike, and each has first letters of its own.
The passive `… : di…` does not look like them, and takes the stems of all three.

A suffix is read backwards, from the end of the word, so that one set of rules serves both ends.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from os.path import commonprefix
from typing import NamedTuple

from padan.analogy.oppositions.differences import LEFT, RIGHT, Cut, cuts_of
from padan.analogy.oppositions.edits import LEFT_END, LEFT_START
from padan.analogy.oppositions.labels import GAP
from padan.analogy.oppositions.repeats import distinct
from padan.analogy.oppositions.sides import Sides, sides_of
from padan.analogy.results import Cluster, settings_of

# With fewer pairs, two clusters may have different stems by chance.
_LEAST_PAIRS = 5
# The share of a cluster's pairs that must have its pattern.
_LEAST_REGULAR_SHARE = 2 / 3
# Beside a cluster that is over this many times as large, a small one is more often chance.
_MOST_SIZE_RATIO = 8

# Allomorphs have this many outer letters in common, as `mem` and `meng` have `me`.
_LEAST_SHARED_LETTERS = 2
_MOST_LENGTH_DIFFERENCE = 2

# An affix owns a letter if it has over this many times as many bases with it as its rival has.
_OWNER_RATIO = 2
# The share of an allomorph's bases that must start (or end) in a letter that it owns.
_OWN_SHARE = 0.75

# Read from one end, a side that starts so has the stem at that end, and its affix further in.
_STEM_FIRST = re.compile(rf"{GAP}\w")
# One letter of the stem may give way, as in `tulis : menulis` (write). More would be another affix.
_ONE_LETTER_AT_MOST = re.compile(r"\w?")


class _Affix(NamedTuple):
    """An affix at one end of the word, read from that end inwards.

    Attributes:
        cluster: the cluster that shows it.
        is_suffix: whether it is at the end of the word.
        letters: the affix itself, backwards for a suffix.
        other_edits: the texts of the cluster's other edits, such as the `kan` of `mem…kan`.
        edges: how many of its bases have each letter at that end.
    """

    cluster: Cluster
    is_suffix: bool
    letters: str
    other_edits: tuple[str, ...]
    edges: Counter[str]


def find_allomorphs(clusters: list[Cluster]) -> Iterator[tuple[Cluster, ...]]:
    """The families of allomorphs among the clusters, which must come largest first."""
    large = [cluster for cluster in clusters if len(cluster) >= _LEAST_PAIRS]
    affixing = [cluster for cluster in distinct(large) if cluster.kind == "affix"]
    families = _families(_affixes(affixing))

    # A cluster with an affix at each end may be in two families. It stays in the larger one.
    gathered: set[str] = set()
    for family in sorted(families, key=len, reverse=True):
        members = tuple(affix.cluster for affix in family)
        ids = [cluster.id for cluster in members]
        if len(members) > 1 and gathered.isdisjoint(ids):
            gathered.update(ids)
            yield members


def _families(affixes: Iterator[_Affix]) -> list[list[_Affix]]:
    """Put each affix into the first family with all of whose members it alternates."""
    # Only affixes at the same end, of clusters that are otherwise the same, can alternate.
    by_context: dict[tuple[bool, tuple[str, ...]], list[list[_Affix]]] = defaultdict(list)
    for affix in affixes:
        candidates = by_context[affix.is_suffix, affix.other_edits]
        for family in candidates:
            if all(_alternate(affix, member) for member in family):
                family.append(affix)
                break
        else:
            candidates.append([affix])
    return [family for families in by_context.values() for family in families]


def _affixes(clusters: list[Cluster]) -> Iterator[_Affix]:
    """The prefix and the suffix of each cluster, where it has them."""
    unit, _ = settings_of(clusters)
    all_cuts = cuts_of([cluster.pairs for cluster in clusters], unit)
    for cluster, sides, cuts in zip(clusters, sides_of(clusters), all_cuts, strict=True):
        cut_pairs = zip(cluster.pairs, cuts, strict=True)
        regular = [(pair, cut) for pair, cut in cut_pairs if cut.regular]
        if len(regular) < _LEAST_PAIRS or len(regular) / len(cuts) < _LEAST_REGULAR_SHARE:
            continue
        for is_suffix in (False, True):
            affix = _affix_at_end(cluster, sides, regular, is_suffix)
            if affix is not None:
                yield affix


def _affix_at_end(
    cluster: Cluster, sides: Sides, regular: list[tuple[tuple[str, str], Cut]], is_suffix: bool
) -> _Affix | None:
    """The affix that the cluster's regular pairs add at one end of the word, if they add one."""
    inwards = slice(None, None, -1 if is_suffix else 1)
    if _STEM_FIRST.match(sides.right[inwards]):
        return None

    model, model_cut = regular[0]
    old, *other_old = model_cut.parts(model, LEFT)[inwards]
    new, *other_new = model_cut.parts(model, RIGHT)[inwards]
    if not _ONE_LETTER_AT_MOST.fullmatch(old) or len(new) <= len(old):
        return None

    edges = Counter(_edge_letter(base, cut, is_suffix) for (base, _), cut in regular)
    return _Affix(cluster, is_suffix, new[inwards], (*other_old, *other_new), edges)


def _edge_letter(base: str, cut: Cut, is_suffix: bool) -> str:
    """The letter of the base that the affix meets, or replaces: `b` in `baca : membaca`."""
    if is_suffix:
        end = cut.edits[-1][LEFT_END]
        return base[:end][-1:].lower()
    start = cut.edits[0][LEFT_START]
    return base[start : start + 1].lower()


def _alternate(affix: _Affix, earlier: _Affix) -> bool:
    """Whether two affixes look alike, and go with different stems."""
    if _MOST_SIZE_RATIO * affix.edges.total() < earlier.edges.total():
        return False
    return (
        _look_alike(affix, earlier)
        and _has_own_stems(affix, rival=earlier)
        and _has_own_stems(earlier, rival=affix)
    )


def _look_alike(one: _Affix, other: _Affix) -> bool:
    shorter, longer = sorted([len(one.letters), len(other.letters)])
    needed = _LEAST_SHARED_LETTERS
    # One shared letter is enough only for a suffix that is no longer than that: `-s` and `-es`.
    if one.is_suffix:
        needed = min(needed, shorter)
    shared = len(commonprefix([one.letters, other.letters]))
    return shared >= needed and longer - shorter <= _MOST_LENGTH_DIFFERENCE


def _has_own_stems(affix: _Affix, rival: _Affix) -> bool:
    """Whether most of the affix's bases have a letter at their edge that the rival seldom has."""
    own_bases = 0
    for letter, bases in affix.edges.items():
        if bases > _OWNER_RATIO * rival.edges[letter]:
            own_bases += bases
    return own_bases >= _OWN_SHARE * affix.edges.total()
