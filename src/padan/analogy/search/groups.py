"""From a corpus to its groups: the ratios that share a count difference and a distance.

The slabs are searched by anagram classes and not by strings, or else each two anagrams would
collide with every string of the corpus. What they find becomes groups in three steps:

    found in a slab            {pats, taps} : {pat, tap}
    1. confirmed and turned    {pat, tap} : {pats, taps}
    2. expanded to ratios      pat : pats, pat : taps, tap : pats, tap : taps
    3. split by distance       at 1, pat : pats and tap : taps; at 5, pat : taps and tap : pats
"""

from collections.abc import Iterable
from copy import copy
from typing import NamedTuple

import numpy as np

from padan.analogy import lcs
from padan.analogy.corpus import Corpus
from padan.analogy.counts import BACKWARD, confirm
from padan.analogy.jit import Array
from padan.analogy.search.frequent import NO_FOCUS
from padan.analogy.search.near_pairs import NearPairs
from padan.analogy.search.pruning import prune
from padan.analogy.search.slabs import Slabs
from padan.analogy.search.squares import Squares
from padan.errors import InputError
from padan.settings import or_raising

# In `Groups.reverse`, for a ratio whose strings are not anagrams.
_NO_REVERSE = -1

# An error quotes this many characters of each string.
_QUOTED_LENGTH = 40

_NUMBER_BITS = 64


class Groups(NamedTuple):
    """Group `g` is the ratios `bounds[g]:bounds[g + 1]`, in the order of their strings.

    The other arrays have an item for each ratio.
    """

    left: Array
    right: Array
    bounds: Array
    distance: Array
    # Where the same ratio stands the other way round, which it does only among anagrams; else -1.
    reverse: Array


class _Pairs(NamedTuple):
    """Pairs of classes or of strings. Those with one count difference have one `label`."""

    left: Array
    right: Array
    label: Array


