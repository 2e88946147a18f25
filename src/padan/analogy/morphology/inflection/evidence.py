"""Naming the examples behind a suggested form.

The `basis` of a form says what its examples show:

    given       the examples have this very lemma with these features
    analogy     each example has the features that were asked for, and makes the same change
    features    the examples are for bundles from which the wanted one follows by analogy
    spelling    only the speller suggests the form, and the examples are those most like it
"""

from heapq import nlargest
from os.path import commonprefix

from rapidfuzz.distance import Indel

from padan.analogy.morphology.alignment import shared_stretches
from padan.analogy.morphology.inflection.bundles import LEMMA, Bundle, bundle_of
from padan.analogy.morphology.inflection.inflector import Inflector, Row, Suggestion
from padan.analogy.morphology.voting import Pair, Vote

_MOST_EXAMPLES = 3
# For a spelled form, so many examples of each of the nearest bundles are compared with it.
_BUNDLES_COMPARED = 8
_COMPARED_IN_A_BUNDLE = 12
# What one feature that differs weighs, against changes that have nothing in common.
_PRICE_OF_A_FEATURE = 0.1


class Witnesses:
    def __init__(self, inflector: Inflector, rows: list[Row]) -> None:
        self._inflector = inflector
        self._written = {bundle_of(features): features for *_, features in reversed(rows)}
        self._new_letters_of: dict[Pair, str] = {}

    def behind(self, lemma: str, bundle: Bundle, suggestion: Suggestion) -> tuple[str, list[Row]]:
        """The basis of the suggestion, and its examples."""
        pair = (lemma, suggestion.form)
        if suggestion.is_given:
            return "given", [self._row(pair, bundle)]
        if suggestion.vote:
            return "analogy", self._voters(lemma, bundle, suggestion.vote)
        if suggestion.square:
            rows = []
            for corner in suggestion.square:
                vote = self._inflector.best_vote(lemma, corner)
                if vote and corner != LEMMA:
                    rows += self._voters(lemma, corner, vote)[:1]
            return "features", rows
        return "spelling", self._most_alike(pair, bundle)

    def _voters(self, lemma: str, bundle: Bundle, vote: Vote) -> list[Row]:
        """The examples that give the form, first those whose lemmas start or end as this does."""

        def shared_edges(pair: Pair) -> int:
            other, _ = pair
            start = commonprefix([lemma, other])
            end = commonprefix([lemma[::-1], other[::-1]])
            return len(start) + len(end)

        pairs = self._inflector.voter.voters_for(vote, bundle)
        closest = nlargest(_MOST_EXAMPLES, pairs, key=shared_edges)
        return [self._row(pair, bundle) for pair in closest]

    def _most_alike(self, pair: Pair, bundle: Bundle) -> list[Row]:
        """The examples with nearly these features that add nearly these letters."""
        new_letters = self._new_letters(pair)
        distances = {}
        for neighbour in self._inflector.neighbours(bundle)[:_BUNDLES_COMPARED]:
            feature_distance = _PRICE_OF_A_FEATURE * len(neighbour ^ bundle)
            for example in self._inflector.pairs_with[neighbour][:_COMPARED_IN_A_BUNDLE]:
                distance = Indel.normalized_distance(new_letters, self._new_letters(example))
                distances[self._row(example, neighbour)] = distance + feature_distance
        return sorted(distances, key=distances.__getitem__)[:_MOST_EXAMPLES]

    def _new_letters(self, pair: Pair) -> str:
        """The form with a gap for what it shares with its lemma: `ge…t` for `sagen : gesagt`."""
        if pair not in self._new_letters_of:
            lemma, form = pair
            for stretch in reversed(shared_stretches(lemma, form, self._inflector.vowels)):
                form = form[: stretch.in_form] + "…" + form[stretch.form_end :]
            self._new_letters_of[pair] = form
        return self._new_letters_of[pair]

    def _row(self, pair: Pair, bundle: Bundle) -> Row:
        return *pair, self._written[bundle]
