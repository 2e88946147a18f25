"""What `quotes`, `rewrite` and `entities` share: reading documents, and resolving them if need be.

These commands take raw text, or documents that `padan resolve` wrote or someone annotated. A
document that has chains keeps them, unless the user names a model.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, TextIO

import padan
from padan.cli.startup import limit_threads
from padan.cli.streams import broken_records, open_output
from padan.errors import ErrorHandler
from padan.runtime.progress import progress_bar


class Reading(NamedTuple):
    """Arguments of `read_documents`."""

    input_format: str | None
    column: str | None
    id_column: str | None
    encoding: str | None
    max_bytes: int


class Resolving(NamedTuple):
    """Arguments of `resolve_many`."""

    model: str | None
    encoder: str | None
    jobs: int | None
    scheduler: str | None
    max_length: int


@contextmanager
def open_collection(
    files: list[Path],
    output: Path | None,
    reading: Reading,
    resolving: Resolving,
    keep_going: bool,
) -> "Iterator[tuple[Iterator[padan.Document], TextIO]]":
    """The documents, which are resolved as they are used, and the file to write to."""
    limit_threads(resolving.jobs)
    with broken_records(keep_going) as on_error, open_output(output) as file:
        documents = padan.read_documents(files, on_error=on_error, **reading._asdict())
        yield _resolved(documents, resolving, file, on_error), file


def _resolved(
    documents: "list[padan.Document]", resolving: Resolving, file: TextIO, on_error: ErrorHandler
) -> "Iterator[padan.Document]":
    keep_chains = resolving.model is None
    results = padan.resolve_many(
        documents, keep_chains=keep_chains, on_error=on_error, **resolving._asdict()
    )
    # A bar would get in among results that are printed on the same terminal.
    with progress_bar("Resolving", wanted=not file.isatty()) as progress:
        for done, document in enumerate(results, 1):
            yield document
            if progress:
                progress(done / len(documents))
