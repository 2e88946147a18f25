"""`padan train`: a model file for `padan resolve --model`, from a user's annotated documents."""

from pathlib import Path
from typing import Annotated

from typer import Option

import padan
from padan import limits
from padan.cli import options
from padan.cli.startup import limit_threads
from padan.cli.streams import broken_records, log
from padan.runtime.progress import progress_bar


def train(
    files: options.Files,
    output: Annotated[
        Path,
        Option("-o", "--output", metavar="FILE", help="The model file to write.", readable=False),
    ],
    base: Annotated[
        str | None,
        Option(
            metavar="NAME|FILE",
            help="A model to build on, which suits a small corpus: "
            "compact, neural, ranker or a file.",
        ),
    ] = None,
    neural: Annotated[
        bool,
        Option("--neural", help="Train the neural model, and not the ranker."),
    ] = False,
    encoder: options.Encoder = None,
    epochs: Annotated[
        int | None,
        Option(metavar="N", help="Of a neural or compact model. Default: 3."),
    ] = None,
    checkpoint: options.Checkpoint = None,
    jobs: options.Jobs = None,
    input_format: options.DocumentFormat = None,
    column: options.Column = None,
    encoding: options.Encoding = None,
    keep_going: options.KeepGoing = False,
    max_bytes: options.MaxBytes = limits.MAX_BYTES,
) -> None:
    """Fit the ranker, or a neural or compact model, to an annotated Indonesian corpus."""
    limit_threads(jobs)
    with broken_records(keep_going) as on_error:
        documents = padan.read_documents(
            files,
            input_format=input_format or "auto",
            column=column,
            encoding=encoding,
            max_bytes=max_bytes,
            on_error=on_error,
        )
        with progress_bar("Training") as progress:
            padan.train(
                documents,
                output,
                base=base,
                neural=neural,
                encoder=encoder,
                epochs=epochs,
                checkpoint=checkpoint,
                jobs=jobs,
                progress=progress,
            )
        log.warning(
            "Trained (documents read: %d). Use it with: padan resolve --model %s",
            len(documents),
            output,
        )
