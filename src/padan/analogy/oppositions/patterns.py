"""A cluster's pattern: the edits that most of its pairs share, widened to whole words where they agree.

A sample of the pairs decides. Sets of samples are bit masks.
"""

import numpy as np

from padan.analogy.intrinsics import count_ones
from padan.analogy.jit import Array, boolean, inlined_step, integer, kernel, step
from padan.analogy.oppositions.characters import (
    LETTER,
    POINT,
    UNSPACED,
    folded,
    has_any,
    letters_end,
)
from padan.analogy.oppositions.edits import MAX_EDITS, Pair, is_clean, place, propose

SAMPLE = 16

_WAYS = ((True, 0), (False, 0), (True, 1), (False, 1), (False, 2), (True, 2), (False, 3))
"""By words or not, and the number of shared middles. The simplest way that explains most pairs wins."""

_BOUNDARY, _NOTHING = -1, -2

Members = tuple[tuple[Array, Array], Array, Array]
"""A text, and the numbers of a cluster's left and right strings in it."""

Scratch = tuple[Array, Array, Array, Array]
"""The edits on trial; the best so far; where those fall in each sample; and for each edit's two edges, how far it
is widened and whether that is to a word boundary."""


@kernel
def new_scratch() -> Scratch:
    edits = np.zeros((SAMPLE + 2, MAX_EDITS, 4), np.int64)
    return edits[SAMPLE], edits[SAMPLE + 1], edits[:SAMPLE], np.zeros((MAX_EDITS, 2, 2), np.int64)


@inlined_step
def pair_at(members: Members, row: int) -> Pair:
    (characters, starts), left, right = members
    a, b = left[row], right[row]
    return characters[starts[a] : starts[a + 1]], characters[starts[b] : starts[b + 1]]


