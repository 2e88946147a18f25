"""Widening an edit over the characters that a cluster's samples share beside it.

"Insert `s`" explains `he ran : she ran`, but a reader wants to see `he : she`. So each of an edit's
two *edges* moves outward, one character at a time, while the samples vote on what lies there:

    offset from the end of the edit    0    1    2
    he ran : she ran                   h    e    a word boundary
    he sat : she sat                   h    e    a word boundary
    he won : she won                   h    e    a word boundary
    top it : stop it                   t    (outvoted)

An edge moves to a word boundary if more than two thirds of the samples agree all the way there.
Otherwise it moves only as far as nearly all agree, and only if they are enough to rule out chance.
That is how `彼 : 彼女` (he : she) is found in a script that shows no word boundaries.

The result is the array `reach`. For the example, `reach[0, END_EDGE, LENGTH]` is 2 and
`reach[0, END_EDGE, AT_BOUNDARY]` is 1.
"""

from padan.analogy.jit import Array, inlined_step, integer, step
from padan.analogy.oppositions.characters import LETTER, UNSPACED, folded
from padan.analogy.oppositions.edits import (
    LEFT_END,
    LEFT_START,
    RIGHT_END,
    RIGHT_START,
    Pair,
    is_clean,
    is_one_sided,
)
from padan.analogy.oppositions.samples import (
    Members,
    SampleSet,
    are_most,
    count_samples,
    first_of,
    is_in,
    sample_at,
    size_of,
)

# The axes of `reach` are the edit, its edge, and these two fields.
START_EDGE = 0
END_EDGE = 1
EDGES = 2
# The number of characters by which the edge moves outward.
LENGTH = 0
# 1 if the edge then stands at a word boundary, else 0.
AT_BOUNDARY = 1
REACH_FIELDS = 2

# What `neighbour` gives in place of a character.
_BOUNDARY = -1
_NO_ROOM = -2

# To stop inside a word, an edge needs this share of the samples.
_NEARLY_ALL = 0.9
# It also needs this many of them, if the edit exchanges letters, as in `…ise : …ize`.
_LEAST_VOTES_FOR_EXCHANGE = 3
# Any other edit stops inside a word only in a script without spaces, and needs this many.
_LEAST_VOTES_UNSPACED = 8


@step
def widen_edge(
    members: Members,
    placed: Array,
    edit: int,
    edge: int,
    agreeing: SampleSet,
    explained: int,
    reach: Array,
) -> SampleSet:
    """Note in `reach` how far one edge of one edit moves. Returns the samples that still agree.

    Shares are taken of `explained`, the number of samples that agreed before any edge had moved.
    """
    backers = agreeing
    offset = integer(0)
    is_unspaced = False
    while True:
        leader, backers = _vote(members, placed, edit, edge, offset, backers)
        votes = size_of(backers)
        if not are_most(votes, explained) or leader == _NO_ROOM:
            return agreeing
        if leader == _BOUNDARY:
            # Without spaces, a boundary is the end of a whole clause, and not of a word.
            if is_unspaced:
                return agreeing
            reach[edit, edge, LENGTH] = offset
            reach[edit, edge, AT_BOUNDARY] = 1
            return backers

        offset += 1
        is_unspaced |= bool(leader & UNSPACED)
        backer = first_of(backers)
        if _exchanges_letters(sample_at(members, backer), placed[backer, edit]):
            is_beyond_chance = votes >= _LEAST_VOTES_FOR_EXCHANGE
        else:
            is_beyond_chance = is_unspaced and votes >= _LEAST_VOTES_UNSPACED
        # The edge stays here, unless a later round finds a better place.
        if is_beyond_chance and votes / explained >= _NEARLY_ALL:
            reach[edit, edge, LENGTH] = offset
            agreeing = backers


@step
def _exchanges_letters(pair: Pair, edit: Array) -> bool:
    """Whether the edit's two parts end in different letters, as `s` and `z` do."""
    if is_one_sided(edit):
        return False
    left, right = pair
    old = left[edit[LEFT_END] - 1]
    new = right[edit[RIGHT_END] - 1]
    are_letters = bool(old & new & LETTER)
    return are_letters and folded(old) != folded(new)


@step
def _vote(
    members: Members, placed: Array, edit: int, edge: int, offset: int, voters: SampleSet
) -> tuple[int, SampleSet]:
    """The neighbour that over half of the voters have, if there is one, and those that have it.

    This is the majority vote of Boyer and Moore. In its first round, each voter raises or lowers
    the lead of one candidate, and only a majority is sure to lead at the end. The second round
    gathers that leader's backers.
    """
    leader = 0
    lead = 0
    backers = 0
    for is_second_round in (False, True):
        for sample in range(count_samples(members)):
            if not is_in(sample, voters):
                continue
            own = neighbour(sample_at(members, sample), placed[sample], edit, edge, offset)
            if is_second_round:
                backers |= (own == leader) << sample
            else:
                if lead == 0:
                    leader = own
                lead += 1 if own == leader else -1
    return leader, backers


@inlined_step
def neighbour(pair: Pair, edits: Array, edit: int, edge: int, offset: int) -> int:
    """What lies `offset` places beyond an edge of an edit.

    That is `_BOUNDARY`, `_NO_ROOM`, or else a code point in lower case with its flag `UNSPACED`.
    Two edits each get half of the stretch between them, and leave at least one character of it.
    """
    left, _ = pair
    if edge == END_EDGE:
        in_left = edits[edit, LEFT_END] + offset
        in_right = edits[edit, RIGHT_END] + offset
        is_last = edit + 1 == len(edits)
        limit = len(left) if is_last else _halfway_after(edits, edit)
        may_stop = in_left <= limit
        beyond = in_left
        has_room = beyond < limit
    else:
        in_left = edits[edit, LEFT_START] - offset
        in_right = edits[edit, RIGHT_START] - offset
        limit = 0 if edit == 0 else _halfway_after(edits, edit - 1) + 1
        may_stop = in_left >= limit or offset == 0
        beyond = in_left - 1
        has_room = beyond >= limit

    if may_stop and is_clean(pair, in_left, in_right):
        return _BOUNDARY
    if not has_room:
        return _NO_ROOM
    character = left[beyond]
    return int(folded(character) | (character & UNSPACED))


@inlined_step
def _halfway_after(edits: Array, edit: int) -> int:
    """The position in the left string that is halfway from this edit to the next."""
    return int((edits[edit, LEFT_END] + edits[edit + 1, LEFT_START]) // 2)


@step
def write_widened(edits: Array, reach: Array, target: Array) -> None:
    """Write the edits to `target`, with their edges moved as `reach` says."""
    for edit in range(len(edits)):
        before = reach[edit, START_EDGE, LENGTH]
        after = reach[edit, END_EDGE, LENGTH]
        target[edit, LEFT_START] = edits[edit, LEFT_START] - before
        target[edit, LEFT_END] = edits[edit, LEFT_END] + after
        target[edit, RIGHT_START] = edits[edit, RIGHT_START] - before
        target[edit, RIGHT_END] = edits[edit, RIGHT_END] + after
