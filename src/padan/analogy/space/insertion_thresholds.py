"""Learning how plausible an insertion must be before a string may take it.

A rule that replaces `He` applies only to strings that hold `He`. A rule that inserts `, please`
could apply to any string, so it has to ask for more: the string must score about as well as the
rule's weakest members do. A score here is the plausibility of the edit (see `edit_judging.py`),
times the lift of the string's opening (see `sentence_starts.py`).

Take a rule with 40 members. The lowest score is set aside as chance, and the next is 5. The
threshold is then 1.2 * 5 * 40 / (40 + 10) = 4.8. With 2 members, of which the weaker scores 5, it
is only 1.2 * 5 * 2 / (2 + 10) = 1.
"""

from typing import NamedTuple

import numpy as np

from padan.analogy.jit import Array
from padan.analogy.space.attested_places import OUTLIER_SHARE
from padan.analogy.space.rules import END, NO_WEIGHTS, START
from padan.analogy.space.sentence_starts import Openings

# An insertion is plausible from this score on, however well the members score.
_ALWAYS_ENOUGH = 10.0
# A large cluster asks for this many times the score of its weakest members.
_MARGIN = 1.2
# A small one asks for less, since its few members say little of what it admits. At this size, it
# asks for half.
_HALF_TRUSTED_SIZE = 10


class Thresholds(NamedTuple):
    """The fields of `Rules` with the same names."""

    least_scores: Array
    weight_rows: Array
    opening_weights: Array


def learn_thresholds(
    member_scores: Array,
    rule_of: Array,
    spans: Array,
    member_strings: Array,
    openings: Openings,
) -> Thresholds:
    """What each pure insertion asks of a string. Any other rule has a least score of 0.

    Args:
        member_scores: for each member, the plausibility of its least plausible edit.
        rule_of: for each member, the rule that turns it into the other string of its pair.
        spans: `Rules.spans`.
        member_strings: for each member, the number of its string in the corpus.
        openings: how the corpus's strings open.
    """
    is_insertion = (spans[..., START] == spans[..., END]).all(axis=1)
    sizes = np.bincount(rule_of, minlength=len(spans))[is_insertion]

    # The members of the insertions, rule by rule.
    members = np.flatnonzero(is_insertion[rule_of])
    members = members[np.argsort(rule_of[members], kind="stable")]
    opening_weights, opening_lifts = openings.learn(member_strings[members], sizes)
    scores = member_scores[members] * opening_lifts
    weakest = _weakest_scores(scores, rule_of[members], sizes)
    asked = _MARGIN * weakest * sizes / (sizes + _HALF_TRUSTED_SIZE)

    least_scores = np.zeros(len(spans))
    least_scores[is_insertion] = np.minimum(_ALWAYS_ENOUGH, asked)
    insertion_numbers = np.cumsum(is_insertion) - 1
    weight_rows = np.where(is_insertion, insertion_numbers, NO_WEIGHTS)
    return Thresholds(least_scores, weight_rows, opening_weights)


def _weakest_scores(scores: Array, rules: Array, sizes: Array) -> Array:
    """For each rule, the lowest score of its members, once the outliers are set aside."""
    by_rule_then_score = np.lexsort((scores, rules))
    firsts = np.cumsum(sizes) - sizes
    outliers = (OUTLIER_SHARE * sizes).astype(int)
    weakest: Array = scores[by_rule_then_score][firsts + outliers]
    return weakest
