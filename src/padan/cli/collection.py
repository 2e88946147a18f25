"""What `quotes`, `rewrite` and `entities` share: reading documents, and resolving those that need it."""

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
    files: list[Path], output: Path | None, reading: Reading, resolving: Resolving, keep_going: bool
) -> "Iterator[tuple[Iterator[padan.Document], TextIO]]":
    """The resolved documents, and the file to write to. With no model named, a document keeps its own chains."""
    limit_threads(resolving.jobs)
    if (
        output
        and output.is_file()
        and any(path.is_file() and path.samefile(output) for path in list_files(files))
    ):
        raise InputError(f"{output}: it is also an input, and would be lost. Choose another -o.")

    def resolved(documents: "list[padan.Document]") -> "Iterator[padan.Document]":
        results = padan.resolve_many(
            documents, keep_chains=resolving.model is None, **resolving._asdict()
        )
        with progress_bar("Resolving", wanted=not file.isatty()) as progress:
            for done, document in enumerate(results, 1):
                yield document
                if progress:
                    progress(done / len(documents))

    with broken_records(keep_going) as on_error, open_output(output) as file:
        yield resolved(padan.read_documents(files, on_error=on_error, **reading._asdict())), file
