"""Gathering the forms that each source suggests for a lemma, and weighing them.

A form has three numbers: its share of the votes of the examples with the same features, its share
of the solutions of analogies between bundles, and its probability by the speller. Its score is a
weighted sum that grows with each. "None of these" has a score too, and a form's confidence is its
share among all. The weights were fitted once, on rows held out of the training files of the twelve
languages of `benchmarks/inflection.py`, and are the same for every language.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from math import exp, log1p, sqrt

from padan.analogy.morphology.inflection.bundles import (
    LEMMA,
    Bundle,
    Square,
    bundle_of,
    fourth_forms,
    nearest_first,
    squares_for,
)
from padan.analogy.morphology.inflection.speller import Asked, Speller
from padan.analogy.morphology.letters import find_vowels
from padan.analogy.morphology.voting import Pair, Vote, Voter

# A lemma, its form, and the form's features as the user wrote them.
Row = tuple[str, str, str]

# The speller learns from no more examples than it has time to read.
_MOST_SPELLED = 10_000
# The forms that are taken from each source.
_MOST_SUGGESTED = 5
_LEAST_SPELLED = 0.001
# A bundle with more examples than this needs no analogy between bundles.
_FEW_VOTERS = 3
_VOTES_KEPT = 10_000

_SPELLER_WEIGHT = 1.25
_VOTE_WEIGHT = 1.05
_SOLVED_WEIGHT = 1.6
_PRICE_OF_A_LACKING_FEATURE = 2.8
# Below these, a probability or a share is as good as none.
_SPELLER_FLOOR = 0.015
_VOTE_FLOOR = 0.14
# With so many examples, the speller has half of its weight.
_EXAMPLES_FOR_HALF_TRUST = 30
# The score of "none of these", and what is added to it when the speller has its whole weight.
_SCORE_OF_NONE = 1.5
_SCORE_OF_NONE_WITH_SPELLER = 3.15
_DOUBT_OF_AN_UNKNOWN_FEATURE = 0.2


@dataclass
class Suggestion:
    """One form, and what speaks for it.

    Attributes:
        vote: that of the examples with the same features, if any of them gives the form.
        square: an analogy between bundles that gives it.
        solved_share: its share of the solutions of all such analogies.
        spelled: its probability by the speller.
        reduplicates: whether it repeats a part of the lemma.
        lacks_a_feature: whether it is a neighbouring bundle's form, where analogy gives another.
        is_given: whether it is itself one of the examples.
        confidence: the chance that it is right.
    """

    form: str
    vote: Vote | None = None
    square: Square | None = None
    solved_share: float = 0.0
    spelled: float = 0.0
    reduplicates: bool = False
    lacks_a_feature: bool = False
    is_given: bool = False
    confidence: float = 0.0


class Inflector:
    def __init__(self, rows: Sequence[Row]) -> None:
        self.pairs_with: dict[Bundle, list[Pair]] = {}
        self._given: dict[Asked, list[str]] = {}
        for lemma, form, features in rows:
            bundle = bundle_of(features)
            self.pairs_with.setdefault(bundle, []).append((lemma, form))
            self._given.setdefault((lemma, bundle), []).append(form)
        self._features = frozenset().union(*self.pairs_with)
        self.vowels = find_vowels(word for lemma, form, _ in rows for word in (lemma, form))
        self.voter = Voter(self.pairs_with, self.vowels)

        spelled = rows[:: len(rows) // _MOST_SPELLED + 1]
        asked = [(lemma, bundle_of(features)) for lemma, _, features in spelled]
        self._speller = Speller(asked, [form for _, form, _ in spelled], self.vowels)
        self._trust = 1 / (1 + (_EXAMPLES_FOR_HALF_TRUST / len(rows)) ** 2)
        self.best_vote = lru_cache(_VOTES_KEPT)(self._best_vote)
        self.neighbours = cache(lambda bundle: nearest_first(bundle, self.pairs_with))
        self._squares = cache(
            lambda bundle: squares_for(bundle, self.neighbours(bundle), set(self.pairs_with))
        )

    def suggest(self, asked: Sequence[Asked]) -> list[list[Suggestion]]:
        """For each lemma, its possible forms, the likeliest first."""
        found = [self._by_analogy(lemma, bundle) for lemma, bundle in asked]
        self._add_spelled(asked, found)
        ranked = []
        for query, suggestions in zip(asked, found, strict=True):
            lemma, _ = query
            self._mark_lacking(query, suggestions)
            possible = list(suggestions.values()) or [Suggestion(lemma)]
            ranked.append(self._as_given(query) or self._ranked(query, possible))
        return ranked

    def _as_given(self, query: Asked) -> list[Suggestion]:
        """The forms that the examples themselves have for this lemma and these features."""
        forms = dict.fromkeys(self._given.get(query, ()))
        return [Suggestion(form, is_given=True, confidence=1 / len(forms)) for form in forms]

    def _by_analogy(self, lemma: str, bundle: Bundle) -> dict[str, Suggestion]:
        suggestions = {
            vote.form: Suggestion(vote.form, vote, reduplicates=_reduplicates(vote))
            for vote in self.voter.vote(lemma, bundle)[:_MOST_SUGGESTED]
        }
        if len(self.pairs_with.get(bundle, ())) > _FEW_VOTERS:
            return suggestions

        solutions: dict[str, float] = defaultdict(float)
        for square in self._squares(bundle):
            corners = [self.best_vote(lemma, corner) for corner in square]
            votes = [vote for vote in corners if vote]
            if len(votes) < len(square):
                continue
            opposite, one, other = (vote.form for vote in votes)
            for form, weight in fourth_forms(opposite, one, other, self.vowels).items():
                solutions[form] += weight
                suggestion = suggestions.setdefault(form, Suggestion(form))
                suggestion.square = suggestion.square or square
                suggestion.reduplicates |= any(map(_reduplicates, votes))
        for form, weight in _best_of(solutions):
            suggestions[form].solved_share = weight / sum(solutions.values())
        return {form: each for form, each in suggestions.items() if each.vote or each.solved_share}

    def _mark_lacking(self, query: Asked, suggestions: dict[str, Suggestion]) -> None:
        """For a new bundle, the speller often ends the word before its last affix."""
        lemma, bundle = query
        if not any(suggestion.solved_share for suggestion in suggestions.values()):
            return
        for square in self._squares(bundle):
            for vote in filter(None, (self.best_vote(lemma, corner) for corner in square)):
                suggestion = suggestions.get(vote.form)
                if suggestion and not (suggestion.vote or suggestion.solved_share):
                    suggestion.lacks_a_feature = True

    def _best_vote(self, lemma: str, bundle: Bundle) -> Vote | None:
        """The form that the examples with these features prefer, if any of them fits the lemma."""
        if bundle == LEMMA:
            return Vote(lemma, share=1, changes=())
        return next(iter(self.voter.vote(lemma, bundle)), None)

    def _add_spelled(self, asked: Sequence[Asked], found: list[dict[str, Suggestion]]) -> None:
        """Add the speller's own forms, and its probability for each of the others."""
        queries = []
        unjudged = []
        proposals = self._speller.propose(asked)
        for query, suggestions, proposed in zip(asked, found, proposals, strict=True):
            for form, suggestion in suggestions.items():
                suggestion.spelled = proposed.get(form, 0)
                if form not in proposed:
                    queries.append(query)
                    unjudged.append(suggestion)
            for form, probability in _best_of(proposed):
                if form and (self._trust * probability >= _LEAST_SPELLED or not suggestions):
                    suggestions.setdefault(form, Suggestion(form, spelled=probability))

        judged = self._speller.judge(queries, [suggestion.form for suggestion in unjudged])
        for suggestion, probability in zip(unjudged, judged, strict=True):
            suggestion.spelled = probability

    def _ranked(self, query: Asked, suggestions: list[Suggestion]) -> list[Suggestion]:
        odds = [exp(self._score(suggestion)) for suggestion in suggestions]
        odds_of_none = exp(_SCORE_OF_NONE + self._trust * _SCORE_OF_NONE_WITH_SPELLER)
        _, bundle = query
        # A feature that no example has probably adds something that no form here shows.
        doubt = _DOUBT_OF_AN_UNKNOWN_FEATURE ** len(bundle - self._features)
        for suggestion, own_odds in zip(suggestions, odds, strict=True):
            suggestion.confidence = doubt * own_odds / (sum(odds) + odds_of_none)
        return sorted(suggestions, key=lambda each: (-each.confidence, each.form))

    def _score(self, suggestion: Suggestion) -> float:
        vote_share = suggestion.vote.share if suggestion.vote else 0
        spelled = suggestion.spelled
        if suggestion.reduplicates:
            # The speller copies each letter once, so the examples answer in its place.
            spelled = max(spelled, vote_share, suggestion.solved_share)
        return (
            _SPELLER_WEIGHT * self._trust * log1p(spelled / _SPELLER_FLOOR)
            + _VOTE_WEIGHT * log1p(vote_share / _VOTE_FLOOR)
            + _SOLVED_WEIGHT * sqrt(suggestion.solved_share)
            - _PRICE_OF_A_LACKING_FEATURE * suggestion.lacks_a_feature
        )


def _best_of(weights: dict[str, float]) -> list[tuple[str, float]]:
    return sorted(weights.items(), key=lambda each: -each[1])[:_MOST_SUGGESTED]


def _reduplicates(vote: Vote) -> bool:
    return any(change.reduplicates for change in vote.changes)
