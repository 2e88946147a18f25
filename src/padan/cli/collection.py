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
from padan.errors import InputError
from padan.files.reading import list_files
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
    _refuse_to_replace_input(files, output)
    with broken_records(keep_going) as on_error, open_output(output) as file:
        documents = padan.read_documents(files, on_error=on_error, **reading._asdict())
        yield _resolved(documents, resolving, file), file


def _refuse_to_replace_input(files: list[Path], output: Path | None) -> None:
    if not output or not output.is_file():
        return
    for path in list_files(files):
        if path.is_file() and path.samefile(output):
            raise InputError(
                f"{output}: it is also an input, and would be lost. Choose another -o."
            )


def _resolved(
    documents: "list[padan.Document]", resolving: Resolving, file: TextIO
) -> "Iterator[padan.Document]":
    keep_chains = resolving.model is None
    results = padan.resolve_many(documents, keep_chains=keep_chains, **resolving._asdict())
    # A bar would get in among results that are printed on the same terminal.
    with progress_bar("Resolving", wanted=not file.isatty()) as progress:
        for done, document in enumerate(results, 1):
            yield document
            if progress:
                progress(done / len(documents))
