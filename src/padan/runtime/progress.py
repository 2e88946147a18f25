"""Showing how far long work has come."""

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from padan.runtime.workers import Progress

_SECONDS_BEFORE_BAR = 1.5


@contextmanager
def progress_bar(description: str, wanted: bool = True) -> Iterator["Progress | None"]:
    """A bar on standard error, if that is a terminal and the work turns out to be long."""
    if not wanted or not sys.stderr.isatty():
        yield None
        return
    due = time.monotonic() + _SECONDS_BEFORE_BAR
    bar = None
    with ExitStack() as stack:

        def update(done: float) -> None:
            nonlocal bar
            if bar is None and time.monotonic() > due:
                from rich import console, progress

                errors = console.Console(stderr=True)
                bar = stack.enter_context(
                    progress.Progress(console=errors, transient=True, redirect_stdout=False)
                )
                bar.add_task(description, total=1)
            if bar:
                bar.update(bar.task_ids[0], completed=done)

        yield update
