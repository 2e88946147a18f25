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
from padan.analogy.space.rules import END, START, Rules

# With the most significant byte first, bytes sort as the characters that they spell.
_SORTABLE_CHARACTER = np.dtype(">i8")


class Index(NamedTuple):
    """An entry for each rule, in the order of the anchors.

    Attributes:
        rules: the number of the rule.
        starts: where its anchor starts in `Rules.characters`.
        lengths: the length of its anchor.
    """

    rules: Array
    starts: Array
    lengths: Array


def index_rules(rules: Rules, insertions: bool) -> Index:
    """The index. It has the pure insertions only if `insertions` is true."""
    spans = rules.spans
    old_lengths = spans[..., END] - spans[..., START]
    longest_edits = old_lengths.argmax(axis=1)
    every_rule = np.arange(len(spans))
    anchors = spans[every_rule, longest_edits]

    text = rules.characters.astype(_SORTABLE_CHARACTER).tobytes()
    anchors_in_bytes = anchors * _SORTABLE_CHARACTER.itemsize
    keys = [text[start:end] for start, end in anchors_in_bytes.tolist()]
    indexed = [rule for rule, key in enumerate(keys) if key or insertions]
    indexed.sort(key=keys.__getitem__)

    order = np.array(indexed, np.int64)
    starts = anchors[order, START]
    ends = anchors[order, END]
    return Index(order, starts, ends - starts)


@step
def find_candidates(
    text: Array, index: Index, string: Array, stamp: int, stamps: Array, candidates: Array
) -> int:
    """Write each rule whose anchor the string holds to `candidates`, and return their number.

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
    for start in range(len(string)):
        # The entries `low:high` have anchors that begin with the `depth` characters read so far.
        low = insertions
        high = entries
        depth = integer(0)
        while low < high and start + depth < len(string):
            character = string[start + depth]
            low = _first_from(text, index.starts, low, high, depth, character)
            high = _first_from(text, index.starts, low, high, depth, character + 1)
            depth += 1
            # A complete anchor sorts before the longer ones that begin with it.
            while low < high and index.lengths[low] == depth:
                if stamps[low] != stamp:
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
        if text[anchor_starts[middle] + depth] < character:
            low = middle + 1
        else:
            high = middle
    return low
