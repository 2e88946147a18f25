"""A cluster's rules: the edits that its members attest, with the kinds of place at which they make them."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from padan.analogy.jit import Array, integer, kernel
from padan.analogy.oppositions.characters import SPACE, letters_end
from padan.analogy.oppositions.differences import Cut, cuts_of
from padan.analogy.oppositions.edits import MAX_EDITS
from padan.analogy.results import Cluster
from padan.analogy.space.bigrams import Bigrams, Tables, token_after, token_before
from padan.analogy.space.edit_judging import (
    INSIDE_WORD,
    PLACES,
    WINDOW,
    after_any_break,
    before_any_break,
    place_of,
    plausibility,
)
from padan.analogy.space.sentence_starts import Openings

Pair = tuple[str, str]
Parts = tuple[str, ...]

_ENOUGH = 10.0
"""An insertion is plausible from this score on, or from a share of what its weakest members score."""
_MARGIN = 1.2
"""That share, in a large cluster. A small one asks less, since its few members say little of what it admits."""
_PRODUCTIVE = 8
"""With this many members, a word may be exchanged or dropped wherever it stands."""
_OUTLIERS = 0.03
"""The share of a cluster's members that may be chance."""


class Rules(NamedTuple):
    """Rule `2v` takes variant `v` from left to right, and rule `2v + 1` back. Strings `2p` and `2p + 1` of the
    text are pair `p`."""

    characters: Array
    starts: Array
    cluster: Array
    distance: Array
    edit_counts: Array
    spans: Array
    """For each rule and edit, where its old characters start and end in the text."""
    places: Array
    """For each rule and edit, a bit for each attested kind of place."""
    least: Array
    """For each rule, the score that an edit must reach."""
    opening: Array
    weights: Array
    """For each pure insertion, its row of the weights of `Openings.learn`; else -1."""
    outer_tokens: Array
    """For each rule and edit, the first and the last token of its old characters; -1 if there is none."""
    bounds: Array
    """Variant `v` is shown by the pairs `bounds[v]:bounds[v + 1]`, the most typical first."""
    sites: Array
    """For each pair, where its first edit starts."""


class _Variant(NamedTuple):
    cluster: int
    sides: tuple[Parts, Parts]
    rows: list[int]
    cuts: list[Cut]


def learn_rules(
    clusters: Sequence[Cluster], unit: str, bigrams: Bigrams, openings: Openings
) -> tuple[Rules, list[Parts], list[Pair]]:
    """The rules, the texts that each replaces, and the pairs in the order of the rules' text."""
    variants = [
        variant
        for number, cuts in enumerate(cuts_of([cluster.pairs for cluster in clusters], unit))
        for variant in _variants(number, clusters[number], cuts)
    ]
    pairs = [clusters[variant.cluster].pairs[row] for variant in variants for row in variant.rows]
    text = bigrams.text([string for pair in pairs for string in pair])
    sizes = np.array([len(variant.rows) for variant in variants], np.int64)
    firsts = np.cumsum(sizes) - sizes
    edit_counts = np.array([len(variant.cuts[0].edits) for variant in variants], np.int64)
    edits = np.zeros((sizes.sum(), MAX_EDITS, 4), np.int64)
    edits[np.arange(MAX_EDITS) < np.repeat(edit_counts, sizes)[:, None]] = np.reshape(
        [edit for variant in variants for cut in variant.cuts for edit in cut.edits], (-1, 4)
    )
    spans = edits.reshape(-1, MAX_EDITS, 2, 2).transpose(0, 2, 1, 3).reshape(-1, MAX_EDITS, 2)
    spans = np.ascontiguousarray(spans)
    places, scores = _measure(bigrams.tables, *text, spans, np.repeat(edit_counts, 2 * sizes))
    models = (2 * firsts[:, None] + [0, 1]).ravel()
    cluster = np.array([variant.cluster for variant in variants], np.int64)
    distance = np.array([each.distance for each in clusters], np.int64)[cluster]
    old = spans[models] + text.starts[models, None, None]
    texts = [side for variant in variants for side in variant.sides]
    rule_of = 2 * np.repeat(np.arange(len(sizes)), 2 * sizes) + np.arange(len(spans)) % 2
    rules = Rules(
        *text,
        cluster,
        distance,
        edit_counts,
        old,
        _attested_places(places, rule_of, texts, bigrams.is_unspaced),
        *_demands(scores, rule_of, texts, pairs, openings),
        _outer_tokens(bigrams.tables.tokens, text.characters, old),
        np.append(firsts, len(pairs)),
        edits[:, 0, 0].copy(),
    )
    return rules, texts, pairs


