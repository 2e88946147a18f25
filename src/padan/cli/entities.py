"""`padan entities`: the people, organisations and places of a collection."""

from typing import Annotated

from typer import Option

import padan
from padan import limits
from padan.cli import options
from padan.cli.collection import Reading, Resolving, open_collection
from padan.cli.streams import choose_format, log
from padan.coref.uses.thresholds import SURE_ENTITY
from padan.settings import setting

_FORMATS = ("jsonl", "tsv", "table", "html")


def entities(
    files: options.Files,
    output: options.Output = None,
    output_format: Annotated[str | None, options.formats("table|jsonl|tsv|html")] = None,
    entity: Annotated[
        str | None,
        Option(metavar="NAME", help="List the sentences about this entity, and what it said."),
    ] = None,
    rows: options.Rows = 40,
    min_confidence: Annotated[
        float,
        Option(
            metavar="0..1",
            help="Leave out a mention if its link to a name is less sure than this.",
        ),
    ] = SURE_ENTITY,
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
    """List the people, organisations and places of a collection, each once."""
    from padan.report.entities import write_entities

    kind = choose_format(output_format, output, _FORMATS)
    reading = Reading(input_format, column, id_column, encoding, max_bytes)
    resolving = Resolving(model, encoder, jobs, scheduler, max_length)
    with open_collection(files, output, reading, resolving, keep_going) as (documents, file):
        found = padan.entities(documents, name=entity, min_confidence=min_confidence)
        write_entities(found, file, kind, evidence=entity is not None, rows=rows)
        if not found:
            _note_none_found(entity)


def _note_none_found(name: str | None) -> None:
    if name is None:
        log.warning("No named entities found.")
    else:
        log.warning(
            "No entity is called %r. Leave out %s to see their names.", name, setting("name")
        )
