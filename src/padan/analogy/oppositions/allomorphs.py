"""Finding allomorphs: affixes that do one job, and among which the edge of the stem chooses.

The Indonesian active prefix makes a cluster for each of its forms:

    … : mem…     baca : membaca (read), beli : membeli (buy)          before b
    t… : men…    tulis : menulis (write), tarik : menarik (pull)      replaces t
    … : meng…    ambil : mengambil (take), isi : mengisi (fill)       before a, i

They are gathered into one family because they look alike, share no stems, and each has stems of its
own kind. The passive `… : di…` does not look like them, and takes the stems of all three.

A suffix is read backwards, from the end of the word, so that one set of rules serves both ends.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from os.path import commonprefix
from typing import Any, NamedTuple

from padan.analogy.morphology.letters import find_vowels
from padan.analogy.oppositions.differences import LEFT, RIGHT, cuts_of
from padan.analogy.oppositions.edits import LEFT_END, LEFT_START
from padan.analogy.oppositions.productivity import Pair, Productivity
from padan.analogy.results import Cluster

# With fewer pairs, two clusters may have different stems by chance.
_LEAST_PAIRS = 4
# Allomorphs have this many outer letters in common, as `mem` and `meng` have `me`.
_LEAST_SHARED_LETTERS = 2
_MOST_LENGTH_DIFFERENCE = 2
# Affixes that differ in a consonant are more often two than one, so they need more evidence.
_LEAST_PAIRS_IF_UNLIKE = 10
# The share of the smaller one's bases that the other may have too.
_MOST_SHARED_BASES = 0.25
# If more of its forms have a shorter base, the letter that an affix replaces is an affix too.
_MOST_PLAINLY_MADE = 0.5

# An affix owns an edge if that is over this many times as common in its bases as in its rival's.
_OWNER_RATIO = 3
# The share of an allomorph's bases that must have an edge that it owns.
_OWN_SHARE = 0.6
# It also needs this many bases for each one with that edge that the rival has.
_LEAST_BESIDE_A_RIVAL = 0.5


class Edge(NamedTuple):
    """Three views of the end of a stem that an affix meets. For the start of `trik` they are:

    Attributes:
        letter: `t`.
        opening: that and the class of the next letter: `t`, and then a consonant.
        vowel: the nearest vowel, `i`.
    """

    letter: str
    opening: tuple[str, bool]
    vowel: str


class Allomorph(NamedTuple):
    """An affix at one end of the word, read from that end inwards.

    Attributes:
        cluster: the cluster that shows it.
        pairs: those of its pairs that are evidence.
        example: one of those that shows it well.
        is_suffix: whether it is at the end of the word.
        letters: the affix itself, backwards for a suffix.
        taken_off: an affix that the bases have there, such as the `di` of `di… : mem…`.
        replaced: the letter of the stem that gives way to it, if any.
        edges: that of each pair's stem.
        vowels: those of the language.
    """

    cluster: Cluster
    pairs: list[Pair]
    example: Pair
    is_suffix: bool
    letters: str
    taken_off: str
    replaced: str
    edges: list[Edge]
    vowels: frozenset[str]

    def count_edges(self, view: str) -> Counter[Any]:
        """How many of its stems have each value of one field of `Edge`."""
        return Counter(getattr(edge, view) for edge in self.edges)


Family = tuple[Allomorph, ...]
# What the members of a family have in common: the end, the affix that they take off there, and the
# texts of their other edits, such as the `kan` of `mem…kan`.
_Context = tuple[bool, str, tuple[str, ...]]


def find_allomorphs(clusters: Sequence[Cluster], judged: Sequence[Productivity]) -> list[Family]:
    """The families among these clusters, of which `judged` has the productivities."""
    affixing = [
        (cluster, productivity)
        for cluster, productivity in zip(clusters, judged, strict=True)
        if cluster.kind == "affix" and productivity.is_productive
    ]
    affixing.sort(key=lambda each: -each[1].score)
    vowels = find_vowels({base for _, productivity in affixing for base, _ in productivity.sure})

    plain_bases: dict[str, list[str]] = defaultdict(list)
    for _, productivity in affixing:
        for base, form in productivity.sure:
            if base in form:
                plain_bases[form].append(base)

    # Each affix goes into the first family with all of whose members it alternates.
    by_context: dict[_Context, list[list[Allomorph]]] = defaultdict(list)
    for context, affix in _affixes(affixing, vowels):
        if affix.replaced and not affix.taken_off and _replaces_an_affix(affix, plain_bases):
            continue
        for family in by_context[context]:
            if _may_join(affix, family):
                family.append(affix)
                break
        else:
            by_context[context].append([affix])

    # A cluster with an affix at each end may be in two families. It stays in the larger one.
    all_families = [family for families in by_context.values() for family in families]
    gathered: set[str] = set()
    found = []
    for family in sorted(all_families, key=len, reverse=True):
        members = tuple(affix for affix in family if affix.cluster.id not in gathered)
        if len(members) > 1:
            gathered.update(affix.cluster.id for affix in members)
            found.append(members)
    return found


def _affixes(
    affixing: list[tuple[Cluster, Productivity]], vowels: frozenset[str]
) -> Iterator[tuple[_Context, Allomorph]]:
    """Each way to read each cluster as a prefix or a suffix."""
    all_cuts = cuts_of([cluster.pairs for cluster, _ in affixing], "char")
    for (cluster, productivity), cuts in zip(affixing, all_cuts, strict=True):
        pairs = productivity.sure
        if len(pairs) < _LEAST_PAIRS:
            continue
        cut_of = dict(zip(cluster.pairs, cuts, strict=True))
        model = pairs[0]
        for is_suffix in (False, True):
            inwards = slice(None, None, -1 if is_suffix else 1)
            old, *other_old = cut_of[model].parts(model, LEFT)[inwards]
            new, *other_new = cut_of[model].parts(model, RIGHT)[inwards]
            # Each base from the edit inwards, with what the edit takes off.
            if is_suffix:
                bases = [pair[LEFT][: cut_of[pair].edits[-1][LEFT_END]][::-1] for pair in pairs]
                outside = model[LEFT][cut_of[model].edits[-1][LEFT_END] :]
            else:
                bases = [pair[LEFT][cut_of[pair].edits[0][LEFT_START] :] for pair in pairs]
                outside = model[LEFT][: cut_of[model].edits[0][LEFT_START]][::-1]
            if not new or outside[:1].isalpha():
                continue
            # One letter of the stem may give way, as in `tulis : menulis`. The rest is an affix.
            for affix_length in sorted({len(old), max(len(old) - 1, 0)}):
                taken_off, replaced = old[inwards][:affix_length], old[inwards][affix_length:]
                if len(taken_off) == 1 or (not taken_off and len(new) <= len(old)):
                    continue
                edges = [edge_of(base[affix_length:], vowels) for base in bases]
                affix = Allomorph(
                    cluster,
                    pairs,
                    productivity.example,
                    is_suffix,
                    new[inwards],
                    taken_off,
                    replaced,
                    edges,
                    vowels,
                )
                yield (is_suffix, taken_off, (*other_old, *other_new)), affix


def edge_of(inwards: str, vowels: frozenset[str]) -> Edge:
    """The edge of a stem whose letters are given from that edge inwards."""
    inwards = inwards.lower()
    vowel = next((letter for letter in inwards if letter in vowels), "")
    return Edge(inwards[:1], (inwards[:1], inwards[1:2] in vowels), vowel)


def _replaces_an_affix(affix: Allomorph, plain_bases: dict[str, list[str]]) -> bool:
    """`walks : walking` does, since the corpus has `walk : walking`. `bake : baking` does not."""
    plainly_made = sum(
        any(len(plain) < len(base) for plain in plain_bases.get(form, ()))
        for base, form in affix.pairs
    )
    return plainly_made > _MOST_PLAINLY_MADE * len(affix.pairs)


def _may_join(affix: Allomorph, family: list[Allomorph]) -> bool:
    looks_alike = any(_look_alike(affix, member) for member in family)
    return looks_alike and all(_complete_each_other(affix, member) for member in family)


def _look_alike(one: Allomorph, other: Allomorph) -> bool:
    shorter, longer = sorted([len(one.letters), len(other.letters)])
    shared = len(commonprefix([one.letters, other.letters]))
    if shared >= _LEAST_SHARED_LETTERS and longer - shorter <= _MOST_LENGTH_DIFFERENCE:
        return True
    # One shared letter is enough for a suffix that is no longer than that: `-s` and `-es`.
    if one.is_suffix and shared == shorter == longer - 1:
        return True

    # The vowels may agree with the stem, and so may the consonant next to it: Turkish `-de`, `-ta`.
    is_large = min(len(one.pairs), len(other.pairs)) >= _LEAST_PAIRS_IF_UNLIKE
    if shorter != longer or shorter < _LEAST_SHARED_LETTERS or one.replaced or other.replaced:
        return False
    *outer, innermost = (
        letter == rival or one.vowels >= {letter, rival}
        for letter, rival in zip(one.letters, other.letters, strict=True)
    )
    return is_large and all(outer) and (innermost or shared > 0)


def _complete_each_other(one: Allomorph, other: Allomorph) -> bool:
    """Whether they have different bases, which the edge tells apart."""
    shared_bases = {base for base, _ in one.pairs} & {base for base, _ in other.pairs}
    if len(shared_bases) > _MOST_SHARED_BASES * min(len(one.pairs), len(other.pairs)):
        return False
    if one.replaced or other.replaced:
        return _holds_its_letter(one, rival=other) and _holds_its_letter(other, rival=one)
    for view in Edge._fields:
        own, others = one.count_edges(view), other.count_edges(view)
        if _has_own_edges(own, others) and _has_own_edges(others, own):
            return True
    return False


def _holds_its_letter(affix: Allomorph, rival: Allomorph) -> bool:
    """Whether the rival leaves it the stems with the letter that it replaces, if any."""
    rivals_bases = rival.count_edges("letter")[affix.replaced]
    is_same_letter = bool(affix.replaced) and affix.replaced == rival.replaced
    return not is_same_letter and len(affix.pairs) >= _LEAST_BESIDE_A_RIVAL * rivals_bases


def _has_own_edges(own: Counter[Any], rivals: Counter[Any]) -> bool:
    owned = 0
    for edge, bases in own.items():
        # A base is no evidence for itself.
        own_share = (bases - 1) / (own.total() - 1)
        is_typical = own_share > _OWNER_RATIO * rivals[edge] / rivals.total()
        if is_typical and bases >= _LEAST_BESIDE_A_RIVAL * rivals[edge]:
            owned += bases
    return owned >= _OWN_SHARE * own.total()
