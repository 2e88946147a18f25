"""From the scores of pairs to chains, and to the confidence that two items share one."""

from math import exp, log
from typing import NamedTuple

import numpy as np

from padan.coref.resolvers.encoder.heads import LINK, SAME
from padan.coref.resolvers.encoder.pretrained import Floats
from padan.coref.resolvers.encoder.scores import Scored
from padan.coref.resolvers.encoder.selection import sigmoid, softmax
from padan.indonesian.persons import CLASSES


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

_DRAWS = 256
_LEAST_DOUBT = 0.002
_TINY = 1e-9


class Clustering:
    """Items are known by their numbers in the order of reading, and a chain by its first item's."""

    def __init__(self, scored: list[Scored], tuning: Tuning = TUNING) -> None:
        self.scored, self._tuning = scored, tuning
        self.chain_of = np.arange(len(scored))
        self._log_chances = np.log([each.item.chance for each in scored], dtype=np.float32)
        self._is_phrase = np.array([each.description.form not in (*CLASSES, "speech") for each in scored], bool)
        self._turn_of: dict[int, str] = {}
        """The `Name:` under which a chain takes turns."""
        self._drawn = np.empty((len(scored), _DRAWS), np.int32)
        """Each item's chain in many clusterings, which are drawn from the antecedents' probabilities."""
        rng = np.random.default_rng(0)
        for number in range(len(scored)):
            self._join(number)
            self._draw(number, rng.random(_DRAWS))

    def chances(self, number: int, temperature: float = 1) -> Floats:
        """The probability of each candidate as the item's antecedent, and last that of having none."""
        own = self.scored[number]
        doubts = self._log_chances[own.candidates] + self._log_chances[number]
        scores = np.append(own.pairs[:, LINK] + self._tuning.doubt * doubts, own.alone)
        return softmax((scores / temperature).astype(np.float32))

    def evidence(self, one: int, other: int) -> tuple[float, float, float]:
        """Log-odds that they are one entity, over all clusterings and by their own pair; and that both are mentions."""
        together = _log_odds(float(np.mean(self._drawn[one] == self._drawn[other])))
        later = self.scored[max(one, other)]
        direct = later.pairs[later.candidates == min(one, other), SAME]
        both_real = self.scored[one].item.chance * self.scored[other].item.chance
        return together, _log_odds(float(sigmoid(direct)[0])) if len(direct) else 0, _log_odds(both_real)

    def confidence(self, one: int, other: int) -> float:
        """The probability that both are mentions, with these edges, of one entity."""
        log_odds = float(np.dot(self._tuning.calibration, [1, *self.evidence(one, other)]))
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

    def _join(self, number: int) -> None:
        """The best chain that it may join. Two people who take turns under two names are never one."""
        description = self.scored[number].description
        turn = description.turn if description.form == "turn label" else None
        for chain in self._good_chains(number):
            if turn is None or self._turn_of.get(chain, turn) == turn:
                self.chain_of[number] = chain
                break
        if turn is not None:
            self._turn_of[int(self.chain_of[number])] = turn

    def _good_chains(self, number: int) -> list[int]:
        """Those that are better than a new one, the best first. A chain has the summed probability of its items."""
        own, tuning = self.scored[number], self._tuning
        if not len(own.candidates):
            return []
        chains, places = np.unique(self.chain_of[own.candidates], return_inverse=True)
        chances = self.chances(number, tuning.temperature)
        votes = np.where(self._is_phrase[own.candidates], tuning.phrase_votes, 1)
        fits = np.bincount(places, votes * sigmoid(own.pairs[:, SAME])) / np.bincount(places, votes)
        # A fit of one half speaks neither for the chain nor against it.
        merits = np.bincount(places, chances[:-1]) * (2 * fits) ** tuning.fit
        lean = tuning.phrase_lean if self._is_phrase[number] else tuning.pronoun_lean
        good = np.flatnonzero(merits > lean * chances[-1] + _TINY)
        return list(map(int, chains[good[np.argsort(-merits[good], kind="stable")]]))

    def _draw(self, number: int, dice: np.ndarray) -> None:
        self._drawn[number] = number
        places = self.chances(number)[:-1].cumsum().searchsorted(dice)
        choices = np.append(self.scored[number].candidates, number)[places]
        self._drawn[number] = self._drawn[choices, np.arange(_DRAWS)]


def _log_odds(chance: float) -> float:
    return log((chance + _LEAST_DOUBT) / (1 - chance + _LEAST_DOUBT))
