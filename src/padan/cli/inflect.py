"""`padan inflect`: the forms of lemmas, by analogy with examples."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import padan
from padan import limits
from padan.cli import options
from padan.cli.streams import broken_records, choose_format, log, open_output
from padan.errors import InputError
from padan.files.reading import STDIN
from padan.runtime.progress import progress_bar

_FORMATS = ("jsonl", "tsv", "html", "table")


def inflect(
    examples: Annotated[
        Path,
        Argument(metavar="EXAMPLES", help="Lines of a lemma, a form and features, parted by tabs."),
    ],
    queries: Annotated[
        Path,
        Argument(metavar="QUERIES", help="Lines of a lemma and features; - for standard input."),
    ],
    output: options.Output = None,
    output_format: Annotated[str | None, options.formats("table|jsonl|tsv|html")] = None,
    top: Annotated[
        int,
        Option(metavar="N", help="The most forms for one query. TSV has only the best."),
    ] = 3,
    rows: options.Rows = 30,
    encoding: options.Encoding = None,
    keep_going: options.KeepGoing = False,
    max_bytes: options.MaxBytes = limits.MAX_BYTES,
) -> None:
    """Inflect lemmas by analogy with examples, and name the examples behind each form."""
    kind = choose_format(output_format, output, _FORMATS)
    if examples == queries == STDIN:
        raise InputError("Standard input can be read only once. Name a file of EXAMPLES.")
    with broken_records(keep_going) as on_error, open_output(output) as file:
        from padan.report.inflections import write_inflections

        reading: dict[str, Any] = {
            "encoding": encoding,
            "max_bytes": max_bytes,
            "on_error": on_error,
            "max_length": limits.MAX_WORD_LENGTH,
        }
        known = padan.read_inflections(examples, **reading)
        wanted = padan.read_queries(queries, **reading)
        with progress_bar("Inflecting") as progress:
            found = padan.inflect(known, wanted, top=top, progress=progress)
        write_inflections(found, file, kind, rows)
        if not found:
            log.warning("No queries were read. Each is a line with a lemma, a tab and features.")
