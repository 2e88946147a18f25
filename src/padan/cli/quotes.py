"""`padan quotes`: who said what."""

from typing import Annotated

from typer import Option

import padan
from padan import limits
from padan.cli import options
from padan.cli.collection import Reading, Resolving, open_collection
from padan.cli.streams import choose_format, log
from padan.coref.uses.thresholds import SURE_SPEAKER

_FORMATS = ("jsonl", "tsv", "table", "html")


def quotes(
    files: options.Files,
    output: options.Output = None,
    output_format: Annotated[str | None, options.formats("table|jsonl|tsv|html")] = None,
    min_confidence: Annotated[
        float,
        Option(metavar="0..1", help="Give a speaker who is less sure than this as unknown."),
    ] = SURE_SPEAKER,
    model: options.Resolver = None,
    encoder: options.Encoder = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    input_format: options.DocumentFormat = None,
    column: options.Column = None,
    id_column: options.IdColumn = None,
    encoding: options.Encoding = None,
    keep_going: options.KeepGoing = False,
    max_bytes: options.MaxBytes = limits.MAX_BYTES,
    max_length: options.MaxLength = limits.MAX_DOCUMENT_LENGTH,
) -> None:
    """List direct speech in Indonesian text, with who speaks it."""
    from padan.report.quotes import write_quotes

    kind = choose_format(output_format, output, _FORMATS)
    reading = Reading(input_format, column, id_column, encoding, max_bytes)
    resolving = Resolving(model, encoder, jobs, scheduler, max_length)
    with open_collection(files, output, reading, resolving, keep_going) as (documents, file):
        found = padan.quotes(documents, min_confidence=min_confidence)
        write_quotes(found, file, kind)
        if not found:
            log.warning("No direct speech found.")
