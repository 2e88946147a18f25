"""From the scores of pairs to chains, and to the confidence that two items share one."""

from math import exp, log
from typing import NamedTuple

import numpy as np

from padan.coref.resolvers.encoder.heads import LINK
from padan.coref.resolvers.encoder.pretrained import Floats
from padan.coref.resolvers.encoder.scores import Scored
from padan.coref.resolvers.encoder.selection import softmax


class Tuning(NamedTuple):
    """Chosen on the tuning split of the shipped model."""

    doubt: float = 0.5
    """How much the chance that each of two spans is a mention counts in their link."""
    temperature: float = 1.0
    lean: float = 1.0
    """An item joins its likeliest chain if that is this many times as likely as starting a new one."""
    calibration: tuple[float, float, float] = (0.0, 1.0, 1.0)
    """Log-odds that a link is right: a constant, and weights for the log-odds of one entity and of two mentions."""


TUNING = Tuning()

_DRAWS = 256
_LEAST_DOUBT = 0.002


class Clustering:
    """Items are known by their numbers in the order of reading, and a chain by its first item's."""

    def __init__(self, scored: list[Scored], tuning: Tuning = TUNING) -> None:
        self.scored, self._tuning = scored, tuning
        self.chain_of = np.arange(len(scored))
        self._log_chances = np.log([each.item.chance for each in scored], dtype=np.float32)
        self._drawn = np.empty((len(scored), _DRAWS), np.int32)
        """Each item's chain in many clusterings, which are drawn from the antecedents' probabilities."""
        rng = np.random.default_rng(0)
        for number in range(len(scored)):
            chances = self.chances(number)
            self._join(number, chances)
            self._draw(number, chances, rng.random(_DRAWS))

    def chances(self, number: int) -> Floats:
        """The probability of each candidate as the item's antecedent, and last that of having none."""
        own, tuning = self.scored[number], self._tuning
        doubts = self._log_chances[own.candidates] + self._log_chances[number]
        scores = np.append(own.pairs[:, LINK] + tuning.doubt * doubts, np.float32(own.alone))
        return softmax((scores / tuning.temperature).astype(np.float32))

    def confidence(self, one: int, other: int) -> float:
        """The probability that both are mentions, with these edges, of one entity."""
        together = float(np.mean(self._drawn[one] == self._drawn[other]))
        both_real = self.scored[one].item.chance * self.scored[other].item.chance
        constant, entity_weight, mention_weight = self._tuning.calibration
        log_odds = constant + entity_weight * _log_odds(together) + mention_weight * _log_odds(both_real)
        return round(1 / (1 + exp(-log_odds)), 3)

    def runner_up(self, number: int) -> tuple[int | None, float]:
        """A mention of the item's next best chain, or None for a new chain; and that chain's probability."""
        candidates, chances = self.scored[number].candidates, self.chances(number)
        chains = self.chain_of[candidates]
        rivals = np.where(chains == self.chain_of[number], 0, chances[:-1])
        mentions = [place for place in np.argsort(-rivals)[:3] if not self.scored[candidates[place]].item.is_speech]
        if not mentions or (chance := rivals[chains == chains[mentions[0]]].sum()) < chances[-1]:
            return None, float(chances[-1])
        return int(candidates[mentions[0]]), float(chance)

    def _join(self, number: int, chances: Floats) -> None:
        """A chain has the summed probability of its items."""
        chains, places = np.unique(self.chain_of[self.scored[number].candidates], return_inverse=True)
        if len(chains):
            sums = np.bincount(places, chances[:-1])
            if sums.max() > self._tuning.lean * chances[-1]:
                self.chain_of[number] = chains[sums.argmax()]

    def _draw(self, number: int, chances: Floats, dice: np.ndarray) -> None:
        self._drawn[number] = number
        choices = np.append(self.scored[number].candidates, number)[chances[:-1].cumsum().searchsorted(dice)]
        self._drawn[number] = self._drawn[choices, np.arange(_DRAWS)]


def _log_odds(chance: float) -> float:
    return log((chance + _LEAST_DOUBT) / (1 - chance + _LEAST_DOUBT))
