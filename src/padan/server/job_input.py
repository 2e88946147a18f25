"""Reading a job's uploads with the library's readers, and telling the server what was read.

These run in the job's folder, which `job_protocol.py` describes.
"""

from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from typing import Any

import padan
from padan.analogy.sources.reader import Reader
from padan.errors import reject
from padan.files.records import RECORD_FORMATS, format_of
from padan.report.terminal import counted
from padan.server.job_protocol import Options, tell_server

# Of more files than this, only the first are named.
_FILES_NAMED = 3


@contextmanager
def uploads(folder: str = "files") -> Iterator[list[Path]]:
    """From within their folder, so that messages and reports name the files as the user does."""
    with chdir(folder):
        yield sorted(Path().iterdir())


def reader_of(options: Options) -> Reader:
    fields = pick(options, "split", "input_format", "column", "encoding", "max_bytes")
    return Reader(**fields, on_error=reject)


def read_places(options: Options) -> dict[str, list[tuple[str, int]]]:
    """The strings of a corpus, each with its files and lines."""
    with uploads() as paths:
        places = padan.read_places(paths, **reader_of(options)._asdict())
    tell_read(counted(sum(map(len, places.values())), "string"), paths, options)
    return places


def read_documents(
    options: Options, default_format: str | None = None, folder: str = "files"
) -> "list[padan.Document]":
    settings = pick(options, "column", "encoding", "max_bytes")
    settings["input_format"] = options["input_format"] or default_format
    with uploads(folder) as paths:
        documents = padan.read_documents(paths, id_column=options.get("id_column"), **settings)
    amount = counted(len(documents), "document")
    tell_read(amount if folder == "files" else f"the {folder}, {amount}", paths, options)
    return documents


def amount_in(source: "padan.Source") -> str:
    if source.saved:
        return counted(len(source.saved), "cluster")
    return counted(len(source.strings), "string")


def tell_read(amount: str, paths: list[Path], options: Options, has_column: bool = True) -> None:
    """Report, for instance, `12 strings from the column "text" of a.csv`."""
    names = ", ".join(path.name for path in paths[:_FILES_NAMED])
    if options["is_pasted"]:
        names = "the pasted text"
    elif len(paths) > _FILES_NAMED:
        names += f" and {counted(len(paths) - _FILES_NAMED, 'more file')}"

    named_format = None if options["input_format"] == "auto" else options["input_format"]
    if has_column and any(format_of(path, named_format) in RECORD_FORMATS for path in paths):
        names = f"the column “{options['column'] or 'text'}” of {names}"
    tell_server(read=[f"{amount} from {names}"])


def pick(options: Options, *names: str) -> dict[str, Any]:
    return {name: options[name] for name in names}
