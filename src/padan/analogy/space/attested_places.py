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
from padan.analogy.oppositions.edits import MAX_EDITS
from padan.analogy.space.edit_judging import (
    A_LETTER,
    A_SPACE,
    AN_EDGE,
    INSIDE_WORD,
    KINDS_AFTER,
    PLACES,
)
from padan.analogy.space.variants import Texts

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


def attested_places(
    member_places: Array,
    rule_of: Array,
    texts: list[Texts],
    is_unspaced: bool,
    as_labelled: bool = False,
) -> Array:
    """For each rule and edit, the set of places at which it may be made.

    Args:
        member_places: for each member and edit, its kind of place.
        rule_of: for each member, the rule that turns it into the other string of its pair.
        texts: for each rule, the old text of each edit.
        is_unspaced: whether the script puts no spaces between words.
        as_labelled: whether a word is dropped only where the members drop it.
    """
    sizes = np.bincount(rule_of, minlength=len(texts))
    place_sets = np.zeros((len(texts), MAX_EDITS), np.int64)
    for edit in range(MAX_EDITS):
        # One number stands for a rule and a place, so that one call counts the votes of all rules.
        ballots = rule_of * PLACES + member_places[:, edit]
        distinct, votes = np.unique(ballots, return_counts=True)
        rules, places = np.divmod(distinct, PLACES)
        is_frequent = votes > _LEAST_SHARE_INSIDE_WORD * sizes[rules]
        is_kept = is_unspaced | (places != INSIDE_WORD) | is_frequent
        kept_rules = rules[is_kept]
        kept_bits = 1 << places[is_kept]
        np.bitwise_or.at(place_sets[:, edit], kept_rules, kept_bits)
    _widen_for_words(place_sets, texts, sizes, as_labelled)
    return place_sets


def _widen_for_words(
    place_sets: Array, texts: list[Texts], sizes: Array, as_labelled: bool
) -> None:
    """Add the places at which an edit of words is as good as at those that its members show."""
    for rule, old_texts in enumerate(texts):
        # As in `rules.opposite`, which only a kernel can call.
        reverse = rule ^ 1
        new_texts = texts[reverse]
        is_productive = sizes[rule] >= _PRODUCTIVE_SIZE
        for edit, (old, new) in enumerate(zip(old_texts, new_texts, strict=True)):
            places = place_sets.item(rule, edit)
            ends_in_letter = old[-1:].isalnum()
            if ends_in_letter and new[-1:].isalnum():
                places = _with_any_word_end(places)
            if is_productive and old[:1].isalnum():
                exchanges_word = new[:1].isalnum()
                drops_word = old.endswith(" ") and not as_labelled
                if exchanges_word or drops_word:
                    places = _with_any_word_start(places)
            place_sets[rule, edit] = places


def _with_any_word_end(places: int) -> int:
    """From `He [is] here.`, also `He [is], I think.` and `He [is].`, but not `He [is]n't.`"""
    for row_start in _ROW_STARTS:
        word_ends = _WORD_ENDS << row_start
        if places & word_ends:
            places |= word_ends
    return places


def _with_any_word_start(places: int) -> int:
    """From `[he] ran`, also `then [he] ran`; and the other way round."""
    after_edge = (places >> _ROW_AFTER_EDGE) & _WHOLE_ROW
    after_space = (places >> _ROW_AFTER_SPACE) & _WHOLE_ROW
    either = after_edge | after_space
    places |= either << _ROW_AFTER_EDGE
    places |= either << _ROW_AFTER_SPACE
    return places
