"""Fitting one forest to its examples, with LightGBM.

Boosting adds trees one at a time, and each tree needs the first and second derivative of the loss
for every row. There are two losses here. The mention detector is a *classifier*: each row is right
or wrong by itself. A learned pass has a *ranker*: the rows of one question compete.

With a base forest, the new trees start from its scores, and learn only to correct them.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from padan.coref.resolvers.ranker.forest import CATEGORY_SUFFIX, Array, Forest, lightgbm
from padan.coref.resolvers.ranker.training_examples import Example

# From a score for each row to the first and the second derivative of the loss.
Gradient = Callable[[Array], tuple[Array, Array]]

# Annotation is scarce and noisy, so each tree sees few features, and a split may single out one
# category only.
_SETTINGS: dict[str, Any] = {
    "learning_rate": 0.1,
    "num_leaves": 40,
    "feature_fraction": 0.33,
    "lambda_l2": 15,
    "max_bin": 63,
    "max_cat_to_onehot": 1000,
    "feature_pre_filter": False,
    "deterministic": True,
    "force_col_wise": True,
    "seed": 0,
    "verbose": -1,
}

# Where the classifier differs from those.
_CLASSIFIER_SETTINGS: dict[str, Any] = {
    "num_leaves": 31,
    "learning_rate": 0.17,
    "lambda_l2": 10,
    "feature_fraction": 0.4,
}

_CLASSIFIER_TREES = 130
_RANKER_TREES = 200
# A stage that only corrects a base has so many times fewer trees.
_FEWER_TREES_ON_A_BASE = 3

# Added to all odds, so that those of a question's right answers never sum to zero.
_LEAST_ODDS = 1e-30
# A tree divides by the second derivative, so that is kept above zero.
_LEAST_CURVATURE = 1e-6


def fit_classifier(examples: Sequence[Example], base: Forest | None, jobs: int) -> Forest:
    """Minimise the logistic loss of each row."""
    right, weights = _labels_and_weights(examples)

    def gradient(scores: Array) -> tuple[Array, Array]:
        chance = 1 / (1 + np.exp(-scores))
        slope = weights * (chance - right)
        curvature = weights * chance * (1 - chance)
        return slope, curvature

    settings = _CLASSIFIER_SETTINGS | {"num_threads": jobs}
    return _fit(examples, gradient, base, _CLASSIFIER_TREES, settings)


def fit_ranker(examples: Sequence[Example], base: Forest | None, jobs: int) -> Forest:
    """Maximise, for each question, the summed softmax probability of all its right answers.

    If three rows have the chances 0.5, 0.3 and 0.2, and the last two are right, then the chances
    are pulled towards 0, 0.6 and 0.4.
    """
    right, weights = _labels_and_weights(examples)
    sizes = np.array([len(example.right) for example in examples])
    starts = np.cumsum(sizes) - sizes

    def share_in_question(values: Array) -> Array:
        totals = np.add.reduceat(values, starts)
        return np.asarray(values / np.repeat(totals, sizes))

    def gradient(scores: Array) -> tuple[Array, Array]:
        # Each question's best score is taken off, so that nothing overflows.
        best = np.maximum.reduceat(scores, starts)
        below_best = scores - np.repeat(best, sizes)
        odds = np.exp(below_best) + _LEAST_ODDS
        chance = share_in_question(odds)
        target = share_in_question(odds * right)
        slope = chance - target
        curvature = np.maximum(chance * (1 - chance), _LEAST_CURVATURE)
        return weights * slope, weights * curvature

    return _fit(examples, gradient, base, _RANKER_TREES, {"num_threads": jobs})


def _labels_and_weights(examples: Sequence[Example]) -> tuple[Array, Array]:
    """For each row of all the examples, whether it is right, and its example's weight."""
    labels = [example.right for example in examples]
    weights = [example.weight for example in examples]
    sizes = list(map(len, labels))
    return np.concatenate(labels), np.repeat(weights, sizes)


def _fit(
    examples: Sequence[Example],
    gradient: Gradient,
    base: Forest | None,
    trees: int,
    settings: dict[str, Any],
) -> Forest:
    names = examples[0].names
    rows = np.concatenate([example.rows for example in examples])

    base_scores: Array | int = 0
    base_stages = []
    if base:
        columns = dict(zip(names, rows.T, strict=True))
        base_scores = base.score_columns(columns)
        base_stages = base.stages
        trees //= _FEWER_TREES_ON_A_BASE

    def objective(scores: Array, _: lightgbm.Dataset) -> tuple[Array, Array]:
        return gradient(base_scores + scores)

    all_settings = _SETTINGS | settings | {"objective": objective}
    booster = lightgbm.train(all_settings, _binned(rows, names), trees)
    return Forest([*base_stages, booster.model_to_string()])


def _binned(rows: Array, names: list[str]) -> lightgbm.Dataset:
    """The rows in LightGBM's form. Their labels are zeros, since the gradient has the true ones."""
    categories = [name for name in names if name.endswith(CATEGORY_SUFFIX)]
    # In one thread, because LightGBM's other threads ignore `verbose` and print to standard output.
    settings = _SETTINGS | {"num_threads": 1}
    data = lightgbm.Dataset(
        rows,
        np.zeros(len(rows)),
        feature_name=names,
        categorical_feature=categories,
        params=settings,
        # LightGBM 4.5 sets the categories again when it trains, for which it needs the rows.
        free_raw_data=False,
    )
    data.construct()
    return data
