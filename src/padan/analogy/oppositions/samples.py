"""The few pairs that speak for a cluster, so that a large one is read as fast as a small one.

A cluster of up to 16 pairs is its own sample. In a larger one the samples are evenly spread: of
160 pairs they are the rows 0, 10, 20 and so on, and "sample 2" means row 20.

Kernels hold a set of samples in one integer, with a bit for each: `0b1011` is samples 0, 1 and 3.
"""

from typing import NamedTuple

import numpy as np

from padan.analogy.intrinsics import count_ones
from padan.analogy.jit import Array, inlined_step
from padan.analogy.oppositions.edits import Pair

MAX_SAMPLES = 16

# Clusters with up to so many pairs in all are read sooner than the kernels are loaded.
MOST_PLAIN_PAIRS = 4000

# "Most" of some samples are more than this share of them.
_MOST = 2 / 3

# A set of samples, as bits.
SampleSet = int


class Members(NamedTuple):
    """The pairs of one cluster, as the numbers of their left and right strings in a `Text`."""

    characters: Array
    starts: Array
    left: Array
    right: Array


@inlined_step
def pair_at(members: Members, row: int) -> Pair:
    characters = members.characters
    starts = members.starts
    left_number = members.left[row]
    right_number = members.right[row]
    left = characters[starts[left_number] : starts[left_number + 1]]
    right = characters[starts[right_number] : starts[right_number + 1]]
    return left, right


@inlined_step
def sample_at(members: Members, sample: int) -> Pair:
    size = len(members.left)
    row = sample if size <= MAX_SAMPLES else sample * size // MAX_SAMPLES
    return pair_at(members, row)


@inlined_step
def count_samples(members: Members) -> int:
    return min(len(members.left), MAX_SAMPLES)


@inlined_step
def is_in(sample: int, samples: SampleSet) -> bool:
    return bool((samples >> sample) & 1)


@inlined_step
def size_of(samples: SampleSet) -> int:
    return int(count_ones(np.uint64(samples)))


@inlined_step
def first_of(samples: SampleSet) -> int:
    """The lowest sample of a set, which is the number of bits below its lowest bit."""
    lowest_bit = samples & -samples
    return size_of(lowest_bit - 1)


@inlined_step
def are_most(votes: int, voters: int) -> bool:
    return votes / voters > _MOST
