"""`padan resolve`: the coreference chains of Indonesian documents.

Documents are written one by one as they are resolved, except into an HTML report.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, TextIO

from typer import Option

import padan
from padan import limits
from padan.cli import options
from padan.cli.startup import limit_threads
from padan.cli.streams import broken_records, choose_format, log, open_output
from padan.coref.formats.table import FORMATS
from padan.coref.uses.thresholds import SURE_EDIT
from padan.report.tsv import tsv_lines
from padan.runtime.progress import progress_bar

if TYPE_CHECKING:
    from padan.runtime.workers import Progress

_FORMATS = ("jsonl", "tsv", "table", "html", *FORMATS)


def resolve(
    files: options.Files,
    output: options.Output = None,
    output_format: Annotated[
        str | None,
        Option(
            "--format",
            metavar="FORMAT",
            help=f"table, html, jsonl, tsv, {', '.join(FORMATS)}, "
            "or text with its references spelled out. "
            "Default: by the extension of -o; a table for a terminal, else JSONL.",
        ),
    ] = None,
    model: Annotated[
        str | None,
        Option(
            metavar="NAME|FILE",
            help="compact, neural, ranker, sieve (the paper's), or a file from padan train. "
            "Default: compact; with --passes, ranker.",
        ),
    ] = None,
    encoder: options.Encoder = None,
    given_mentions: Annotated[
        bool,
        Option(
            "--given-mentions",
            help="Link each record's own mentions, or the spans of its clusters.",
        ),
    ] = False,
    passes: Annotated[
        str | None,
        Option(metavar="1-3", help="Passes to run: numbers, ranges or names."),
    ] = None,
    min_confidence: Annotated[
        float | None,
        Option(
            metavar="0..1",
            help=f"Leave out learned links below this. Default: 0; for text, {SURE_EDIT}.",
        ),
    ] = None,
    explain: Annotated[
        bool,
        Option(
            "--explain",
            help="Show each link's pass, reason and confidence. JSONL and TSV always hold them.",
        ),
    ] = False,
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
    """Find coreference chains in Indonesian text."""
    limit_threads(jobs)
    # `text` changes the user's words, so it must be asked for. No extension implies it.
    formats = (*_FORMATS, "text") if output_format else _FORMATS
    kind = choose_format(output_format, output, formats)
    with broken_records(keep_going) as on_error, open_output(output) as file:
        documents = padan.read_documents(
            files,
            input_format=input_format,
            column=column,
            id_column=id_column,
            encoding=encoding,
            max_bytes=max_bytes,
            on_error=on_error,
        )
        results = padan.resolve_many(
            documents,
            model=model,
            encoder=encoder,
            given_mentions=given_mentions,
            passes=passes,
            min_confidence=min_confidence or 0,
            max_length=max_length,
            jobs=jobs,
            scheduler=scheduler,
            on_error=on_error,
        )
        # A bar would get in among results that are printed on the same terminal.
        with progress_bar("Resolving", wanted=not file.isatty()) as progress:
            results = _watched(results, len(documents), progress)
            if kind == "text":
                _write_rewritten(results, file, min_confidence)
            else:
                _write_chains(results, file, kind, explain)


def _watched(
    results: "Iterator[padan.Document]", total: int, progress: "Progress | None"
) -> "Iterator[padan.Document]":
    """Pass the documents on, moving the bar. At the end, note it if none had a mention."""
    has_mentions = False
    for done, document in enumerate(results, 1):
        if document.clusters:
            has_mentions = True
        if progress:
            progress(done / total)
        yield document
    if not has_mentions:
        log.warning("No mentions found (documents read: %d).", total)


def _write_rewritten(
    results: "Iterator[padan.Document]", file: TextIO, min_confidence: float | None
) -> None:
    from padan.report.rewritten import text_lines

    if min_confidence is None:
        min_confidence = SURE_EDIT
    rewritten = (padan.rewrite(document, min_confidence=min_confidence) for document in results)
    file.writelines(text_lines(rewritten))


def _write_chains(
    results: "Iterator[padan.Document]", file: TextIO, kind: str, explain: bool
) -> None:
    if kind == "html":
        from padan.report.html.page import page
        from padan.report.html.views.chains import chains_view

        view = chains_view(list(results))
        file.write(page(view))
    elif kind == "tsv":
        from padan.report.chains import mention_rows

        file.writelines(tsv_lines(mention_rows(results)))
    elif kind == "table":
        from padan.report.chains import print_documents

        print_documents(results, file, explain)
    else:
        padan.write_documents(results, file, format=kind)
