"""`padan resolve`"""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, TextIO

from typer import Option

import padan
from padan import limits
from padan.cli import options
from padan.cli.startup import limit_threads
from padan.cli.streams import broken_records, choose_format, log, open_output
from padan.coref.uses.thresholds import SURE_EDIT
from padan.errors import InputError
from padan.report.tsv import tsv_lines
from padan.runtime.progress import progress_bar

if TYPE_CHECKING:
    from padan.runtime.workers import Progress


def resolve(
    files: options.Files,
    output: options.Output = None,
    output_format: Annotated[
        str | None,
        Option(
            "--format",
            metavar="FORMAT",
            help="table, html, jsonl, tsv, conll, conllu, sacr, or text with its references spelled out. "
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
        str | None, Option(metavar="1-3", help="Passes to run: numbers, ranges or names.")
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
    formats = ["jsonl", "tsv", "table", "html", "conll", "conllu", "sacr"]
    kind = choose_format(output_format, output, [*formats, "text"] if output_format else formats)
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
        if (
            given_mentions
            and documents
            and all(d.mentions is None and not d.clusters for d in documents)
        ):
            raise InputError(
                f'{files[0]}: no mentions are given. Use JSONL records with "mentions": [[start, end], …], '
                "or leave out --given-mentions."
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
        )
        with progress_bar("Resolving", wanted=not file.isatty()) as progress:
            _write(_watch(results, len(documents), progress), file, kind, explain, min_confidence)


def _write(
    results: "Iterator[padan.Document]", file: TextIO, kind: str, explain: bool, least: float | None
) -> None:
    if kind == "text":
        from padan.report.rewritten import text_lines

        file.writelines(
            text_lines(
                padan.rewrite(document, min_confidence=SURE_EDIT if least is None else least)
                for document in results
            )
        )
    elif kind == "html":
        from padan.report.html.page import page
        from padan.report.html.views import chains_view

        file.write(page(chains_view(list(results))))
    elif kind in ("tsv", "table"):
        from padan.report.chains import mention_rows, print_documents

        if kind == "tsv":
            file.writelines(tsv_lines(mention_rows(results)))
        else:
            print_documents(results, file, explain)
    else:
        padan.write_documents(results, file, format=kind)


def _watch(
    results: "Iterator[padan.Document]", total: int, progress: "Progress | None"
) -> "Iterator[padan.Document]":
    found = False
    for done, document in enumerate(results, 1):
        found = found or bool(document.clusters)
        if progress:
            progress(done / total)
        yield document
    if not found:
        log.warning("No mentions found (documents read: %d).", total)
