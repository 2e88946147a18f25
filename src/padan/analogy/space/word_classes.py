"""Guessing how well two tokens go together from the classes that they belong to.

A corpus may never have `she swims`. But if `she` is followed by the same words as `he`, and the
corpus has `he swims`, the pair is likely all the same. To see that, each token is shared out among
32 *soft classes*, which are learned from the bigrams alone. This is the aggregate Markov model of
Saul and Pereira:

    P(first, second) = Σ P(class) P(first | class) P(second | class)

It is fitted by expectation maximisation. Each token ends with two rows of a number for each class:

    as_first[token]     P(class | the token is first in a bigram)
    as_second[token]    P(class | the token is second in a bigram) / P(class)

The dot product of `as_first[she]` and `as_second[swims]` is then the classes' guess at the lift of
`she swims`: how many times more often it occurs than chance would have it.
"""

import numpy as np
from scipy import sparse

from padan.analogy.intrinsics import add_in_any_order
from padan.analogy.jit import Array, compiled_kernel, inlined_step

_CLASSES = 32
# Rounds of expectation maximisation.
_ROUNDS = 30
# The fit starts from random weights around 1, since equal ones would never come apart. The seed is
# fixed, so that a corpus has the same classes in every run.
_SEED = 0
_LEAST_START = 0.5
_MOST_START = 1.5
# Added to each weight in each round. A weight of 0 could never grow again.
_TINY = 1e-9
# The occurrences that each token is assumed to have had with no particular class.
_CLASS_PRIOR = 1.0
# The share of any token's occurrences that have no particular class.
_DOUBT = 0.05


def soft_classes(together: sparse.csr_array) -> tuple[Array, Array]:
    """`as_first` and `as_second`, from the count of each bigram at `together[first, second]`.

    The rows of slots that hold no token are zero.
    """
    used = np.flatnonzero(np.diff(together.indptr))
    first, second = _fit(together[used][:, used])
    class_shares = first.sum(axis=0) / max(1, first.sum())

    slot_count = together.shape[0]
    as_first, as_second = np.zeros((2, slot_count, _CLASSES), np.float32)
    as_first[used] = _smoothed(first, class_shares)
    as_second[used] = _smoothed(second, class_shares) / class_shares
    return as_first, as_second


def _fit(counts: sparse.csr_array) -> tuple[Array, Array]:
    """How often each token is expected to be first, and to be second, in a bigram of each class."""
    token_count = counts.shape[0]
    # The row and the column of each bigram that occurs.
    row_sizes = np.diff(counts.indptr)
    rows = np.repeat(np.arange(token_count), row_sizes)
    columns = counts.indices.astype(np.int64)
    generator = np.random.default_rng(_SEED)
    shape = (2, token_count, _CLASSES)
    first, second = generator.uniform(_LEAST_START, _MOST_START, shape).astype(np.float32)

    for _ in range(_ROUNDS):
        second = second / second.sum(axis=0)
        # A bigram that occurs more often than the model predicts raises its tokens' weights in the
        # classes that they share.
        predicted = _dot_products(first, second, rows, columns)
        ratios = counts.copy()
        ratios.data = counts.data / predicted
        next_first = first * (ratios @ second) + _TINY
        second = second * (ratios.T @ first) + _TINY
        first = next_first
    return first, second


def _smoothed(expected: Array, class_shares: Array) -> Array:
    """Each token's shares of the classes, drawn towards the corpus's. A rare token moves most."""
    with_prior = expected + _CLASS_PRIOR * class_shares
    totals = with_prior.sum(axis=1, keepdims=True)
    own_part = (1 - _DOUBT) * with_prior / totals
    shares: Array = own_part + _DOUBT * class_shares
    return shares


@compiled_kernel
def _dot_products(first: Array, second: Array, rows: Array, columns: Array) -> Array:
    """The entries of `first @ second.T` at these rows and columns only."""
    products = np.empty(len(rows), np.float32)
    for entry in range(len(rows)):
        row = rows[entry]
        column = columns[entry]
        products[entry] = dot(first[row], second[column])
    return products


@inlined_step
def dot(one: Array, other: Array) -> float:
    """The dot product of two rows that have a number for each class."""
    total = np.float32(0)
    for word_class in range(_CLASSES):
        total = add_in_any_order(total, one[word_class] * other[word_class])
    return float(total)
