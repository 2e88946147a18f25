"""Ending cleanly: on a signal, and when the process that started this one is gone."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

# `kill` sends the first, and a terminal that closes sends the second. Windows lacks that one.
_ENDING_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
_ORPHANED = 1


@contextmanager
def on_ending_signal(handle: Callable[[int], None]) -> Iterator[None]:
    """Within the block, `handle` gets the number of a signal that would end the process.

    A signal that is ignored, as under `nohup`, stays so. Only the main thread can have handlers.
    """
    earlier = {}
    if threading.current_thread() is threading.main_thread():
        for number in _ENDING_SIGNALS:
            if signal.getsignal(number) is not signal.SIG_IGN:
                earlier[number] = signal.signal(number, lambda number, _: handle(number))
    try:
        yield
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)


@contextmanager
def holding_signals() -> Iterator[None]:
    """Ctrl-C and the ending signals are handled only after the block."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, *_ENDING_SIGNALS)}
    in_python = {number: handler for number, handler in handlers.items() if callable(handler)}
    arrived: list[int] = []
    for held in in_python:
        signal.signal(held, lambda number, _: arrived.append(number))
    try:
        yield
    finally:
        for held, handler in in_python.items():
            signal.signal(held, handler)
        for number in arrived:
            signal.raise_signal(number)


def end_after(wait: Callable[[], object]) -> None:
    """End this process as soon as `wait` returns, whatever it is doing then."""

    def watch() -> None:
        wait()
        os._exit(_ORPHANED)

    threading.Thread(target=watch, daemon=True).start()


def wait_for_closed_input() -> None:
    """A parent holds the pipe to its child's standard input open for as long as it lives."""
    os.read(sys.stdin.fileno(), 1)
