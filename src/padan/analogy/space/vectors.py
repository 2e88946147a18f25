"""Turning what is known of some strings into their rows of -1, 0 and +1.

A *cell* is one string on one cluster. Each match of a rule, and each membership, is a *claim* that
the cell is on one side. There may be several: `seorang` (a person) is on the right of
`orang : seorang` (person : a person), and on the left of `seorang : seseorang` (a person :
someone). Of the claims on one cell, the one with the highest rank wins:

    0   can join on the left
    1   can join on the right
    2   is a member on the left
    3   is a member on the right

Each claim is the one number `4 * cell + rank`. Sorting them puts the cells in the order of a sparse
matrix, and each cell's winner last.
"""

import numpy as np
from scipy import sparse

from padan.analogy.jit import Array
from padan.analogy.space.matching import RULE, STRING
from padan.analogy.space.pair_table import PairTable
from padan.analogy.space.rules import SIDES, Rules

# A projection's value for the left side, and for the right one.
SIDE_VALUES = (-1, 1)

# A claim's rank is its side, plus this if it is a member's.
_MEMBER_RANK = 2
_RANKS = 4
# It differs from every cell, so that the last claim of all counts as the last on its cell.
_NO_CELL = -1


def make_vectors(
    strings: list[str],
    matches: Array,
    rules: Rules,
    table: PairTable,
    width: int,
) -> sparse.csr_matrix:
    """A row for each string, with a column for each of `width` clusters."""
    of_matches = _claims_of_matches(matches, rules, width)
    of_members = _claims_of_members(strings, table, width)
    claims = np.sort(np.concatenate([of_matches, of_members]))

    is_last_on_cell = np.diff(claims // _RANKS, append=_NO_CELL) != 0
    winners = claims[is_last_on_cell]
    cells = winners // _RANKS

    values = np.array(SIDE_VALUES, np.int8)[winners % SIDES]
    columns = cells % max(1, width)
    first_cells = width * np.arange(len(strings) + 1)
    row_bounds = np.searchsorted(cells, first_cells)
    return sparse.csr_matrix((values, columns, row_bounds), (len(strings), width))


def _claims_of_matches(matches: Array, rules: Rules, width: int) -> Array:
    variants, sides = np.divmod(matches[:, RULE], SIDES)
    cells = matches[:, STRING] * width + rules.cluster[variants]
    claims: Array = _RANKS * cells + sides
    return claims


def _claims_of_members(strings: list[str], table: PairTable, width: int) -> Array:
    memberships = list(map(table.memberships, strings))
    rows = np.repeat(np.arange(len(strings)), list(map(len, memberships)))
    pairs, sides = np.divmod(np.concatenate(memberships), SIDES)
    cells = rows * width + table.cluster_of[pairs]
    claims: Array = _RANKS * cells + _MEMBER_RANK + sides
    return claims
