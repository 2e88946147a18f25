"""Finding a cluster's pattern: the edits that most of its pairs share.

One pair alone can be read in many ways. `he ran : she ran` may exchange the word `he` for `she`,
or insert the letter `s`. Only the other pairs can tell which, so up to 16 of them, the *samples*,
vote. Take this cluster:

    sample 0    he ran : she ran
    sample 1    he sat : she sat
    sample 2    he won : she won
    sample 3    top it : stop it

1. Choose the edits. A sample proposes its own edits, and gets a vote from each sample that they
   explain. "Exchange the word `he` for `she`" gets three votes. "Insert `s`" gets four, and wins.
2. Widen them, if they were cut by letters (`widening.py`). In three of the four samples the `s` is
   followed by `he` and the end of a word. So the edit grows into `he : she`, and sample 3 no longer
   *agrees* with the pattern.
3. Choose a typical sample among those that agree. All three have the edit at their start and more
   words after it, so the first will do.

`labels.py` then writes the typical sample with `…` for all but its edits: `he … : she …`.
`differences.py` looks for the same edits in every other pair.

All of this runs in Numba, once for each of perhaps millions of clusters. So nothing is allocated
here: the positions of the edits are written to a `Scratch`, which the caller uses again and again.
"""

from typing import NamedTuple

import numpy as np

from padan.analogy.jit import Array, allocating_step, inlined_step, step
from padan.analogy.oppositions.characters import POINT, letters_end
from padan.analogy.oppositions.edits import (
    EDIT_FIELDS,
    LEFT_END,
    LEFT_START,
    MAX_EDITS,
    RIGHT_END,
    Pair,
    copy_edit,
    is_clean,
    place,
)
from padan.analogy.oppositions.proposing import propose
from padan.analogy.oppositions.samples import (
    MAX_SAMPLES,
    Members,
    SampleSet,
    count_samples,
    first_of,
    is_in,
    sample_at,
    size_of,
)
from padan.analogy.oppositions.widening import (
    AT_BOUNDARY,
    EDGES,
    END_EDGE,
    LENGTH,
    REACH_FIELDS,
    START_EDGE,
    widen_edge,
)

_BY_WORDS = True
_BY_LETTERS = False

# The ways to cut a pair into edits, the simplest first. Each is a unit, and how many times an edit
# is split around something that both strings share (`proposing.py`).
_WAYS = (
    (_BY_WORDS, 0),  # he … : she …
    (_BY_LETTERS, 0),  # … : …nya (their)
    (_BY_WORDS, 1),  # Can I … here? : I'd like to … .
    (_BY_LETTERS, 1),  # … : ke…an (-ness)
    # The rest are the same with three or four pieces, which few clusters need.
    (_BY_LETTERS, 2),
    (_BY_WORDS, 2),
    (_BY_LETTERS, 3),
)

# Once some edits explain this share of the samples, no others are tried.
_GOOD_ENOUGH = 7 / 8

# Proposing is costly, so only every `1 + samples // 6`-th sample proposes: of 16, every third.
_SAMPLES_PER_SKIP = 6

# Split edits are more complex. To win they need one extra vote for each this many samples.
_SAMPLES_PER_EXTRA_VOTE = 6

# Most clusters have only two pairs, so those get a shorter search.
_SMALLEST_CLUSTER = 2

# The bits of a sample's *look*, which is what its label would show besides the edits.
_TEXT_BEFORE = 1  # Something stands before the first edit.
_TEXT_AFTER = 2  # Something follows the last edit.
_LETTERS_AFTER = 4  # That is more than final punctuation.
_OPENS_WORD = 8  # The first edit starts at a word boundary.
_CLOSES_WORD = 16  # The last edit ends at one.
# A code point goes above those five bits.
_LOOK_POINT_SHIFT = 5


class Scratch(NamedTuple):
    """The arrays in which `find_pattern` works. It leaves its results in the last two.

    Attributes:
        trial: the edits that are being voted on.
        best: the edits with the most votes so far.
        placed: for each sample that agrees, where the edits fall in it, before they are widened.
        reach: how far each edge of each edit is widened, as `widening.py` lays it out.
    """

    trial: Array
    best: Array
    placed: Array
    reach: Array


class Pattern(NamedTuple):
    """What `find_pattern` found. Its edits are `scratch.placed[typical, :edit_count]`."""

    edit_count: int
    agreeing: SampleSet
    typical: int


class _Proposal(NamedTuple):
    """The edits that won the vote. Their positions are in `scratch.best`."""

    proposer: int
    edit_count: int
    by_letters: bool


@allocating_step
def new_scratch() -> Scratch:
    return Scratch(
        np.zeros((MAX_EDITS, EDIT_FIELDS), np.int64),
        np.zeros((MAX_EDITS, EDIT_FIELDS), np.int64),
        np.zeros((MAX_SAMPLES, MAX_EDITS, EDIT_FIELDS), np.int64),
        np.zeros((MAX_EDITS, EDGES, REACH_FIELDS), np.int64),
    )


