"""The steps that pick the keys that repeat out of a slab's many keys.

A key is a random-looking 32-bit number, and nearly every key occurs once. For the keys
`7, 3, 7, 9`, the steps do this:

    sift    passes the keys through a Bloom filter. It has seen the second 7 before, so 7 is a
            *suspect*. By then the first 7 has gone by.
    mark    sets a bit for each suspect, in a table of *marks*.
    gather  goes over the keys again, and finds those whose bit is set. These are the *hits*, at
            the positions 0 and 2.

A key that repeats is never missed. One that does not may be a suspect or a hit by chance, and
`frequent.py` drops it in the end.

An index is cast to `np.uint64` in the hot loops, which spares Numba's test for a negative one.
"""

import numpy as np

from padan.analogy.intrinsics import LANES, look_up_lanes, prefetch, trailing_zeros
from padan.analogy.jit import Array, clear, inlined_step, step

KEY_BITS = 32

FILTER_WORD_BITS = 64
_PATTERN_COUNT = 1024
_BITS_IN_A_PATTERN = 4

# A filter of more words than this does not stay in a core's own cache.
_CACHED_WORDS = 1 << 16
# So the words of such a filter are asked for about this many keys early.
_AHEAD = 32
# Keys in one turn of the loop. Numba does not itself unroll a loop of unknown length.
_UNROLLED = 4

# Words of marks for each suspect, so that few other keys fall on a marked bit.
_MARK_WORDS = 8
# The highest bit in a word of marks. As a mask, it leaves `key % 32`.
_LAST_MARK_BIT = 31


def _random_patterns() -> Array:
    """Words that each have a few random bits set."""
    generator = np.random.default_rng(0)
    shape = _PATTERN_COUNT, _BITS_IN_A_PATTERN
    places = generator.integers(FILTER_WORD_BITS, size=shape, dtype=np.uint64)
    bits = np.uint64(1) << places
    patterns: Array = np.bitwise_or.reduce(bits, axis=1)
    return patterns


# The bits that a key sets in its word of the filter. Looking them up is cheaper than shifting
# them into place.
PATTERNS = _random_patterns()


@step
def index_bits(entries: int) -> int:
    """The bits of an index into this many entries, from 1 up to a whole key: 4 for 9 to 16."""
    bits = 1
    while (1 << bits) < entries and bits < KEY_BITS:
        bits += 1
    return bits


@step
def sift(keys: Array, patterns: Array, seen: Array, suspects: Array, found: int) -> int:
    """Add to the `found` suspects each key that may have been seen before. Returns their number.

    `seen` is a blocked Bloom filter, whose length is a power of two. All the bits of a key lie in
    one word, so a key costs one access to memory. Its high bits choose the word, and its low bits
    the pattern.
    """
    shift = np.uint64(KEY_BITS - trailing_zeros(len(seen)))
    is_out_of_cache = len(seen) > _CACHED_WORDS
    position = 0
    while position + _AHEAD < len(keys):
        for offset in range(_UNROLLED):
            here = position + offset
            if is_out_of_cache:
                ahead = np.uint64(here + _AHEAD - _UNROLLED)
                prefetch(seen, np.uint64(keys[ahead]) >> shift)
            key = np.uint64(keys[np.uint64(here)])
            found = _sift_one(key, shift, patterns, seen, suspects, found)
        position += _UNROLLED
    # The last keys have none far enough ahead of them to ask for.
    for last_key in keys[position:]:
        key = np.uint64(last_key)
        found = _sift_one(key, shift, patterns, seen, suspects, found)
    return found


@inlined_step
def _sift_one(
    key: np.uint64,
    shift: np.uint64,
    patterns: Array,
    seen: Array,
    suspects: Array,
    found: int,
) -> int:
    pattern = patterns[key & np.uint64(_PATTERN_COUNT - 1)]
    place = key >> shift
    word = seen[place]
    seen[place] = word | pattern
    new_bits = pattern & ~word
    if new_bits:
        return found
    suspects[np.uint64(found)] = key
    return found + 1


@step
def mark(suspects: Array, marks: Array) -> int:
    """Set a bit for each suspect. Returns how many words of `marks` are used, a power of two.

    A key's high bits choose the word, and its low bits the bit, as `look_up_lanes` expects.
    """
    wanted_words = min(_MARK_WORDS * len(suspects), len(marks))
    bits = index_bits(wanted_words)
    words = 1 << bits
    clear(marks, words)
    shift = KEY_BITS - bits
    for key in suspects:
        bit = _LAST_MARK_BIT - (key & _LAST_MARK_BIT)
        marks[key >> shift] |= 1 << bit
    return words


@step
def gather(keys: Array, size: int, marks: Array, hits: Array) -> int:
    """Write to `hits` the positions of the first `size` keys that are marked. Returns their number.

    It reads whole vectors, so both `keys` and `hits` need `LANES` items to spare.
    """
    shift = np.uint32(KEY_BITS - trailing_zeros(len(marks)))
    found = 0
    for start in range(0, size, LANES):
        marked_lanes = look_up_lanes(keys, start, marks, shift)
        while marked_lanes:
            position = start + trailing_zeros(marked_lanes)
            hits[np.uint64(found)] = position
            # A position beyond the last key is written, but not counted.
            found += position < size
            marked_lanes &= marked_lanes - 1  # Clears the lowest bit.
    return found
