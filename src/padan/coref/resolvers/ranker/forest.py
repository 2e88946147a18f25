"""Gradient-boosted trees over named features."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from padan.errors import InputError

try:
    import lightgbm as lightgbm
except OSError as error:
    raise InputError(
        f"The ranker's LightGBM cannot start ({error}). It needs OpenMP: `apt install libgomp1` or "
        "`brew install libomp`. --model sieve works without it."
    ) from None

Array = NDArray[Any]
Row = Mapping[str, float]
"""Feature values by name. A name that ends in `_id` holds a `category`."""

MISSING = float("nan")
_ROWS_AT_ONCE = 2048
"""As many as fit the cache."""


@lru_cache(maxsize=100_000)
def category(value: str) -> int:
    """A hash, so that a model needs no vocabulary."""
    return crc32(value.encode("utf-8", "surrogatepass")) % 4093


class Forest:
    """It picks its features by name, so a stored one keeps working when new features are added."""

    def __init__(self, stages: list[str]) -> None:
        """Each stage is a LightGBM model in its text format. Their scores add up."""
        self.stages = stages
        boosters = [lightgbm.Booster(model_str=stage) for stage in stages]
        self._boosters = [(booster, itemgetter(*booster.feature_name())) for booster in boosters]

    def __reduce__(self) -> tuple[type["Forest"], tuple[list[str]]]:
        return Forest, (self.stages,)

    def score_rows(self, rows: Sequence[Row], trees: int | None = None) -> Array:
        """With `trees`, each stage stops after that many."""
        return self._score(lambda pick: np.array(list(map(pick, rows)), np.float32), trees)

    def score_columns(self, columns: Mapping[str, Array]) -> Array:
        def score(part: Mapping[str, Array]) -> Array:
            return self._score(lambda pick: np.stack(pick(part), axis=1, dtype=np.float32), None)

        starts = range(0, len(next(iter(columns.values()))), _ROWS_AT_ONCE)
        parts = (
            {name: column[i : i + _ROWS_AT_ONCE] for name, column in columns.items()}
            for i in starts
        )
        return np.concatenate(list(map(score, parts)))

    def _score(self, matrix: Callable[[Callable[[Any], Any]], Array], trees: int | None) -> Array:
        total: Any = 0
        for booster, pick in self._boosters:
            total = total + booster.predict(
                matrix(pick), num_iteration=trees, raw_score=True, num_threads=1
            )
        return np.asarray(total)
