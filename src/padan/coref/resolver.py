"""Resolving documents: mentions, then each pass in turn."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Any

from padan import limits
from padan.coref.chains import run_passes
from padan.coref.document import Document, Span
from padan.coref.models import (
    Passes,
    fetches_encoder,
    is_neural,
    load_model,
    model_for,
    portable,
    select_passes,
)
from padan.coref.speech.finding import find_speech
from padan.coref.speech.named_turns import named_turns, with_named_turns
from padan.errors import InputError, check_confidence
from padan.files.reading import PathLike
from padan.indonesian.frontend import front_end
from padan.runtime.workers import count_jobs, map_in_processes, map_in_threads

_WORTH_A_PROCESS = 60_000
"""Characters that take about as long to resolve as a worker takes to start."""
_WORTH_A_TASK = 5_000
"""Characters that are worth sending to another machine."""
_NEURAL_AT_ONCE = 4
"""Documents. Threads share one encoder, but a quarter or more of their work holds the GIL."""


def resolve(
    document: str | Document,
    *,
    model: PathLike | None = None,
    encoder: PathLike | None = None,
    given_mentions: bool = False,
    passes: Passes = None,
    min_confidence: float = 0,
    max_length: int = limits.MAX_DOCUMENT_LENGTH,
) -> Document:
    """Find the coreference chains of an Indonesian text. Returns a new document.

    Args:
        model: `compact`; `neural`; `ranker`; `sieve`, the six passes of Artari et al. (2021); or a file that `train`
            wrote. By default `compact`, or `ranker` if `passes` has a name or a number.
        encoder: for a neural model, a folder with its encoder. By default it comes from Hugging Face.
        given_mentions: link the document's `mentions`, or else the spans of its `clusters`.
        passes: numbers, ranges or names, such as `"1-3"` or `"1,pronoun"`; `"all"` by default. In a list, they
            can be mixed with your own functions from `(passage, chains)` to `(mention, antecedent, reason)`s.
        min_confidence: leave out learned links below this, from 0 to 1.
        max_length: refuse a longer text.
    """
    resolver = load_model(model_for(model, passes), encoder)
    chosen = select_passes(resolver, passes)
    check_confidence(min_confidence)
    if not isinstance(document, Document):
        document = Document(document)
    if len(document.text) > max_length:
        raise InputError(
            f"Document {document.id!r} has {len(document.text):,} characters, over the limit of {max_length:,}. "
            "Raise it with --max-length."
        )
    given = _given_spans(document) if given_mentions else None
    turns = named_turns(document)
    sentences = front_end().parse(document.text, given or (), document.tokens)
    passage, chains = resolver.prepare(document.text, sentences, given)
    if turns:
        chosen = with_named_turns(turns, chosen)
    run_passes(chosen, passage, chains, min_confidence)
    resolved = replace(
        document, clusters=chains.clusters(), links=chains.links, entities=chains.entities()
    )
    resolved.mentions = None
    resolved.speech = find_speech(resolved, passage, chains.speech())
    return resolved


def resolve_many(
    documents: Iterable[str | Document],
    *,
    model: PathLike | None = None,
    encoder: PathLike | None = None,
    given_mentions: bool = False,
    passes: Passes = None,
    min_confidence: float = 0,
    max_length: int = limits.MAX_DOCUMENT_LENGTH,
    jobs: int | None = 1,
    scheduler: Any = None,
    keep_chains: bool = False,
) -> Iterator[Document]:
    """`resolve` for each document, in order.

    With `jobs` above 1 (None for all cores) it starts processes, so a script needs the usual
    `if __name__ == "__main__":` guard, and passes of your own must be importable. `neural` uses threads.
    With `scheduler`, a Dask client or a scheduler's address, its workers resolve the documents.
    With `keep_chains`, a document that has chains already is passed on as it is.
    """
    if isinstance(documents, str | Document):
        raise InputError("Expected several documents. For one, call padan.resolve.")
    batch = []
    for position, document in enumerate(documents):
        if not isinstance(document, str | Document):
            raise InputError(
                f"The item at position {position} is {document!r}, not a text. Drop it first."
            )
        batch.append(Document(document, str(position)) if isinstance(document, str) else document)
    model = model_for(model, passes)
    work = partial(
        resolve,
        model=model,
        encoder=encoder,
        given_mentions=given_mentions,
        passes=passes,
        min_confidence=min_confidence,
        max_length=max_length,
    )
    if not keep_chains:
        return _resolve_batch(work, batch, jobs, scheduler)
    raw = [document for document in batch if not document.clusters]
    results = _resolve_batch(work, raw, jobs, scheduler) if raw else iter(())
    return (document if document.clusters else next(results) for document in batch)


def _resolve_batch(
    work: partial[Document], batch: list[Document], jobs: int | None, scheduler: Any
) -> Iterator[Document]:
    model, encoder = work.keywords["model"], work.keywords["encoder"]
    jobs = min(count_jobs(jobs), len(batch))
    processes = min(jobs, sum(len(document.text) for document in batch) // _WORTH_A_PROCESS)
    if processes > 1 and scheduler is None and not fetches_encoder(model):
        return map_in_processes(work, batch, processes)
    work("")  # Reports a bad option now, and also for an empty batch.
    if scheduler is None:
        is_shared = jobs > 1 and is_neural(model)
        return (
            map_in_threads(work, batch, min(jobs, _NEURAL_AT_ONCE))
            if is_shared
            else map(work, batch)
        )
    from padan.runtime.distributed import map_on_dask

    return chain.from_iterable(
        map_on_dask(
            _resolve_each, partial(work, model=portable(model, encoder)), _tasks(batch), scheduler
        )
    )


def _tasks(documents: list[Document]) -> Iterator[list[Document]]:
    start, size = 0, 0
    for end, document in enumerate(documents, 1):
        size += len(document.text)
        if size >= _WORTH_A_TASK or end == len(documents):
            yield documents[start:end]
            start, size = end, 0


def _resolve_each(
    work: Callable[[Document], Document], documents: list[Document]
) -> list[Document]:
    return list(map(work, documents))


def _given_spans(document: Document) -> list[Span]:
    if document.mentions is not None:
        return document.mentions
    return list(chain.from_iterable(document.clusters))
