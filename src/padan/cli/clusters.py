"""`padan clusters`: search a corpus for analogy clusters."""

from typing import Annotated, TextIO

from typer import Option

import padan
from padan import limits
from padan.cli import options
from padan.cli.streams import broken_records, choose_format, log, open_output
from padan.runtime.progress import progress_bar

_FORMATS = ("jsonl", "tsv", "nlg", "html", "table")


def clusters(
    files: options.Files,
    output: options.Output = None,
    output_format: Annotated[str | None, options.formats("table|jsonl|tsv|nlg|html")] = None,
    min_size: Annotated[
        int,
        Option(metavar="N", help="Keep clusters with at least this many pairs."),
    ] = 2,
    max_size: Annotated[
        int | None,
        Option(metavar="N", help="Keep clusters with at most this many pairs."),
    ] = None,
    quality: Annotated[
        float,
        Option(metavar="RATE", help="The least analogy rate of a cluster."),
    ] = 0.9,
    top: Annotated[
        int | None,
        Option(metavar="N", help="Keep this many of the largest clusters."),
    ] = None,
    focus: Annotated[
        str | None,
        Option(metavar="STRING", help="Keep clusters with this member."),
    ] = None,
    repeats: Annotated[
        bool,
        Option("--all", help="In the table, show clusters that repeat another too."),
    ] = False,
    unit: options.Unit = "char",
    split: options.Split = "lines",
    lowercase: options.Lowercase = False,
    jobs: options.Jobs = None,
    checkpoint: options.Checkpoint = None,
    scheduler: options.Scheduler = None,
    input_format: options.CorpusFormat = None,
    column: options.Column = None,
    encoding: options.Encoding = None,
    keep_going: options.KeepGoing = False,
    max_bytes: options.MaxBytes = limits.MAX_BYTES,
    max_length: options.MaxLength = limits.MAX_STRING_LENGTH,
    max_group: options.MaxGroup = limits.MAX_GROUP,
) -> None:
    """Find analogy clusters, largest first."""
    kind = choose_format(output_format, output, _FORMATS)
    # Only the report shows each string's file and line, and keeping them costs memory.
    read = padan.read_places if kind == "html" else padan.read_corpus
    with broken_records(keep_going) as on_error, open_output(output) as file:
        strings = read(
            files,
            split=split,
            input_format=input_format,
            column=column,
            encoding=encoding,
            max_bytes=max_bytes,
            on_error=on_error,
            max_length=max_length,
        )
        with progress_bar("Searching") as progress:
            found = padan.clusters(
                strings,
                min_size=min_size,
                max_size=max_size,
                quality=quality,
                top=top,
                focus=focus,
                unit=unit,
                lowercase=lowercase,
                jobs=jobs,
                max_length=max_length,
                max_group=max_group,
                progress=progress,
                checkpoint=checkpoint,
                scheduler=scheduler,
            )
        if isinstance(strings, dict):
            file.write(padan.to_html(found, places=strings))
        else:
            _write(found, file, kind, top, repeats)
        if not found:
            from padan.analogy.sources.advice import advice_on_none_found

            is_selected = max_size is not None or focus is not None
            log.warning("%s", advice_on_none_found(strings, min_size, is_selected))


def _write(
    found: "padan.Clusters", file: TextIO, kind: str, top: int | None, repeats: bool
) -> None:
    if kind == "jsonl":
        # The records are made as bytes, and decoding them only to encode them again is slow.
        with progress_bar("Writing", wanted=not file.isatty()) as progress:
            file.buffer.writelines(found._utf8(progress))
    elif kind == "nlg":
        file.writelines(cluster.to_nlg() + "\n" for cluster in found)
    elif kind == "tsv":
        from padan.report.clusters import cluster_rows
        from padan.report.tsv import tsv_lines

        file.writelines(tsv_lines(cluster_rows(found)))
    else:
        from padan.report.clusters import print_clusters

        print_clusters(found, file, top, repeats)
