"""`padan convert`: annotated documents from one file format to another."""

import logging
from typing import Annotated

from typer import Option

import padan
from padan import limits
from padan.cli import options
from padan.cli.streams import broken_records, choose_format, log, open_output
from padan.coref.formats.table import FORMATS

_FORMATS = ("jsonl", *FORMATS)


def convert(
    files: options.Files,
    output: options.Output = None,
    output_format: Annotated[
        str | None,
        Option(
            "--format",
            metavar="|".join(_FORMATS),
            help="Default: by the extension of -o, else JSONL.",
        ),
    ] = None,
    input_format: options.DocumentFormat = None,
    column: options.Column = None,
    id_column: options.IdColumn = None,
    encoding: options.Encoding = None,
    keep_going: options.KeepGoing = False,
    max_bytes: options.MaxBytes = limits.MAX_BYTES,
) -> None:
    """Change the format of annotated documents, and say what the new one cannot hold."""
    # The readers say at this level what they leave out.
    log.setLevel(logging.INFO)
    kind = choose_format(output_format, output, _FORMATS, table=False)
    with broken_records(keep_going) as on_error, open_output(output) as file:
        documents = padan.read_documents(
            files,
            input_format=input_format or "auto",
            column=column,
            id_column=id_column,
            encoding=encoding,
            max_bytes=max_bytes,
            on_error=on_error,
        )
        padan.write_documents(documents, file, format=kind)
        if not any(document.clusters for document in documents):
            log.warning("No mentions found (documents read: %d).", len(documents))
