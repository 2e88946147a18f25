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

from padan.analogy.jit import Array, inlined_step, integer, kernel
from padan.analogy.oppositions.characters import SPACE, letters_end
from padan.analogy.oppositions.edits import MAX_EDITS
from padan.analogy.results import Cluster
from padan.analogy.space.attested_places import attested_places
from padan.analogy.space.bigrams import Bigrams, Tables
from padan.analogy.space.edit_judging import WINDOW, place_of, plausibility
from padan.analogy.space.insertion_thresholds import learn_thresholds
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
from padan.analogy.space.variants import Texts, Variant, find_variants

Pair = tuple[str, str]

# A span is a start and an end.
_SPAN_SIZE = 2
# A member's counterpart is in the corpus, so this many occurrences of its bigrams are its own.
_OWN_OCCURRENCES = 1
# A text of up to this length is tested for being only spaces. A longer one counts as a token.
_MOST_SPACES = 2


class Learned(NamedTuple):
    """The rules, and the strings that explain a match to a reader.

    Attributes:
        rules: the arrays for the kernels.
        texts: for each rule, the old text of each edit.
        pairs: the pairs, in the order in which the rules number them.
        label_places: the same as `Rules.places`, from only the members that are in place.
    """

    rules: Rules
    texts: list[Texts]
    pairs: list[Pair]
    label_places: Array


def learn_rules(
    clusters: Sequence[Cluster], unit: str, bigrams: Bigrams, openings: Openings
) -> Learned:
    """The rules of all the clusters."""
    variants = find_variants(clusters, unit)
    texts, pairs = _texts_and_pairs(variants, clusters)
    characters, starts = bigrams.text([string for pair in pairs for string in pair])
    sizes = np.array([len(variant.rows) for variant in variants], np.int64)
    edit_counts = np.array([len(variant.cuts[0].edits) for variant in variants], np.int64)

    member_spans = _member_spans(variants, np.repeat(edit_counts, sizes))
    member_edit_counts = np.repeat(edit_counts, SIDES * sizes)
    member_places, member_scores = _judge_members(
        bigrams.tables, characters, starts, member_spans, member_edit_counts
    )
    rule_of = _rule_of_each_member(sizes)
    thresholds = learn_thresholds(member_scores, rule_of, texts, pairs, openings)

    first_pairs = np.cumsum(sizes) - sizes
    spans = _rule_spans(first_pairs, member_spans, starts)
    cluster_numbers = np.array([variant.cluster for variant in variants], np.int64)
    distances = np.array([cluster.distance for cluster in clusters], np.int64)
    rules = Rules(
        characters=characters,
        starts=starts,
        cluster=cluster_numbers,
        distance=distances[cluster_numbers],
        edit_counts=edit_counts,
        spans=spans,
        places=attested_places(member_places, rule_of, texts, bigrams.is_unspaced),
        least_scores=thresholds.least_scores,
        weight_rows=thresholds.weight_rows,
        opening_weights=thresholds.opening_weights,
        outer_tokens=_outer_tokens(bigrams.tables.tokens, characters, spans),
        pair_bounds=np.append(first_pairs, len(pairs)),
        first_sites=member_spans[LEFT::SIDES, 0, START].copy(),
    )
    pairs_in_place = [cut.in_place for variant in variants for cut in variant.cuts]
    in_place = np.repeat(np.array(pairs_in_place, bool), SIDES)
    label_places = attested_places(
        member_places[in_place], rule_of[in_place], texts, bigrams.is_unspaced, as_labelled=True
    )
    return Learned(rules, texts, pairs, label_places)


def _texts_and_pairs(
    variants: list[Variant], clusters: Sequence[Cluster]
) -> tuple[list[Texts], list[Pair]]:
    texts: list[Texts] = []
    pairs: list[Pair] = []
    for variant in variants:
        texts += variant.texts
        cluster_pairs = clusters[variant.cluster].pairs
        pairs += [cluster_pairs[row] for row in variant.rows]
    return texts, pairs


def _member_spans(variants: list[Variant], pair_edit_counts: Array) -> Array:
    """For each member and edit, where the edit starts and ends in that string; else zeros."""
    edits = []
    for variant in variants:
        for cut in variant.cuts:
            edits += cut.edits

    # A cut's edit is four numbers: a span in the left string, then one in the right string.
    shape = (len(pair_edit_counts), MAX_EDITS, SIDES, _SPAN_SIZE)
    by_edit_then_side = np.zeros(shape, np.int64)
    is_used = np.arange(MAX_EDITS) < pair_edit_counts[:, None]
    by_edit_then_side[is_used] = np.reshape(edits, (-1, SIDES, _SPAN_SIZE))

    # A pair and a side together are a member.
    by_side_then_edit = by_edit_then_side.swapaxes(1, 2)
    return np.ascontiguousarray(by_side_then_edit.reshape(-1, MAX_EDITS, _SPAN_SIZE))


def _rule_of_each_member(sizes: Array) -> Array:
    """For variants of 2 pairs and of 1, the six members have the rules `0, 1, 0, 1, 2, 3`."""
    variants = np.repeat(np.arange(len(sizes)), SIDES * sizes)
    sides = np.arange(len(variants)) % SIDES
    rules: Array = SIDES * variants + sides
    return rules


def _rule_spans(first_pairs: Array, member_spans: Array, starts: Array) -> Array:
    """`Rules.spans`. All the members of a rule hold its old texts, so it points into the first."""
    left_members = SIDES * first_pairs
    first_members = np.add.outer(left_members, [LEFT, RIGHT]).ravel()
    offsets = starts[first_members, None, None]
    spans: Array = member_spans[first_members] + offsets
    return spans


@kernel
def _judge_members(
    tables: Tables, characters: Array, starts: Array, spans: Array, edit_counts: Array
) -> tuple[Array, Array]:
    """For each member, the place of each of its edits, and the lowest of their scores."""
    member_count = len(spans)
    places = np.zeros((member_count, MAX_EDITS), np.int64)
    scores = np.full(member_count, np.inf)
    window = np.empty(2 * WINDOW + len(characters), np.int64)
    left_out = integer(_OWN_OCCURRENCES)
    for member in range(member_count):
        string = characters[starts[member] : starts[member + 1]]
        ending = letters_end(string)
        other = opposite(member)
        from_other = characters[starts[other] :]
        for edit in range(edit_counts[member]):
            start = spans[member, edit, START]
            end = spans[member, edit, END]
            places[member, edit] = place_of(string, start, end, ending)

            new_start = spans[other, edit, START]
            new_end = spans[other, edit, END]
            new = from_other[new_start:new_end]
            score = plausibility(tables, string, start, end, new, left_out, window)
            scores[member] = min(scores[member], score)
    return places, scores


@kernel
def _outer_tokens(tokens: Array, characters: Array, spans: Array) -> Array:
    """`Rules.outer_tokens`. For the old text `, please` they are the slots of `,` and `please`."""
    outer = np.full(spans.shape, NO_TOKEN)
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
