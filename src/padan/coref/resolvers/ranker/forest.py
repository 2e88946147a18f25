"""Gradient-boosted trees over named features, run by LightGBM.

A *row* describes one thing to be scored, such as a pronoun together with one candidate:

    {"sentences": 1, "same_role": True, "other_role_id": category("subject"), …}

A *forest* gives each row a score, in log-odds. It picks the features that it was trained on by
name, so a stored forest keeps working when new features are added.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from padan.errors import InputError

# The other modules take LightGBM from here, so that they all fail with this message.
try:
    import lightgbm as lightgbm
except OSError as error:
    raise InputError(
        f"The ranker's LightGBM cannot start ({error}). It needs OpenMP: `apt install libgomp1` or "
        "`brew install libomp`. The other models work without it."
    ) from None

Array = NDArray[Any]

# Feature values by name. A name that ends in `CATEGORY_SUFFIX` holds a `category`.
Row = Mapping[str, float]
CATEGORY_SUFFIX = "_id"

# The value of a feature that does not apply.
MISSING = float("nan")

# Takes the features that one stage was trained on, in its order, out of a mapping by name.
_Picker = Callable[[Any], Any]

# As many as fit the processor's cache.
_ROWS_AT_ONCE = 2048
# The number of hash values. Stored models depend on it.
_CATEGORY_COUNT = 4093
_CACHED_CATEGORIES = 100_000


@lru_cache(maxsize=_CACHED_CATEGORIES)
def category(value: str) -> int:
    """A number for a string. It is a hash, so that a model needs no vocabulary."""
    encoded = value.encode("utf-8", "surrogatepass")
    return crc32(encoded) % _CATEGORY_COUNT


class Forest:
    """One or more stages of trees, whose scores add up.

    Each stage is a LightGBM model in its text format. Training on a base adds a stage, which
    corrects the scores of those before it.
    """

    def __init__(self, stages: list[str]) -> None:
        self.stages = stages
        self._boosters: list[tuple[lightgbm.Booster, _Picker]] = []
        for stage in stages:
            booster = lightgbm.Booster(model_str=stage)
            pick = itemgetter(*booster.feature_name())
            self._boosters.append((booster, pick))

    def __reduce__(self) -> tuple[type["Forest"], tuple[list[str]]]:
        """A pickle holds only the text of the stages."""
        return Forest, (self.stages,)

    def score_rows(self, rows: Sequence[Row], trees: int | None = None) -> Array:
        """A score for each row. With `trees`, each stage stops after that many."""

        def matrix(pick: _Picker) -> Array:
            values = list(map(pick, rows))
            return np.array(values, np.float32)

        return self._score(matrix, trees)

    def score_columns(self, columns: Mapping[str, Array]) -> Array:
        """A score for each row of a table that is given as one array for each feature."""
        any_column = next(iter(columns.values()))
        scores = []
        for start in range(0, len(any_column), _ROWS_AT_ONCE):
            batch = slice(start, start + _ROWS_AT_ONCE)
            scores.append(self._score_batch(columns, batch))
        return np.concatenate(scores)

    def _score_batch(self, columns: Mapping[str, Array], batch: slice) -> Array:
        def matrix(pick: _Picker) -> Array:
            parts = [column[batch] for column in pick(columns)]
            return np.stack(parts, axis=1, dtype=np.float32)

        return self._score(matrix, trees=None)

    def _score(self, matrix: Callable[[_Picker], Array], trees: int | None) -> Array:
        """`matrix` lays the features out as one stage wants them."""
        total: Any = 0
        for booster, pick in self._boosters:
            features = matrix(pick)
            scores = booster.predict(features, num_iteration=trees, raw_score=True, num_threads=1)
            total = total + scores
        return np.asarray(total)
