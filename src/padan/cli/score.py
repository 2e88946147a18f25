"""`padan score`: how well a response's chains agree with those of a key."""

from functools import partial
from pathlib import Path
from typing import Annotated, Any, TextIO

from typer import Argument, Option

import padan
from padan import limits
from padan.cli import options
from padan.cli.streams import choose_format, log, open_output
from padan.coref.formats.table import FORMATS, annotated_format
from padan.files.jsonl import json_lines
from padan.files.reading import extension, list_files

_FORMATS = ("json", "jsonl", "html", "table")

# The formats that can hold chains.
_INPUT_FORMATS = ("jsonl", *FORMATS)


def score(
    key: Annotated[Path, Argument(metavar="KEY", help="The right chains.")],
    response: Annotated[Path, Argument(metavar="RESPONSE", help="The chains to score.")],
    output: options.Output = None,
    output_format: Annotated[
        str | None,
        Option(
            "--format",
            metavar="table|json|html",
            help="Default: a table for a terminal, else JSON.",
        ),
    ] = None,
    singletons: Annotated[
        str,
        Option(metavar="keep|drop", help="Chains of one mention, on both sides."),
    ] = "keep",
    partial_key: Annotated[
        bool,
        Option("--partial-key", help="Ignore response chains that hold no mention of the key."),
    ] = False,
    match: Annotated[
        str,
        Option(metavar="exact|head", help="What two mentions must share to match."),
    ] = "exact",
    average: Annotated[
        str,
        Option(
            metavar="corpus|documents",
            help="Sum the counts, or take the mean of the documents' scores.",
        ),
    ] = "corpus",
    bootstrap: Annotated[
        int,
        Option(metavar="N", help="Resample the documents N times for 95% intervals."),
    ] = 0,
    compare: Annotated[
        Path | None,
        Option(metavar="FILE", help="Another response, for a paired comparison."),
    ] = None,
    errors: Annotated[
        bool,
        Option("--errors", help="Report errors by kind of mention and by pass."),
    ] = False,
    by: Annotated[
        str | None,
        Option(
            metavar="FIELD",
            help="Also score each value of a field of the records, such as genre.",
        ),
    ] = None,
    input_format: Annotated[
        str,
        Option(
            metavar="FORMAT",
            help=options.either(*_INPUT_FORMATS) + ", for files whose extension names none.",
        ),
    ] = "auto",
    encoding: options.Encoding = None,
    max_bytes: options.MaxBytes = limits.MAX_BYTES,
    column: options.Column = None,
) -> None:
    """Score coreference chains against a key. The two may be in different formats."""
    kind = choose_format(output_format, output, _FORMATS)
    read = partial(
        _read, input_format=input_format, encoding=encoding, max_bytes=max_bytes, column=column
    )
    with open_output(output) as file:
        key_documents = read(key)
        response_documents = read(response)
        scores = padan.score(
            key_documents,
            response_documents,
            singletons=singletons,
            partial_key=partial_key,
            match=match,
            average=average,
            bootstrap=bootstrap,
            compare=read(compare) if compare else None,
            errors=errors or kind == "html",
            by=by,
        )
        _write(scores, file, kind)
        _note_if_no_chains(key, key_documents)
        _note_if_no_chains(response, response_documents)


def _read(
    path: Path, input_format: str, encoding: str | None, max_bytes: int, column: str | None
) -> "list[padan.Document]":
    # One option serves both sides, so it must yield to an extension that names a format. A key
    # of SACR in `.txt` files can then be scored against a response in `.jsonl`.
    if all(extension(file) in _INPUT_FORMATS for file in list_files(path)):
        input_format = "auto"
    return padan.read_documents(
        path,
        input_format=input_format,
        # It is for the side that is JSONL.
        column=None if any(map(annotated_format, list_files(path))) else column,
        encoding=encoding,
        max_bytes=max_bytes,
    )


def _write(scores: Any, file: TextIO, kind: str) -> None:
    if kind == "table":
        from padan.report.scores import print_scores

        print_scores(scores, file)
    elif kind == "html":
        file.write(padan.to_html(scores))
    else:
        file.writelines(json_lines([scores]))


def _note_if_no_chains(path: Path, documents: "list[padan.Document]") -> None:
    if not any(document.clusters for document in documents):
        log.warning("%s holds no chains, so every score is 0.", path)
