"""`padan project`: each string as a vector over saved clusters."""

from typing import Annotated

from typer import Option

import padan
from padan import limits
from padan.analogy.sources.reader import Reader
from padan.cli import options
from padan.cli.streams import binary_output, broken_records, choose_format, log, open_output
from padan.cli.strings import given_strings
from padan.runtime.progress import in_turn, progress_bar

_FORMATS = ("jsonl", "npz", "table")


def project(
    clusters: options.ClusterFile,
    files: options.Strings = None,
    text: options.Text = None,
    output: options.Output = None,
    output_format: Annotated[str | None, options.formats("table|jsonl|npz")] = None,
    explain: Annotated[
        bool,
        Option("--explain", help="Add each value's evidence to the JSONL."),
    ] = False,
    rows: options.Rows = 15,
    cluster: options.Named = None,
    min_size: options.MinSize = 2,
    top: options.Top = None,
    corpus: options.MoreText = None,
    split: options.Split = "lines",
    jobs: options.Jobs = None,
    input_format: options.CorpusFormat = None,
    column: options.Column = None,
    encoding: options.Encoding = None,
    keep_going: options.KeepGoing = False,
    max_bytes: options.MaxBytes = limits.MAX_BYTES,
    max_length: options.MaxLength = limits.MAX_STRING_LENGTH,
) -> None:
    """Describe each line as a vector of -1, 0 and +1 over saved clusters."""
    kind = choose_format(output_format, output, _FORMATS)
    with broken_records(keep_going) as on_error, open_output(output) as file:
        reader = Reader(split, input_format, column, encoding, max_bytes, on_error, max_length)
        strings = given_strings(files, text, reader)
        space = padan.read_space(
            clusters,
            min_size=min_size,
            top=top,
            names=cluster or (),
            # A vector has every cluster of the file, but a reader wants each feature once.
            repeats=kind != "table",
            corpus=padan.read_corpus(corpus or (), **reader._asdict()),
            jobs=jobs,
            max_length=max_length,
            max_bytes=max_bytes,
            on_error=on_error,
        )
        from padan.report import vectors

        if kind == "npz":
            vectors.save_npz(space, strings, binary_output(file))
        elif kind == "table":
            vectors.print_evidence(space, strings, file, rows)
        else:
            lines_of = vectors.explained_lines if explain else vectors.vector_lines
            with progress_bar("Projecting", wanted=not file.isatty()) as progress:
                file.writelines(in_turn(lines_of(space, strings), [1] * len(strings), progress))
        if not strings:
            log.warning("No strings to project.")
