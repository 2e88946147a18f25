"""`padan project`"""

from typing import Annotated

from typer import Option

from padan import limits
from padan.cli import options
from padan.cli.sources import Reader, given_strings, open_space
from padan.cli.streams import binary_output, broken_records, choose_format, log, open_output


def project(
    clusters: options.ClusterFile,
    files: options.Strings = None,
    text: options.Text = None,
    output: options.Output = None,
    output_format: Annotated[str | None, options.formats("table|jsonl|npz")] = None,
    explain: Annotated[
        bool, Option("--explain", help="Add each value's evidence to the JSONL.")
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
    kind = choose_format(output_format, output, ("jsonl", "npz", "table"))
    with broken_records(keep_going) as on_error, open_output(output) as file:
        reader = Reader(split, input_format, column, encoding, max_bytes, on_error)
        strings = given_strings(files, text, reader)
        chosen = min_size, top, cluster or ()
        space = open_space(
            clusters, reader, corpus or (), chosen, kind != "table", jobs, max_length
        )
        from padan.report import vectors

        if kind == "npz":
            vectors.save_npz(space, strings, binary_output(file))
        elif kind == "table":
            vectors.print_evidence(space, strings, file, rows)
        else:
            file.writelines(
                vectors.explained_lines(space, strings)
                if explain
                else vectors.vector_lines(space, strings)
            )
        if not strings:
            log.warning("No strings to project.")