@step
def find_pattern(members: Members, words_only: bool, scratch: Scratch) -> Pattern:
    """The pattern of one cluster. With `words_only`, no edit may fall inside a word."""
    # Step 1. In the example the winner is "insert `s`", and it explains all four samples.
    winner = _choose_edits(members, words_only, scratch)
    agreeing = _place_in_samples(members, winner, scratch)
    explained = size_of(agreeing)
    edit_count = winner.edit_count

    # Step 2. Edits that were cut by words end at word boundaries already.
    reach = scratch.reach
    placed = scratch.placed[:, :edit_count]
    for edit in range(edit_count):
        for edge in range(EDGES):
            reach[edit, edge, LENGTH] = 0
            reach[edit, edge, AT_BOUNDARY] = not winner.by_letters
            if winner.by_letters:
                agreeing = widen_edge(members, placed, edit, edge, agreeing, explained, reach)

    # Step 3. Of only two samples, neither is more typical than the other.
    if explained <= _SMALLEST_CLUSTER:
        typical = first_of(agreeing)
    else:
        typical = _typical_sample(members, placed, reach, agreeing, explained)
    return Pattern(edit_count, agreeing, typical)


@step
def _choose_edits(members: Members, words_only: bool, scratch: Scratch) -> _Proposal:
    """Try each way of cutting on a few samples, and keep the edits that get the most votes.

    A later way must do better than an earlier one, so of equals the simplest wins.
    """
    samples = count_samples(members)
    stride = 1 + samples // _SAMPLES_PER_SKIP
    best_votes = best_proposer = best_count = 0
    by_letters = False

    for by_words, splits in _WAYS:
        if words_only and not by_words:
            continue
        votes_to_beat = best_votes
        if splits:
            votes_to_beat += samples // _SAMPLES_PER_EXTRA_VOTE

        for proposer in range(0, samples, stride):
            if best_votes >= _GOOD_ENOUGH * samples:
                break
            if samples == _SMALLEST_CLUSTER and not _is_tried_on_two(by_words, splits, proposer):
                break
            count = propose(sample_at(members, proposer), by_words, splits, scratch.trial)
            if not count:
                continue

            votes = _count_votes(members, proposer, count, by_words, scratch)
            if votes > votes_to_beat:
                best_votes = votes_to_beat = votes
                best_proposer = proposer
                best_count = count
                by_letters = not by_words
                for edit in range(count):
                    copy_edit(scratch.trial[edit], scratch.best[edit])
    return _Proposal(best_proposer, best_count, by_letters)


@inlined_step
def _is_tried_on_two(by_words: bool, splits: int, proposer: int) -> bool:
    """In a cluster of two, the first pair is split at most once, and the second tries one way."""
    if proposer == 0:
        return splits <= 1
    return not by_words and splits == 0


@inlined_step
def _count_votes(
    members: Members, proposer: int, edit_count: int, by_words: bool, scratch: Scratch
) -> int:
    """How many samples the edits on trial explain, with the one that proposed them."""
    example = sample_at(members, proposer)
    edits = scratch.trial[:edit_count]
    # Where the edits fall does not matter yet, so any row will do to write that in.
    spare = scratch.placed[0]
    votes = 1
    for voter in range(count_samples(members)):
        if voter != proposer and place(example, edits, sample_at(members, voter), by_words, spare):
            votes += 1
    return votes


@inlined_step
def _place_in_samples(members: Members, winner: _Proposal, scratch: Scratch) -> SampleSet:
    """Note in `scratch.placed` where the winning edits fall. Returns the samples that have them."""
    example = sample_at(members, winner.proposer)
    edits = scratch.best[: winner.edit_count]
    explained = 0
    for sample in range(count_samples(members)):
        placed = scratch.placed[sample]
        found = sample == winner.proposer
        if found:
            for edit in range(winner.edit_count):
                copy_edit(edits[edit], placed[edit])
        # A place with the example's word boundaries is better. Edits by letters may take another.
        for strict in (True, False):
            if not found and (strict or winner.by_letters):
                found = place(example, edits, sample_at(members, sample), strict, placed)
        if found:
            explained |= 1 << sample
    return explained


@inlined_step
def _typical_sample(
    members: Members, placed: Array, reach: Array, agreeing: SampleSet, explained: int
) -> int:
    """The first of the agreeing samples whose look is the commonest among them."""
    typical = 0
    best_votes = 0
    for sample in range(MAX_SAMPLES):
        # No look can beat one that half of the samples have.
        if not is_in(sample, agreeing) or 2 * best_votes >= explained:
            continue
        look = _look_of(sample_at(members, sample), placed[sample], reach)
        votes = 0
        for other in range(sample, MAX_SAMPLES):
            if is_in(other, agreeing):
                other_look = _look_of(sample_at(members, other), placed[other], reach)
                votes += other_look == look
        if votes > best_votes:
            typical = sample
            best_votes = votes
    return typical


@step
def _look_of(pair: Pair, edits: Array, reach: Array) -> int:
    """A number for what a label would show of this pair besides its edits.

    `he ran : she ran` looks like `he sat : she sat`, since both give `he … : she …`. It does not
    look like `so he ran : so she ran`, which gives `… he … : … she …`.
    """
    left, _ = pair
    last = len(edits) - 1
    widened_before = reach[0, START_EDGE, LENGTH]
    widened_after = reach[last, END_EDGE, LENGTH]
    start = edits[0, LEFT_START] - widened_before
    left_end = edits[last, LEFT_END] + widened_after
    right_end = edits[last, RIGHT_END] + widened_after

    look = 0
    if start > 0:
        look |= _TEXT_BEFORE
    if left_end < len(left):
        look |= _TEXT_AFTER
    if left_end < letters_end(left):
        look |= _LETTERS_AFTER
    if is_clean(pair, start, start):
        look |= _OPENS_WORD
    if is_clean(pair, left_end, right_end):
        look |= _CLOSES_WORD
    # Widening ignores case, so the samples may differ in whether they start with a capital.
    if widened_before:
        look |= (left[start] & POINT) << _LOOK_POINT_SHIFT
    return look
