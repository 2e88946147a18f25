"""Compiling the kernels that label clusters in a second process, during the first search.

Numba compiles one function at a time, and labelling takes as long to compile as searching does. So
when a search for clusters finds that it must compile, a helper labels one small cluster. That
leaves the code in the cache, where the search finds it. If the helper fails, only time is lost.
"""

import atexit
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from padan.analogy.jit import ALWAYS_VARIABLE

_HELPERS_KERNEL = "_write_labels"
_HELPERS_WORK = """
from padan.analogy.oppositions.sides import sides_of_pairs
from padan.runtime.lifetime import end_after, wait_for_closed_input
end_after(wait_for_closed_input)
list(sides_of_pairs([(("buku", "bukunya"), ("teh", "tehnya"))], "char"))
"""


class _Helper:
    is_wanted = False
    process: subprocess.Popen[bytes] | None = None


@contextmanager
def helped(jobs: int) -> Iterator[None]:
    """Around a search whose clusters will be labelled, and which may use so many cores."""
    # In a frozen program, `sys.executable` is that program and not Python.
    _Helper.is_wanted = jobs > 1 and not hasattr(sys, "frozen")
    try:
        yield
    finally:
        _Helper.is_wanted = False


def start_if_wanted() -> None:
    if not _Helper.is_wanted or _Helper.process is not None:
        return
    # The helper must find the same Padan, and nothing in the user's working folder.
    path = os.pathsep.join(filter(None, sys.path))
    with suppress(OSError):
        _Helper.process = subprocess.Popen(
            [sys.executable, "-P", "-c", _HELPERS_WORK],
            env=os.environ | {ALWAYS_VARIABLE: "1", "PYTHONPATH": path},
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        atexit.register(_stop, _Helper.process)


def wait_if_it_compiles(kernel_name: str) -> None:
    if _Helper.process is not None and kernel_name == _HELPERS_KERNEL:
        _Helper.process.wait()


def _stop(process: subprocess.Popen[bytes]) -> None:
    process.kill()
    process.wait()
