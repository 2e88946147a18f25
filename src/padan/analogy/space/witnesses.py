"""Finding a pair of a cluster that forms an analogy with a string and its counterpart.

Such a pair is a *witness*. It shows that the string belongs with the cluster by the definition of
an analogy, and not only by the look of its edit:

    He ran. : She ran.  ::  He is a pilot. : She is a pilot.
    member    partner       string           counterpart

Both pairs make the same edits, so their count differences agree already. Two conditions are left:

    d(string, counterpart) = d(member, partner)     which is the cluster's distance
    d(member, string) = d(partner, counterpart)

Often no distance has to be computed. Above, both pairs make one edit after the same start. What two
strings share at the start or at the end adds nothing to their distance, so both sides of the second
condition are the distance from ` ran.` to ` is a pilot.`
"""

from typing import NamedTuple

import numpy as np

from padan.analogy.intrinsics import count_ones
from padan.analogy.jit import Array, boolean, inlined_step, integer, step
from padan.analogy.lcs import BLOCK_LENGTH, distance_between, set_masks
from padan.analogy.oppositions.characters import POINT
from padan.analogy.oppositions.edits import holds
from padan.analogy.space.bigrams import Tables
from padan.analogy.space.rules import (
    Rules,
    member_and_partner,
    old_and_new,
    old_length,
    side_of,
    variant_of,
)
from padan.analogy.space.tokens import token_end, token_slot

NO_WITNESS = -1

# Only this many pairs of a variant are tried, the most typical ones.
_MOST_TRIED = 24

# The rows of `Buffers.symbols`.
_STRING_ROW = 0
_COUNTERPART_ROW = 1
_MEMBER_ROW = 2
SYMBOL_ROWS = 3


class Buffers(NamedTuple):
    """Memory that is used again for each search.

    Attributes:
        counterpart: room for the characters of the counterpart.
        symbols: `SYMBOL_ROWS` rows, for the strings whose distances are measured.
        masks: for `distance_between`, two zeros for each symbol that can occur.
        carries: for `distance_between`, room for each position of a string.
    """

    counterpart: Array
    symbols: Array
    masks: Array
    carries: Array


@inlined_step
def find_witness(
    rules: Rules,
    tables: Tables,
    rule: int,
    string: Array,
    sites: Array,
    by_words: bool,
    buffers: Buffers,
) -> int:
    """The number of a witness for the rule's edits at these sites, or `NO_WITNESS`."""
    variant = variant_of(rule)
    side = side_of(rule)
    first_pair = rules.pair_bounds[variant]
    end_pair = min(first_pair + _MOST_TRIED, rules.pair_bounds[variant + 1])
    edit_count = rules.edit_counts[variant]

    if edit_count == 1:
        for pair in range(first_pair, end_pair):
            if _shares_start_or_end(rules, rule, pair, string, sites[0]):
                return pair

    # Distances are measured on symbols: code points, or words.
    count = _write_symbols(string, tables, by_words, buffers.symbols[_STRING_ROW])
    own = buffers.symbols[_STRING_ROW, :count]
    length = _write_counterpart(rules, rule, string, sites, buffers.counterpart)
    edited = buffers.counterpart[:length]
    count = _write_symbols(edited, tables, by_words, buffers.symbols[_COUNTERPART_ROW])
    counterpart = buffers.symbols[_COUNTERPART_ROW, :count]

    # One edit has the same distance in any string. With several, it depends on what lies between.
    if edit_count > 1:
        distance = distance_between(own, counterpart, buffers.masks, buffers.carries)
        if distance != rules.distance[variant]:
            return NO_WITNESS

    pairs = range(first_pair, end_pair)
    if not by_words and max(len(own), len(counterpart)) <= BLOCK_LENGTH:
        return _first_witness_of_short(rules, pairs, side, own, counterpart, buffers.masks)
    for pair in pairs:
        member, partner = member_and_partner(rules, pair, side)
        to_string = _distance_from(member, own, tables, by_words, buffers)
        to_counterpart = _distance_from(partner, counterpart, tables, by_words, buffers)
        if to_string == to_counterpart:
            return pair
    return NO_WITNESS


