"""What a learned pass asks of a model: which of these chains does the mention join, if any?

The pass puts a `Question` to a `Chooser`. In use the chooser is a trained model. In training it is
the `Teacher`, which answers from the annotation and keeps the question as an example.

A model scores each candidate, and also the choice of joining none. If `Sari`, `Budi` and none
score 2, 1 and 0, then `Sari` is chosen, with the confidence e² / (e² + e¹ + e⁰) = 0.665.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from padan.coref.mentions import Mention
from padan.coref.resolvers.ranker.forest import MISSING, Array, Row

if TYPE_CHECKING:
    from padan.coref.resolvers.ranker.referents import Referents

_CONFIDENCE_DIGITS = 3
# `Question.chains` shows so many of a chain's mentions before the one that is resolved.
_RECENT_MENTIONS_SHOWN = 3


class Question(NamedTuple):
    """One mention, and the chains that it might join.

    Attributes:
        forest: the name of the forest that answers: `apposition`, `phrase` or `pronoun`.
        given: whether the mentions are the user's.
        mention: the mention to resolve.
        own: the features of that mention alone.
        antecedents: a mention of each candidate chain.
        candidates: for each of them, the features of the pair.
        lean: by how much, in log-odds, joining no chain must beat the best candidate to win.
    """

    forest: str
    given: bool
    mention: Mention
    own: Row
    antecedents: list[Mention]
    candidates: list[Row]
    lean: float = 0

    def rows(self) -> list[Row]:
        """One row for each candidate, and a last one for joining none."""
        no_candidate = dict.fromkeys(self.candidates[0], MISSING)
        return [
            {
                **self.own,
                **candidate,
                "given": self.given,
                "alone": candidate is no_candidate,
            }
            for candidate in (*self.candidates, no_candidate)
        ]

    def decide(self, scores: Array | None) -> tuple[int, float] | None:
        """What a `Chooser` gives, from a score for each of `rows`."""
        if scores is None:
            return None
        candidate_scores = scores[:-1]
        score_of_none = scores[-1]
        best = int(candidate_scores.argmax())
        if score_of_none > scores[best] + self.lean:
            return None
        odds_against_best = np.exp(scores - scores[best])
        confidence = float(1 / odds_against_best.sum())
        return best, round(confidence, _CONFIDENCE_DIGITS)

    def chains(self, referents: "Referents") -> list[list[int]]:
        """A few mentions of each candidate chain, by index, for a model that reads the text.

        They are its first mention, its one in `antecedents`, its last few before the mention to
        resolve, and its next one after that.
        """
        views = []
        for antecedent in self.antecedents:
            chain = referents[antecedent]
            count_before = chain.before(self.mention.index)
            start = max(0, count_before - _RECENT_MENTIONS_SHOWN)
            nearby = chain.indices[start : count_before + 1]
            shown = {chain.indices[0], antecedent.index, *nearby}
            views.append(sorted(shown))
        return views


# Gives the number of the chosen candidate and the confidence in it, or None for no link.
Chooser = Callable[[Question], tuple[int, float] | None]
