"""The rules of a feature space, as arrays that a kernel can take.

A *rule* turns a string into its counterpart by one or more edits. Each edit has an old text, which
it replaces, and a new one. The pairs of a cluster that make the same edits are a *variant* of it
(see `variants.py`), and each variant gives two rules, one for each direction:

    variant  shown by                rule  side   old text    new text
    0        He ran. : She ran.      0     left   `He`        `She`
                                     1     right  `She`       `He`
    1        adil : keadilan         2     left   ``, ``      `ke`, `an`
             (just : justice)        3     right  `ke`, `an`  ``, ``

A rule's side is that of the strings which it applies to. Rule 2 has no old text in any edit, and so
is a *pure insertion*. Only old texts are stored: a rule's new text is the old text of its reverse.

The members are numbered in the same way as the rules. Members `2p` and `2p + 1` are the left and
the right one of pair `p`. `rule_learning.py` makes the arrays, and `matching.py` applies them.
"""

from typing import NamedTuple

import numpy as np

from padan.analogy.jit import Array, inlined_step

# The sides of a pair. A rule's number is `SIDES * variant + side`.
LEFT = 0
RIGHT = 1
SIDES = 2

# The last axis of `Rules.spans`.
START = 0
END = 1

# The last axis of `Rules.outer_tokens`, and its value for a text that has no token.
FIRST_TOKEN = 0
LAST_TOKEN = 1
NO_TOKEN = -1

# In `Rules.weight_rows`, for a rule that is no pure insertion.
NO_WEIGHTS = -1


class Rules(NamedTuple):
    """All the rules of a space.

    Attributes:
        characters: the strings of the corpus, end to end.
        starts: where each of those strings starts, and where the last one ends.
        members: for each member, the number of its string.
        cluster: for each variant, the number of its cluster.
        distance: for each variant, the distance of its cluster.
        edit_counts: for each variant, the number of its edits.
        spans: for each rule and edit, where its old text starts and ends in `characters`.
        places: for each rule and edit, a bit for each kind of place at which it may be made.
        least_scores: for each rule, the score that each of its edits must reach.
        weight_rows: for each rule, its row of `opening_weights`, or `NO_WEIGHTS`.
        opening_weights: for each pure insertion, how its members open, from `Openings.learn`.
        outer_tokens: for each rule and edit, the first and the last token of its old text.
        pair_bounds: variant `v` is shown by the pairs `pair_bounds[v]:pair_bounds[v + 1]`, the most
            typical first.
        first_sites: for each pair, where its first edit starts. That is the same in both strings.
    """

    characters: Array
    starts: Array
    members: Array
    cluster: Array
    distance: Array
    edit_counts: Array
    spans: Array
    places: Array
    least_scores: Array
    weight_rows: Array
    opening_weights: Array
    outer_tokens: Array
    pair_bounds: Array
    # The default lets an old pickle of a space load, whose rules have a field less.
    first_sites: Array = np.empty(0)


@inlined_step
def variant_of(rule: int) -> int:
    return rule >> 1


@inlined_step
def side_of(rule: int) -> int:
    return rule & 1


@inlined_step
def opposite(number: int) -> int:
    """The reverse of a rule, or the other string of a member's pair."""
    return number ^ 1


@inlined_step
def old_length(rules: Rules, rule: int, edit: int) -> int:
    start = rules.spans[rule, edit, START]
    end = rules.spans[rule, edit, END]
    return int(end - start)


@inlined_step
def old_and_new(rules: Rules, rule: int, edit: int) -> tuple[Array, Array]:
    """The text that an edit replaces, and the one that it writes. Only a step may call this."""
    reverse = opposite(rule)
    old_start = rules.spans[rule, edit, START]
    old_end = rules.spans[rule, edit, END]
    new_start = rules.spans[reverse, edit, START]
    new_end = rules.spans[reverse, edit, END]
    old = rules.characters[old_start:old_end]
    new = rules.characters[new_start:new_end]
    return old, new


@inlined_step
def member_and_partner(rules: Rules, pair: int, side: int) -> tuple[Array, Array]:
    """A pair's string on this side, and its other one. Only a step may call this."""
    starts = rules.starts
    own = rules.members[SIDES * pair + side]
    other = rules.members[opposite(SIDES * pair + side)]
    member = rules.characters[starts[own] : starts[own + 1]]
    partner = rules.characters[starts[other] : starts[other + 1]]
    return member, partner
