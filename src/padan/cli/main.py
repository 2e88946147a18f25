"""The entry point: commands, notes on standard error, and exit statuses."""

import gc
import logging
import os
import sys
from contextlib import suppress
from typing import Annotated

import typer

import padan
from padan.cli.analogies import analogies
from padan.cli.clusters import clusters
from padan.cli.compare import compare
from padan.cli.convert import convert
from padan.cli.entities import entities
from padan.cli.features import features
from padan.cli.generate import generate
from padan.cli.grids import grids
from padan.cli.map import map_strings
from padan.cli.project import project
from padan.cli.quotes import quotes
from padan.cli.resolve import resolve
from padan.cli.rewrite import rewrite
from padan.cli.score import score
from padan.cli.serve import serve
from padan.cli.solve import solve
from padan.cli.summary import summary
from padan.cli.train import train
from padan.errors import InputError
from padan.settings import FRONT_END_VARIABLE, spelled_for

app = typer.Typer(
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
_ANALOGY = (
    clusters,
    analogies,
    features,
    solve,
    project,
    generate,
    grids,
    compare,
    summary,
    map_strings,
)
for command in (*_ANALOGY, resolve, quotes, rewrite, entities, score, convert, train, serve):
    app.command(command.__name__.partition("_")[0])(command)


def _print_version(wanted: bool) -> None:
    if wanted:
        print("padan", padan.__version__)
        raise typer.Exit


@app.callback()
def _options(
    context: typer.Context,
    version: Annotated[
        bool,
        typer.Option("--version", help="Show the version.", callback=_print_version, is_eager=True),
    ] = False,
) -> None:
    """Show the structure of text with its evidence: analogy clusters, and Indonesian coreference chains."""
    context.with_resource(spelled_for("command"))


class _Notes(logging.Handler):
    """Prints each note once, however many files give rise to it."""

    def __init__(self) -> None:
        super().__init__()
        self._said: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if (note := record.getMessage()) not in self._said:
            self._said.add(note)
            print(note, file=sys.stderr)


def main() -> None:
    os.environ[FRONT_END_VARIABLE] = "command"
    logging.getLogger("padan").addHandler(_Notes())
    # Padan's loops make almost no cycles, and collecting over Numba's modules costs a tenth of a short run.
    gc.set_threshold(1_000_000)
    try:
        app(prog_name="padan")
    except InputError as error:
        message, status = f"Error: {error}", 2
    except MemoryError:
        message, status = (
            "Error: out of memory. Use a smaller input, or ask for less with --min-size or --top.",
            2,
        )
    except OSError as error:  # Files give an InputError, so this is standard output.
        message, status = (
            f"Error: the output cannot be written ({error.strerror}). Choose a file with -o.",
            2,
        )
    except SystemExit as ending:
        if ending.code != 130:
            gc.freeze()  # Skips the collection at exit.
            raise
        message, status = "Interrupted.", 130
    with suppress(OSError):
        sys.stdout.flush()
    print(message, file=sys.stderr, flush=True)
    os._exit(
        status
    )  # A thread that is compiling or sorting cannot be stopped, so do not wait for it.
