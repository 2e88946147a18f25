"""`padan compare`: the oppositions that corpora share or favour."""

from collections.abc import Sequence
from typing import Annotated

from typer import Option

import padan
from padan import limits
from padan.cli import options
from padan.cli.streams import broken_records, choose_format, log, open_output
from padan.errors import InputError
from padan.runtime.progress import progress_bar
from padan.settings import setting

_FORMATS = ("jsonl", "tsv", "table")


def compare(
    files: options.Sources,
    by: Annotated[
        str | None,
        Option(metavar="NAME", help="Compare the values of this column, not the files."),
    ] = None,
    output: options.Output = None,
    output_format: options.Format = None,
    rows: options.Rows = 20,
    min_size: options.MinSize = 3,
    top: options.Top = limits.DIMENSIONS,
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
    """Show which oppositions corpora share, and which side each favours. A file or a folder is one
    corpus."""
    kind = choose_format(output_format, output, _FORMATS)
    with broken_records(keep_going) as on_error, open_output(output) as file:
        from padan.report.comparison import write_comparisons

        source = padan.read_source(
            files,
            by=by,
            split=split,
            input_format=input_format,
            column=column,
            encoding=encoding,
            max_bytes=max_bytes,
            on_error=on_error,
            max_length=max_length,
        )
        # `padan.compare` would refuse this too, but only after the search.
        if len(source.corpora) < 2:
            raise InputError(
                "There is only one corpus. Name two files or folders, "
                f"or a column with two values in {setting('by')}."
            )
        clusters: Sequence[padan.Cluster]
        if source.saved:
            log.warning(
                "A cluster file holds only its members, so the frequencies are among those."
            )
            clusters = padan.select_clusters(source.saved, min_size=min_size, top=top)
        else:
            with progress_bar("Searching") as progress:
                clusters = source.clusters(
                    min_size=min_size,
                    top=top,
                    unit=unit,
                    lowercase=lowercase,
                    jobs=jobs,
                    progress=progress,
                    max_length=max_length,
                    max_group=max_group,
                )
        comparisons = padan.compare(source.corpora, clusters, jobs=jobs)
        write_comparisons(comparisons, file, kind, rows)
