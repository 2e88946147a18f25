"""Making the words that a space generates obey the conditions on their affixes.

The rules of a space know one cluster each, so `… : mem…` would put `mem` before any word. Here the
whole family of allomorphs answers in its place: `tarik` (pull) becomes `menarik`, and nothing else.
"""

from collections.abc import Collection, Sequence

from padan import limits
from padan.analogy.morphology.conditions import Allomorphy, Conditions, is_word
from padan.analogy.results import Cluster, largest_first
from padan.analogy.space.evidence import Evidence

# The side of the string that is given: a base is on the left.
_BASE = -1
_FORM = 1

# The column of a dimension, and the evidence of a string's match with it.
Match = tuple[int, Evidence]


class WordForms:
    def __init__(
        self, dimensions: Sequence[Cluster], related: Sequence[Cluster], corpus: Collection[str]
    ) -> None:
        known = largest_first([*dimensions, *related])[: limits.DIMENSIONS]
        self._conditions = Conditions.among(known, corpus)
        # Each family answers in the place of its first dimension.
        self._column_of: dict[Allomorphy, int] = {}
        for column, cluster in enumerate(dimensions):
            if family := self._conditions.family_of(cluster):
                self._column_of.setdefault(family, column)

    def conditioned(self, string: str, matches: list[Match]) -> list[Evidence]:
        """The matches that the word's edge allows, and the families' own forms.

        They are in the order of the columns, but those of accidental clusters come last.
        """
        if not is_word(string):
            return [evidence for _, evidence in matches]

        kept = []
        seems_made_by = set()
        for column, evidence in matches:
            family = self._conditions.family_of(evidence.cluster)
            base = string if evidence.side == _BASE else evidence.counterpart
            if family is None and self._conditions.admits(evidence.cluster, base):
                kept.append((column, evidence))
            elif evidence.side == _FORM:
                seems_made_by.add(family)

        for family, column in self._column_of.items():
            sides = [] if string in family.forms else [_BASE]
            if family in seems_made_by:
                sides.append(_FORM)
            for side in sides:
                if found := family.predict(string, backwards=side == _FORM):
                    evidence = Evidence(string, found.cluster, side, found.form, found.witness)
                    kept.append((column, evidence))
        accidents = self._conditions.accidents
        kept.sort(key=lambda match: (match[1].cluster.id in accidents, match[0]))
        return [evidence for _, evidence in kept]
