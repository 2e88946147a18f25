"""`padan grids`: paradigm tables from a corpus, saved clusters, inflections or nlg's grids."""

from collections.abc import Sequence
from typing import Annotated

from typer import Option

import padan
from padan import limits
from padan.analogy.sources.reader import Reader
from padan.cli import options
from padan.cli.streams import broken_records, choose_format, log, open_output
from padan.runtime.progress import progress_bar

_FORMATS = ("jsonl", "tsv", "nlg", "html", "table")


def grids(
    files: options.Sources,
    output: options.Output = None,
    output_format: Annotated[str | None, options.formats("table|jsonl|tsv|nlg|html")] = None,
    saturation: Annotated[
        float | None,
        Option(metavar="SHARE", help="The least share of filled cells. Default: 0.5."),
    ] = None,
    rows: options.Rows = 8,
    min_size: options.MinSize = 2,
    top: options.Top = limits.DIMENSIONS,
    unit: options.Unit = "char",
    split: options.Split = "lines",
    lowercase: options.Lowercase = False,
    jobs: options.Jobs = None,
    input_format: Annotated[
        str | None,
        Option(
            metavar="FORMAT",
            help="text, counts, csv, tsv, jsonl, nlg or unimorph (lemma, form, features).",
        ),
    ] = None,
    column: options.Column = None,
    encoding: options.Encoding = None,
    keep_going: options.KeepGoing = False,
    max_bytes: options.MaxBytes = limits.MAX_BYTES,
    max_length: options.MaxLength = limits.MAX_STRING_LENGTH,
    max_group: options.MaxGroup = limits.MAX_GROUP,
) -> None:
    """Build paradigm tables, with predicted fillers for their empty cells."""
    kind = choose_format(output_format, output, _FORMATS)

    def clusters_of(source: "padan.Source") -> "Sequence[padan.Cluster]":
        with progress_bar("Searching") as progress:
            return source.clusters(
                min_size=min_size,
                top=top,
                unit=unit,
                lowercase=lowercase,
                jobs=jobs,
                progress=progress,
                max_length=max_length,
                max_group=max_group,
            )

    with broken_records(keep_going) as on_error, open_output(output) as file:
        from padan.analogy.sources.grids import grids_of, read_material
        from padan.report.grids import write_grids

        reader = Reader(split, input_format, column, encoding, max_bytes, on_error, max_length)
        found = grids_of(read_material(files, reader), saturation, clusters_of, progress_bar)
        with progress_bar("Predicting", wanted=not file.isatty()) as progress:
            write_grids(found, file, kind, rows, progress)
        if not found:
            log.warning("No grids found. A grid needs two words or sentences that vary alike.")
