"""The second stage of a pruned search: from the near pairs that repeat to their whole squares.

Two near pairs with one difference are opposite sides of a square. Its other two sides have one
difference as well, but the first stage may not have seen them:

    buku ====== bukunya      found as near pairs    buku : bukunya and teh : tehnya
     |             |
    teh ======= tehnya       added here             buku : teh and bukunya : tehnya

The sides of all the squares are all the pairs that can be in an analogy. They may be too many to
hold, so they are cut into slabs as in `slabs.py`. Each slab goes over all the squares, and makes
only the sides that have its residue.
"""

from collections.abc import Iterable

import numpy as np

from padan.analogy.corpus import BUCKET_LANE, fingerprint_differences
from padan.analogy.jit import Array, compiled_kernel, grow, integer, step
from padan.analogy.number_pairs import HALF_BITS, high_half, low_half
from padan.analogy.search.frequent import NO_FOCUS, TABLE_WORDS, keep_frequent

# These four choose the number of slabs, on which a checkpoint depends.
# Enough slabs to share among cores. More would not pay, as each costs a look at all the squares.
_FEW_SLABS = 16
# Up to that number, there is a slab for every so many squares.
_SQUARES_IN_A_SMALL_SLAB = 10_000
# Beyond it, there is one for every so many.
_SQUARES_IN_A_SLAB = 1_000_000
# Buckets are held in 16 bits, and the modulus is twice the number of slabs.
_MOST_SLABS = 1 << 15

# The list of sides starts with room for this many, and grows as needed.
_FIRST_ROOM = 1024
# The most sides that a pair adds: itself, and two for each of its squares, all both ways round.
_OWN_SIDES = 2
_SIDES_FOR_A_SQUARE = 4


