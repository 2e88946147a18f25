"""Learning from a rule's members at which kinds of place its edits may be made.

`edit_judging.py` numbers the kinds of place. Here a set of them is an integer, with bit `place` set
for each. If the members of `is -> was` are `He is here.` and `So it is.`, they attest two places:
between two spaces, and between a space and a final sign.

The members are only a sample, so their set is corrected in three ways:

- A place inside a word is dropped unless enough members show it, since letters often match there by
  chance. Scripts without spaces are exempt, because most of their places are between two letters.
- A word that is exchanged before a space, before a sign or at the end may be so at all three.
- In a large cluster, a word that is exchanged or dropped at the start of a string may also be so
  after a space, and the other way round.
"""

import numpy as np

from padan.analogy.jit import Array
from padan.analogy.oppositions.characters import POINT
from padan.analogy.oppositions.edits import MAX_EDITS
from padan.analogy.space.edit_judging import (
    A_LETTER,
    A_SPACE,
    AN_EDGE,
    INSIDE_WORD,
    KINDS_AFTER,
    PLACES,
)
from padan.analogy.space.rules import END, START

# The share of a cluster's members that may be there by chance.
OUTLIER_SHARE = 0.03
# A place inside a word must be shown by a larger share of the members than this.
_LEAST_SHARE_INSIDE_WORD = 3 * OUTLIER_SHARE
# With this many members, a word may be exchanged or dropped wherever it stands.
_PRODUCTIVE_SIZE = 8

# A set of places has a row of six bits for each kind of thing before the site. Within a row, there
# is a bit for each kind of thing after it.
_WHOLE_ROW = (1 << KINDS_AFTER) - 1
_ROW_STARTS = range(0, PLACES, KINDS_AFTER)
_ROW_AFTER_EDGE = AN_EDGE * KINDS_AFTER
_ROW_AFTER_SPACE = A_SPACE * KINDS_AFTER
# The bits of a row at which a word ends: all but the one for a following letter.
_WORD_ENDS = _WHOLE_ROW & ~(1 << A_LETTER)


class PlaceVote:
    def __init__(self, characters: Array, spans: Array, is_unspaced: bool) -> None:
        """`characters` and `spans` are those of `Rules`."""
        self._is_unspaced = is_unspaced
        # For each rule and edit, of its old text. An empty one has the code point 0.
        points = np.append(characters & POINT, 0).astype(np.int32)
        is_empty = spans[..., START] == spans[..., END]
        firsts = points[np.where(is_empty, -1, spans[..., START])]
        lasts = points[np.where(is_empty, -1, spans[..., END] - 1)]
        is_alphanumeric = np.zeros(points.max() + 1, bool)
        for point in np.flatnonzero(np.bincount(points)).tolist():
            is_alphanumeric[point] = chr(point).isalnum()

        # A rule's new text is the old one of its reverse, as in `rules.opposite`.
        reverse = np.arange(len(spans)) ^ 1
        opens_with_letter = is_alphanumeric[firsts]
        ends_in_letter = is_alphanumeric[lasts]
        self._exchanges_word_end = ends_in_letter & ends_in_letter[reverse]
        self._exchanges_word = opens_with_letter & opens_with_letter[reverse]
        self._drops_word = opens_with_letter & (lasts == ord(" "))

    def attested(self, member_places: Array, rule_of: Array, as_labelled: bool = False) -> Array:
        """For each rule and edit, the set of places at which it may be made.

        Args:
            member_places: for each member and edit, its kind of place.
            rule_of: for each member, the rule that turns it into the other string of its pair.
            as_labelled: whether a word is dropped only where the members drop it.
        """
        rule_count = len(self._drops_word)
        sizes = np.bincount(rule_of, minlength=rule_count)
        sets = np.zeros((rule_count, MAX_EDITS), np.int32)
        for edit, places in enumerate(member_places.T):
            own_sets = np.zeros(rule_count, np.int32)
            np.bitwise_or.at(own_sets, rule_of, 1 << places.astype(np.int32))
            if not self._is_unspaced:
                inside_word = np.bincount(rule_of[places == INSIDE_WORD], minlength=rule_count)
                own_sets[inside_word <= _LEAST_SHARE_INSIDE_WORD * sizes] &= ~(1 << INSIDE_WORD)
            sets[:, edit] = own_sets

        # An edit of words is as good at some other places as at those that its members show.
        sets[self._exchanges_word_end] = _with_any_word_end(sets[self._exchanges_word_end])
        is_word = self._exchanges_word if as_labelled else self._exchanges_word | self._drops_word
        may_move = is_word & (sizes >= _PRODUCTIVE_SIZE)[:, None]
        sets[may_move] = _with_any_word_start(sets[may_move])
        return sets


def _with_any_word_end(places: Array) -> Array:
    """From `He [is] here.`, also `He [is], I think.` and `He [is].`, but not `He [is]n't.`"""
    for row_start in _ROW_STARTS:
        word_ends = _WORD_ENDS << row_start
        places[places & word_ends > 0] |= word_ends
    return places


def _with_any_word_start(places: Array) -> Array:
    """From `[he] ran`, also `then [he] ran`; and the other way round."""
    after_edge = (places >> _ROW_AFTER_EDGE) & _WHOLE_ROW
    after_space = (places >> _ROW_AFTER_SPACE) & _WHOLE_ROW
    either = after_edge | after_space
    places |= either << _ROW_AFTER_EDGE
    places |= either << _ROW_AFTER_SPACE
    return places
