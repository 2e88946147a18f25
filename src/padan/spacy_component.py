"""The spaCy component `padan_coref`.

    nlp = spacy.blank("id")
    nlp.add_pipe("padan_coref")
    nlp("Sari membaca bukunya.").spans["coref_clusters_1"]      # [Sari, bukunya]

spaCy imports this file through an entry point whenever it starts, so the file imports little.
"""

import json
import re
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup

import padan

_DEFAULTS = {
    "model": "compact",
    "min_confidence": 0.0,
    "span_cluster_prefix": "coref_clusters",
    "split_clitics": False,
}
# The key of the document's record in `doc.user_data`. It is kept as JSON, since spaCy's
# serialisation would turn its lists into tuples.
_RECORD = "padan_coref"
# The key in `nlp.meta` of the users' model files that the pipeline holds copies of.
_HELD_MODELS = "padan_models"
# The name of that copy in a saved component's folder.
_MODEL_FILE = "model"


def _document_of(doc: Doc) -> "padan.Document | None":
    if _RECORD not in doc.user_data:
        return None
    return padan.Document.from_dict(json.loads(doc.user_data[_RECORD]))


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

    A span is whole tokens, so that of a clitic is its host's token unless `split_clitics` is set.
    A group's `attrs["offsets"]` has the exact character offsets in either case.

    `doc._.padan` is the `padan.Document`. `doc._.padan_quotes` and `doc._.padan_rewritten` are
    worked out from it when they are asked for.

    A user's own model is saved and pickled with the component, so its file need not be kept.
    """

    # The content of that model's file, and the resolver that is loaded from it.
    _model_data: bytes | None = None
    _loaded: Any = None

    def __init__(self, model: str, min_confidence: float, prefix: str, split_clitics: bool) -> None:
        self._options: dict[str, Any] = {"model": model, "min_confidence": min_confidence}
        self._prefix = prefix
        self._split_clitics = split_clitics

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_loaded": None}

    def to_bytes(self, *, exclude: object = ()) -> bytes:
        return self._model_data or b""

    def from_bytes(self, data: bytes, *, exclude: object = ()) -> "Resolver":
        if data:
            self._model_data = data
            self._loaded = None
        return self

    def to_disk(self, path: str | Path, *, exclude: object = ()) -> None:
        copy = Path(path, _MODEL_FILE)
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: object = ()) -> "Resolver":
        copy = Path(path, _MODEL_FILE)
        # An earlier release saved no folder.
        return self.from_bytes(copy.read_bytes()) if copy.is_file() else self

    def _resolve(self, text: str) -> "padan.Document":
        if self._model_data is None:
            return padan.resolve(text, **self._options)
        if self._loaded is None:
            from padan.coref.models import from_bytes

            self._loaded = from_bytes(self._model_data, Path(self._options["model"]))
        return padan.resolve(text, **self._options | {"model": self._loaded})

    def __call__(self, doc: Doc) -> Doc:
        document = self._resolve(doc.text)
        entities = [entity for entity in document.entities if len(entity.mentions) > 1]
        self._drop_earlier_chains(doc)
        if self._split_clitics:
            with _keeping_span_groups(doc):
                _split_tokens(doc, _edges_of(entities))
        for number, entity in enumerate(entities, 1):
            name = f"{self._prefix}_{number}"
            doc.spans[name] = _span_group(doc, name, entity)
        doc.user_data[_RECORD] = json.dumps(document.to_dict())
        return doc

    def _drop_earlier_chains(self, doc: Doc) -> None:
        """A doc may pass through the component twice, and have fewer chains the second time."""
        own_name = re.compile(rf"{re.escape(self._prefix)}_\d+")
        for name in list(doc.spans):
            if own_name.fullmatch(name):
                del doc.spans[name]


@Language.factory("padan_coref", default_config=_DEFAULTS, assigns=["doc.spans"], retokenizes=True)  # type: ignore[untyped-decorator]
def make_resolver(
    nlp: Language,
    name: str,
    model: str,
    min_confidence: float,
    span_cluster_prefix: str,
    split_clitics: bool,
) -> Resolver:
    from padan.coref.resolvers.model_files import NAMES, path_of

    resolver = Resolver(model, min_confidence, span_cluster_prefix, split_clitics)
    if model not in NAMES:
        held = nlp.meta.setdefault(_HELD_MODELS, [])
        if model in held and not Path(model).is_file():
            # The pipeline is being loaded, and `from_disk` comes next.
            return resolver
        resolver.from_bytes(path_of(model).read_bytes())
        if model not in held:
            held.append(model)
    resolver._resolve("")  # Reports a bad setting now.
    return resolver


def _span_group(doc: Doc, name: str, entity: "padan.Entity") -> SpanGroup:
    spans = [doc.char_span(start, end, alignment_mode="expand") for start, end in entity.mentions]
    attrs = {
        "offsets": list(map(list, entity.mentions)),
        "type": entity.type,
        "representative": entity.mentions.index(entity.representative),
    }
    return SpanGroup(doc, name=name, spans=spans, attrs=attrs)


def _edges_of(entities: "list[padan.Entity]") -> set[int]:
    """The offsets at which a mention starts or ends."""
    edges: set[int] = set()
    for entity in entities:
        edges.update(*entity.mentions)
    return edges


@contextmanager
def _keeping_span_groups(doc: Doc) -> Iterator[None]:
    """A span group counts in tokens, and spaCy leaves it as it is when a token is split."""
    offsets = {
        name: [(span.start_char, span.end_char, span.label, span.kb_id, span.id) for span in group]
        for name, group in doc.spans.items()
    }
    yield
    starts = [token.idx for token in doc]
    for name, spans in offsets.items():
        group = doc.spans[name]
        for position, (start, end, label, kb_id, span_id) in enumerate(spans):
            first, after = bisect_left(starts, start), bisect_left(starts, end)
            group[position] = Span(doc, first, after, label, kb_id=kb_id, span_id=span_id)


def _split_tokens(doc: Doc, edges: set[int]) -> None:
    """Cut each token at the edges within it: `bukunya` becomes `buku` and `nya`."""
    with doc.retokenize() as retokenizer:
        for token in doc:
            cuts = [at for at in range(1, len(token)) if token.idx + at in edges]
            if not cuts:
                continue
            pieces = [token.text[start:end] for start, end in pairwise([0, *cuts, len(token)])]
            # The longest piece keeps the token's head, and is the head of the other pieces.
            longest = pieces.index(max(pieces, key=len))
            heads: list[Any] = [(token, longest)] * len(pieces)
            if token.head != token:
                heads[longest] = token.head
            retokenizer.split(token, pieces, heads)
