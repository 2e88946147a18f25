"""Resolving documents: mentions, then each pass in turn."""

import re
from collections.abc import Iterable, Iterator
from functools import partial

from padan import limits
from padan.coref.chains import Chains
from padan.coref.document import Document, Span
from padan.coref.mentions import Passage
from padan.coref.sieves import PAPER_SIEVES, Sieve
from padan.errors import InputError, check_choice
from padan.runtime.workers import count_jobs, map_in_processes

_WORTH_A_PROCESS = 100_000
"""Characters that take about as long to resolve as a worker takes to start."""


def resolve(
    document: str | Document,
    *,
    model: str = "sieve",
    given_mentions: bool = False,
    passes: str | None = None,
    max_length: int = limits.MAX_DOCUMENT_LENGTH,
) -> Document:
    """Find the coreference chains of an Indonesian text. Returns a new document.

    Args:
        model: `sieve`, the six passes of Artari et al. (2021).
        given_mentions: link the document's `mentions`, or else the spans of its `clusters`.
        passes: numbers, ranges or names, such as `"1-3"` or `"1,pronoun"`; all by default.
        max_length: refuse a longer text.
    """
    sieves = select_passes(model, passes)
    if not isinstance(document, Document):
        document = Document(document)
    if len(document.text) > max_length:
        raise InputError(
            f"Document {document.id!r} has {len(document.text):,} characters, over the limit of {max_length:,}. "
            "Raise it with --max-length."
        )
    chains = run_passes(Passage(document.text, _given_spans(document) if given_mentions else None), sieves)
    return Document(document.text, document.id, chains.clusters(), chains.links, extra=document.extra)


def resolve_many(
    documents: Iterable[str | Document],
    *,
    model: str = "sieve",
    given_mentions: bool = False,
    passes: str | None = None,
    max_length: int = limits.MAX_DOCUMENT_LENGTH,
    jobs: int | None = 1,
) -> Iterator[Document]:
    """`resolve` for each document, in order.

    With `jobs` above 1 (None for all cores) it starts processes, so a script needs the usual
    `if __name__ == "__main__":` guard.
    """
    select_passes(model, passes)
    if isinstance(documents, str | Document):
        raise InputError("Expected several documents. For one, call padan.resolve.")
    batch = []
    for position, document in enumerate(documents):
        if not isinstance(document, str | Document):
            raise InputError(f"The item at position {position} is {document!r}, not a text. Drop it first.")
        batch.append(Document(document, str(position)) if isinstance(document, str) else document)
    work = partial(resolve, model=model, given_mentions=given_mentions, passes=passes, max_length=max_length)
    jobs = min(count_jobs(jobs), len(batch), sum(len(document.text) for document in batch) // _WORTH_A_PROCESS)
    return map_in_processes(work, batch, jobs) if jobs > 1 else map(work, batch)


def run_passes(passage: Passage, sieves: dict[str, Sieve]) -> Chains:
    chains = Chains(passage.mentions)
    for name, sieve in sieves.items():
        for proposal in sieve(passage, chains):
            chains.merge(name, proposal)
    return chains


def select_passes(model: str, passes: str | None) -> dict[str, Sieve]:
    check_choice("model", model, ("sieve",))
    sieves = PAPER_SIEVES
    if passes is None:
        return sieves
    names, chosen = list(sieves), set()
    for part in map(str.strip, str(passes).split(",")):
        numbers = re.fullmatch(r"(\d{1,3})(?:-(\d{1,3}))?", part)
        if numbers and 1 <= int(numbers[1]) <= int(numbers[2] or numbers[1]) <= len(names):
            chosen.update(names[int(numbers[1]) - 1 : int(numbers[2] or numbers[1])])
        elif part in sieves:
            chosen.add(part)
        else:
            listed = ", ".join(f"{number} {name}" for number, name in enumerate(names, 1))
            raise InputError(f"Unknown pass {part!r}. Write 1-3 or 1,2,6, or use names. The passes: {listed}.")
    return {name: sieve for name, sieve in sieves.items() if name in chosen}


def _given_spans(document: Document) -> list[Span]:
    if document.mentions is not None:
        return document.mentions
    return [span for chain in document.clusters for span in chain]
