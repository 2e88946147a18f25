"""`padan score`"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import padan
from padan import limits
from padan.cli import options
from padan.cli.streams import choose_format, log, open_output
from padan.text.jsonl import json_lines


def score(
    key: Annotated[Path, Argument(metavar="KEY", help="The right chains.")],
    response: Annotated[Path, Argument(metavar="RESPONSE", help="The chains to score.")],
    output: options.Output = None,
    output_format: Annotated[
        str | None,
        Option("--format", metavar="table|json", help="Default: a table for a terminal, else JSON."),
    ] = None,
    singletons: Annotated[str, Option(metavar="keep|drop", help="Chains of one mention, on both sides.")] = "keep",
    partial_key: Annotated[
        bool, Option("--partial-key", help="Ignore response chains that hold no mention of the key.")
    ] = False,
    average: Annotated[
        str,
        Option(metavar="corpus|documents", help="Sum the counts, or take the mean of the documents' scores."),
    ] = "corpus",
    encoding: options.Encoding = None,
    max_bytes: options.MaxBytes = limits.MAX_BYTES,
) -> None:
    """Score coreference chains against a key, both in JSONL."""
    kind = choose_format(output_format, output, ("json", "jsonl", "table"))
    with open_output(output) as file:
        gold, found = (
            padan.read_documents(path, input_format="jsonl", encoding=encoding, max_bytes=max_bytes)
            for path in (key, response)
        )
        scores = padan.score(gold, found, singletons=singletons, partial_key=partial_key, average=average)
        if kind == "table":
            from padan.report.scores import print_scores

            print_scores(scores, file)
        else:
            file.writelines(json_lines([scores]))
        if not any(document.clusters for document in gold):
            log.warning("%s: the key holds no chains, so every score is 0.", key)
