"""From the scores of pairs to chains, and to the confidence that two items share one.

Items are taken in the order of reading. Each candidate of an item has odds of being its
antecedent, against the item's having none. A chain has the summed odds of its items, and the item
joins the best chain if that is good enough. Take

    Sari datang. Budi menyapa Sari. Ia tersenyum.     Sari came. Budi greeted Sari. She smiled.

If `Ia` has odds of 3 for each `Sari` and of 4 for `Budi`, the best candidate is `Budi`, but the
best chain is Sari's, with 6. The settings of `Tuning` adjust that sum.

A confidence should count every way in which two items could come to share a chain. So many whole
clusterings are also drawn at random, in which each item picks an antecedent by its probabilities.
The share of them that put the two items together is the first evidence for their link.
"""

from math import exp, log
from typing import NamedTuple

import numpy as np

from padan.coref.resolvers.encoder.arrays import Numbers, sigmoid
from padan.coref.resolvers.encoder.descriptions import NO_IDENTITY, SPEECH
from padan.coref.resolvers.encoder.dialogue import Leanings
from padan.coref.resolvers.encoder.heads import LINK, SAME
from padan.coref.resolvers.encoder.scored_item import Scored
from padan.indonesian.pronoun_classes import CLASSES


class Tuning(NamedTuple):
    """How scores become chains. The values were chosen on the tuning split of the shipped model.

    Attributes:
        doubt: how much the chance that each of two spans is a mention counts in their link.
        temperature: below 1, the best candidates count for more in a chain's sum of odds.
        fit: how much it counts that an item fits a chain's mentions on average, and not only the
            best of them.
        phrase_votes: in that average, a noun phrase counts as much as so many pronouns.
        phrase_lean: a noun phrase joins its best chain if that is this many times as good as
            starting a new one.
        pronoun_lean: the same, for a pronoun or a stretch of speech.
        calibration: a constant, then a weight for each part of `Clustering.evidence`. The weighted
            sum is the log-odds of a right link.
    """

    doubt: float = 0.9
    temperature: float = 0.7
    fit: float = 1
    phrase_votes: float = 4
    phrase_lean: float = 1.5
    pronoun_lean: float = 0.35
    calibration: tuple[float, ...] = (-1.16, 0.38, 0.29, 0.23)


# For a model that names its encoder, as `neural` does.
TUNING = Tuning()

# For a model that carries its encoder, as `compact` does. `training/calibration.py` fits a constant
# of -0.84. It is set lower, so that the thresholds for speakers and for edits, which all models
# share, are as precise on the tuning split as they are with `neural`.
COMPACT_TUNING = Tuning(calibration=(-1.19, 0.39, 0.26, 0.21))

# So many clusterings are drawn.
_DRAWS = 256
_EACH_DRAW = np.arange(_DRAWS)

# To save memory, a chain of a drawn clustering is known by a random byte. So two chains are taken
# for one in one draw of 256.
_BYTE_VALUES = 256

# It keeps the log-odds finite for a probability of 0 or 1.
_LEAST_DOUBT = 0.002

# Log-odds are cut here, so that their powers stay finite.
_SUREST = 200

# A chain's merit is multiplied by twice its fit. So a fit of one half speaks neither for the chain
# nor against it, and this is the factor for a perfect fit.
_PERFECT_FIT = 2

# A runner-up is looked for among so many of the likeliest candidates.
_RIVALS_TRIED = 3

_CONFIDENCE_DIGITS = 3

# An item of any other form is a noun phrase.
_NO_PHRASES = frozenset([*CLASSES, SPEECH])


