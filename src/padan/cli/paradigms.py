"""`padan paradigms`: the words of a corpus, grouped by lexeme."""

from typing import Annotated

from typer import Option

import padan
from padan import limits
from padan.cli import options
from padan.cli.streams import broken_records, choose_format, open_output
from padan.runtime.progress import progress_bar

_FORMATS = ("jsonl", "tsv", "html", "table")


def paradigms(
    files: options.Files,
    output: options.Output = None,
    output_format: Annotated[str | None, options.formats("table|jsonl|tsv|html")] = None,
    affixes: Annotated[
        bool,
        Option("--affixes", help="Write the inventory of affixes, with their counts, instead."),
    ] = False,
    rows: options.Rows = 20,
    split: Annotated[
        str,
        Option(metavar="lines|words", help="lines for a word list, words for running text."),
    ] = "lines",
    lowercase: options.Lowercase = False,
    input_format: options.CorpusFormat = None,
    column: options.Column = None,
    encoding: options.Encoding = None,
    keep_going: options.KeepGoing = False,
    max_bytes: options.MaxBytes = limits.MAX_BYTES,
) -> None:
    """Group words by lexeme, cut them into stems and affixes, and count the affixes."""
    kind = choose_format(output_format, output, _FORMATS)
    with broken_records(keep_going) as on_error, open_output(output) as file:
        from padan.report.paradigms import write_affixes, write_paradigms

        words = padan.read_corpus(
            files,
            split=split,
            input_format=input_format,
            column=column,
            encoding=encoding,
            max_bytes=max_bytes,
            on_error=on_error,
        )
        with progress_bar("Grouping") as progress:
            found = padan.paradigms(words, lowercase=lowercase, progress=progress)
        write = write_affixes if affixes else write_paradigms
        write(found, file, kind, rows)
