"""`padan.AnalogyVectorizer`, for scikit-learn."""

from collections.abc import Iterable
from typing import Any, Self

import numpy as np
from scipy import sparse

from padan.analogy import api
from padan.analogy.jit import Array
from padan.analogy.oppositions.repeats import distinct
from padan.analogy.space.space import FeatureSpace
from padan.analogy.strings import normalise
from padan.errors import needs_extra
from padan.limits import DIMENSIONS

with needs_extra("sklearn", "AnalogyVectorizer"):
    from sklearn.base import BaseEstimator, TransformerMixin
    from sklearn.utils.validation import check_is_fitted


class AnalogyVectorizer(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Strings to sparse vectors of -1, 0 and +1, with one column for each opposition in the training strings.

    The arguments are those of `padan.clusters`. Clusters that repeat another are left out.

    Attributes:
        space_: the fitted `FeatureSpace`, which can explain a value.
    """

    def __init__(
        self,
        *,
        min_size: int = 3,
        top: int | None = DIMENSIONS,
        quality: float = 0.9,
        unit: str = "char",
        lowercase: bool = False,
        jobs: int | None = None,
    ) -> None:
        self.min_size, self.top, self.quality = min_size, top, quality
        self.unit, self.lowercase, self.jobs = unit, lowercase, jobs

    def fit(self, X: Iterable[str], y: object = None) -> Self:
        strings = normalise(X, self.unit, self.lowercase)
        self.space_ = FeatureSpace(
            distinct(api.clusters(strings, **self.get_params())), corpus=strings, jobs=self.jobs
        )
        return self

    def transform(self, X: Iterable[str]) -> sparse.csr_matrix:
        check_is_fitted(self)
        return self.space_.project(X).astype(np.float32)

    def fit_transform(self, X: Iterable[str], y: object = None) -> sparse.csr_matrix:
        strings = normalise(X, self.unit, self.lowercase)  # An iterator can be read only once.
        return self.fit(strings).transform(strings)

    def get_feature_names_out(self, input_features: object = None) -> Array:
        """The clusters' labels, which are distinct."""
        check_is_fitted(self)
        return np.array([cluster.label for cluster in self.space_.clusters], object)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags
