"""Making the *twin* of a kernel, which Numba can compile.

A kernel and its steps are plain Python, and call one another as such. The twin of each is the same
code with other global names: where the original finds a step, the twin finds that step's twin.
"""

import logging
from collections.abc import Callable
from functools import cache
from threading import RLock
from types import FunctionType
from typing import Any

import numba
import numpy as np
from numba.core import event

from padan.analogy.compiling import ahead, instructions
from padan.analogy.compiling.cache import keep_on_disk
from padan.analogy.jit import ROLE
from padan.runtime.lifetime import holding_signals

log = logging.getLogger("padan")

# A function that only compiled code calls needs no entry points for Python and C.
_NO_WRAPPERS = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
_NO_REFERENCE_COUNTS = {"_nrt": False}

_OPTIONS: dict[str, dict[str, bool]] = {
    "kernel": {"nogil": True, "no_cfunc_wrapper": True},
    "allocating step": _NO_WRAPPERS,
    "step": _NO_WRAPPERS | _NO_REFERENCE_COUNTS,
    "inlined step": _NO_WRAPPERS | _NO_REFERENCE_COUNTS | {"forceinline": True},
}
_CASTS = {"integer": np.int64, "boolean": np.bool_}

# Two threads that each made a twin would each compile it.
_making = RLock()


def twin_of(function: Callable[..., Any]) -> Callable[..., Any]:
    with _making:
        twin: Callable[..., Any] = _twin_of(function)
    return twin


def ready_twin_of(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Callable[..., Any]:
    """The twin, compiled for such arguments, and safe to interrupt."""
    twin: Any = twin_of(function)
    twin.compile(tuple(map(twin.typeof_pyval, arguments)))
    ready: Callable[..., Any] = twin
    if not isinstance(twin.nopython_signatures[0].return_type, numba.types.BaseTuple):
        return ready
    # Numba runs Python to hand back each array of a tuple, and crashes if a signal raises there.
    return holding_signals()(ready)


@cache
def _twin_of(function: Any) -> Any:
    role = getattr(function, ROLE)
    if role in _CASTS:
        return _CASTS[role]
    if role == "intrinsic":
        return getattr(instructions, function.__name__)

    plain = function.__wrapped__ if role == "kernel" else function
    names = dict(plain.__globals__)
    for name in plain.__code__.co_names:
        called = names.get(name)
        # The names include those of attributes, so a step `zeros` finds itself in `np.zeros`.
        if hasattr(called, ROLE) and called is not function:
            names[name] = _twin_of(called)
    copy = FunctionType(plain.__code__, names, plain.__name__, plain.__defaults__)
    twin = numba.njit(error_model="numpy", **_OPTIONS[role])(copy)
    if role == "kernel":
        keep_on_disk(twin)
    return twin


@cache
def _announce_once() -> None:
    log.warning("Compiling for this machine. Each command does so only once.")


class _Announcer(event.Listener):  # type: ignore[misc]
    """Tells the user why a first run is slow, and lets the second core help."""

    def on_start(self, compilation: Any) -> None:
        function = compilation.data["dispatcher"].py_func
        # The same process may compile other libraries' code too.
        if function.__module__.startswith("padan."):
            _announce_once()
            ahead.start_if_wanted()

    def on_end(self, compilation: Any) -> None:
        pass


event.register("numba:compile", _Announcer())