@inlined_step
def sample_at(members: Members, sample: int) -> Pair:
    size = len(members[1])
    return pair_at(members, sample if size <= SAMPLE else sample * size // SAMPLE)


@step
def find_pattern(members: Members, by_words: bool, scratch: Scratch) -> tuple[int, int, int]:
    """The number of edits, the samples that show them, and the most typical of those. Fills `scratch`."""
    _, _, placed, reach = scratch
    count, agreeing, loose = _choose_edits(members, by_words, scratch)
    explained = count_ones(np.uint64(agreeing))
    for edit in range(count):
        for edge in range(2):
            reach[edit, edge, 0], reach[edit, edge, 1] = 0, not loose
            if loose:
                agreeing = _widen(
                    members, placed[:, :count], edit, edge, agreeing, explained, reach
                )
    if explained <= 2:
        return count, agreeing, count_ones(np.uint64((agreeing & -agreeing) - 1))
    best_votes = typical = 0
    for sample in range(SAMPLE):
        if agreeing >> sample & 1 and 2 * best_votes < explained:
            frame, votes = _frame(sample_at(members, sample), placed[sample, :count], reach), 0
            for other in range(sample, SAMPLE):
                if agreeing >> other & 1:
                    votes += (
                        _frame(sample_at(members, other), placed[other, :count], reach) == frame
                    )
            if votes > best_votes:
                best_votes, typical = votes, sample
    return count, agreeing, typical


@step
def widened(edits: Array, reach: Array, target: Array) -> None:
    for edit in range(len(edits)):
        for field in range(4):
            target[edit, field] = edits[edit, field] + (
                reach[edit, 1, 0] if field & 1 else -reach[edit, 0, 0]
            )


@step
def shared_ending(members: Members, agreeing: int, typical: int) -> bool:
    """Whether most samples end in the same mark as the typical one."""
    mark, votes = sample_at(members, typical)[0][-1], 0
    for sample in range(min(SAMPLE, len(members[1]))):
        if agreeing >> sample & 1:
            votes += sample_at(members, sample)[0][-1] == mark
    return bool(3 * votes > 2 * count_ones(np.uint64(agreeing)))


@step
def cut_pair(
    members: Members, typical: int, edits: Array, reach: Array, row: int, target: Array
) -> tuple[int, bool]:
    """The number of a pair's own edits, which go to `target`, and whether they are those of the pattern."""
    model, pair = sample_at(members, typical), pair_at(members, row)
    found = place(model, edits, pair, boolean(True), target) or place(
        model, edits, pair, boolean(False), target
    )
    regular = found
    for edit in range(len(edits) if found else 0):
        for edge in range(2):
            length, to_boundary = reach[edit, edge, 0], reach[edit, edge, 1]
            for offset in range(length + to_boundary):
                own = _neighbour(pair, target[: len(edits)], edit, edge, offset)
                regular &= own == _neighbour(model, edits, edit, edge, offset)
    if regular:
        widened(target[: len(edits)], reach, target)
        return len(edits), True
    one = pair[0]
    spare = target[MAX_EDITS:]
    propose(pair, boolean(True), integer(0), spare)
    if found and not (has_any(one[: spare[0, 0]], LETTER) or has_any(one[spare[0, 1] :], LETTER)):
        return len(edits), False  # By words, nothing would be left of it.
    for field in range(4):
        target[0, field] = spare[0, field]
    return 1, False


@step
def _choose_edits(members: Members, by_words: bool, scratch: Scratch) -> tuple[int, int, bool]:
    """The number of edits, the samples that they explain, and whether they may fall inside words."""
    trial, best, placed, _ = scratch
    sampled = min(len(members[1]), SAMPLE)
    best_votes = best_count = best_sample = 0
    loose = False
    for words, splits in _WAYS:
        to_beat = best_votes + (sampled // 6 if splits else 0)
        for sample in range(0, sampled if words or not by_words else 0, 1 + sampled // 6):
            if 8 * best_votes >= 7 * sampled or (
                sampled == 2 and (splits > 1 or (sample and (words or splits)))
            ):
                break
            model = sample_at(members, sample)
            count = propose(model, words, splits, trial)
            votes = 1 if count else 0
            for other in range(sampled if count else 0):
                votes += other != sample and place(
                    model, trial[:count], sample_at(members, other), words, placed[0]
                )
            if votes > max(best_votes, to_beat):
                best_votes, best_count, best_sample, loose = votes, count, sample, not words
                for edit in range(count):
                    for field in range(4):
                        best[edit, field] = trial[edit, field]
    model, agreeing = sample_at(members, best_sample), 0
    for sample in range(sampled):
        found = sample == best_sample
        for edit in range(best_count if found else 0):
            for field in range(4):
                placed[sample, edit, field] = best[edit, field]
        for strict in (True, False):
            if not found and (strict or loose):
                found = place(
                    model, best[:best_count], sample_at(members, sample), strict, placed[sample]
                )
        agreeing |= found << sample
    return best_count, agreeing, loose


@step
def _widen(
    members: Members,
    placed: Array,
    edit: int,
    edge: int,
    agreeing: int,
    explained: int,
    reach: Array,
) -> int:
    """Move an edge out to a word boundary if two thirds of the samples agree on the way there (`isn 't`), or else
    as far as nearly all do, where they are enough to rule out chance (`彼 : 彼女`). Returns those that agree."""
    alive, offset, spaced = agreeing, integer(0), True
    while True:
        leader, alive = _vote(members, placed, edit, edge, offset, alive)
        votes = count_ones(np.uint64(alive))
        first = count_ones(np.uint64((alive & -alive) - 1))
        if 3 * votes <= 2 * explained or leader == _NOTHING:
            return agreeing
        if leader == _BOUNDARY:
            if not spaced:
                return agreeing
            reach[edit, edge, 0], reach[edit, edge, 1] = offset, 1
            return alive
        offset += 1
        spaced &= not leader & UNSPACED
        exchange = _exchanges_letters(sample_at(members, first), placed[first, edit])
        if 10 * votes >= 9 * explained and (votes >= 3 if exchange else votes >= 8 and not spaced):
            reach[edit, edge, 0], agreeing = offset, alive


@step
def _exchanges_letters(pair: Pair, edit: Array) -> bool:
    if edit[0] == edit[1] or edit[2] == edit[3]:
        return False
    old, new = pair[0][edit[1] - 1], pair[1][edit[3] - 1]
    return bool(old & new & LETTER) and folded(old) != folded(new)


@step
def _vote(
    members: Members, placed: Array, edit: int, edge: int, offset: int, voters: int
) -> tuple[int, int]:
    """The neighbour that most voters have, if there is one (Boyer and Moore), and those that have it."""
    leader = lead = backers = 0
    for counting in (False, True):
        for sample in range(min(SAMPLE, len(members[1]))):
            if voters >> sample & 1:
                own = _neighbour(sample_at(members, sample), placed[sample], edit, edge, offset)
                if counting:
                    backers |= (own == leader) << sample
                else:
                    leader = own if lead == 0 else leader
                    lead += 1 if own == leader else -1
    return leader, backers


@inlined_step
def _neighbour(pair: Pair, edits: Array, edit: int, edge: int, offset: int) -> int:
    """What lies `offset` places beyond an edit's left (0) or right (1) edge, in lower case."""
    outward = offset if edge else -offset
    i, j = edits[edit, edge] + outward, edits[edit, 2 + edge] + outward
    # Two edits share the stretch between them, and leave at least one character of it.
    low = (edits[edit - 1, 1] + edits[edit, 0]) // 2 + 1 if edit else 0
    high = (edits[edit, 1] + edits[edit + 1, 0]) // 2 if edit + 1 < len(edits) else len(pair[0])
    if (i <= high if edge else i >= low or not offset) and is_clean(pair, i, j):
        return _BOUNDARY
    at = i if edge else i - 1
    return (
        int(folded(pair[0][at]) | pair[0][at] & UNSPACED)
        if (at < high if edge else at >= low)
        else _NOTHING
    )


@step
def _frame(pair: Pair, edits: Array, reach: Array) -> int:
    """A number for what a label would show of this pair besides its edits."""
    one, last = pair[0], len(edits) - 1
    start, end = edits[0, 0] - reach[0, 0, 0], edits[last, 1] + reach[last, 1, 0]
    shift = edits[last, 3] - edits[last, 1]
    places = (start > 0) + 2 * (end < len(one)) + 4 * (end < letters_end(one))
    places += 8 * is_clean(pair, start, start) + 16 * is_clean(pair, end, end + shift)
    return int(places + 32 * (one[start] & POINT if reach[0, 0, 0] else 0))
