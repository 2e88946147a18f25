"""An index of the rules by their anchor: the longest text that they replace.

Reading a string from any position narrows the sorted anchors as a trie would. So a string meets only the rules whose
anchor it holds, and the pure insertions, which have none.
"""

from typing import NamedTuple

import numpy as np

from padan.analogy.jit import Array, integer, step
from padan.analogy.space.rules import Rules


class Index(NamedTuple):
    rules: Array
    starts: Array
    lengths: Array
    """Of the anchors, in the rules' text."""


def index_rules(rules: Rules, insertions: bool) -> Index:
    lengths = rules.spans[:, :, 1] - rules.spans[:, :, 0]
    anchors = rules.spans[np.arange(len(lengths)), lengths.argmax(axis=1)]
    text = rules.characters.astype(">i8").tobytes()
    keys = [text[8 * start : 8 * end] for start, end in anchors.tolist()]
    order = np.array(
        sorted((r for r, key in enumerate(keys) if key or insertions), key=keys.__getitem__),
        np.int64,
    )
    return Index(order, anchors[order, 0], anchors[order, 1] - anchors[order, 0])


@step
def find_candidates(
    text: Array, index: Index, string: Array, stamp: int, met: Array, candidates: Array
) -> int:
    """List each rule once. `met` remembers which are listed, by a `stamp` that is new for each string."""
    found = insertions = 0
    while insertions < len(met) and index.lengths[insertions] == 0:
        candidates[found] = index.rules[insertions]
        found = insertions = insertions + 1
    for start in range(len(string)):
        low, high, depth = insertions, len(met), integer(0)
        while low < high and start + depth < len(string):
            low = _first_from(text, index.starts, low, high, depth, string[start + depth])
            high = _first_from(text, index.starts, low, high, depth, string[start + depth] + 1)
            depth += 1
            while low < high and index.lengths[low] == depth:
                if met[low] != stamp:
                    met[low], candidates[found] = stamp, index.rules[low]
                    found += 1
                low += 1
    return found


@step
def _first_from(
    text: Array, anchors: Array, low: int, high: int, depth: int, character: int
) -> int:
    while low < high:
        middle = (low + high) // 2
        if text[anchors[middle] + depth] < character:
            low = middle + 1
        else:
            high = middle
    return low
