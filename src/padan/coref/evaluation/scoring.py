"""`padan.score`: how well a response agrees with a key.

The documents of the two sides are paired, the chains that the settings ignore are dropped, and each
metric is averaged over the corpus. The result carries a signature of the version and the settings,
since two scores can only be compared if those agree.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from padan import __version__
from padan.coref.document import Document
from padan.coref.evaluation.averages import F1_COLUMN, SCORE_NAMES, Array, ByMetric, measure
from padan.coref.evaluation.bootstrap import SEED, comparison, interval, sample_weights
from padan.coref.evaluation.matching import Pair, mentions_of, pair_documents
from padan.coref.evaluation.metrics import Overlap
from padan.coref.evaluation.mistakes import count_mistakes
from padan.coref.evaluation.pronouns import pronoun_scores
from padan.display import Shown
from padan.errors import InputError, check_choice
from padan.settings import setting

_USUAL_SAMPLES = 1_000
_MOST_SAMPLES = 100_000

# The group of the documents that lack the field to group by.
_NO_VALUE = "(none)"


class Ignored(NamedTuple):
    """Which chains do not count: those of one mention, and those of which the key knows nothing."""

    singletons: bool
    unmarked_chains: bool


class Scores(Shown, dict[str, Any]):
    """The result of `score`: a dictionary that also keeps what was compared, for the report."""

    pairs: list[Pair]
    ignored: Ignored


def score(
    key: Iterable[Document],
    response: Iterable[Document],
    *,
    singletons: str = "keep",
    partial_key: bool = False,
    match: str = "exact",
    average: str = "corpus",
    bootstrap: int = 0,
    compare: Iterable[Document] | None = None,
    errors: bool = False,
    by: str | None = None,
) -> dict[str, Any]:
    """Measure the chains of a response against those of a key.

    Args:
        key: the documents whose chains are taken as right.
        response: the same texts with the same ids, and the chains to be judged.
        singletons: `keep` or `drop` the chains of one mention, on both sides.
        partial_key: ignore response chains that hold no mention of the key.
        match: mentions match by their `exact` span, or by their `head`.
        average: `corpus` sums the counts of all documents; `documents` takes the mean of their
            scores.
        bootstrap: resample the documents this often, for 95% `intervals` of each F1.
        compare: another response, for a paired `comparison` of the two CoNLL scores.
        errors: add a report of `errors` by kind of mention and by pass.
        by: a field of the records, such as `genre`. `groups` then has the scores for each of its
            values.

    Returns:
        A dictionary. `muc`, `b3`, `ceafm`, `ceafe`, `lea`, `mentions` and `blanc` each have a
        `precision`, `recall` and `f1` from 0 to 1. `conll` is the mean F1 of MUC, B³ and CEAF-e.
        `pronouns` says how often a pronoun leads to the right entity, for the `third` person and
        the `first_and_second`. `signature` gives the version and the settings.

    Raises:
        InputError: if the two sides differ in their ids or texts, or an option is unknown.

    Example:
        >>> text = "Sari tiba. Ia membaca bukunya."
        >>> sari, she, her = (0, 4), (11, 13), (26, 29)
        >>> key = padan.Document(text, "story", [[sari, she, her]])
        >>> response = padan.Document(text, "story", [[sari, she], [her]])
        >>> muc = padan.score([key], [response])["muc"]
        >>> muc["precision"], muc["recall"]
        (1.0, 0.5)
    """
    _check_options(singletons, match, average, bootstrap)
    if compare is not None and not bootstrap:
        bootstrap = _USUAL_SAMPLES
    ignored = Ignored(singletons == "drop", partial_key)

    key = _as_list(key)
    response = _as_list(response)
    pairs = pair_documents(key, response, match)
    # Pronoun F1 has its own way to match mentions, so it must see them as they were given.
    exact_pairs = pairs
    if match != "exact":
        exact_pairs = pair_documents(key, response, "exact")

    overlaps = _overlaps(pairs, ignored)
    weights = sample_weights(len(pairs), bootstrap)
    values = measure(overlaps, weights, average)

    scores = Scores(_figures(values, exact_pairs, partial_key))
    scores.pairs = pairs
    scores.ignored = ignored
    scores["signature"] = _signature(singletons, partial_key, match, average, bootstrap)

    has_samples = len(weights) > 1
    if has_samples:
        scores["intervals"] = _intervals(values)
    if has_samples and compare is not None:
        other_pairs = pair_documents(key, compare, match)
        other_values = measure(_overlaps(other_pairs, ignored), weights, average)
        scores["comparison"] = comparison(_conll(values), _conll(other_values))
    if by is not None:
        scores["by"] = by
        scores["groups"] = _figures_by_group(by, overlaps, exact_pairs, average, partial_key)
    if errors:
        scores["errors"] = count_mistakes(pairs, ignored.singletons, partial_key)
    return scores


def _check_options(singletons: str, match: str, average: str, bootstrap: int) -> None:
    check_choice("singletons setting", singletons, ("keep", "drop"))
    check_choice("match", match, ("exact", "head"))
    check_choice("average", average, ("corpus", "documents"))
    if not 0 <= bootstrap <= _MOST_SAMPLES:
        raise InputError(
            f"{setting('bootstrap')} must be from 0 to {_MOST_SAMPLES:,}, not {bootstrap}. "
            f"{_USUAL_SAMPLES:,} is usual."
        )


def _as_list(documents: Document | Iterable[Document]) -> list[Document]:
    if isinstance(documents, Document):
        return [documents]
    return list(documents)


def _overlaps(pairs: list[Pair], ignored: Ignored) -> list[Overlap]:
    """The overlap of each pair, without the chains that are ignored."""
    least_size = 2 if ignored.singletons else 1
    overlaps = []
    for key, response in pairs:
        key_chains = [chain for chain in key.clusters if len(chain) >= least_size]
        response_chains = [chain for chain in response.clusters if len(chain) >= least_size]
        if ignored.unmarked_chains:
            # The key's singletons count as marked, even where they are dropped.
            marked = mentions_of(key)
            response_chains = [chain for chain in response_chains if not marked.isdisjoint(chain)]
        overlaps.append(Overlap(key_chains, response_chains))
    return overlaps


def _intervals(values: ByMetric) -> dict[str, list[float]]:
    """The interval of each metric's F1."""
    intervals = {}
    for name, rows in values.items():
        intervals[name] = interval(rows[:, F1_COLUMN])
    return intervals


