"""The speller: a model that writes a form letter by letter, learned from the user's examples.

A whole example is of use only for its own bundle of features. The speller learns from all of them
at once: that `PL` adds `ler` in every case, and that a vowel agrees with the one before it. So it
can write a bundle that no example has, and can judge the forms that the examples suggest.

It is a transducer with the actions of Makarov and Clematide (2018), which `steps.py` describes.
"""

from collections.abc import Sequence

import numpy as np

from padan.analogy.morphology.inflection.bundles import Bundle
from padan.analogy.morphology.inflection.network import BATCH, Floats, Network
from padan.analogy.morphology.inflection.steps import (
    END,
    Alphabet,
    Integers,
    Items,
    States,
    first_states,
)

# A lemma, and the features that are asked of it.
Asked = tuple[str, Bundle]

_EPOCHS = 15
# Few examples are read more often than that: for so many updates each, up to the second figure.
_UPDATES_FOR_AN_EXAMPLE = 8
_UPDATES_FOR_FEW = 400
# It bounds the time. As many networks as fit in it are trained, and their answers averaged.
_ALL_UPDATES = 2200
_MOST_NETWORKS = 3
# The dropout of `steps.py` is for so many examples. With more, it falls by this power.
_FEW_EXAMPLES = 100
_DROPOUT_POWER = 0.4

# The partly written forms that are kept for each lemma.
_BEAM = 4
# A form is given up once it is this much less likely than the best, as a natural logarithm.
_BEAM_WIDTH = 7


class Speller:
    def __init__(
        self, asked: Sequence[Asked], forms: Sequence[str], vowels: frozenset[str]
    ) -> None:
        """Learn from examples: each of `asked` has the form at its place in `forms`."""
        lemmas = [lemma for lemma, _ in asked]
        bundles = [bundle for _, bundle in asked]
        self._alphabet = Alphabet("".join([*lemmas, *forms]), bundles, vowels)
        scripts = self._scripts(asked, forms)
        self._longest_script = max(map(len, scripts))
        self._networks: list[Network] = []
        if any(scripts):
            self._train(Items(self._alphabet, asked), scripts)

    def _scripts(self, asked: Sequence[Asked], forms: Sequence[str]) -> list[list[int]]:
        pairs = zip(asked, forms, strict=True)
        return [self._alphabet.actions_for(lemma, form) for (lemma, _), form in pairs]

    def _train(self, items: Items, scripts: list[list[int]]) -> None:
        states, actions = _follow(items, scripts)
        facts, dropout = items.facts(states)
        dropout **= max(len(scripts) / _FEW_EXAMPLES, 1) ** _DROPOUT_POWER
        for_few = min(_UPDATES_FOR_AN_EXAMPLE * len(scripts), _UPDATES_FOR_FEW)
        wanted = max(_EPOCHS * len(actions) // BATCH, for_few)
        network_count = min(max(round(_ALL_UPDATES / wanted), 1), _MOST_NETWORKS)
        updates = min(wanted, _ALL_UPDATES // network_count)
        for seed in range(network_count):
            network = Network(facts.shape[1], self._alphabet.action_count, seed)
            network.train(facts, items.bars(states), actions, dropout, updates)
            self._networks.append(network)

    def judge(self, asked: Sequence[Asked], forms: Sequence[str]) -> list[float]:
        """The probability of each form. It is 0 for one that cannot be written."""
        scripts = self._scripts(asked, forms)
        if not (self._networks and any(scripts)):
            return [0.0] * len(forms)
        items = Items(self._alphabet, asked)
        states, actions = _follow(items, scripts)
        taken = self._log_probabilities(items, states)[np.arange(len(actions)), actions]
        totals = np.array([0 if script else -np.inf for script in scripts])
        np.add.at(totals, states.item, taken)
        return list(np.exp(totals).tolist())

    def propose(self, asked: Sequence[Asked]) -> list[dict[str, float]]:
        """For each lemma, the likeliest forms with their probabilities, by beam search."""
        found: list[dict[str, float]] = [{} for _ in asked]
        if not self._networks:
            return found
        items = Items(self._alphabet, asked)
        states = first_states(np.arange(len(asked)))
        scores = np.zeros(len(asked), np.float32)
        scripts = np.zeros((len(asked), 0), np.int64)
        best_finished = np.full(len(asked), -np.inf, np.float32)

        for _ in range(items.lengths.max() + self._longest_script):
            extended = scores[:, None] + self._log_probabilities(items, states)
            rows, actions = _best_of_each_item(states.item, extended, best_finished)
            scores = extended[rows, actions]
            scripts = np.column_stack([scripts[rows], actions])

            ends = actions == END
            finished = states.item[rows[ends]]
            np.maximum.at(best_finished, finished, scores[ends])
            for item, script, score in zip(finished, scripts[ends], scores[ends], strict=True):
                form = self._alphabet.spell(asked[item][0], script.tolist())
                found[item][form] = found[item].get(form, 0) + float(np.exp(score))
            if ends.all():
                break
            states = items.advance(states.take(rows[~ends]), actions[~ends])
            scores = scores[~ends]
            scripts = scripts[~ends]
        return found

    def _log_probabilities(self, items: Items, states: States) -> Floats:
        facts, _ = items.facts(states)
        bars = items.bars(states)
        each = [network.log_probabilities(facts, bars) for network in self._networks]
        mean: Floats = np.logaddexp.reduce(each) - np.log(len(each), dtype=np.float32)
        return mean


def _follow(items: Items, scripts: list[list[int]]) -> tuple[States, Integers]:
    """Every state on the way through each item's script of actions, and the action taken there."""
    visited: list[States] = []
    taken = []
    states = first_states(np.flatnonzero(list(map(len, scripts))))
    while len(states.item):
        step = len(visited)
        actions = np.array([scripts[item][step] for item in states.item.tolist()])
        visited.append(states)
        taken.append(actions)
        going_on = np.flatnonzero(actions != END)
        states = items.advance(states.take(going_on), actions[going_on])
    fields = map(np.concatenate, zip(*visited, strict=True))
    return States(*fields), np.concatenate(taken)


def _best_of_each_item(
    item_of_row: Integers, scores: Floats, best_finished: Floats
) -> tuple[Integers, Integers]:
    """The rows and the actions of the scores that stay in the beam."""
    best = best_finished.copy()
    np.maximum.at(best, item_of_row, scores.max(axis=1))
    rows, actions = np.nonzero(scores > best[item_of_row, None] - _BEAM_WIDTH)
    # `lexsort` takes its main key last.
    order = np.lexsort((-scores[rows, actions], item_of_row[rows]))
    sorted_items = item_of_row[rows[order]]
    ranks = np.arange(len(order)) - np.searchsorted(sorted_items, sorted_items)
    kept = order[ranks < _BEAM]
    return rows[kept], actions[kept]
