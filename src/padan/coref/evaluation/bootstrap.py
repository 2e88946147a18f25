"""How far a score may be chance: the bootstrap.

A corpus of n documents is resampled by drawing n of them at random, each perhaps several times.
Three documents may give the weights 2, 0, 1. The scores of many such samples show how much the
score would vary with another corpus of the kind.

Every array here has the corpus itself in its first row, and the samples after it.
"""

from typing import Any

import numpy as np

from padan.coref.evaluation.averages import Array

# Fixed, so that the same input gives the same intervals.
SEED = 0

# 95% of the samples lie between these percentiles.
_INTERVAL_EDGES = [2.5, 97.5]


def sample_weights(documents: int, samples: int) -> Array:
    """How often each document counts: once in the first row, and as it is drawn in the others."""
    corpus = np.ones((1, documents))
    if not documents:
        return corpus
    chances = np.ones(documents) / documents
    generator = np.random.default_rng(SEED)
    draws = generator.multinomial(documents, chances, samples)
    return np.concatenate([corpus, draws])


def interval(values: Array) -> list[float]:
    """The 95% interval of a score."""
    samples = values[1:]
    return [float(edge) for edge in np.percentile(samples, _INTERVAL_EDGES)]


def comparison(own: Array, other: Array) -> dict[str, Any]:
    """How two responses differ, from their scores on the same samples.

    `p` is two-sided: how often a resampled difference is as far from the observed one as that is
    from zero.
    """
    differences = own - other
    observed = differences[0]
    resampled = differences[1:]
    is_as_far = np.abs(resampled - observed) >= abs(observed)
    # The corpus itself counts as one more sample, so that `p` is never 0.
    samples_as_far = np.sum(is_as_far) + 1
    p_value = samples_as_far / len(differences)
    return {
        "other": float(other[0]),
        "difference": float(observed),
        "interval": interval(differences),
        "p": float(p_value),
    }
