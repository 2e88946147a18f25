"""Showing how far long work has come, with a bar that goes away when the work ends.

The work is given a function, which it calls with the share that is done:

    with progress_bar("Searching") as progress:
        found = padan.clusters(strings, progress=progress)
"""

import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import accumulate
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    import rich.progress

    from padan.runtime.workers import Progress

Item = TypeVar("Item")

# Quicker work shows no bar, and so does not wait for Rich to be imported.
_SECONDS_BEFORE_BAR = 1.5


@contextmanager
def progress_bar(description: str, wanted: bool = True) -> Iterator["Progress | None"]:
    """A function that moves a bar on standard error, once the work has turned out to be long.

    It is None if no bar is wanted, or if standard error is no terminal.
    """
    if not wanted or not sys.stderr.isatty():
        yield None
        return
    due = time.monotonic() + _SECONDS_BEFORE_BAR
    bar = None
    with ExitStack() as stack:

        def update(done: float) -> None:
            nonlocal bar
            if bar is None and time.monotonic() > due:
                bar = stack.enter_context(_new_bar())
                bar.add_task(description, total=1)
            if bar:
                bar.update(bar.task_ids[0], completed=done)

        yield update


def in_turn(
    items: Iterable[Item], weights: Sequence[float], progress: "Progress | None"
) -> Iterator[Item]:
    """The items. After each is dealt with, `progress` is told their share of all the weights."""
    total = sum(weights) or 1
    for item, done in zip(items, accumulate(weights), strict=True):
        yield item
        if progress:
            progress(done / total)


def _new_bar() -> "rich.progress.Progress":
    from rich import console, progress

    standard_error = console.Console(stderr=True)
    # Standard output has the results, so Rich must leave it alone.
    return progress.Progress(console=standard_error, transient=True, redirect_stdout=False)
