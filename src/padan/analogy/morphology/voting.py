"""Predicting a word's form from examples, among which those with the most similar edge count most.

Asked for the active form of `tarik` (pull), every example whose change fits gives a candidate:

    baca : membaca       memtarik
    jual : menjual       mentarik
    tulis : menulis      menarik

All examples vote first. Then only those that start with a consonant, then those in `t`, and then
those in `ta`. Each narrower vote corrects the one before, the more so the more voters it has.

Such a series of ever narrower environments is a *ladder*. There is one for each end of the word,
one for the vowel nearest to each end, and one for the word's shape. No rule says which of them
matter in a language. Each counts as much as it helps to predict the examples from one another.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from math import log, prod
from typing import NamedTuple, TypeVar

from padan.analogy.morphology.changes import Change, readings_of

Group = TypeVar("Group", bound=Hashable)
Pair = tuple[str, str]
Ladder = list[Hashable]
# The votes for each change. One example has one vote, which it may part among its readings.
Ballots = dict[Change, float]
# The share of the votes that each form has.
Poll = dict[str, float]

_LADDER_COUNT = 5
_LONGEST_EDGE = 5
# A wider vote counts as this many voters in a narrower one.
_WEIGHT_OF_WIDER_VOTE = 1.5

# What a reading's prior weight is worth, beside one other example that shares the reading.
_WEIGHT_OF_PRIOR = 0.05
# A reading with a smaller share of its example's vote is dropped.
_LEAST_SHARE = 0.05
_ROUNDING_ERROR = 1e-9

# The examples that are predicted from the others, to weigh the ladders.
_MOST_TRIED = 400
# It is added to each share then, so that one exception cannot decide a weight.
_SMOOTHING = 0.02
_LEAST_GAIN = 0.3
_SUM_OF_WEIGHTS = 1.5


class Vote(NamedTuple):
    """A predicted form, its share of the vote, and the changes that give it."""

    form: str
    share: float
    changes: tuple[Change, ...]


class Voter:
    """Examples in groups, such as one for each bundle of features. A group votes on its own."""

    def __init__(self, groups: Mapping[Group, Sequence[Pair]], vowels: frozenset[str]) -> None:
        self._vowels = vowels
        examples = [(group, pair) for group, pairs in groups.items() for pair in pairs]
        self._ballots_of = _part_votes({pair: readings_of(*pair, vowels) for _, pair in examples})

        # By a group alone, or with the numbers of a ladder and a rung and that environment.
        self._ballots: dict[Hashable, Ballots] = {}
        self._pairs_with: dict[tuple[Hashable, Change], list[Pair]] = defaultdict(list)
        for group, pair in examples:
            self._add(group, pair)
        self._weights = self._weigh_ladders(examples)

    def vote(self, word: str, group: Hashable) -> list[Vote]:
        """The forms that the group's examples give this word, the likeliest first."""
        forms = self._forms(word, group)
        widest, by_ladder = self._polls(word, group, forms, left_out={})
        weighted = list(zip(by_ladder, self._weights, strict=True))
        scores = {
            form: share * prod((poll[form] / share) ** weight for poll, weight in weighted)
            for form, share in widest.items()
        }
        total = sum(scores.values())
        votes = []
        for form, score in scores.items():
            changes = tuple(change for change in forms if forms[change] == form)
            votes.append(Vote(form, score / total, changes))
        return sorted(votes, key=lambda vote: (-vote.share, vote.form))

    def voters_for(self, vote: Vote, group: Hashable) -> list[Pair]:
        """The examples whose changes give the form of a vote."""
        pairs = (pair for change in vote.changes for pair in self._pairs_with[group, change])
        return list(dict.fromkeys(pairs))

    def _add(self, group: Hashable, pair: Pair) -> None:
        word, _ = pair
        keys = [group]
        for number, ladder in enumerate(self._ladders(word)):
            keys += [(group, number, rung) for rung in enumerate(ladder)]
        for change, share in self._ballots_of[pair].items():
            self._pairs_with[group, change].append(pair)
            for key in keys:
                ballots = self._ballots.setdefault(key, {})
                ballots[change] = ballots.get(change, 0) + share

    def _ladders(self, word: str) -> list[Ladder]:
        """The environments of a word. For the start of `tarik`: C, t, t before V, ta, tar …"""
        ladders: list[Ladder] = []
        for inwards in (word[::-1], word):
            shape = "".join("V" if letter in self._vowels else "C" for letter in inwards)
            edge, edge_class = inwards[:1], shape[:1]
            longer_edges = [inwards[:length] for length in range(2, _LONGEST_EDGE + 1)]
            ladders.append([edge_class, edge, (edge, shape[:2]), *longer_edges])
            vowel = inwards[shape.find("V")] if "V" in shape else ""
            ladders.append([vowel, (vowel, edge_class), (vowel, edge)])
        ladders.append([shape.count("V"), len(word), shape])
        return ladders

    def _forms(self, word: str, group: Hashable) -> dict[Change, str]:
        applied = {change: change.apply(word) for change in self._ballots.get(group, ())}
        return {change: form for change, form in applied.items() if form}

    def _polls(
        self, word: str, group: Hashable, forms: dict[Change, str], left_out: Ballots
    ) -> tuple[Poll, list[Poll]]:
        """The poll of the whole group, and that at the narrow end of each ladder."""

        def votes_under(key: Hashable) -> dict[str, float]:
            votes: dict[str, float] = {}
            for change, all_votes in self._ballots.get(key, {}).items():
                others = all_votes - left_out.get(change, 0)
                if change in forms and others > _ROUNDING_ERROR:
                    votes[forms[change]] = votes.get(forms[change], 0) + others
            return votes

        votes = votes_under(group)
        total = sum(votes.values())
        widest = {form: count / total for form, count in votes.items()}
        by_ladder = []
        for number, ladder in enumerate(self._ladders(word)):
            poll = widest
            for rung in enumerate(ladder):
                votes = votes_under((group, number, rung))
                if not votes:
                    break
                total = sum(votes.values()) + _WEIGHT_OF_WIDER_VOTE
                poll = {
                    form: (votes.get(form, 0) + _WEIGHT_OF_WIDER_VOTE * share) / total
                    for form, share in poll.items()
                }
            by_ladder.append(poll)
        return widest, by_ladder

    def _weigh_ladders(self, examples: Sequence[tuple[Hashable, Pair]]) -> list[float]:
        """Weights by how much likelier each ladder makes an example, with its own vote left out."""
        gains = [0.0] * _LADDER_COUNT
        for group, (word, form) in examples[:: len(examples) // _MOST_TRIED + 1]:
            forms = self._forms(word, group)
            widest, by_ladder = self._polls(word, group, forms, self._ballots_of[word, form])
            if form in widest:
                for number, poll in enumerate(by_ladder):
                    gains[number] += log((poll[form] + _SMOOTHING) / (widest[form] + _SMOOTHING))
        gains = [max(gain, 0) + _LEAST_GAIN for gain in gains]
        return [_SUM_OF_WEIGHTS * gain / sum(gains) for gain in gains]


def _part_votes(readings: dict[Pair, dict[Change, float]]) -> dict[Pair, Ballots]:
    """Part each example's one vote among its readings, by how many other examples share each."""
    examples_with = Counter(change for changes in readings.values() for change in changes)
    ballots_of = {}
    for pair, priors in readings.items():
        weights = {}
        for change, prior in priors.items():
            others = examples_with[change] - 1
            weights[change] = others * min(prior, 1) + _WEIGHT_OF_PRIOR * prior
        total = sum(weights.values())
        shares = {change: weight / total for change, weight in weights.items()}
        ballots_of[pair] = {
            change: share for change, share in shares.items() if share >= _LEAST_SHARE
        }
    return ballots_of