class Clustering:
    """The chains of a document's items.

    An item is known by its number in the order of reading, and a chain by its first item's.

    Attributes:
        scored: the items, with their scores.
        chain_of: each item's chain.
    """

    def __init__(
        self,
        scored: list[Scored],
        tuning: Tuning = TUNING,
        leanings: Leanings | None = None,
    ) -> None:
        self.scored = scored
        self.chain_of = np.arange(len(scored))
        self._tuning = tuning
        self._leanings = leanings or {}
        # What each item takes from the log-odds of its links, since it may be no mention at all.
        self._doubts = tuning.doubt * np.log([each.item.chance for each in scored])
        self._is_phrase = np.array([each.form not in _NO_PHRASES for each in scored], bool)
        self._votes = np.where(self._is_phrase, tuning.phrase_votes, 1)
        # By a chain and a kind of identity, the value that the chain's items have given it.
        self._identities: dict[tuple[int, str], str] = {}
        # Each item's chain in each of the drawn clusterings.
        self._drawn = np.empty((len(scored), _DRAWS), np.uint8)

        rng = np.random.default_rng(0)
        for number, own in enumerate(scored):
            candidates = own.candidates
            odds = self._odds(number, candidates)
            self._join(number, candidates, odds)
            self._draw(number, candidates, odds, rng)

    def chances(self, number: int) -> np.ndarray:
        """The probability of each candidate as the item's antecedent, and last that of none."""
        candidates = self.scored[number].candidates
        odds = self._odds(number, candidates)
        with_none = np.concatenate([odds, [1]])
        return np.asarray(with_none / with_none.sum())

    def evidence(self, one: int, other: int) -> tuple[float, float, float]:
        """Three log-odds that bear on a link between two items.

        The first is that they are one entity, by the drawn clusterings. The second is the same, by
        the score of their own pair. The third is that both are mentions.
        """
        is_together = self._drawn[one] == self._drawn[other]
        draws_together = np.count_nonzero(is_together)
        by_draws = _log_odds(draws_together / _DRAWS)

        earlier = self.scored[min(one, other)]
        later = self.scored[max(one, other)]
        is_earlier = later.candidates == min(one, other)
        pair_scores = later.pairs[is_earlier, SAME]
        # Items that are far apart may never have been compared.
        by_pair = 0.0
        if len(pair_scores):
            (chance,) = sigmoid(pair_scores)
            by_pair = _log_odds(float(chance))

        both_are_mentions = earlier.item.chance * later.item.chance
        return by_draws, by_pair, _log_odds(both_are_mentions)

    def confidence(self, one: int, other: int) -> float:
        """The probability that both are mentions, with these edges, of one entity."""
        terms = [1, *self.evidence(one, other)]
        log_odds = float(np.dot(self._tuning.calibration, terms))
        chance = 1 / (1 + exp(-log_odds))
        return round(chance, _CONFIDENCE_DIGITS)

    def runner_up(self, number: int) -> tuple[int | None, float]:
        """A mention of the item's next best chain, or None for a new chain; and its probability."""
        candidates = self.scored[number].candidates
        chances = self.chances(number)
        chance_of_none = chances[-1]
        chains = self.chain_of[candidates]
        in_own_chain = chains == self.chain_of[number]
        rival_chances = np.where(in_own_chain, 0, chances[:-1])

        for place in np.argsort(-rival_chances)[:_RIVALS_TRIED]:
            rival = int(candidates[place])
            if self.scored[rival].item.is_speech:
                continue
            in_its_chain = chains == chains[place]
            chance = rival_chances[in_its_chain].sum()
            if chance < chance_of_none:
                break
            return rival, float(chance)
        return None, float(chance_of_none)

    def _odds(self, number: int, candidates: Numbers) -> np.ndarray:
        """The odds of each candidate as the item's antecedent, against its having none."""
        own = self.scored[number]
        link_scores = own.pairs[:, LINK]
        by_candidate = link_scores + self._doubts[candidates]
        for_all = self._doubts[number] - own.alone
        log_odds = by_candidate + for_all
        odds = np.exp(np.minimum(log_odds, _SUREST))
        for earlier, factor in self._leanings.get(number, ()):
            # A factor holds for a candidate as far as it shares the earlier item's chain.
            is_together = self._drawn[candidates] == self._drawn[earlier]
            share = is_together.mean(axis=1)
            odds *= 1 + (factor - 1) * share
        return np.asarray(odds)

    def _join(self, number: int, candidates: Numbers, odds: np.ndarray) -> None:
        """Put the item in the best chain that its identity allows.

        Two speakers of a transcript are never one, nor are a town and its province.
        """
        kind, value = self.scored[number].identity or NO_IDENTITY
        for chain in self._good_chains(number, candidates, odds):
            if self._identities.get((chain, kind), value) == value:
                self.chain_of[number] = chain
                break
        if kind:
            joined = int(self.chain_of[number])
            self._identities[joined, kind] = value

    def _good_chains(self, number: int, candidates: Numbers, odds: np.ndarray) -> list[int]:
        """The chains that are better for the item than a new one, the best first."""
        tuning = self._tuning
        lean = tuning.phrase_lean if self._is_phrase[number] else tuning.pronoun_lean
        sharpened = odds ** (1 / tuning.temperature)
        # No chain can do better than a perfect fit that holds all the candidates.
        highest_merit = sharpened.sum() * _PERFECT_FIT**tuning.fit
        if highest_merit <= lean:
            return []

        votes = self._votes[candidates]
        own = self.scored[number]
        fits = sigmoid(own.pairs[:, SAME])
        by_candidate = np.array([sharpened, votes * fits, votes])

        # One product sums all three rows over the chain of each candidate.
        chains = self.chain_of[candidates]
        share_a_chain = chains[:, None] == chains
        summed_odds, fitting_votes, all_votes = by_candidate @ share_a_chain
        fit_factors = _PERFECT_FIT * fitting_votes / all_votes
        merits = summed_odds * fit_factors**tuning.fit

        best_first = np.argsort(-merits, kind="stable")
        good = best_first[: np.count_nonzero(merits > lean)]
        distinct = dict.fromkeys(chains[good].tolist())
        return list(distinct)

    def _draw(
        self,
        number: int,
        candidates: Numbers,
        odds: np.ndarray,
        rng: np.random.Generator,
    ) -> None:
        """Give the item a chain in each of the drawn clusterings."""
        new_chains, dice = rng.random((2, _DRAWS))
        self._drawn[number] = new_chains * _BYTE_VALUES

        # The last choice, with odds of 1, is the item itself. It then keeps its new chain.
        choices = np.concatenate([candidates, [number]])
        all_odds = odds.sum() + 1
        places = odds.cumsum().searchsorted(dice * all_odds)
        antecedents = choices[places]
        self._drawn[number] = self._drawn[antecedents, _EACH_DRAW]


def _log_odds(chance: float) -> float:
    in_favour = chance + _LEAST_DOUBT
    against = 1 - chance + _LEAST_DOUBT
    return log(in_favour / against)
