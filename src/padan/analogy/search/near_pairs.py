"""The first stage of a pruned search: finding the near pairs whose difference repeats.

It is the search of `slabs.py` on other rows. A string does not meet every string, but only the
*holders* of its rarest symbol, which come from an inverted index. In a corpus of four words, where
every letter is equally rare and so the first in the alphabet is taken:

    string    rarest  meets
    buku      b       buku, bukunya
    bukunya   a       bukunya, tehnya
    teh       e       teh, tehnya
    tehnya    a       bukunya, tehnya

Slabs need each pair both ways round, but here `bukunya` does not meet `buku`. So every string has
a second item, whose fingerprint is negated. From `-buku` to `-bukunya` is the same difference as
from `bukunya` to `buku`. With `size` strings, the negated item of string `i` is `size + i`.

Each symbol that is some string's rarest therefore has two lists. If it is the n-th such symbol,
list `2n` has its holders, and list `2n + 1` their negated items.
"""

import numpy as np

from padan.analogy.corpus import Packed
from padan.analogy.jit import Array, compiled_kernel
from padan.analogy.number_pairs import HALF_BITS, LOW_HALF
from padan.analogy.search.slab_rows import buckets_of, rows_of
from padan.analogy.search.slabs import Slabs
from padan.analogy.table import SMALLEST_CLUSTER

# These three choose the number of slabs, on which a checkpoint depends.
# The most pairs in a slab for each string.
_ROW = 16
# A slab that would have this many pairs gets half as many.
_LARGE_SLAB = 4_000_000
# Every list has a bucket for each slab. This keeps them all in proportion to the strings.
_BUCKETS_FOR_A_STRING = 32

# For a symbol that is no string's rarest.
_NO_LIST = -1
# Above any number of holders joined with a symbol.
_COMMONER_THAN_ALL = 1 << 62


class NearPairs:
    """The stage that searches the near pairs. It is run task by task, as a `Job` is."""

    # No group is whole yet, so none that has an analogy is too small.
    least = SMALLEST_CLUSTER

    def __init__(
        self, packed: Packed, strings: Array, fingerprints: Array, rarest: Array, near_count: int
    ) -> None:
        """Item `i` is `strings[i]`. `near_count` is the number of near pairs."""
        size = len(strings)
        listed_symbols, own_list = np.unique(rarest, return_inverse=True)
        list_of = np.full(len(packed.alphabet), _NO_LIST)
        list_of[listed_symbols] = np.arange(len(listed_symbols))
        modulus = _choose_modulus(size, near_count, len(listed_symbols))

        signed = np.concatenate([fingerprints, -fingerprints])
        buckets = buckets_of(signed, modulus)
        rights, starts = _list_holders(
            packed.symbols,
            packed.starts,
            strings,
            rarest,
            list_of,
            buckets,
            modulus,
        )

        # Each item is a row, which starts from the item's own bucket in the list that it meets.
        plain_lists = 2 * own_list
        lists_met = np.concatenate([plain_lists, plain_lists + 1])
        own_buckets = lists_met * modulus + buckets
        lefts = np.argsort(own_buckets)
        rows = rows_of(signed, lefts, own_buckets[lefts], rights, starts)
        weights = np.ones(len(signed), np.int64)
        self.slabs = Slabs(signed, weights, rows, modulus)
        self._size = size

    def work(self, residues: range, least: int) -> tuple[Array, Array]:
        """The left and right items of the near pairs in these slabs whose difference repeats."""
        left, right = self.slabs.repeats(residues, least)
        # A pair of negated items stands for the pair of plain ones, the other way round.
        is_negated = left >= self._size
        plain_left = np.where(is_negated, right - self._size, left)
        plain_right = np.where(is_negated, left - self._size, right)
        return plain_left.astype(np.int32), plain_right.astype(np.int32)


def _choose_modulus(size: int, near_count: int, listed_symbols: int) -> int:
    """The number of buckets in a list, a power of two, for `size` strings."""
    row = _ROW if _ROW * size < _LARGE_SLAB else _ROW // 2
    for_short_rows = near_count / (2 * row * size)
    for_few_buckets = _BUCKETS_FOR_A_STRING * size / listed_symbols
    wanted = int(min(for_short_rows, for_few_buckets))
    return 2 << wanted.bit_length()


@compiled_kernel
def find_rarest(
    symbols: Array, starts: Array, strings: Array, alphabet_size: int
) -> tuple[Array, Array]:
    """Each string's rarest symbol, and for each symbol the number of strings that hold it.

    One pass counts the holders, and a second picks each string's symbol with the fewest; of
    equals, the first in the alphabet. For `aab`, `ac` and `bc`, each symbol has two holders, so
    the rarest are `a`, `a` and `b`.
    """
    holders = np.zeros(alphabet_size, np.int64)
    # It has a string's number plus one, so that a string counts once for a symbol that it repeats.
    last_holder = np.zeros(alphabet_size, np.int64)
    for string in strings:
        holder = string + 1
        start = starts[string]
        end = starts[string + 1]
        for symbol in symbols[start:end]:
            holders[symbol] += last_holder[symbol] != holder
            last_holder[symbol] = holder

    rarest = np.zeros(len(strings), np.int64)
    for item in range(len(strings)):
        start = starts[strings[item]]
        end = starts[strings[item] + 1]
        best = _COMMONER_THAN_ALL
        for symbol in symbols[start:end]:
            holders_and_symbol = (holders[symbol] << HALF_BITS) | symbol
            best = min(best, holders_and_symbol)
        rarest[item] = best & LOW_HALF
    return rarest, holders


@compiled_kernel
def _list_holders(
    symbols: Array,
    starts: Array,
    strings: Array,
    rarest: Array,
    list_of: Array,
    buckets: Array,
    modulus: int,
) -> tuple[Array, Array]:
    """The `rights` and `starts` of `Rows`: each list's holders, sorted into its buckets.

    It is a counting sort, in two passes over the strings. For two buckets with 2 and 1 holders:

        edges after counting    0, 0, 2, 1    bucket `b` is counted at `b + 2`
        after the running sum   0, 0, 2, 3    so `b + 1` says where its first holder goes
        after placing           0, 2, 3, 3    and now `b` says where it starts
    """
    # A kernel that used `list_of.max()` would import SciPy's linear algebra whenever it is loaded.
    list_count = 0
    for number in list_of:
        list_count += 2 * (number != _NO_LIST)
    edges = np.zeros(list_count * modulus + 2, np.int64)
    rights = np.zeros(0, np.int32)
    for is_placing in range(2):
        offset = 2 - is_placing
        last_holder = np.zeros(len(list_of), np.int64)
        for item in range(len(strings)):
            start = starts[strings[item]]
            end = starts[strings[item] + 1]
            for symbol in symbols[start:end]:
                if list_of[symbol] == _NO_LIST:
                    continue
                # A string is listed once for a symbol that it repeats.
                if last_holder[symbol] == item + 1:
                    continue
                last_holder[symbol] = item + 1
                # Strings with one rarest symbol already meet both ways in its first list.
                is_negated_too = symbol != rarest[item]
                for negated in range(1 + is_negated_too):
                    signed_item = item + negated * len(strings)
                    own_list = 2 * list_of[symbol] + negated
                    edge = own_list * modulus + buckets[signed_item] + offset
                    if is_placing:
                        rights[edges[edge]] = signed_item
                    edges[edge] += 1
        if not is_placing:
            for edge in range(1, len(edges)):
                edges[edge] += edges[edge - 1]
            rights = np.zeros(edges[-1], np.int32)
    return rights, edges[:-1]