def _attested_places(places: Array, rule_of: Array, texts: list[Parts], unspaced: bool) -> Array:
    """Inside words chance is common, so a place there needs more members than the outliers."""
    masks = np.zeros((len(texts), MAX_EDITS), np.int64)
    sizes = np.bincount(rule_of)
    for edit in range(MAX_EDITS):
        seen, votes = np.unique(rule_of * PLACES + places[:, edit], return_counts=True)
        rules, place = np.divmod(seen, PLACES)
        kept = unspaced | (INSIDE_WORD >> place & 1 == 0) | (votes > 3 * _OUTLIERS * sizes[rules])
        np.bitwise_or.at(masks[:, edit], rules[kept], 1 << place[kept])
    for rule in range(len(texts)):
        for edit, (old, new) in enumerate(zip(texts[rule], texts[rule ^ 1], strict=True)):
            if old[-1:].isalnum() and new[-1:].isalnum():
                masks[rule, edit] = before_any_break(masks.item(rule, edit))
            if (
                sizes[rule] >= _PRODUCTIVE
                and old[:1].isalnum()
                and (new[:1].isalnum() or old.endswith(" "))
            ):
                masks[rule, edit] = after_any_break(masks.item(rule, edit))
    return masks


def _demands(
    scores: Array, rule_of: Array, texts: list[Parts], pairs: list[Pair], openings: Openings
) -> tuple[Array, Array, Array]:
    """`least`, `opening` and `weights` of `Rules`."""
    inserts = np.array([not any(parts) for parts in texts], bool)
    members = np.flatnonzero(inserts[rule_of])
    members = members[np.argsort(rule_of[members], kind="stable")]
    sizes = np.bincount(rule_of, minlength=len(texts))[inserts]
    weights, lifts = openings.learn(
        [pairs[member // 2][member % 2] for member in members.tolist()], sizes
    )
    scores = scores[members] * lifts
    weakest = scores[np.lexsort((scores, rule_of[members]))][
        np.cumsum(sizes) - sizes + (_OUTLIERS * sizes).astype(int)
    ]
    least = np.zeros(len(texts))
    least[inserts] = np.minimum(_ENOUGH, _MARGIN * weakest * sizes / (sizes + 10))
    return least, np.where(inserts, np.cumsum(inserts) - 1, -1), weights


def _variants(number: int, cluster: Cluster, cuts: list[Cut]) -> list[_Variant]:
    """The members by their edits. One that departs from the label counts only if it exchanges the same words
    (`please …` beside `… please`), so that a stray `book : books` does not make `he : she` a plural."""
    rows: dict[tuple[Parts, Parts], list[int]] = defaultdict(list)
    order = list(range(len(cuts)))
    if len(cuts) > 2 and len(cluster.analogies) == len(cuts):
        order.sort(key=lambda row: -cluster.analogies[row])
    for row in order:
        rows[cuts[row].parts(cluster.pairs[row], 0), cuts[row].parts(cluster.pairs[row], 1)].append(
            row
        )
    if len(rows) > 1:
        usual = {
            _words(parts) for parts, own in rows.items() if any(cuts[row].regular for row in own)
        }
        rows = {
            parts: own
            for parts, own in rows.items()
            if _words(parts) in usual
            or cluster.kind not in ("substitution", "affix")
            or len(own) > len(cuts) / 4
        }
    return [_Variant(number, parts, own, [cuts[row] for row in own]) for parts, own in rows.items()]


def _words(parts: tuple[Parts, Parts]) -> tuple[Parts, ...]:
    return tuple(tuple(sorted(" ".join(side).casefold().split())) for side in parts)


@kernel
def _outer_tokens(tokens: Array, characters: Array, spans: Array) -> Array:
    outer = np.full(spans.shape, -1)
    for rule in range(len(spans)):
        for edit in range(MAX_EDITS):
            part = characters[spans[rule, edit, 0] : spans[rule, edit, 1]]
            if len(part) > 2 or (len(part) and not part[0] & part[-1] & SPACE):
                outer[rule, edit, 0] = token_after(tokens, part, integer(0))
                outer[rule, edit, 1] = token_before(tokens, part, len(part))
    return outer


@kernel
def _measure(
    tables: Tables, characters: Array, starts: Array, spans: Array, edit_counts: Array
) -> tuple[Array, Array]:
    """For each member: the place of each edit, and the least of their scores with its own bigrams left out."""
    places, scores = np.zeros((len(spans), MAX_EDITS), np.int64), np.full(len(spans), np.inf)
    window = np.empty(2 * WINDOW + len(characters), np.int64)
    for own in range(len(spans)):
        string, other = characters[starts[own] : starts[own + 1]], characters[starts[own ^ 1] :]
        for edit in range(edit_counts[own]):
            start, end = spans[own, edit, 0], spans[own, edit, 1]
            new = other[spans[own ^ 1, edit, 0] : spans[own ^ 1, edit, 1]]
            places[own, edit] = place_of(string, start, end, letters_end(string))
            scores[own] = min(
                scores[own], plausibility(tables, string, start, end, new, integer(1), window)
            )
    return places, scores
