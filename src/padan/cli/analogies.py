"""`padan analogies`: every analogy of a corpus, or only their number."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Any, TextIO

from typer import Option

import padan
from padan import limits
from padan.cli import options
from padan.cli.streams import broken_records, choose_format, log, open_output
from padan.files.jsonl import json_lines
from padan.report.tsv import tsv_lines
from padan.runtime.progress import progress_bar

_FORMATS = ("tsv", "jsonl", "table")


def analogies(
    files: options.Files,
    output: options.Output = None,
    output_format: Annotated[
        str | None,
        Option(
            "--format",
            metavar="tsv|jsonl|table",
            help="Default: by the extension of -o, else TSV.",
        ),
    ] = None,
    count: Annotated[bool, Option("--count", help="Print only their number.")] = False,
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
    """List every analogy A : B :: C : D once, as four TSV columns."""
    kind = "count" if count else choose_format(output_format, output, _FORMATS, table=False)
    settings: dict[str, Any] = {
        "unit": unit,
        "lowercase": lowercase,
        "jobs": jobs,
        "max_length": max_length,
        "max_group": max_group,
        "checkpoint": checkpoint,
        "scheduler": scheduler,
    }
    with broken_records(keep_going) as on_error, open_output(output) as file:
        strings = padan.read_corpus(
            files,
            split=split,
            input_format=input_format,
            column=column,
            encoding=encoding,
            max_bytes=max_bytes,
            on_error=on_error,
            max_length=max_length,
        )
        if count:
            with progress_bar("Searching") as progress:
                number = padan.count_analogies(strings, progress=progress, **settings)
            print(number, file=file)
        else:
            with progress_bar("Searching") as progress:
                found = padan.analogies(strings, progress=progress, **settings)
            number = _write(found, file, kind)
        if not number:
            log.warning("No analogies found (strings read: %d).", len(strings))


def _write(found: Iterable[Any], file: TextIO, kind: str) -> int:
    """Write the analogies as they come, since there may be billions, and give their number."""
    lines: Iterable[str]
    if kind == "tsv":
        lines = tsv_lines(found)
    elif kind == "jsonl":
        lines = json_lines(found)
    else:
        lines = _readable_lines(found)
    number = 0
    for line in lines:
        number += 1
        file.write(line)
    return number


def _readable_lines(found: Iterable[Sequence[str]]) -> Iterator[str]:
    from padan.report.terminal import plain

    for analogy in found:
        line = "{} : {} :: {} : {}".format(*analogy)
        # A user's strings may hold control characters, which a terminal would obey.
        yield plain(line).plain + "\n"
