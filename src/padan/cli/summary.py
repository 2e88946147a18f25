"""`padan summary`: the paper's statistics of a corpus's clusters, as figures or as a plot."""

from typing import Annotated

import padan
from padan import limits
from padan.cli import options
from padan.cli.streams import binary_output, broken_records, choose_format, open_output
from padan.files.jsonl import json_lines
from padan.runtime.progress import progress_bar

_FORMATS = ("json", "svg", "png", "table")


def summary(
    files: options.Sources,
    output: options.Output = None,
    output_format: Annotated[
        str | None,
        options.formats("table|json|svg|png", "a table for a terminal, else JSON"),
    ] = None,
    unit: options.Unit = "char",
    split: options.Split = "lines",
    lowercase: options.Lowercase = False,
    jobs: options.Jobs = None,
    input_format: options.SourceFormat = None,
    column: options.Column = None,
    encoding: options.Encoding = None,
    keep_going: options.KeepGoing = False,
    max_bytes: options.MaxBytes = limits.MAX_BYTES,
    max_length: options.MaxLength = limits.MAX_STRING_LENGTH,
    max_group: options.MaxGroup = limits.MAX_GROUP,
) -> None:
    """Count clusters by size and distance, or plot them as in the paper's Figures 2 and 3."""
    kind = choose_format(output_format, output, _FORMATS)
    with broken_records(keep_going) as on_error, open_output(output) as file:
        source = padan.read_source(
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
            clusters = source.clusters(
                unit=unit,
                lowercase=lowercase,
                jobs=jobs,
                progress=progress,
                max_length=max_length,
                max_group=max_group,
            )
        figures = padan.summarise(clusters)
        if kind == "json":
            file.writelines(json_lines([figures]))
        elif kind == "table":
            from padan.report.summary import print_summary

            print_summary(figures, file)
        else:
            from padan.report.plots import save

            save(padan.plot_summary(figures), binary_output(file), kind)
