"""`padan.AnalogyVectorizer`: a feature space as a step of a scikit-learn pipeline.

Fitting finds the clusters of the training strings, and makes a `FeatureSpace` of them. Transforming
projects strings on it. The names `X` and `y` are those that scikit-learn expects.
"""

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
    """Turns strings into sparse vectors of -1, 0 and +1. It needs the extra `sklearn`.

    There is one column for each opposition in the training strings. Clusters that repeat another
    are left out. The arguments are those of `padan.clusters`, and are checked by `fit`.

    Args:
        min_size: the fewest pairs in a cluster.
        top: use at most this many clusters, the largest; `None` for all.
        quality: the least share of a cluster's pairs of pairs that must be analogies.
        unit: `char` or `word`, the symbols that strings are made of.
        lowercase: whether to put the strings in lower case first.
        jobs: the number of threads; all usable cores by default, or with -1.

    Attributes:
        space_: the fitted `FeatureSpace`, which can explain a value.

    Example:
        >>> strings = ["He ran.", "She ran.", "He paid.", "She paid.", "He won.", "She won."]
        >>> vectorizer = padan.AnalogyVectorizer().fit(strings)
        >>> vectorizer.space_.explain("He swam.")[0].counterpart
        'She swam.'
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
        # scikit-learn reads each argument back from the attribute of the same name.
        self.min_size = min_size
        self.top = top
        self.quality = quality
        self.unit = unit
        self.lowercase = lowercase
        self.jobs = jobs

    def fit(self, X: Iterable[str], y: object = None) -> Self:
        """Find the oppositions of the training strings.

        Args:
            X: the training strings, or a table with one column of them.
            y: ignored.

        Returns:
            The vectorizer itself.

        Raises:
            InputError: if an item is no string, or if an argument of the vectorizer is not valid.

        Example:
            >>> strings = ["He ran.", "She ran.", "He paid.", "She paid.", "He won.", "She won."]
            >>> len(padan.AnalogyVectorizer().fit(strings).space_.clusters)
            1
        """
        strings = normalise(X, self.unit, self.lowercase)
        clusters = api.clusters(strings, **self.get_params())
        self.space_ = FeatureSpace(distinct(clusters), corpus=strings, jobs=self.jobs)
        return self

    def transform(self, X: Iterable[str]) -> sparse.csr_matrix:
        """Project strings on the fitted oppositions.

        Args:
            X: any strings.

        Returns:
            A sparse matrix of 32-bit floats, with a row for each string.

        Raises:
            InputError: if an item is no string, or is too long.
            NotFittedError: before `fit`.

        Example:
            >>> strings = ["He ran.", "She ran.", "He paid.", "She paid.", "He won.", "She won."]
            >>> vectorizer = padan.AnalogyVectorizer().fit(strings)
            >>> vectorizer.transform(["He swam.", "It rains."]).toarray().tolist()
            [[-1.0], [0.0]]
        """
        check_is_fitted(self)
        return self.space_.project(X).astype(np.float32)

    def fit_transform(self, X: Iterable[str], y: object = None) -> sparse.csr_matrix:
        """`fit`, and then `transform` of the same strings.

        Args:
            X: the training strings, or a table with one column of them.
            y: ignored.

        Returns:
            A sparse matrix of 32-bit floats, with a row for each string.

        Raises:
            InputError: as `fit` does.

        Example:
            >>> strings = ["He ran.", "She ran.", "He paid.", "She paid.", "He won.", "She won."]
            >>> padan.AnalogyVectorizer().fit_transform(strings).toarray().ravel().tolist()
            [-1.0, 1.0, -1.0, 1.0, -1.0, 1.0]
        """
        # An iterator can be read only once, so the strings become a list first.
        strings = normalise(X, self.unit, self.lowercase)
        return self.fit(strings).transform(strings)

    def get_feature_names_out(self, input_features: object = None) -> Array:
        """The names of the columns.

        Args:
            input_features: ignored.

        Returns:
            An array of the clusters' labels, which are distinct.

        Raises:
            NotFittedError: before `fit`.

        Example:
            >>> strings = ["He ran.", "She ran.", "He paid.", "She paid.", "He won.", "She won."]
            >>> padan.AnalogyVectorizer().fit(strings).get_feature_names_out().tolist()
            ['He … : She …']
        """
        check_is_fitted(self)
        labels = [cluster.label for cluster in self.space_.clusters]
        return np.array(labels, object)

    def __sklearn_tags__(self) -> Any:
        """Tells scikit-learn that the input is a list of strings, and not a table."""
        tags = super().__sklearn_tags__()
        tags.input_tags.string = True
        tags.input_tags.two_d_array = False
        return tags
