"""Scoring a response against a key."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from padan import __version__
from padan.coref.document import Document
from padan.coref.evaluation.matching import pair_documents
from padan.coref.evaluation.metrics import METRICS, Overlap
from padan.coref.evaluation.mistakes import count_mistakes
from padan.coref.evaluation.pronouns import pronoun_scores
from padan.display import Shown
from padan.errors import InputError, check_choice

Array = NDArray[np.float64]

_SEED = 0
_NO_VALUE = "(none)"


class Scores(Shown, dict[str, Any]):
    """A dictionary that also keeps what was compared, for the report."""

    pairs: list[tuple[Document, Document]]
    ignored: tuple[bool, bool]
    """Whether singletons are, and whether chains that the key lacks are."""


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
    """Precision, recall and F1 from 0 to 1 for each metric, and `conll`, the mean F1 of MUC, B³ and CEAF-e.

    `pronouns` says how often a pronoun leads to the right entity, for the `third` person and the `first_and_second`.

    Args:
        singletons: `keep` or `drop` the chains of one mention, on both sides.
        partial_key: ignore response chains that hold no mention of the key.
        match: mentions match by their `exact` span, or by their `head`.
        average: `corpus` sums the counts of all documents; `documents` takes the mean of their scores.
        bootstrap: resample the documents this often, for 95% `intervals` of each F1.
        compare: another response, for a paired `comparison` of the two CoNLL scores.
        errors: add a report of `errors` by kind of mention and by pass.
        by: a field of the records, such as `genre`. `groups` then has the scores for each of its values.
    """
    check_choice("singletons setting", singletons, ("keep", "drop"))
    check_choice("match", match, ("exact", "head"))
    check_choice("average", average, ("corpus", "documents"))
    if not 0 <= bootstrap <= 100_000:
        raise InputError(f"--bootstrap must be from 0 to 100,000, not {bootstrap}. 1,000 is usual.")
    key = [key] if isinstance(key, Document) else list(key)
    response = [response] if isinstance(response, Document) else list(response)
    pairs = pair_documents(key, response, match)
    exact_pairs = pairs if match == "exact" else pair_documents(key, response, "exact")
    bootstrap = bootstrap or (0 if compare is None else 1000)
    weights = np.ones((1, len(pairs)))  # The first row is the corpus itself.
    if pairs:
        draws = np.random.default_rng(_SEED).multinomial(
            len(pairs), weights[0] / len(pairs), bootstrap
        )
        weights = np.concatenate([weights, draws])

    def measure(paired: list[tuple[Document, Document]], weights: Array) -> dict[str, Array]:
        overlaps = [
            _overlap(gold, found, singletons == "drop", partial_key) for gold, found in paired
        ]
        counts = {
            name: np.array(list(map(metric, overlaps)), float).reshape(-1, 4)
            for name, metric in METRICS.items()
        }
        if average == "corpus":
            return _ratios({name: weights @ count for name, count in counts.items()})
        return {
            name: weights @ values / max(1, len(paired)) for name, values in _ratios(counts).items()
        }

    values = measure(pairs, weights)
    scores = Scores(_figures(values, exact_pairs, partial_key))
    scores.pairs, scores.ignored = pairs, (singletons == "drop", partial_key)
    settings = f"singletons:{singletons}|key:{'partial' if partial_key else 'full'}|match:{match}|average:{average}"
    scores["signature"] = (
        f"padan:{__version__}|{settings}" + f"|bootstrap:{bootstrap}|seed:{_SEED}" * bool(bootstrap)
    )
    if len(weights) > 1:
        scores["intervals"] = {name: _interval(rows[1:, 2]) for name, rows in values.items()}
        if compare is not None:
            other = measure(pair_documents(key, compare, match), weights)["conll"][:, 2]
            scores["comparison"] = _comparison(values["conll"][:, 2], other)
    if by is not None:
        scores |= {"by": by, "groups": {}}
        for value, places in _groups(exact_pairs, by).items():
            group = measure([pairs[place] for place in places], np.ones((1, len(places))))
            scores["groups"][value] = _figures(
                group, [exact_pairs[place] for place in places], partial_key
            )
    if errors:
        scores["errors"] = count_mistakes(pairs, *scores.ignored)
    return scores


def _figures(
    values: dict[str, Array], pairs: list[tuple[Document, Document]], partial_key: bool
) -> dict[str, Any]:
    names = "precision", "recall", "f1"
    figures: dict[str, Any] = {
        name: dict(zip(names, rows[0].tolist(), strict=True)) for name, rows in values.items()
    }
    conll = figures.pop("conll")["f1"]
    return figures | {
        "conll": conll,
        "documents": len(pairs),
        "pronouns": pronoun_scores(pairs, partial_key),
    }


def _groups(pairs: list[tuple[Document, Document]], field: str) -> dict[str, list[int]]:
    """The places of the pairs with each value. It is read from the key, or else from the response."""
    fields = [response.extra | key.extra | {"id": key.id} for key, response in pairs]
    known = sorted({name for each in fields for name in each})
    if pairs and field not in known:
        raise InputError(
            f"--by {field}: no document has this field. Choose one of: {', '.join(known)}."
        )
    groups = defaultdict(list)
    for place, each in enumerate(fields):
        groups[_NO_VALUE if each.get(field) is None else str(each[field])].append(place)
    return dict(sorted(groups.items()))


def _overlap(
    key: Document, response: Document, drop_singletons: bool, partial_key: bool
) -> Overlap:
    gold, found = key.clusters, response.clusters
    if partial_key:
        marked = {span for chain in gold for span in chain}
        found = [chain for chain in found if not marked.isdisjoint(chain)]
    least = 2 if drop_singletons else 1
    return Overlap([c for c in gold if len(c) >= least], [c for c in found if len(c) >= least])


def _ratios(counts: dict[str, Array]) -> dict[str, Array]:
    """Rows of counts to rows of precision, recall and F1."""
    values = {}
    for name, count in counts.items():
        precision, recall = (count[:, i] / np.maximum(count[:, i + 1], 1e-12) for i in (0, 2))
        values[name] = np.stack(
            [precision, recall, 2 * precision * recall / np.maximum(precision + recall, 1e-12)], 1
        )
    # BLANC is the mean of those of its halves of which the key has any pair.
    halves = [
        (values.pop(name), counts[name][:, 3:] > 0)
        for name in ("coreferent_pairs", "distinct_pairs")
    ]
    values["blanc"] = sum(half * used for half, used in halves) / np.maximum(
        sum(1.0 * used for _, used in halves), 1
    )
    values["conll"] = (values["muc"] + values["b3"] + values["ceafe"]) / 3
    return values


def _interval(samples: Array) -> list[float]:
    return [float(edge) for edge in np.percentile(samples, [2.5, 97.5])]


def _comparison(own: Array, other: Array) -> dict[str, Any]:
    """`p` is two-sided: how often a resampled difference is as far from the observed one as that is from zero."""
    observed, resampled = own[0] - other[0], own[1:] - other[1:]
    p = (1 + np.sum(np.abs(resampled - observed) >= abs(observed))) / (1 + len(resampled))
    return {
        "other": float(other[0]),
        "difference": float(observed),
        "interval": _interval(resampled),
        "p": float(p),
    }
