"""Finding a member pair that forms an analogy with a string and its counterpart. Their counts agree already."""

from typing import NamedTuple

import numpy as np

from padan.analogy.jit import Array, integer, step
from padan.analogy.lcs import distance_between
from padan.analogy.oppositions.characters import POINT
from padan.analogy.oppositions.edits import holds
from padan.analogy.space.bigrams import Tables, hash_of, slot_of, token_end
from padan.analogy.space.rules import Rules

WITNESSES = 24
"""The members that are tried."""


class Buffers(NamedTuple):
    counterpart: Array
    symbols: Array
    masks: Array
    carries: Array


@step
def find_witness(
    rules: Rules,
    tables: Tables,
    rule: int,
    string: Array,
    sites: Array,
    by_words: bool,
    buffers: Buffers,
) -> int:
    """The number of the pair, or -1."""
    text, starts, variant, side = rules.characters, rules.starts, rule >> 1, rule & 1
    first = rules.bounds[variant]
    last = min(first + WITNESSES, rules.bounds[variant + 1])
    old = rules.spans[rule, 0, 1] - rules.spans[rule, 0, 0]
    # One edit after the same start, or before the same end, changes no distance between two strings.
    for pair in range(first, last if rules.edit_counts[variant] == 1 else first):
        member, site = (
            text[starts[2 * pair + side] : starts[2 * pair + side + 1]],
            rules.sites[pair],
        )
        if site == sites[0] and holds(string, integer(0), member[:site]):
            return pair
        if len(member) - site == len(string) - sites[0] and holds(
            string, sites[0] + old, member[site + old :]
        ):
            return pair

    result, symbols, masks, carries = buffers
    own = symbols[0, : _as_symbols(string, tables, by_words, symbols[0])]
    size = _write_counterpart(rules, rule, string, sites, result)
    counterpart = symbols[1, : _as_symbols(result[:size], tables, by_words, symbols[1])]
    if (
        rules.edit_counts[variant] > 1
        and distance_between(own, counterpart, masks, carries) != rules.distance[variant]
    ):
        return -1
    for pair in range(first, last):
        balance = 0
        for number, other, sign in (
            (2 * pair + side, own, 1),
            (2 * pair + 1 - side, counterpart, -1),
        ):
            size = _as_symbols(
                text[starts[number] : starts[number + 1]], tables, by_words, symbols[2]
            )
            balance += sign * distance_between(symbols[2, :size], other, masks, carries)
        if balance == 0:
            return pair
    return -1


@step
def _write_counterpart(rules: Rules, rule: int, string: Array, sites: Array, result: Array) -> int:
    size = done = integer(0)
    for edit in range(rules.edit_counts[rule >> 1]):
        size = _append(result, size, string[done : sites[edit]])
        size = _append(
            result,
            size,
            rules.characters[rules.spans[rule ^ 1, edit, 0] : rules.spans[rule ^ 1, edit, 1]],
        )
        done = sites[edit] + rules.spans[rule, edit, 1] - rules.spans[rule, edit, 0]
    return _append(result, size, string[done:])


@step
def _append(target: Array, size: int, part: Array) -> int:
    for offset in range(len(part)):
        target[np.uint64(size + offset)] = part[offset]
    return size + len(part)


@step
def _as_symbols(string: Array, tables: Tables, by_words: bool, symbols: Array) -> int:
    """Code points, or the slots of words. No member has an unseen word, so the slot of one matches none of theirs."""
    if not by_words:
        for position in range(len(string)):
            symbols[position] = string[position] & POINT
        return len(string)
    count, start = 0, integer(0)
    while start < len(string):
        end = token_end(string, start + 1)
        symbols[count] = slot_of(tables.tokens, hash_of(string[start:end]))
        count, start = count + 1, end + 1
    return count
