"""What the edge of a word allows, for all that predict forms from clusters.

An affix with allomorphs takes the form that the words with the most similar edge have: `tarik`
(pull) becomes `menarik`, whichever of the clusters `… : mem…` and `t… : men…` is asked.

A small corpus may show only one allomorph. If all ten bases of `… : mem…` start with `b`, that is
no accident, and `makan` (eat) gets no form at all.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import cached_property
from typing import NamedTuple

from padan.analogy.morphology.letters import LONGEST_WORD
from padan.analogy.morphology.voting import Pair, Voter
from padan.analogy.oppositions.allomorphs import Allomorph, Family, edge_of, find_allomorphs
from padan.analogy.oppositions.productivity import Productivity, productivities
from padan.analogy.results import Cluster

# The first and the last letter of a word.
_ENDS = (0, -1)
_LEAST_BASES = 5
# An affix is selective if over this share of the words has an edge that none of its bases has,
_LEAST_SHARE_UNSEEN = 0.3
# and if a new base brings a new edge this many times less often than that.
_SELECTIVE_RATIO = 5
# A word of the corpus is preferred if it has at least this share of the votes.
_LEAST_SHARE = 0.02


def is_word(string: str) -> bool:
    return 0 < len(string) <= LONGEST_WORD and " " not in string


class EdgeCounts:
    """How many words of a corpus start with each letter, and end in it."""

    def __init__(self, strings: Collection[str]) -> None:
        words = list(filter(is_word, strings))
        self._counts = {end: Counter(word[end].lower() for word in words) for end in _ENDS}

    def selection_of(self, pairs: Sequence[Pair]) -> "Selection":
        """The letters to which the change that these pairs make is limited, at either end."""
        allowed: dict[int, frozenset[str]] = {}
        if len(pairs) < _LEAST_BASES or not all(is_word(base + form) for base, form in pairs):
            return Selection(allowed)
        for end, all_words in self._counts.items():
            changes_this_end = 2 * sum(base[end] != form[end] for base, form in pairs) > len(pairs)
            bases = Counter(base[end].lower() for base, _ in pairs)
            unseen = sum(count for letter, count in all_words.items() if letter not in bases)
            unseen_share = unseen / max(all_words.total(), 1)
            # Good and Turing's estimate: new letters will come as often as lone ones have.
            lone_letters = sum(count == 1 for count in bases.values())
            new_share = (lone_letters + 0.5) / (len(pairs) + 1)
            is_selective = unseen_share > max(_LEAST_SHARE_UNSEEN, _SELECTIVE_RATIO * new_share)
            if changes_this_end and is_selective:
                allowed[end] = frozenset(bases)
        return Selection(allowed)


class Selection(NamedTuple):
    """For each end at which an affix is selective, the letters that a base may have there."""

    letters: dict[int, frozenset[str]]

    def admits(self, string: str) -> bool:
        if not is_word(string):
            return True
        return all(string[end].lower() in letters for end, letters in self.letters.items())


class Prediction(NamedTuple):
    """A form, the cluster of the allomorph that it has, and a pair of that cluster like it."""

    form: str
    cluster: Cluster
    witness: Pair


class Allomorphy:
    """One family of allomorphs, which chooses among its members.

    Attributes:
        only_adds: whether its bases are bare, and not forms with another affix.
        forms: the words of the corpus that have it.
    """

    def __init__(self, family: Family, edge_counts: EdgeCounts, corpus: Collection[str]) -> None:
        self._corpus = corpus
        self._affix_of = {pair: affix for affix in family for pair in affix.pairs}
        self._vowels = family[0].vowels
        self._selection = edge_counts.selection_of(list(self._affix_of))
        self.only_adds = any(base in form for base, form in self._affix_of)
        self.forms = frozenset(form for _, form in self._affix_of)

    @cached_property
    def _voter(self) -> Voter:
        """Its two groups are named by whether they go backwards, from a form to its base."""
        pairs = list(self._affix_of)
        groups = {False: pairs, True: [(form, base) for base, form in pairs]}
        return Voter(groups, self._vowels)

    def predict(self, word: str, backwards: bool = False) -> Prediction | None:
        """The form of a base, or backwards the base of a form. None if no allomorph fits."""
        if not is_word(word) or not (backwards or self._selection.admits(word)):
            return None
        votes = self._voter.vote(word, backwards)
        # `mengirim` could come from `irim` or from `kirim` (send). The corpus may know which.
        votes.sort(key=lambda vote: vote.form not in self._corpus or vote.share < _LEAST_SHARE)
        for vote in votes:
            one, other = self._voter.voters_for(vote, backwards)[0]
            witness = (other, one) if backwards else (one, other)
            affix = self._affix_of[witness]
            if backwards or self._may_replace(affix, word):
                return Prediction(vote.form, affix.cluster, witness)
        return None

    def _may_replace(self, affix: Allomorph, word: str) -> bool:
        """A letter that has only given way before vowels stays before a consonant: `mengkritik`."""
        if not affix.replaced:
            return True
        inwards = word[::-1] if affix.is_suffix else word
        opening = edge_of(inwards[len(affix.taken_off) :], self._vowels).opening
        return any(edge.opening == opening for edge in affix.edges)


class Conditions:
    """The conditions on the affixes of some clusters, of which `judged` has the productivities.

    Attributes:
        accidents: the ids of the clusters that are not productive.
    """

    def __init__(
        self, clusters: Sequence[Cluster], judged: Sequence[Productivity], corpus: Collection[str]
    ) -> None:
        self.accidents = {
            cluster.id
            for cluster, productivity in zip(clusters, judged, strict=True)
            if not productivity.is_productive
        }
        edge_counts = EdgeCounts(corpus)
        self._selection_of = {
            cluster.id: edge_counts.selection_of(productivity.sure)
            for cluster, productivity in zip(clusters, judged, strict=True)
            if cluster.kind == "affix" and productivity.is_productive
        }
        self._family_of: dict[str, Allomorphy] = {}
        for family in find_allomorphs(clusters, judged):
            if all(is_word(base) for affix in family for base, _ in affix.pairs):
                allomorphy = Allomorphy(family, edge_counts, corpus)
                self._family_of |= {affix.cluster.id: allomorphy for affix in family}

    @classmethod
    def among(cls, clusters: Sequence[Cluster], corpus: Collection[str]) -> "Conditions":
        """The same for clusters that are not judged yet. Those of sentences have no conditions."""
        of_words = [each for each in clusters if each.pairs and is_word("".join(each.pairs[0]))]
        return cls(of_words, productivities(of_words, corpus) if of_words else [], corpus)

    def family_of(self, cluster: Cluster) -> Allomorphy | None:
        return self._family_of.get(cluster.id)

    def admits(self, cluster: Cluster, base: str) -> bool:
        """Whether the cluster's affix, taken alone, may go with this base."""
        selection = self._selection_of.get(cluster.id)
        return selection is None or selection.admits(base)