def _conll(values: ByMetric) -> Array:
    """The CoNLL score of the corpus and of each sample."""
    return values["conll"][:, F1_COLUMN]


def _figures(values: ByMetric, pairs: list[Pair], partial_key: bool) -> dict[str, Any]:
    """The scores of the corpus itself, as the user gets them."""
    figures: dict[str, Any] = {}
    for name, rows in values.items():
        of_corpus = rows[0].tolist()
        figures[name] = dict(zip(SCORE_NAMES, of_corpus, strict=True))
    figures["conll"] = figures["conll"]["f1"]
    figures["documents"] = len(pairs)
    figures["pronouns"] = pronoun_scores(pairs, partial_key)
    return figures


def _signature(singletons: str, partial_key: bool, match: str, average: str, samples: int) -> str:
    parts: dict[str, object] = {
        "padan": __version__,
        "singletons": singletons,
        "key": "partial" if partial_key else "full",
        "match": match,
        "average": average,
    }
    if samples:
        parts["bootstrap"] = samples
        parts["seed"] = SEED
    written = [f"{name}:{value}" for name, value in parts.items()]
    return "|".join(written)


def _figures_by_group(
    field: str, overlaps: list[Overlap], pairs: list[Pair], average: str, partial_key: bool
) -> dict[str, dict[str, Any]]:
    """The scores of the documents with each value of a field."""
    groups = {}
    for value, places in _places_by_value(pairs, field).items():
        own_overlaps = [overlaps[place] for place in places]
        own_pairs = [pairs[place] for place in places]
        each_once = np.ones((1, len(places)))
        values = measure(own_overlaps, each_once, average)
        groups[value] = _figures(values, own_pairs, partial_key)
    return groups


def _places_by_value(pairs: list[Pair], field: str) -> dict[str, list[int]]:
    """The places of the pairs with each value. It is read from the key, or else the response."""
    known: set[str] = set()
    places = defaultdict(list)
    for place, (key, response) in enumerate(pairs):
        fields = {**response.extra, **key.extra, "id": key.id}
        known.update(fields)
        value = fields.get(field)
        group = _NO_VALUE if value is None else str(value)
        places[group].append(place)
    if pairs and field not in known:
        choices = ", ".join(sorted(known))
        raise InputError(
            f"{setting('by', field)}: no document has this field. Choose one of: {choices}."
        )
    return dict(sorted(places.items()))
