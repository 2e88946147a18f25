"""Compiling with Numba: kernels, the steps that they are made of, and their cache.

A kernel is called from Python. It may allocate arrays, it releases the GIL, and its machine code
is cached on disk. A step is called only from a kernel or from another step:

    @kernel
    def squares(size: int) -> Array:
        result = np.empty(size, np.int64)
        _fill_with_squares(result)
        return result

    @step
    def _fill_with_squares(result: Array) -> None:
        for number in range(len(result)):
            result[number] = number * number

Numba checks only a kernel's own file for changes. So after editing a step or a constant that a
kernel in another file uses, run `make clean`.
"""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from pickle import UnpicklingError
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import event
from numba.core.caching import FunctionCache
from numpy.typing import NDArray

log = logging.getLogger("padan")

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])

# These wrap a constant argument of a step, as in `_add(counter, string, integer(-1))`. Without
# them, Numba would compile the step once more for each literal value.
integer = cast(Callable[[int], int], np.int64)
boolean = cast(Callable[[bool], bool], np.bool_)

# A function that only compiled code calls needs no entry points for Python and C.
_NO_WRAPPERS = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
_NO_REFERENCE_COUNTS = {"_nrt": False}


class _Cache(FunctionCache):  # type: ignore[misc]
    """Numba's cache, except that a full disk or a damaged file costs only a compilation."""

    def load_overload(self, *arguments: Any) -> Any:
        try:
            return super().load_overload(*arguments)
        except (OSError, EOFError, UnpicklingError):
            # Forget the damaged entry, so that the kernel can be saved again.
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, *arguments: Any) -> None:
        with suppress(OSError):
            super().save_overload(*arguments)


def kernel(function: Function) -> Function:
    """Compile a function that Python calls.

    Always call it with arguments of the same types. Two processes that save different signatures
    at once can mix up Numba's files.
    """
    compiler = numba.njit(nogil=True, error_model="numpy")
    dispatcher = compiler(function)
    # Numba raises this if no folder can be written. Then every run compiles.
    with suppress(RuntimeError):
        dispatcher._cache = _Cache(function)
    return cast(Function, dispatcher)


def step(function: Function, **options: bool) -> Function:
    """Compile a part of a kernel, which Python cannot call.

    A step allocates nothing. So it can skip reference counts, whose atomic updates would cost
    more than most steps do. It must not return an array to a kernel, which would then release a
    reference that was never taken.
    """
    options |= _NO_WRAPPERS | _NO_REFERENCE_COUNTS
    compiler = numba.njit(error_model="numpy", **options)
    return cast(Function, compiler(function))


def inlined_step(function: Function) -> Function:
    """Compile a step into each of its callers.

    This is for a hot step with many arrays among its arguments, since a call passes each array
    as seven words.
    """
    return step(function, forceinline=True)


@step
def clear(array: Array, size: int) -> None:
    """Set the first `size` items to zero."""
    for position in range(size):
        array[position] = 0


@partial(numba.njit, **_NO_WRAPPERS)
def grow(array: Array, size: int) -> Array:
    """A copy with room for twice `size` items. It allocates, so only a kernel may call it."""
    grown = np.empty(2 * size, array.dtype)
    # A slice assignment would take seconds to compile.
    for position in range(len(array)):
        grown[position] = array[position]
    return grown


@cache
def _announce_once() -> None:
    log.warning("Compiling for this machine. Each command does so only once.")


class _Announcer(event.Listener):  # type: ignore[misc]
    """Tells the user why a first run is slow."""

    def on_start(self, compilation: Any) -> None:
        function = compilation.data["dispatcher"].py_func
        # The same process may compile other libraries' code too.
        if function.__module__.startswith("padan."):
            _announce_once()

    def on_end(self, compilation: Any) -> None:
        pass


event.register("numba:compile", _Announcer())
