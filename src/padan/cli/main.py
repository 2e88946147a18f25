"""The entry point: the table of commands, notes on standard error, and exit statuses.

The status is 0 on success, also for an empty result, 2 for bad usage or input, and 130 after
Ctrl-C. A user's mistake is reported in one line, with no traceback.
"""

import gc
import logging
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, NoReturn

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
from padan.cli.inflect import inflect
from padan.cli.map import map_strings
from padan.cli.paradigms import paradigms
from padan.cli.project import project
from padan.cli.quotes import quotes
from padan.cli.resolve import resolve
from padan.cli.rewrite import rewrite
from padan.cli.score import score
from padan.cli.serve import serve
from padan.cli.solve import solve
from padan.cli.streams import BAD_INPUT
from padan.cli.summary import summary
from padan.cli.train import train
from padan.errors import InputError
from padan.settings import FRONT_END_VARIABLE, setting, spelled_for

# `--help` lists them in this order.
_COMMANDS: dict[str, Callable[..., None]] = {
    "clusters": clusters,
    "analogies": analogies,
    "features": features,
    "solve": solve,
    "project": project,
    "generate": generate,
    "grids": grids,
    "paradigms": paradigms,
    "inflect": inflect,
    "compare": compare,
    "summary": summary,
    "map": map_strings,
    "resolve": resolve,
    "quotes": quotes,
    "rewrite": rewrite,
    "entities": entities,
    "score": score,
    "convert": convert,
    "train": train,
    "serve": serve,
}

# The most columns of a help text.
_HELP_WIDTH = 110

# The status with which Typer exits after Ctrl-C.
_INTERRUPTED = 130

# Padan's loops make almost no cycles, and collecting garbage over Numba's modules costs a tenth of
# a short run.
_OBJECTS_BETWEEN_COLLECTIONS = 1_000_000

app = typer.Typer(
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={
        "help_option_names": ["-h", "--help"],
        "max_content_width": _HELP_WIDTH,
    },
)
for name, command in _COMMANDS.items():
    app.command(name)(command)


def _print_version(wanted: bool) -> None:
    if wanted:
        print("padan", padan.__version__)
        raise typer.Exit


@app.callback()
def _before_any_command(
    context: typer.Context,
    version: Annotated[
        bool,
        typer.Option("--version", help="Show the version.", callback=_print_version, is_eager=True),
    ] = False,
) -> None:
    """Show the structure of text with its evidence: analogy clusters, and Indonesian coreference
    chains."""
    context.with_resource(spelled_for("command"))


class _Notes(logging.Handler):
    """Prints each note once, however many files give rise to it."""

    def __init__(self) -> None:
        super().__init__()
        self._said: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        note = record.getMessage()
        if note not in self._said:
            self._said.add(note)
            print(note, file=sys.stderr)


def main() -> None:
    """Run the command that `sys.argv` names, and end the process."""
    # Threads and worker processes must spell settings as flags too.
    os.environ[FRONT_END_VARIABLE] = "command"
    logging.getLogger("padan").addHandler(_Notes())
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        app(prog_name="padan")
    except InputError as error:
        _stop(f"Error: {error}", BAD_INPUT)
    except MemoryError:
        remedy = f"ask for less with {setting('min_size')} or {setting('top')}"
        _stop(f"Error: out of memory. Use a smaller input, or {remedy}.", BAD_INPUT)
    except OSError as error:
        # Files give an InputError, so this is standard output.
        problem = f"the output cannot be written ({error.strerror})"
        _stop(f"Error: {problem}. Choose a file with -o.", BAD_INPUT)
    except SystemExit as ending:
        if ending.code == _INTERRUPTED:
            _stop("Interrupted.", _INTERRUPTED)
        # Typer ends every other run in this way too. Freezing skips the collection at exit.
        gc.freeze()
        raise


def _stop(message: str, status: int) -> NoReturn:
    with suppress(OSError):
        sys.stdout.flush()
    print(message, file=sys.stderr, flush=True)
    # A thread that is compiling or sorting cannot be stopped, so do not wait for it.
    os._exit(status)
