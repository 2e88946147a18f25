"""`padan.resolve` and `padan.resolve_many`: from texts to chains, with any model.

Every model goes through the same steps:

1. The front end cuts the text into sentences and tokens, and tags them.
2. The model finds the mentions, unless the user gives them.
3. The passes run in turn. Each proposes links, and `chains.py` makes them.
4. The chains, their links and entities, and the direct speech go into a new document.

`resolvers/interface.py` says what a model must offer for that. The rest of this file shares out
many documents among processes, threads or machines.
"""

import logging
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Any

from padan import limits
from padan.coref.chains import run_passes
from padan.coref.document import Document, Span
from padan.coref.models import load_model, portable
from padan.coref.pass_selection import Passes, model_for, select_passes
from padan.coref.resolvers.model_files import fetches_encoder, is_neural
from padan.coref.speech.finding import find_speech
from padan.coref.speech.named_turns import named_turns, with_named_turns
from padan.errors import ErrorHandler, InputError, check_confidence, reject
from padan.files.columns import only_column
from padan.files.reading import PathLike
from padan.indonesian.frontend import front_end
from padan.runtime.workers import count_jobs, map_in_processes, map_in_threads
from padan.settings import raising, setting

log = logging.getLogger("padan")

# Characters that take about as long to resolve as a worker takes to start.
_WORTH_A_PROCESS = 60_000
# Characters that are worth sending to another machine.
_WORTH_A_TASK = 5_000
# Documents. Threads share one encoder, but a quarter or more of their work holds the GIL.
_NEURAL_AT_ONCE = 4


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
    """Find the coreference chains of an Indonesian text.

    Args:
        document: the text, or a document that holds it.
        model: `compact`; `neural`; `ranker`; `sieve`, the six passes of Artari et al. (2021); or a
            file that `train` wrote. By default `compact`, or `ranker` if `passes` has a name or a
            number.
        encoder: for a neural model, a folder with its encoder. By default it comes from Hugging
            Face.
        given_mentions: link the document's `mentions`, or else the spans of its `clusters`.
        passes: numbers, ranges or names, such as `"1-3"` or `"1,pronoun"`; `"all"` by default. In a
            list, they can be mixed with your own functions, each of which takes `(passage, chains)`
            and yields `(mention, antecedent, reason)` for each link.
        min_confidence: leave out learned links below this, from 0 to 1.
        max_length: refuse a text with more characters than this.

    Returns:
        A new document, with its chains, links, entities and direct speech.

    Raises:
        InputError: if the model or a pass is unknown, an option is out of range, the text is too
            long, or `given_mentions` is asked of a bare text.

    Example:
        >>> document = padan.resolve("Sari membaca bukunya. Ia tersenyum.", model="ranker")
        >>> document.chains()
        [['Sari', 'nya', 'Ia']]
    """
    if given_mentions and not isinstance(document, Document):
        raise _no_given_mentions()
    if not isinstance(document, Document):
        document = Document(document)
    if given_mentions and not _gives_mentions(document):
        log.warning("Document %r gives no mentions, so it gets no chains.", document.id)
    return _resolve(
        document,
        model_for(model, passes),
        encoder,
        given_mentions,
        passes,
        min_confidence,
        max_length,
    )


def _resolve(
    document: Document,
    model: PathLike,
    encoder: PathLike | None,
    given_mentions: bool,
    passes: Passes,
    min_confidence: float,
    max_length: int,
) -> Document:
    resolver = load_model(model, encoder)
    selected = select_passes(resolver, passes)
    check_confidence(min_confidence)
    _check_length(document, max_length)
    given = _given_spans(document) if given_mentions else None
    turns = named_turns(document)

    sentences = front_end().parse(document.text, given or (), document.tokens)
    passage, chains = resolver.prepare(document.text, sentences, given)
    if turns:
        selected = with_named_turns(turns, selected)
    run_passes(selected, passage, chains, min_confidence)

    resolved = replace(
        document,
        clusters=chains.clusters(),
        links=chains.links,
        entities=chains.entities(),
    )
    # Any given mentions are in the chains now.
    resolved.mentions = None
    resolved.speech = find_speech(resolved, passage, chains.speech())
    return resolved


def _check_length(document: Document, max_length: int) -> None:
    length = len(document.text)
    if length > max_length:
        raise InputError(
            f"Document {document.id!r} has {length:,} characters, over the limit of "
            f"{max_length:,}. {raising('max_length')}"
        )


def _gives_mentions(document: Document) -> bool:
    return document.mentions is not None or bool(document.clusters)


def _no_given_mentions() -> InputError:
    return InputError(
        'No mentions are given. Use documents or JSONL records with "mentions": [[start, end], …], '
        f"or leave out {setting('given_mentions')}."
    )


