"""Finding the few rules that could apply to a string, without trying them all.

A rule can apply only to a string that holds its *anchor*: the longest of the texts that it
replaces. The index is the rules sorted by anchor. Reading a string from any position then narrows
them down as a trie would. With the anchors `he`, `is`, `isn't` and `it`, and the string `is he`:

    read     anchors that start so
    `i`      is, isn't, it
    `is`     is, isn't          `is` is complete, so its rule is a candidate
    `is `    none               start again from the next position

A pure insertion replaces nothing, and so is a candidate for every string. Its empty anchor sorts
before all others.
"""

from typing import NamedTuple

import numpy as np

from padan.analogy.jit import Array, integer, step
from padan.analogy.number_pairs import high_half, join, low_half
from padan.analogy.oppositions.characters import POINT, letters_end
from padan.analogy.space.edit_judging import place_of
from padan.analogy.space.rules import END, START, Rules


class Index(NamedTuple):
    """An entry for each rule, in the order of the anchors.

    Attributes:
        rules: the number of the rule.
        starts: where its anchor starts in `Rules.characters`.
        lengths: the length of its anchor.
        places: the kinds of place at which its anchor may be replaced.
    """

    rules: Array
    starts: Array
    lengths: Array
    places: Array


def index_rules(rules: Rules, places: Array, insertions: bool) -> Index:
    """The index, for the `places` of each rule and edit. It has the pure insertions if asked."""
    old_lengths = rules.spans[..., END] - rules.spans[..., START]
    longest_edits = old_lengths.argmax(axis=1)
    every_rule = np.arange(len(old_lengths))
    starts = rules.spans[every_rule, longest_edits, START]
    lengths = old_lengths[every_rule, longest_edits]

    # Many rules have the same span of one string as their anchor, and each is read once.
    spans, span_of_rule = np.unique(join(starts, lengths), return_inverse=True)
    text = (rules.characters & POINT).astype("<u4").tobytes().decode("utf-32-le", "surrogatepass")
    anchors = [
        text[start : start + length]
        for start, length in zip(high_half(spans).tolist(), low_half(spans).tolist(), strict=True)
    ]
    rank_of = {anchor: rank for rank, anchor in enumerate(sorted(set(anchors)))}
    ranks = np.fromiter(map(rank_of.__getitem__, anchors), np.int64)[span_of_rule]

    order = np.argsort(ranks, kind="stable")
    if not insertions:
        order = order[lengths[order] > 0]
    return Index(order, starts[order], lengths[order], places[order, longest_edits[order]])


@step
def find_candidates(
    text: Array, index: Index, string: Array, stamp: int, stamps: Array, candidates: Array
) -> int:
    """Write to `candidates` each rule whose anchor the string holds at a kind of place that the
    rule attests. Returns their number.

    Args:
        text: `Rules.characters`, which the anchors point into.
        stamp: a number above 0 that no earlier string had.
        stamps: for each entry, the stamp of the last string that listed it. So a rule is listed
            once however often its anchor occurs, and nothing needs clearing between strings.
    """
    entries = len(stamps)
    insertions = 0
    while insertions < entries and index.lengths[insertions] == 0:
        candidates[insertions] = index.rules[insertions]
        insertions += 1

    found = insertions
    ending = letters_end(string)
    for start in range(len(string)):
        # The entries `low:high` have anchors that begin with the `depth` characters read so far.
        low = insertions
        high = entries
        depth = integer(0)
        while low < high and start + depth < len(string):
            character = string[start + depth] & POINT
            low = _first_from(text, index.starts, low, high, depth, character)
            high = _first_from(text, index.starts, low, high, depth, character + 1)
            depth += 1
            # A complete anchor sorts before the longer ones that begin with it.
            place = place_of(string, start, start + depth, ending)
            while low < high and index.lengths[low] == depth:
                if (index.places[low] >> place) & 1 and stamps[low] != stamp:
                    stamps[low] = stamp
                    candidates[found] = index.rules[low]
                    found += 1
                low += 1
    return found


@step
def _first_from(
    text: Array, anchor_starts: Array, low: int, high: int, depth: int, character: int
) -> int:
    """The first entry whose anchor has this character, or a later one, at `depth`.

    It is a binary search of the entries `low:high`, and gives `high` if there is no such entry.
    """
    while low < high:
        middle = (low + high) // 2
        if (text[anchor_starts[middle] + depth] & POINT) < character:
            low = middle + 1
        else:
            high = middle
    return low
