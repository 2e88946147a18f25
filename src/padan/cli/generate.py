"""`padan generate`: new strings, made by applying saved clusters to given ones."""

from itertools import chain
from typing import Annotated

from typer import Option

import padan
from padan import limits
from padan.analogy.sources.reader import Reader
from padan.cli import options
from padan.cli.streams import broken_records, choose_format, log, open_output
from padan.cli.strings import given_strings

_FORMATS = ("jsonl", "tsv", "txt", "table")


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
        bool,
        Option("--unfiltered", help="Keep strings that the bigrams find implausible."),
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
    kind = choose_format(output_format, output, _FORMATS)
    with broken_records(keep_going) as on_error, open_output(output) as file:
        reader = Reader(split, input_format, column, encoding, max_bytes, on_error, max_length)
        strings = given_strings(files, text, reader)
        space = padan.read_space(
            clusters,
            min_size=min_size,
            top=top,
            names=cluster or (),
            repeats=repeats,
            corpus=padan.read_corpus(corpus or (), **reader._asdict()),
            jobs=1,
            max_length=max_length,
            max_bytes=max_bytes,
            on_error=on_error,
        )
        from padan.report.generated import write_generated

        made = space.generate(strings, ngram=ngram, filtered=not unfiltered)
        # There may be too many to hold, so only the first is taken to learn if there are any.
        first = next(made, None)
        if first:
            write_generated(chain([first], made), file, kind, rows)
        else:
            write_generated((), file, kind, rows)
            log.warning("No new strings: no cluster fits, or each result is known or filtered out.")
