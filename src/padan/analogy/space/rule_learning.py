"""Turning clusters into the rules that `rules.py` describes.

The members of a cluster are examples of its edit done right. From `He is here. : He was here.` and
`It is late. : It was late.`, the steps are:

1. Sort the pairs by their edits (`variants.py`). Both make `is -> was`, so there is one variant,
   and it gives the rules `is -> was` and `was -> is`.
2. Judge each member's own edits as if it were a new string (`edit_judging.py`). Each is between two
   spaces, and each gets a score for how well its counterpart reads.
3. From the places, learn where a rule may be applied (`attested_places.py`).
4. From the scores, learn how well an insertion has to score (`insertion_thresholds.py`).
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from padan.analogy.jit import Array, compiled_kernel, inlined_step, integer
from padan.analogy.oppositions.characters import SPACE, as_text, letters_end
from padan.analogy.oppositions.differences import cut_table
from padan.analogy.oppositions.edits import MAX_EDITS
from padan.analogy.results import Cluster
from padan.analogy.space.attested_places import PlaceVote
from padan.analogy.space.bigrams import Bigrams, Tables
from padan.analogy.space.edit_judging import WINDOW, place_of, plausibility
from padan.analogy.space.insertion_thresholds import learn_thresholds
from padan.analogy.space.pair_table import PairTable
from padan.analogy.space.rules import (
    END,
    FIRST_TOKEN,
    LAST_TOKEN,
    LEFT,
    NO_TOKEN,
    RIGHT,
    SIDES,
    START,
    Rules,
    opposite,
)
from padan.analogy.space.sentence_starts import Openings
from padan.analogy.space.tokens import token_after, token_before
from padan.analogy.space.variants import find_variants
from padan.runtime.workers import map_in_threads

# The pairs that one thread judges at a time.
_BATCH = 20_000

# A span is a start and an end.
_SPAN_SIZE = 2
# A member's counterpart is in the corpus, so this many occurrences of its bigrams are its own.
_OWN_OCCURRENCES = 1
# A text of up to this length is tested for being only spaces. A longer one counts as a token.
_MOST_SPACES = 2


class Learned(NamedTuple):
    """The rules, and what else a space needs to know of them.

    Attributes:
        rules: the arrays for the kernels.
        pairs: for each pair as the rules number them, its number in the `PairTable`.
        label_places: the same as `Rules.places`, from only the members that are in place.
    """

    rules: Rules
    pairs: Array
    label_places: Array


def learn_rules(
    clusters: Sequence[Cluster],
    table: PairTable,
    unit: str,
    bigrams: Bigrams,
    openings: Openings,
    jobs: int,
) -> Learned:
    """The rules of all the clusters."""
    characters, starts = text = bigrams.text(table.strings)
    cuts = cut_table(as_text(table.strings, unit), table.numbers, table.bounds, unit, jobs)
    pairs, bounds = find_variants(clusters, table, text, cuts)
    sizes = np.diff(bounds)
    first_pairs = bounds[:-1]
    models = pairs[first_pairs]
    members = table.numbers[pairs].ravel()
    rule_of = _rule_of_each_member(sizes)

    def judge(start: int) -> tuple[Array, Array]:
        batch = pairs[start : start + _BATCH]
        strings = table.numbers[batch].ravel()
        spans = _member_spans(cuts.edits[batch])
        edit_counts = np.repeat(cuts.counts[batch], SIDES)
        return _judge_members(bigrams.tables, tuple(text), strings, spans, edit_counts)

    # There is one batch even without pairs, so that the results have their shapes.
    judged = list(map_in_threads(judge, range(0, len(pairs) + 1, _BATCH), jobs))
    member_places, member_scores = map(np.concatenate, zip(*judged, strict=True))

    # All the members of a rule hold its old texts, so its spans point into the first.
    spans = _member_spans(cuts.edits[models]) + starts[table.numbers[models].ravel(), None, None]
    thresholds = learn_thresholds(member_scores, rule_of, spans, members, openings)
    places = PlaceVote(characters, spans, bigrams.is_unspaced)
    in_place = np.repeat(cuts.in_place[pairs], SIDES)
    cluster_numbers = table.cluster_of[models]
    distances = np.array([cluster.distance for cluster in clusters], np.int64)
    rules = Rules(
        characters=characters,
        starts=starts,
        members=members,
        cluster=cluster_numbers,
        distance=distances[cluster_numbers],
        edit_counts=cuts.counts[models],
        spans=spans,
        places=places.attested(member_places, rule_of),
        least_scores=thresholds.least_scores,
        weight_rows=thresholds.weight_rows,
        opening_weights=thresholds.opening_weights,
        outer_tokens=_outer_tokens(bigrams.tables.tokens, characters, spans),
        pair_bounds=bounds,
        first_sites=cuts.edits[pairs, 0, START],
    )
    label_places = places.attested(member_places[in_place], rule_of[in_place], as_labelled=True)
    return Learned(rules, pairs, label_places)


def _member_spans(edits: Array) -> Array:
    """From the edits of some pairs: for each member and edit, its start and end in that string."""
    # A cut's edit is four numbers: a span in the left string, then one in the right string.
    by_edit_then_side = edits.reshape(-1, MAX_EDITS, SIDES, _SPAN_SIZE)
    # A pair and a side together are a member.
    by_side_then_edit = by_edit_then_side.swapaxes(1, 2)
    return np.ascontiguousarray(by_side_then_edit.reshape(-1, MAX_EDITS, _SPAN_SIZE))


def _rule_of_each_member(sizes: Array) -> Array:
    """For variants of 2 pairs and of 1, the six members have the rules `0, 1, 0, 1, 2, 3`."""
    left_rules = np.repeat(SIDES * np.arange(len(sizes), dtype=np.int32), sizes)
    rules: Array = np.add.outer(left_rules, np.array([LEFT, RIGHT], np.int32)).ravel()
    return rules


@compiled_kernel
def _judge_members(
    tables: Tables, text: tuple[Array, ...], strings: Array, spans: Array, edit_counts: Array
) -> tuple[Array, Array]:
    """For each member, the place of each of its edits, and the lowest of their scores."""
    characters, starts = text
    member_count = len(spans)
    places = np.zeros((member_count, MAX_EDITS), np.int8)
    scores = np.full(member_count, np.inf)
    window = np.empty(2 * WINDOW + len(characters), np.int64)
    left_out = integer(_OWN_OCCURRENCES)
    for member in range(member_count):
        string = characters[starts[strings[member]] : starts[strings[member] + 1]]
        ending = letters_end(string)
        other = opposite(member)
        from_other = characters[starts[strings[other]] :]
        for edit in range(edit_counts[member]):
            start = integer(spans[member, edit, START])
            end = integer(spans[member, edit, END])
            places[member, edit] = place_of(string, start, end, ending)

            new_start = spans[other, edit, START]
            new_end = spans[other, edit, END]
            new = from_other[new_start:new_end]
            score = plausibility(tables, string, start, end, new, left_out, window)
            scores[member] = min(scores[member], score)
    return places, scores


@compiled_kernel
def _outer_tokens(tokens: Array, characters: Array, spans: Array) -> Array:
    """`Rules.outer_tokens`. For the old text `, please` they are the slots of `,` and `please`."""
    outer = np.full(spans.shape, NO_TOKEN, np.int32)
    for rule in range(len(spans)):
        for edit in range(MAX_EDITS):
            start = spans[rule, edit, START]
            end = spans[rule, edit, END]
            text = characters[start:end]
            if _has_token(text):
                outer[rule, edit, FIRST_TOKEN] = token_after(tokens, text, integer(0))
                outer[rule, edit, LAST_TOKEN] = token_before(tokens, text, len(text))
    return outer


@inlined_step
def _has_token(text: Array) -> bool:
    if len(text) == 0:
        return False
    if len(text) > _MOST_SPACES:
        return True
    is_only_spaces = text[0] & text[-1] & SPACE
    return not is_only_spaces
