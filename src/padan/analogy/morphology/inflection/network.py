"""A small network that gives each action a probability, from the facts that hold at one step.

A step is a row of a sparse matrix, with a 1 for each of its facts. The network has two hidden
layers, and is trained in about a second by Adam (Kingma and Ba, 2015). It is written in NumPy, so
that inflecting needs no extra. All that is random comes from the seed, so each run is the same.
"""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Floats = NDArray[np.float32]

_FIRST_LAYER = 128
_SECOND_LAYER = 128
_FIRST_WEIGHT_SCALE = 0.05

BATCH = 128
_LEARNING_RATE = 0.01
_WEIGHT_DECAY = 0.05
_UNIT_DROPOUT = 0.1

# Adam's rates for the mean of the gradients and of their squares, and its guard against zero.
_MEAN_DECAY = 0.9
_SQUARE_DECAY = 0.99
_EPSILON = 1e-6


class Network:
    def __init__(self, fact_count: int, action_count: int, seed: int) -> None:
        self._random = np.random.default_rng(seed)
        shapes = [
            (fact_count, _FIRST_LAYER),
            (_FIRST_LAYER, _SECOND_LAYER),
            (_SECOND_LAYER, action_count),
        ]
        scales = [_FIRST_WEIGHT_SCALE, _FIRST_LAYER**-0.5, _SECOND_LAYER**-0.5]
        self._weights = [
            scale * self._random.standard_normal(shape, np.float32)
            for shape, scale in zip(shapes, scales, strict=True)
        ]

    def log_probabilities(self, facts: sparse.csr_matrix, bars: Floats) -> Floats:
        """A row for each step. `bars` is minus infinity for an impossible action, and else 0."""
        first_weights, second_weights, last_weights = self._weights
        first = np.maximum(facts @ first_weights, 0)
        second = np.maximum(first @ second_weights, 0)
        return _log_softmax(second @ last_weights + bars)

    def train(
        self,
        facts: sparse.csr_matrix,
        bars: Floats,
        actions: NDArray[np.int64],
        dropout: Floats,
        updates: int,
    ) -> None:
        """Learn that each step takes its action. `dropout` is each fact's chance to be hidden."""
        step_count = len(actions)
        rounds = updates * BATCH // step_count + 1
        order = np.concatenate([self._random.permutation(step_count) for _ in range(rounds)])
        means = [np.zeros_like(weights) for weights in self._weights]
        squares = [np.zeros_like(weights) for weights in self._weights]

        for update in range(updates):
            rows = order[update * BATCH : (update + 1) * BATCH]
            batch = facts[rows]
            batch.data *= self._kept(dropout[batch.indices], batch.data.shape)
            gradients = self._gradients(batch, bars[rows], actions[rows])

            falling_rate = _LEARNING_RATE * (1 - update / updates)
            # The running means start at zero, so the first ones are too small.
            mean_weight = 1 - _MEAN_DECAY ** (update + 1)
            square_weight = 1 - _SQUARE_DECAY ** (update + 1)
            rate = falling_rate * square_weight**0.5 / mean_weight
            for weights, *moments in zip(self._weights, gradients, means, squares, strict=True):
                weights *= 1 - falling_rate * _WEIGHT_DECAY
                weights -= rate * _adam_direction(*moments)

    def _gradients(
        self, facts: sparse.csr_matrix, bars: Floats, actions: NDArray[np.int64]
    ) -> list[Floats]:
        """The gradient of the mean cross-entropy, for each matrix of weights."""
        first_weights, second_weights, last_weights = self._weights
        first_sums = facts @ first_weights
        first_gates = (first_sums > 0) * self._kept(_UNIT_DROPOUT, first_sums.shape)
        first = first_sums * first_gates
        second = np.maximum(first @ second_weights, 0)

        last_errors = np.exp(_log_softmax(second @ last_weights + bars))
        last_errors[np.arange(len(actions)), actions] -= 1
        last_errors /= len(actions)
        second_errors = (last_errors @ last_weights.T) * (second > 0)
        first_errors = (second_errors @ second_weights.T) * first_gates
        return [facts.T @ first_errors, first.T @ second_errors, second.T @ last_errors]

    def _kept(self, dropout: Floats | float, shape: tuple[int, ...]) -> Floats:
        """0 for each dropped value. The others are raised, so that the mean stays 1."""
        is_kept = self._random.random(shape, np.float32) >= dropout
        return np.asarray(is_kept.astype(np.float32) / (1 - dropout), np.float32)


def _log_softmax(scores: Floats) -> Floats:
    """SciPy has it too, but importing that takes as long as answering a hundred queries."""
    shifted = scores - scores.max(axis=1, keepdims=True)
    return np.asarray(shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True)), np.float32)


def _adam_direction(gradient: Floats, mean: Floats, square: Floats) -> Floats:
    """Update the two running means in place, and give the direction of this update."""
    mean += (1 - _MEAN_DECAY) * (gradient - mean)
    square += (1 - _SQUARE_DECAY) * (gradient * gradient + _EPSILON**2 - square)
    return np.asarray(mean / np.sqrt(square), np.float32)
