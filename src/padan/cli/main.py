"""The entry point: the table of commands, notes on standard error, and exit statuses.

The status is 0 on success, also for an empty result, 2 for bad usage or input, and 128 plus
the number of a signal that stopped it: 130 after Ctrl-C.
A user's mistake is reported in one line, with no traceback.
"""

import gc
import inspect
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
from padan.cli.paths import with_checked_paths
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
from padan.control_codes import printable
from padan.errors import InputError
from padan.runtime.lifetime import on_ending_signal
from padan.settings import FRONT_END_VARIABLE, OFFERED_VARIABLE, asking_for_less, spelled_for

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
# A shell adds a signal's number to this.
_STATUS_OF_SIGNALS = 128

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
    app.command(name)(with_checked_paths(command))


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
    context.with_resource(spelled_for("command", _settings_of(context.invoked_subcommand)))


def _settings_of(command_name: str | None) -> list[str]:
    command = _COMMANDS.get(command_name or "")
    return list(inspect.signature(command).parameters) if command else []


class _Signalled(BaseException):
    """Unwinds the command as Ctrl-C does, so that it stops its workers and removes its draft."""

    def __init__(self, number: int) -> None:
        self.status = _STATUS_OF_SIGNALS + number


def _unwind(signal_number: int) -> None:
    raise _Signalled(signal_number)


def _heed_lost_signal(ignored: "sys.UnraisableHookArgs") -> None:
    """Python drops what is raised in a callback from C, of which Numba has many: even Ctrl-C."""
    if isinstance(ignored.exc_value, _Signalled):
        _stop("Stopped.", ignored.exc_value.status)
    if isinstance(ignored.exc_value, KeyboardInterrupt):
        _stop("Interrupted.", _INTERRUPTED)
    sys.__unraisablehook__(ignored)


class _Notes(logging.Handler):
    """Prints each note once, however many files give rise to it."""

    def __init__(self) -> None:
        super().__init__()
        self._said: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        note = printable(record.getMessage())
        if note not in self._said:
            self._said.add(note)
            print(note, file=sys.stderr)


def main() -> None:
    """Run the command that `sys.argv` names, and end the process."""
    # Threads and worker processes must spell settings as flags too.
    os.environ[FRONT_END_VARIABLE] = "command"
    os.environ[OFFERED_VARIABLE] = " ".join(_settings_of(next(iter(sys.argv[1:]), None)))
    if sys.stderr is None:
        # `print` would otherwise put the notes among the results.
        sys.stderr = open(os.devnull, "w")  # noqa: PTH123, SIM115
    logging.getLogger("padan").addHandler(_Notes())
    sys.unraisablehook = _heed_lost_signal
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        with on_ending_signal(_unwind):
            app(prog_name="padan", windows_expand_args=False)
    except _Signalled as signalled:
        _stop("Stopped.", signalled.status)
    except InputError as error:
        _stop(f"Error: {error}", BAD_INPUT)
    except MemoryError:
        _stop(f"Error: out of memory. Add some, or {asking_for_less()}.", BAD_INPUT)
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
        if sys.stdout is not None:
            sys.stdout.flush()
    # The terminal may be gone.
    with suppress(OSError):
        print(message, file=sys.stderr, flush=True)
    # A thread that is compiling or sorting cannot be stopped, so do not wait for it.
    os._exit(status)
