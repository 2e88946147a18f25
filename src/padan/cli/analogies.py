"""`padan analogies`"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Annotated, Any

from typer import Option

import padan
from padan import limits
from padan.cli import options
from padan.cli.startup import load_numba_without_blas
from padan.cli.streams import broken_records, choose_format, log, open_output
from padan.files.jsonl import json_lines
from padan.report.tsv import tsv_lines
from padan.runtime.progress import progress_bar


def _readable_lines(analogies: Iterable[Sequence[str]]) -> Iterator[str]:
    from padan.report.terminal import plain

    return (plain("{} : {} :: {} : {}".format(*analogy)).plain + "\n" for analogy in analogies)


_WRITERS: dict[str, Callable[..., Iterator[str]]] = {
    "tsv": tsv_lines,
    "jsonl": json_lines,
    "table": _readable_lines,
}


def analogies(
    files: options.Files,
    output: options.Output = None,
    output_format: Annotated[
        str | None,
        Option(
            "--format", metavar="tsv|jsonl|table", help="Default: by the extension of -o, else TSV."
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
    kind = "count" if count else choose_format(output_format, output, list(_WRITERS), table=False)
    settings: dict[str, Any] = {"unit": unit, "lowercase": lowercase, "jobs": jobs}
    settings |= {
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
        )
        load_numba_without_blas()
        if count:
            with progress_bar("Searching") as progress:
                number = padan.count_analogies(strings, progress=progress, **settings)
            print(number, file=file)
        else:
            with progress_bar("Searching") as progress:
                found = padan.analogies(strings, progress=progress, **settings)
            number = 0
            for line in _WRITERS[kind](found):
                number += 1
                file.write(line)
        if not number:
            log.warning("No analogies found (strings read: %d).", len(strings))
