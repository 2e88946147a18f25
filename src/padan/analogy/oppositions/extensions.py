"""`padan.extensions`: two kinds of opposition that the formal definition cannot see.

    allomorphs       baca : membaca (read) and jual : menjual (sell)
    reduplication    buku : buku-buku (books) and anak : anak-anak (children)

In each line the two pairs do the same thing, but they add different letters, and so are no analogy.
Allomorphs are gathered from clusters, in `allomorphs.py`. Reduplication is found in the strings.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any

import regex

from padan.analogy.graphemes import with_carriers
from padan.analogy.oppositions.allomorphs import find_allomorphs
from padan.analogy.oppositions.environments import environments_of
from padan.analogy.oppositions.productivity import productivities
from padan.analogy.oppositions.repeats import distinct
from padan.analogy.results import Cluster, largest_first, members_of, settings_of
from padan.analogy.strings import normalise
from padan.display import Shown, ShownList

# Unlike in `re`, a word's characters include its marks here, as the vowel signs of `धीरे-धीरे`.
_DOUBLED = regex.compile(
    r"(?<![\w-])"  # not after a part of the same word
    r"(?P<word>\w{2,})(?P<joint>[- ]?)(?P=word)"
    r"(?![\w-])",  # nor before one
    regex.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Extension(Shown):
    """An opposition outside the formal definition. `padan.extensions` makes it.

    Attributes:
        kind: `allomorphs` or `reduplication`.
        label: the opposition written out, such as `X : X-X` or `… : mem… | … : men…`.
        pairs: the pairs that show it.
        clusters: the clusters that it gathers. A reduplication has none.
        environments: for each of those, when it is used, such as `before b` or `replaces t`.
        examples: for each of them, a pair that shows it well.

    Example:
        >>> [found] = padan.extensions([], corpus=["anak", "anak-anak", "buku", "buku-buku"])
        >>> found.kind, found.label, found.pairs[0]
        ('reduplication', 'X : X-X', ('anak', 'anak-anak'))
    """

    kind: str
    label: str
    pairs: tuple[tuple[str, str], ...]
    clusters: tuple[Cluster, ...] = ()
    environments: tuple[str, ...] = ()
    examples: tuple[tuple[str, str], ...] = ()

    def __setstate__(self, state: list[Any]) -> None:
        """An older pickle has fewer fields."""
        Extension.__init__(self, *state)

    def to_dict(self) -> dict[str, Any]:
        """The extension's JSONL record.

        Returns:
            Its kind as `extension`, its `label`, its `pairs`, the ids of its `clusters`, and their
            `environments`.

        Example:
            >>> padan.Extension("reduplication", "X : X-X", (("buku", "buku-buku"),)).to_dict()
            {'extension': 'reduplication', 'label': 'X : X-X', 'pairs': [['buku', 'buku-buku']],
             'clusters': [], 'environments': []}
        """
        return {
            "extension": self.kind,
            "label": self.label,
            "pairs": [list(pair) for pair in self.pairs],
            "clusters": [cluster.id for cluster in self.clusters],
            "environments": list(self.environments),
        }


def extensions(clusters: Iterable[Cluster], *, corpus: Iterable[str] = ()) -> list[Extension]:
    """Find allomorphs and full reduplication, which are no formal analogies.

    Args:
        clusters: the clusters among which to look for allomorphs.
        corpus: strings in which to look for reduplication, besides the clusters' own.

    Returns:
        The extensions, those with the most pairs first.

    Raises:
        InputError: if the clusters were found with different `unit` or `lowercase`, or `corpus` is
            not a list of strings.

    Example:
        >>> words = ["anak", "anak-anak", "buku", "buku-buku"]
        >>> for found in padan.extensions(padan.clusters(words), corpus=words):
        ...     print(found.label, len(found.pairs))
        X : X-X 2
    """
    ordered = largest_first(clusters)
    unit, lowercase = settings_of(ordered)
    strings = members_of(ordered).union(normalise(corpus, unit, lowercase))
    found = [*_allomorphs(ordered, strings), *_reduplications(strings)]
    return ShownList(sorted(found, key=lambda extension: -len(extension.pairs)))


def _allomorphs(clusters: list[Cluster], strings: set[str]) -> Iterator[Extension]:
    originals = list(distinct(clusters))
    for family in find_allomorphs(originals, productivities(originals, strings)):
        members = tuple(affix.cluster for affix in family)
        yield Extension(
            kind="allomorphs",
            label=" | ".join(cluster.label for cluster in members),
            pairs=tuple(chain.from_iterable(affix.pairs for affix in family)),
            clusters=members,
            environments=tuple(map(with_carriers, environments_of(family))),
            examples=tuple(affix.example for affix in family),
        )


def _reduplications(strings: set[str]) -> Iterator[Extension]:
    """One extension for each way to join the copies: `X-X`, `X X` and `XX`."""
    pairs_by_joint = defaultdict(list)
    for string in sorted(strings):
        for doubled in _DOUBLED.finditer(string):
            # `kupu-kupu` (butterfly) is no reduplication unless the corpus has `kupu` too.
            single = string[: doubled.end("word")] + string[doubled.end() :]
            is_one_letter_repeated = len(set(doubled["word"])) == 1
            if single in strings and not is_one_letter_repeated:
                pairs_by_joint[doubled["joint"]].append((single, string))

    for joint, pairs in pairs_by_joint.items():
        if len(pairs) > 1:
            yield Extension("reduplication", f"X : X{joint}X", tuple(pairs))
