"""`padan rewrite`: text with names in the place of its pronouns."""

from functools import partial
from typing import Annotated

from typer import Option

import padan
from padan import limits
from padan.cli import options
from padan.cli.collection import Reading, Resolving, open_collection
from padan.cli.streams import choose_format
from padan.coref.uses.thresholds import SURE_EDIT
from padan.files.reading import extension

_FORMATS = ("jsonl", "text", "tsv", "table", "html")


def rewrite(
    files: options.Files,
    output: options.Output = None,
    output_format: Annotated[str | None, options.formats("table|jsonl|text|tsv|html")] = None,
    forms: Annotated[
        str,
        Option(
            metavar="LIST",
            help="What to replace: pronouns (or singly ia, dia, beliau, mereka), clitics (nya), "
            "descriptions (lembaga itu), and names, which makes short names full.",
        ),
    ] = "pronouns,clitics,descriptions",
    per: Annotated[
        str,
        Option(
            metavar="mention|sentence|paragraph",
            help="Name an entity only at its first mention in each.",
        ),
    ] = "mention",
    min_confidence: Annotated[
        float,
        Option(
            metavar="0..1",
            help="Leave a mention alone if its link to a name is less sure than this.",
        ),
    ] = SURE_EDIT,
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
    """Replace pronouns in Indonesian text with names, so that each part stands alone."""
    from padan.report.rewritten import write_rewritten

    # This is the one format whose usual extension is not its name.
    if not output_format and output and extension(output) == "txt":
        output_format = "text"
    kind = choose_format(output_format, output, _FORMATS)
    reading = Reading(input_format, column, id_column, encoding, max_bytes)
    resolving = Resolving(model, encoder, jobs, scheduler, max_length)
    with open_collection(files, output, reading, resolving, keep_going) as (documents, file):
        rewrite_one = partial(padan.rewrite, min_confidence=min_confidence, forms=forms, per=per)
        # An empty document reports a bad option before the work.
        rewrite_one(padan.Document(""))
        write_rewritten(map(rewrite_one, documents), file, kind)