def _given_spans(document: Document) -> list[Span]:
    if document.mentions is not None:
        return document.mentions
    return list(chain.from_iterable(document.clusters))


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
    on_error: ErrorHandler = reject,
) -> Iterator[Document]:
    """`resolve` for each of several documents, on several cores or machines if you wish.

    Args:
        documents: texts or documents. A text gets its position, from 0, as its id.
        model, encoder, given_mentions, passes, min_confidence, max_length: as for `resolve`.
        jobs: how many cores to use; None for all. Above 1 it starts processes, so a script needs
            the usual `if __name__ == "__main__":` guard, and passes of your own must be importable.
            `neural` uses threads.
        scheduler: a Dask client or a scheduler's address. Its workers then resolve the documents.
        keep_chains: pass a document on as it is if it has chains already.
        on_error: called, before any work, with the `InputError` of each document that is too long
            or has broken `speakers`. If it returns, that document is skipped. By default it raises
            the error.

    Returns:
        An iterator over the resolved documents, in the order given.

    Raises:
        InputError: if an item is no text, if no document gives the `given_mentions`, or as
            `resolve` does.

    Example:
        >>> texts = ["Sari tiba. Ia duduk.", "Budi membaca bukunya."]
        >>> for document in padan.resolve_many(texts, model="ranker"):
        ...     print(document.id, document.chains())
        0 [['Sari', 'Ia']]
        1 [['Budi', 'nya']]
    """
    batch = _as_documents(documents)
    if given_mentions and batch:
        _check_mentions_are_given(batch)
    batch = [
        document
        for document in batch
        if (keep_chains and document.clusters) or _can_be_resolved(document, max_length, on_error)
    ]
    resolve_one = partial(
        _resolve,
        model=model_for(model, passes),
        encoder=encoder,
        given_mentions=given_mentions,
        passes=passes,
        min_confidence=min_confidence,
        max_length=max_length,
    )
    if not keep_chains:
        return _resolve_batch(resolve_one, batch, jobs, scheduler)

    unresolved = [document for document in batch if not document.clusters]
    if not unresolved:
        # No model needs to be loaded.
        return (document for document in batch)
    results = _resolve_batch(resolve_one, unresolved, jobs, scheduler)
    return (document if document.clusters else next(results) for document in batch)


def _as_documents(items: Iterable[str | Document]) -> list[Document]:
    if isinstance(items, str | Document):
        raise InputError("Expected several documents. For one, call padan.resolve.")
    documents = []
    for position, item in enumerate(only_column(items)):
        if isinstance(item, Document):
            documents.append(item)
        elif isinstance(item, str):
            documents.append(Document(item, str(position)))
        else:
            raise InputError(
                f"The item at position {position} is {item!r}, not a text. Drop it first."
            )
    return documents


def _check_mentions_are_given(batch: list[Document]) -> None:
    lacking = [document for document in batch if not _gives_mentions(document)]
    if len(lacking) == len(batch):
        raise _no_given_mentions()
    if lacking:
        message = "Documents that give no mentions get no chains: %d, such as %r."
        log.warning(message, len(lacking), lacking[0].id)


def _can_be_resolved(document: Document, max_length: int, on_error: ErrorHandler) -> bool:
    try:
        _check_length(document, max_length)
        named_turns(document)
    except InputError as error:
        on_error(error)
        return False
    return True


def _resolve_batch(
    resolve_one: partial[Document], batch: list[Document], jobs: int | None, scheduler: Any
) -> Iterator[Document]:
    """Choose where the work is done: in processes, on Dask, in threads, or right here."""
    model = resolve_one.keywords["model"]
    jobs = min(count_jobs(jobs), len(batch))
    characters = sum(len(document.text) for document in batch)
    processes = min(jobs, characters // _WORTH_A_PROCESS)
    # A fetched encoder is too large for each process to hold a copy.
    if processes > 1 and scheduler is None and not fetches_encoder(model):
        return map_in_processes(resolve_one, batch, processes)

    # This reports a bad option now, and also for an empty batch.
    resolve_one(Document(""))
    if scheduler is not None:
        return _resolve_on_dask(resolve_one, batch, scheduler)
    if jobs > 1 and is_neural(model):
        threads = min(jobs, _NEURAL_AT_ONCE)
        return map_in_threads(resolve_one, batch, threads)
    return map(resolve_one, batch)


def _resolve_on_dask(
    resolve_one: partial[Document], batch: list[Document], scheduler: Any
) -> Iterator[Document]:
    from padan.runtime.distributed import map_on_dask

    options = resolve_one.keywords
    model = portable(options["model"], options["encoder"])
    resolve_there = partial(resolve_one, model=model)
    results = map_on_dask(_resolve_each, resolve_there, _tasks(batch), scheduler)
    return chain.from_iterable(results)


def _tasks(documents: list[Document]) -> Iterator[list[Document]]:
    """The documents in runs that are each long enough to be worth sending."""
    task: list[Document] = []
    characters = 0
    for document in documents:
        task.append(document)
        characters += len(document.text)
        if characters >= _WORTH_A_TASK:
            yield task
            task = []
            characters = 0
    if task:
        yield task


def _resolve_each(
    resolve_one: Callable[[Document], Document], documents: list[Document]
) -> list[Document]:
    return [resolve_one(document) for document in documents]