def count_slabs(squares: int) -> int:
    """The number of slabs for this many squares, a power of two."""
    for_cores = min(squares // _SQUARES_IN_A_SMALL_SLAB, _FEW_SLABS - 1)
    for_memory = min(squares // _SQUARES_IN_A_SLAB, _MOST_SLABS - 1)
    return 1 << max(for_cores, for_memory).bit_length()


def count_squares(fingerprints: Array, left: Array, right: Array) -> int:
    """The squares that these pairs make: one for each two that have one difference."""
    differences = fingerprint_differences(fingerprints, left, right)
    _, sizes = np.unique(differences, return_counts=True)
    squares = sizes * (sizes - 1) // 2
    return int(squares.sum())


class Squares:
    """Offers the sides of the squares, as `Slabs` offers all the pairs."""

    def __init__(self, fingerprints: Array, weights: Array, expected: int) -> None:
        """`expected` is about how many squares there will be."""
        self._items = np.ascontiguousarray(fingerprints), weights
        slab_count = count_slabs(expected)
        self.modulus = 2 * slab_count
        # As in the plain search, the slabs beyond M/2 only mirror the others.
        residues = range(slab_count + 1)
        self.tasks = [range(residue, residue + 1) for residue in residues]

    def adopt(self, parts: Iterable[tuple[Array, ...]]) -> None:
        """Take the results of `NearPairs`. No difference is in two parts.

        The pairs with one difference are laid side by side. Each is given the number of `later`
        pairs in its run, with which it makes a square: 2, 1 and 0 in a run of three.
        """
        fingerprints, weights = self._items
        # Any two classes of several anagrams make a square: tap : taps :: pat : pats. So the first
        # run has each such class paired with itself.
        anagrams = _as_int32(np.flatnonzero(weights > 1))
        countdown = np.arange(len(anagrams))[::-1]
        lefts = [anagrams]
        rights = [anagrams]
        laters = [_as_int32(countdown)]

        for left, right in parts:
            differences = fingerprint_differences(fingerprints, left, right)
            order = np.argsort(differences)
            lefts.append(_as_int32(left[order]))
            rights.append(_as_int32(right[order]))
            laters.append(_count_later(differences[order]))

        left = _drain(lefts)
        right = _drain(rights)
        later = _drain(laters)
        buckets = fingerprints[:, BUCKET_LANE].astype(np.uint16)
        self._pairs = left, right, later, buckets[left], buckets[right]

    def repeats(self, residues: range, least: int, focus: int = NO_FOCUS) -> tuple[Array, Array]:
        """As `Slabs.repeats`, for one of `tasks`, which each have a single slab."""
        sides = _sides(self._pairs, residues.start, self.modulus - 1)
        # A side may belong to many squares, and must be counted once.
        sides.sort()
        sides = sides[np.diff(sides, prepend=-1) > 0]

        pairs = np.column_stack([high_half(sides), low_half(sides)]).ravel()
        slots = 1 << (2 * len(sides)).bit_length()
        table = np.empty(TABLE_WORDS * slots, np.int64)
        kept = _keep_frequent(pairs, self._items, least, focus, table)
        pairs = pairs[:kept]
        return pairs[0::2], pairs[1::2]


def _count_later(differences: Array) -> Array:
    """For each of these sorted differences, how many equal ones follow it."""
    run_ends = np.searchsorted(differences, differences, "right")
    positions = np.arange(len(differences))
    return _as_int32(run_ends - 1 - positions)


def _as_int32(values: Array) -> Array:
    return values.astype(np.int32, copy=False)


def _drain(pieces: list[Array]) -> Array:
    """Join the pieces and let go of them, so that only one column is ever held twice."""
    whole = np.concatenate(pieces)
    pieces.clear()
    return whole


@compiled_kernel
def _sides(pairs: tuple[Array, ...], residue: int, mask: int) -> Array:
    """The sides in one slab, each as its left item joined with its right, some more than once.

    Every two pairs of a run are tried. The run `A : B`, `C : D` gives those of `A : B`, `C : D`,
    `A : C`, `B : D` and their reverses that have this residue. `mask` is the modulus minus one.
    """
    left, _, later, _, _ = pairs
    sides = np.empty(_FIRST_ROOM, np.int64)
    next_pair = integer(0)
    found = integer(0)
    # A step cannot allocate, so it comes back here whenever it needs more room.
    while True:
        done = next_pair, found
        next_pair, found = _add_sides(pairs, residue, mask, sides, done)
        if next_pair == len(left):
            return sides[:found]
        room = found + _SIDES_FOR_A_SQUARE * later[next_pair] + _OWN_SIDES
        sides = grow(sides, room)


@step
def _add_sides(
    pairs: tuple[Array, ...],
    residue: int,
    mask: int,
    sides: Array,
    done: tuple[int, int],
) -> tuple[int, int]:
    """Go on from the numbers of pairs and sides that are `done`, as far as there is room.

    Returns the same two numbers. The pair `one` is `A : B`, and the pair `other` is `C : D`.
    """
    left, right, later, left_buckets, right_buckets = pairs
    first_pair, found = done
    for one in range(first_pair, len(left)):
        room = found + _SIDES_FOR_A_SQUARE * later[one] + _OWN_SIDES
        if room > len(sides):
            return one, found

        along = np.int64(right_buckets[one]) - left_buckets[one]
        if (along & mask) == residue:  # A : B
            found = _add_side(left[one], right[one], sides, found)
        if (-along & mask) == residue:  # B : A
            found = _add_side(right[one], left[one], sides, found)

        run_end = one + 1 + later[one]
        for other in range(one + 1, run_end):
            other_bucket = np.int64(left_buckets[np.uint64(other)])
            across = other_bucket - left_buckets[one]
            if (across & mask) == residue:  # A : C and B : D
                found = _add_side(left[one], left[other], sides, found)
                found = _add_side(right[one], right[other], sides, found)
            if (-across & mask) == residue:  # C : A and D : B
                found = _add_side(left[other], left[one], sides, found)
                found = _add_side(right[other], right[one], sides, found)
    return len(left), found


@step
def _add_side(left: int, right: int, sides: Array, found: int) -> int:
    """Add the side that joins these two items. Returns the new number of sides."""
    high = np.int64(left) << HALF_BITS
    sides[found] = high | right
    return found + 1


@compiled_kernel
def _keep_frequent(
    pairs: Array, items: tuple[Array, ...], least: int, focus: int, table: Array
) -> int:
    """The step `keep_frequent`, as a kernel that Python can call."""
    return keep_frequent(pairs, items, least, focus, table)
