"""Ending cleanly: on a signal, and when the process that started this one is gone."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

# `kill` sends the first, and a terminal that closes sends the second. Windows lacks that one.
_ENDING_SIGNALS = ("SIGTERM", "SIGHUP")
_ORPHANED = 1


@contextmanager
def on_ending_signal(handle: Callable[[int], None]) -> Iterator[None]:
    """Within the block, `handle` gets the number of a signal that would end the process.

    A signal that is ignored, as under `nohup`, stays so. Only the main thread can have handlers.
    """
    earlier = {}
    if threading.current_thread() is threading.main_thread():
        for name in _ENDING_SIGNALS:
            number = getattr(signal, name, None)
            if number is not None and signal.getsignal(number) is not signal.SIG_IGN:
                earlier[number] = signal.signal(number, lambda number, _: handle(number))
    try:
        yield
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)


def end_after(wait: Callable[[], object]) -> None:
    """End this process as soon as `wait` returns, whatever it is doing then."""

    def watch() -> None:
        wait()
        os._exit(_ORPHANED)

    threading.Thread(target=watch, daemon=True).start()


def wait_for_closed_input() -> None:
    """A parent holds the pipe to its child's standard input open for as long as it lives."""
    os.read(sys.stdin.fileno(), 1)
