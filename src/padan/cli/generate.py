"""`padan generate`"""

from itertools import chain
from typing import Annotated

from typer import Option

from padan import limits
from padan.cli import options
from padan.cli.sources import Reader, given_strings, open_space
from padan.cli.streams import broken_records, choose_format, log, open_output


def generate(
    clusters: options.ClusterFile,
    files: options.Strings = None,
    text: options.Text = None,
    output: options.Output = None,
    output_format: Annotated[str | None, options.formats("table|jsonl|tsv|txt")] = None,
    ngram: Annotated[
        int | None,
        Option(
            metavar="N",
            help="Keep a string only if each run of N characters (or words) is attested.",
        ),
    ] = None,
    unfiltered: Annotated[
        bool, Option("--unfiltered", help="Keep strings that the bigrams find implausible.")
    ] = False,
    rows: options.Rows = 40,
    cluster: options.Named = None,
    repeats: options.Repeats = False,
    min_size: options.MinSize = 2,
    top: options.Top = None,
    corpus: options.MoreText = None,
    split: options.Split = "lines",
    input_format: options.CorpusFormat = None,
    column: options.Column = None,
    encoding: options.Encoding = None,
    keep_going: options.KeepGoing = False,
    max_bytes: options.MaxBytes = limits.MAX_BYTES,
    max_length: options.MaxLength = limits.MAX_STRING_LENGTH,
) -> None:
    """Make new sentences or word forms by applying clusters to each line."""
    kind = choose_format(output_format, output, ("jsonl", "tsv", "txt", "table"))
    with broken_records(keep_going) as on_error, open_output(output) as file:
        reader = Reader(split, input_format, column, encoding, max_bytes, on_error)
        strings = given_strings(files, text, reader)
        space = open_space(
            clusters, reader, corpus or (), (min_size, top, cluster or ()), repeats, 1, max_length
        )
        from padan.report.generated import write_generated

        made = space.generate(strings, ngram=ngram, filtered=not unfiltered)
        first = next(made, None)
        write_generated(chain([first], made) if first else (), file, kind, rows)
        if not first:
            log.warning("No new strings: no cluster fits, or each result is known or filtered out.")
