"""From the counts of each document to the precision, recall and F1 of a corpus.

There are two ways to average. If one document has 0 of its 1 link right, and another 3 of its 3:

    corpus       sums the counts and then divides: 3/4
    documents    divides for each document and then takes the mean: (0 + 1) / 2

Many samples of the corpus are measured at once, for the bootstrap. A sample is a row of *weights*,
which say how often each document is in it. The corpus itself is a row of ones.
"""

import numpy as np
from numpy.typing import NDArray

from padan.coref.evaluation.metrics import METRICS, Counts, Overlap

Array = NDArray[np.float64]
# A table of counts or of scores for each metric, by its name.
ByMetric = dict[str, Array]

# The columns of a metric's scores.
SCORE_NAMES = ("precision", "recall", "f1")
F1_COLUMN = SCORE_NAMES.index("f1")

_COUNT_COLUMNS = len(Counts._fields)
_IN_KEY_COLUMN = Counts._fields.index("in_key")

# With this as the least denominator, 0/0 is 0.
_TINY = 1e-12

_HALVES_OF_BLANC = ("coreferent_pairs", "distinct_pairs")
_PARTS_OF_CONLL = ("muc", "b3", "ceafe")


def measure(overlaps: list[Overlap], weights: Array, average: str) -> ByMetric:
    """For each metric, a row of precision, recall and F1 for each row of `weights`."""
    counts = _counts(overlaps)
    if average == "corpus":
        return _scores(_summed(counts, weights))
    documents = max(1, len(overlaps))
    sums = _summed(_scores(counts), weights)
    return {name: rows / documents for name, rows in sums.items()}


def _counts(overlaps: list[Overlap]) -> ByMetric:
    """A row of `Counts` for each document."""
    counts = {}
    for name, metric in METRICS.items():
        rows = [metric(overlap) for overlap in overlaps]
        table = np.array(rows, float)
        # The shape is given so that it also holds for no documents.
        counts[name] = table.reshape(-1, _COUNT_COLUMNS)
    return counts


def _summed(by_document: ByMetric, weights: Array) -> ByMetric:
    """From a row for each document to a row for each sample."""
    sums = {}
    for name, rows in by_document.items():
        sums[name] = weights @ rows
    return sums


def _scores(counts: ByMetric) -> ByMetric:
    """Rows of counts to rows of scores, with the two metrics that are means of others."""
    scores = {}
    for name, rows in counts.items():
        if name not in _HALVES_OF_BLANC:
            scores[name] = _divided(rows)
    scores["blanc"] = _blanc(counts)
    parts = [scores[name] for name in _PARTS_OF_CONLL]
    scores["conll"] = np.sum(parts, axis=0) / len(parts)
    return scores


def _divided(counts: Array) -> Array:
    right_in_response, in_response, found_in_key, in_key = counts.T
    precision = right_in_response / np.maximum(in_response, _TINY)
    recall = found_in_key / np.maximum(in_key, _TINY)
    both = np.maximum(precision + recall, _TINY)
    f1 = 2 * precision * recall / both
    return np.stack([precision, recall, f1], axis=1)


def _blanc(counts: ByMetric) -> Array:
    """The mean of those of BLANC's two halves of which the key has any pair."""
    halves = []
    are_used = []
    for name in _HALVES_OF_BLANC:
        rows = counts[name]
        is_used = rows[:, [_IN_KEY_COLUMN]] > 0
        halves.append(_divided(rows) * is_used)
        are_used.append(is_used)
    halves_used = np.sum(are_used, axis=0)
    total = np.sum(halves, axis=0)
    mean: Array = total / np.maximum(halves_used, 1)
    return mean
