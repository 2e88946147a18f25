"""Scoring a response against a key."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from padan import __version__
from padan.coref.document import Document, Span
from padan.coref.metrics import METRICS, Overlap
from padan.errors import InputError, check_choice


def score(
    key: Iterable[Document],
    response: Iterable[Document],
    *,
    singletons: str = "keep",
    partial_key: bool = False,
    average: str = "corpus",
) -> dict[str, Any]:
    """Precision, recall and F1 from 0 to 1 for `muc`, `b3` and `ceafe`, and `conll`, the mean of their F1.

    Documents are paired by id, and mentions by their exact span.

    Args:
        singletons: `keep` or `drop` the chains of one mention, on both sides.
        partial_key: ignore response chains that hold no mention of the key.
        average: `corpus` sums the counts of all documents; `documents` takes the mean of their scores.
    """
    check_choice("singletons setting", singletons, ("keep", "drop"))
    check_choice("average", average, ("corpus", "documents"))
    overlaps = [_overlap(gold, found, singletons == "drop", partial_key) for gold, found in _pair(key, response)]
    scores: dict[str, Any] = {}
    for name, metric in METRICS.items():
        counts = np.array([metric(overlap) for overlap in overlaps] or [(0, 0, 0, 0)], float)
        values = _ratios(counts.sum(axis=0, keepdims=True) if average == "corpus" else counts).mean(axis=0)
        scores[name] = dict(zip(("precision", "recall", "f1"), values.tolist(), strict=True))
    scores["conll"] = sum(scores[name]["f1"] for name in ("muc", "b3", "ceafe")) / 3
    scores["documents"] = len(overlaps)
    key_kind = "partial" if partial_key else "full"
    scores["signature"] = f"padan:{__version__}|singletons:{singletons}|key:{key_kind}|average:{average}"
    return scores


def _ratios(counts: NDArray[np.float64]) -> NDArray[np.float64]:
    precision, recall = (counts[:, i] / np.maximum(counts[:, i + 1], 1e-12) for i in (0, 2))
    return np.stack([precision, recall, 2 * precision * recall / np.maximum(precision + recall, 1e-12)], axis=1)


def _overlap(key: Document, response: Document, drop_singletons: bool, partial_key: bool) -> Overlap:
    gold, found = _chains(key, "key"), _chains(response, "response")
    if partial_key:
        marked = {span for chain in gold for span in chain}
        found = [chain for chain in found if not marked.isdisjoint(chain)]
    least = 2 if drop_singletons else 1
    return Overlap([c for c in gold if len(c) >= least], [c for c in found if len(c) >= least])


def _chains(document: Document, side: str) -> list[list[Span]]:
    for span, count in Counter(span for chain in document.clusters for span in chain).most_common(1):
        if count > 1:
            raise InputError(
                f"Document {document.id!r} of the {side} lists the mention {list(span)} twice. Keep it in one chain."
            )
    return document.clusters


def _pair(key: Iterable[Document], response: Iterable[Document]) -> list[tuple[Document, Document]]:
    gold, found = _by_id(key, "key"), _by_id(response, "response")
    if len(gold) == len(found) == 1:
        found = dict(zip(gold, found.values(), strict=True))
    for ids, side in ((gold.keys() - found.keys(), "response"), (found.keys() - gold.keys(), "key")):
        if ids:
            raise InputError(
                f"The {side} lacks {len(ids)} of the other side's documents, such as {min(ids)!r}. "
                "Give both sides the same ids."
            )
    for id_, document in gold.items():
        if document.text != found[id_].text:
            raise InputError(f"Document {id_!r} has another text in the response. Resolve the key's own text.")
    return [(document, found[id_]) for id_, document in gold.items()]


def _by_id(documents: Iterable[Document], side: str) -> dict[str, Document]:
    by_id: dict[str, Document] = {}
    for position, document in enumerate(documents):
        id_ = document.id or str(position)
        if id_ in by_id:
            raise InputError(f"The {side} has two documents with the id {id_!r}. Give each its own id.")
        by_id[id_] = document
    return by_id