@inlined_step
def _first_witness_of_short(
    rules: Rules, pairs: range, side: int, own: Array, counterpart: Array, masks: Array
) -> int:
    """The same search for a string that fits one block of `lcs.py`, whose masks are set once."""
    own_masks = masks[: len(masks) // 2]
    counterpart_masks = masks[len(masks) // 2 :]
    set_masks(own, own_masks, boolean(True))
    set_masks(counterpart, counterpart_masks, boolean(True))
    witness = NO_WITNESS
    for pair in pairs:
        member, partner = member_and_partner(rules, pair, side)
        # Both pairs add the same length, so this says that the two distances are equal.
        gain = _common_with(partner, counterpart_masks) - _common_with(member, own_masks)
        if gain == len(counterpart) - len(own):
            witness = pair
            break
    set_masks(own, own_masks, boolean(False))
    set_masks(counterpart, counterpart_masks, boolean(False))
    return witness


@inlined_step
def _common_with(characters: Array, masks: Array) -> int:
    """`lcs.common_with`, for characters that still have their flags."""
    unmatched = ~np.uint64(0)
    for position in range(len(characters)):
        matches = unmatched & masks[np.uint64(characters[position] & POINT)]
        unmatched = (unmatched + matches) | (unmatched - matches)
    return count_ones(~unmatched)


@inlined_step
def _shares_start_or_end(rules: Rules, rule: int, pair: int, string: Array, site: int) -> bool:
    """Whether the string is the same as a member before the rule's only edit, or after it."""
    member, _ = member_and_partner(rules, pair, side_of(rule))
    member_site = integer(rules.first_sites[pair])
    if member_site == site and holds(string, integer(0), member[:member_site]):
        return True
    if len(member) - member_site != len(string) - site:
        return False
    replaced = old_length(rules, rule, integer(0))
    return holds(string, site + replaced, member[member_site + replaced :])


@inlined_step
def _distance_from(
    member: Array, symbols: Array, tables: Tables, by_words: bool, buffers: Buffers
) -> int:
    """The distance from a member's characters to a string that is in symbols already."""
    count = _write_symbols(member, tables, by_words, buffers.symbols[_MEMBER_ROW])
    member_symbols = buffers.symbols[_MEMBER_ROW, :count]
    return distance_between(member_symbols, symbols, buffers.masks, buffers.carries)


@step
def _write_counterpart(rules: Rules, rule: int, string: Array, sites: Array, target: Array) -> int:
    """Write the string with the rule's edits made to `target`, and return its length."""
    length = integer(0)
    copied = integer(0)
    for edit in range(rules.edit_counts[variant_of(rule)]):
        site = sites[edit]
        old, new = old_and_new(rules, rule, edit)
        length = _append(target, length, string[copied:site])
        length = _append(target, length, new)
        copied = site + len(old)
    return _append(target, length, string[copied:])


@step
def _append(target: Array, length: int, part: Array) -> int:
    """Write `part` after the first `length` items of `target`, and return the new length."""
    for offset in range(len(part)):
        target[np.uint64(length + offset)] = part[offset]
    return length + len(part)


@step
def _write_symbols(string: Array, tables: Tables, by_words: bool, target: Array) -> int:
    """Write the string's code points, or the slots of its words, and return their number.

    An unseen word gets an empty slot. No member has such a word, so it matches none of theirs.
    """
    if not by_words:
        for position in range(len(string)):
            target[position] = string[position] & POINT
        return len(string)

    count = 0
    start = integer(0)
    while start < len(string):
        end = token_end(string, start + 1)
        target[count] = token_slot(tables.tokens, string[start:end])
        count += 1
        start = end + 1  # By words, exactly one space follows.
    return count
