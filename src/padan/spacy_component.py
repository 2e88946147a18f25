"""The spaCy component `padan_coref`. spaCy imports this file through an entry point, so it imports little."""

import json
import re
from itertools import pairwise
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, SpanGroup

import padan

_DEFAULTS = {
    "model": "compact",
    "min_confidence": 0.0,
    "span_cluster_prefix": "coref_clusters",
    "split_clitics": False,
}
_RECORD = "padan_coref"


def _document_of(doc: Doc) -> "padan.Document | None":
    """The record is kept as JSON, since spaCy's serialisation would turn its lists into tuples."""
    return (
        padan.Document.from_dict(json.loads(doc.user_data[_RECORD]))
        if _RECORD in doc.user_data
        else None
    )


def _quotes_of(doc: Doc) -> "list[padan.Quote] | None":
    document = _document_of(doc)
    return None if document is None else padan.quotes(document)


def _rewritten_of(doc: Doc) -> "padan.Rewritten | None":
    document = _document_of(doc)
    return None if document is None else padan.rewrite(document)


Doc.set_extension("padan", getter=_document_of, force=True)
Doc.set_extension("padan_quotes", getter=_quotes_of, force=True)
Doc.set_extension("padan_rewritten", getter=_rewritten_of, force=True)


class Resolver:
    """Puts each chain of two mentions or more in `doc.spans["coref_clusters_1"]` and so on.

    A span is whole tokens, so that of a clitic is its host's token unless `split_clitics` is set. A group's
    `attrs["offsets"]` has the exact character offsets in either case, and `doc._.padan` is the `padan.Document`.
    `doc._.padan_quotes` and `doc._.padan_rewritten` are worked out from it when they are asked for.
    """

    def __init__(self, model: str, min_confidence: float, prefix: str, split_clitics: bool) -> None:
        self._options: dict[str, Any] = {"model": model, "min_confidence": min_confidence}
        self._prefix, self._split_clitics = prefix, split_clitics
        padan.resolve("", **self._options)  # Reports a bad setting now.

    def __call__(self, doc: Doc) -> Doc:
        document = padan.resolve(doc.text, **self._options)
        chains = [
            pair
            for pair in zip(document.clusters, document.entities, strict=True)
            if len(pair[0]) > 1
        ]
        for key in [
            key for key in doc.spans if re.fullmatch(rf"{re.escape(self._prefix)}_\d+", key)
        ]:
            del doc.spans[key]
        if self._split_clitics:
            _split_tokens(doc, {edge for chain, _ in chains for span in chain for edge in span})
        for number, (chain, entity) in enumerate(chains, 1):
            spans = [doc.char_span(*span, alignment_mode="expand") for span in chain]
            attrs = {
                "offsets": list(map(list, chain)),
                "type": entity.type,
                "representative": chain.index(entity.representative),
            }
            name = f"{self._prefix}_{number}"
            doc.spans[name] = SpanGroup(doc, name=name, spans=spans, attrs=attrs)
        doc.user_data[_RECORD] = json.dumps(document.to_dict())
        return doc


@Language.factory("padan_coref", default_config=_DEFAULTS, assigns=["doc.spans"])  # type: ignore[untyped-decorator]
def make_resolver(
    nlp: Language,
    name: str,
    model: str,
    min_confidence: float,
    span_cluster_prefix: str,
    split_clitics: bool,
) -> Resolver:
    return Resolver(model, min_confidence, span_cluster_prefix, split_clitics)


def _split_tokens(doc: Doc, edges: set[int]) -> None:
    """The longest piece of a token keeps its head, and heads the others."""
    with doc.retokenize() as retokenizer:
        for token in doc:
            if cuts := [at for at in range(1, len(token)) if token.idx + at in edges]:
                pieces = [token.text[start:end] for start, end in pairwise([0, *cuts, len(token)])]
                host = (token, pieces.index(max(pieces, key=len)))
                own = host if token.head == token else token.head
                retokenizer.split(
                    token, pieces, [own if i == host[1] else host for i in range(len(pieces))]
                )
