"""From the scores of pairs to chains, and to the confidence that two items share one."""

from math import exp, log
from typing import NamedTuple

import numpy as np

from padan.coref.resolvers.encoder.dialogue import Leanings
from padan.coref.resolvers.encoder.heads import LINK, SAME
from padan.coref.resolvers.encoder.reading import Numbers
from padan.coref.resolvers.encoder.scores import Scored
from padan.coref.resolvers.encoder.selection import sigmoid
from padan.indonesian.pronoun_classes import CLASSES


class Tuning(NamedTuple):
    """Chosen on the tuning split of the shipped model."""

    doubt: float = 0.9
    """How much the chance that each of two spans is a mention counts in their link."""
    temperature: float = 0.7
    fit: float = 1
    """How much it counts that an item fits a chain's mentions on average, and not only the best of them."""
    phrase_votes: float = 4
    """In that average a noun phrase counts as much as so many pronouns."""
    phrase_lean: float = 1.5
    pronoun_lean: float = 0.35
    """An item joins its best chain if that is this many times as good as starting a new one."""
    calibration: tuple[float, ...] = (-1.16, 0.38, 0.29, 0.23)
    """A constant, then a weight for each part of `Clustering.evidence`. Their sum is the log-odds of a right link."""


TUNING = Tuning()
COMPACT_TUNING = Tuning()
"""For a model that carries its encoder."""

_DRAWS = 256
_EACH_DRAW = np.arange(_DRAWS)
_LEAST_DOUBT = 0.002
_SUREST = 200
"""Log-odds are cut here, so that their powers stay finite."""


class Clustering:
    """Items are known by their numbers in the order of reading, and a chain by its first item's."""

    def __init__(
        self, scored: list[Scored], tuning: Tuning = TUNING, leanings: Leanings | None = None
    ) -> None:
        self.scored, self._tuning, self._leanings = scored, tuning, leanings or {}
        self.chain_of = np.arange(len(scored))
        self._doubts = tuning.doubt * np.log([each.item.chance for each in scored])
        self._is_phrase = np.array([each.form not in (*CLASSES, "speech") for each in scored], bool)
        self._votes = np.where(self._is_phrase, tuning.phrase_votes, 1)
        self._identities: dict[tuple[int, str], str] = {}
        """For each chain, those of its items, by their kind."""
        self._drawn = np.empty((len(scored), _DRAWS), np.uint8)
        """Each item's chain in many clusterings, which are drawn from the antecedents' probabilities. To save memory a
        chain is known by a random byte, so two chains are taken for one in one draw of 256."""
        rng = np.random.default_rng(0)
        for number, own in enumerate(scored):
            candidates = own.candidates
            odds = self._odds(number, candidates)
            self._join(number, candidates, odds)
            self._draw(number, candidates, odds, rng)

    def chances(self, number: int) -> np.ndarray:
        """The probability of each candidate as the item's antecedent, and last that of having none."""
        odds = np.concatenate([self._odds(number, self.scored[number].candidates), [1]])
        return np.asarray(odds / odds.sum())

    def evidence(self, one: int, other: int) -> tuple[float, float, float]:
        """Log-odds that they are one entity, over all clusterings and by their own pair; and that both are mentions."""
        together = _log_odds(np.count_nonzero(self._drawn[one] == self._drawn[other]) / _DRAWS)
        later = self.scored[max(one, other)]
        direct = later.pairs[later.candidates == min(one, other), SAME]
        both_real = self.scored[one].item.chance * self.scored[other].item.chance
        return (
            together,
            _log_odds(float(sigmoid(direct)[0])) if len(direct) else 0,
            _log_odds(both_real),
        )

    def confidence(self, one: int, other: int) -> float:
        """The probability that both are mentions, with these edges, of one entity."""
        log_odds = float(np.dot(self._tuning.calibration, [1, *self.evidence(one, other)]))
        return round(1 / (1 + exp(-log_odds)), 3)

    def runner_up(self, number: int) -> tuple[int | None, float]:
        """A mention of the item's next best chain, or None for a new chain; and that chain's probability."""
        candidates, chances = self.scored[number].candidates, self.chances(number)
        chains = self.chain_of[candidates]
        rivals = np.where(chains == self.chain_of[number], 0, chances[:-1])
        mentions = [
            place
            for place in np.argsort(-rivals)[:3]
            if not self.scored[candidates[place]].item.is_speech
        ]
        if not mentions or (chance := rivals[chains == chains[mentions[0]]].sum()) < chances[-1]:
            return None, float(chances[-1])
        return int(candidates[mentions[0]]), float(chance)

    def _odds(self, number: int, candidates: Numbers) -> np.ndarray:
        """Each candidate's, as the item's antecedent, against its having none."""
        own = self.scored[number]
        log_odds = (
            own.pairs[:, LINK] + self._doubts[candidates] + (self._doubts[number] - own.alone)
        )
        odds = np.exp(np.minimum(log_odds, _SUREST))
        for other, factor in self._leanings.get(number, ()):
            together = (self._drawn[candidates] == self._drawn[other]).mean(1)
            odds *= 1 + (factor - 1) * together
        return np.asarray(odds)

    def _join(self, number: int, candidates: Numbers, odds: np.ndarray) -> None:
        """The best chain that it may join. Two speakers of a transcript are never one, nor a town and its province."""
        kind, value = self.scored[number].identity or ("", "")
        for chain in self._good_chains(number, candidates, odds):
            if self._identities.get((chain, kind), value) == value:
                self.chain_of[number] = chain
                break
        if kind:
            self._identities[int(self.chain_of[number]), kind] = value

    def _good_chains(self, number: int, candidates: Numbers, odds: np.ndarray) -> list[int]:
        """Those that are better than a new one, the best first. A chain has the summed odds of its items."""
        own, tuning = self.scored[number], self._tuning
        sharpened = odds ** (1 / tuning.temperature)
        lean = tuning.phrase_lean if self._is_phrase[number] else tuning.pronoun_lean
        if sharpened.sum() * 2**tuning.fit <= lean:  # Not even one chain with all of them would do.
            return []
        chains = self.chain_of[candidates]
        together = chains[:, None] == chains
        votes = self._votes[candidates]
        sums, fitting_votes, all_votes = (
            np.array([sharpened, votes * sigmoid(own.pairs[:, SAME]), votes]) @ together
        )
        # A fit of one half speaks neither for the chain nor against it.
        merits = sums * (2 * fitting_votes / all_votes) ** tuning.fit
        best_first = np.argsort(-merits, kind="stable")[: np.count_nonzero(merits > lean)]
        return list(dict.fromkeys(chains[best_first].tolist()))

    def _draw(
        self, number: int, candidates: Numbers, odds: np.ndarray, rng: np.random.Generator
    ) -> None:
        own_chain, dice = rng.random((2, _DRAWS))
        self._drawn[number] = own_chain * 256
        places = odds.cumsum().searchsorted(dice * (odds.sum() + 1))
        choices = np.concatenate([candidates, [number]])[places]
        self._drawn[number] = self._drawn[choices, _EACH_DRAW]


def _log_odds(chance: float) -> float:
    return log((chance + _LEAST_DOUBT) / (1 - chance + _LEAST_DOUBT))