class Search:
    """The plan for searching one corpus, and the way from any of its tasks to their groups.

    Attributes:
        focus: The number of a string. If there is one, the groups without it are skipped.
        near: The first stage of a pruned search, or None. Its results must be given to `adopt`
            before `groups` is called.
        slabs: What finds the pairs that repeat. Its `tasks` are those of the search.
        plan: How the search is cut into tasks. A checkpoint stores it, and must match it.
        stop: Setting its one item asks the kernels that are running to give up.
    """

    def __init__(self, corpus: Corpus, max_group: int, focus: int | None = None) -> None:
        self.corpus = corpus
        self.focus = focus
        self._max_group = max_group
        # It is spelled here, since the worker that meets the limit may not know the front end.
        self._or_raising = or_raising("max_group")
        # The first string of each anagram class stands for the class.
        self._founders = corpus.class_members[corpus.class_starts]

        fingerprints = corpus.fingerprints[self._founders]
        weights = corpus.class_sizes
        pruned = prune(corpus.packed, self._founders, fingerprints, weights)
        self.near: NearPairs | None
        self.slabs: Slabs | Squares
        if pruned:
            self.near = pruned.near
            self.slabs = Squares(fingerprints, weights, pruned.squares)
        else:
            self.near = None
            self.slabs = Slabs(fingerprints, weights)

        self.plan = {
            "pruned": bool(self.near),
            "modulus": self.slabs.modulus,
            "stride": len(self.slabs.tasks[0]),
        }
        self.stop = np.zeros(1, np.uint8)

    def adopt(self, parts: Iterable[tuple[Array, ...]]) -> None:
        """Take the results of all the tasks of `near`."""
        assert isinstance(self.slabs, Squares)
        self.slabs.adopt(parts)

    def unpruned(self) -> "Search":
        """The plain search of the same corpus."""
        fingerprints = self.corpus.fingerprints[self._founders]
        plain = copy(self)
        plain.near = None
        plain.slabs = Slabs(fingerprints, self.corpus.class_sizes)
        return plain

    def groups(self, residues: range, least: int) -> tuple[Groups, lcs.Workspace]:
        """The groups of `least` ratios or more in these slabs, and a workspace for distances."""
        symbols, starts, alphabet = self.corpus.packed
        space = lcs.workspace(symbols, starts, len(alphabet))
        ratios = self._expand(self._confirmed_classes(residues, least), least)
        return self._split_by_distance(ratios, least, space), space

    def _confirmed_classes(self, residues: range, least: int) -> _Pairs:
        """Step 1: the pairs of classes in these slabs that repeat, each the right way round."""
        corpus = self.corpus
        founders = self._founders
        focus_class = NO_FOCUS
        if self.focus is not None:
            focus_class = int(corpus.class_of[self.focus])
        left, right = self.slabs.repeats(residues, least, focus_class)

        differences = corpus.differences(founders[left], founders[right])
        order, runs = _in_runs(differences)
        left = left[order]
        right = right[order]
        differences = differences[order]
        symbols, starts, alphabet = corpus.packed
        label, direction = confirm(
            symbols,
            starts,
            len(alphabet),
            founders[left],
            founders[right],
            runs,
        )

        # Slabs 0 and M/2 are their own mirrors, and so hold each pair both ways round. There a
        # backward pair is dropped. In any other slab it is the only copy, and is turned.
        half_modulus = np.uint64(self.slabs.modulus // 2)
        is_only_copy = differences % half_modulus != 0
        is_backward = direction == BACKWARD
        keep = is_only_copy | ~is_backward
        return _Pairs(
            np.where(is_backward, right, left)[keep],
            np.where(is_backward, left, right)[keep],
            label[keep],
        )

    def _expand(self, classes: _Pairs, least: int) -> _Pairs:
        """Step 2: from pairs of classes to the ratios of their strings."""
        corpus = self.corpus
        left, right, label = classes
        # A pair of classes is a table, with a row for each left string and a column for each right.
        widths = corpus.class_sizes[right]
        cells = corpus.class_sizes[left] * widths
        # If both are one class, the cells on the diagonal are no ratios.
        ratios = cells - widths * (left == right)
        group_sizes = np.bincount(label, ratios)[label]
        if group_sizes.max(initial=0) > self._max_group:
            raise self._group_too_large(classes, cells, group_sizes)
        cells[group_sizes < least] = 0

        pair, row, column = _all_cells(cells, widths)
        left_strings = self._member(left[pair], row)
        right_strings = self._member(right[pair], column)
        is_ratio = left_strings != right_strings
        return _Pairs(
            left_strings[is_ratio],
            right_strings[is_ratio],
            label[pair[is_ratio]],
        )

    def _member(self, classes: Array, places: Array) -> Array:
        """The string at each place in each class."""
        corpus = self.corpus
        strings: Array = corpus.class_members[corpus.class_starts[classes] + places]
        return strings

    def _group_too_large(self, classes: _Pairs, cells: Array, group_sizes: Array) -> InputError:
        """The error quotes the pair of classes that adds the most to the largest group."""
        worst = np.lexsort((cells, group_sizes))[-1]
        size = int(group_sizes[worst])
        left = classes.left[worst]
        right = classes.right[worst]
        if left == right:
            likeness = f"are anagrams, as of {self._quote(left)}"
        else:
            likeness = f"differ as {self._quote(left)} : {self._quote(right)} do"
        return InputError(
            f"{size:,} pairs of strings {likeness}, "
            f"over the limit of {self._max_group:,} in one group. "
            f"Remove such strings (lists of numbers or codes cause this){self._or_raising}."
        )

    def _quote(self, anagram_class: int) -> str:
        founder = self._founders[anagram_class]
        string = self.corpus.strings[founder]
        return repr(string[:_QUOTED_LENGTH])

    def _split_by_distance(self, ratios: _Pairs, least: int, space: lcs.Workspace) -> Groups:
        """Step 3: sort the ratios into groups, and keep the groups that matter."""
        left, right, label = ratios
        distance = lcs.distances(space, left, right, self.stop)
        # One number for each combination of a count difference and a distance.
        possible_distances = distance.max(initial=0) + 1
        group = label * possible_distances + distance

        order = _stable_order(group)
        sizes = np.diff(run_bounds(group[order]))
        order = order[np.repeat(sizes >= least, sizes)]
        for key in (right, left, group):
            order = order[_stable_order(key[order])]
        if self.focus is not None:
            holds_focus = (left == self.focus) | (right == self.focus)
            is_focused = np.isin(group[order], group[holds_focus])
            order = order[is_focused]

        left = left[order]
        right = right[order]
        bounds = run_bounds(group[order])
        reverse = self._find_reverses(left, right)
        return Groups(left, right, bounds, distance[order], reverse)

    def _by_strings(self, left: Array, right: Array) -> Array:
        """The order that sorts ratios by their left string, and then by their right one."""
        string_count = len(self.corpus.strings)
        return np.argsort(left * string_count + right)

    def _find_reverses(self, left: Array, right: Array) -> Array:
        """`Groups.reverse` for these ratios."""
        class_of = self.corpus.class_of
        anagrams = np.flatnonzero(class_of[left] == class_of[right])
        one = left[anagrams]
        other = right[anagrams]
        # Each is here both ways round, so the n-th as written is the reverse of the n-th turned.
        as_written = anagrams[self._by_strings(one, other)]
        turned = anagrams[self._by_strings(other, one)]
        reverse = np.full(len(left), _NO_REVERSE)
        reverse[as_written] = turned
        return reverse


def _stable_order(keys: Array) -> Array:
    """As a stable `np.argsort` of numbers that are not negative, but several times as fast.

    NumPy sorts plain numbers with vector instructions. So each key is sorted with its index in its
    low bits, if the two fit into one number.
    """
    index_bits = len(keys).bit_length()
    if int(keys.max(initial=0)).bit_length() + index_bits >= _NUMBER_BITS:
        return np.argsort(keys, kind="stable")
    joined = keys.astype(np.int64) << index_bits
    joined |= np.arange(len(keys))
    joined.sort()
    joined &= (1 << index_bits) - 1
    return joined


def _in_runs(differences: Array) -> tuple[Array, Array]:
    """An order that puts equal differences together, and in that order a number for each run.

    Only their high bits are compared. So a run may hold several, which `confirm` tells apart.
    """
    spare_bits = np.uint64(len(differences).bit_length() + 1)
    high_bits = (differences >> spare_bits).view(np.int64)
    order = _stable_order(high_bits)
    return order, high_bits[order]


def run_bounds(labels: Array) -> Array:
    """Where each run of equal labels starts, and where the last ends: 0, 2, 3 for 7, 7, 4."""
    if not len(labels):
        return np.zeros(1, np.int64)
    # No label is negative, so both ends count as changes.
    changes = np.diff(labels, prepend=-1, append=-1)
    return np.flatnonzero(changes)


def _all_cells(cells: Array, widths: Array) -> tuple[Array, Array, Array]:
    """The table, row and column of every cell, in tables with these numbers of cells and widths."""
    table = np.repeat(np.arange(len(cells)), cells)
    first_cells = np.cumsum(cells) - cells
    place_in_table = np.arange(len(table)) - first_cells[table]
    row, column = np.divmod(place_in_table, widths[table])
    return table, row, column
