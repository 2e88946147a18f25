"""Fitting the forests."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from padan.coref.resolvers.ranker.forest import Array, Forest, lightgbm
from padan.coref.resolvers.ranker.teacher import Example

Gradient = Callable[[Array], tuple[Array, Array]]
"""From scores to the first and second derivatives of the loss."""

# Annotation is scarce and noisy, so each tree sees few features and a split may single out one category only.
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


def fit_classifier(examples: Sequence[Example], base: Forest | None, jobs: int) -> Forest:
    """Logistic loss on each row."""
    right = np.concatenate([example.right for example in examples])
    weights = np.repeat(
        [example.weight for example in examples], [len(example.right) for example in examples]
    )

    def gradient(scores: Array) -> tuple[Array, Array]:
        chance = 1 / (1 + np.exp(-scores))
        return weights * (chance - right), weights * chance * (1 - chance)

    settings = {
        "num_leaves": 31,
        "learning_rate": 0.17,
        "lambda_l2": 10,
        "feature_fraction": 0.4,
        "num_threads": jobs,
    }
    return _fit(examples, gradient, base, 130, settings)


def fit_ranker(examples: Sequence[Example], base: Forest | None, jobs: int) -> Forest:
    """Maximise the softmax probability of all the right answers to each question."""
    sizes = np.array([len(example.right) for example in examples])
    starts = np.cumsum(sizes) - sizes
    right = np.concatenate([example.right for example in examples])
    weights = np.repeat([example.weight for example in examples], sizes)

    def normalised(values: Array) -> Array:
        return np.asarray(values / np.repeat(np.add.reduceat(values, starts), sizes))

    def gradient(scores: Array) -> tuple[Array, Array]:
        odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes)) + 1e-30
        chance = normalised(odds)
        return weights * (chance - normalised(odds * right)), weights * np.maximum(
            chance * (1 - chance), 1e-6
        )

    return _fit(examples, gradient, base, 200, {"num_threads": jobs})


def _fit(
    examples: Sequence[Example],
    gradient: Gradient,
    base: Forest | None,
    rounds: int,
    settings: dict[str, Any],
) -> Forest:
    names, rows = examples[0].names, np.concatenate([example.rows for example in examples])
    start = base.score_columns(dict(zip(names, rows.T, strict=True))) if base else 0
    settings = _SETTINGS | settings | {"objective": lambda scores, _: gradient(start + scores)}
    categories = [name for name in names if name.endswith("_id")]
    # Binned in one thread, because LightGBM's other threads ignore `verbose` and print to standard output.
    binning = _SETTINGS | {"num_threads": 1}
    data = lightgbm.Dataset(
        rows,
        np.zeros(len(rows)),
        feature_name=names,
        categorical_feature=categories,
        params=binning,
    )
    data.construct()
    trees = lightgbm.train(settings, data, rounds // 3 if base else rounds).model_to_string()
    return Forest([*(base.stages if base else []), trees])
