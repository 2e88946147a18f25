"""Compiling with Numba: kernels, their steps, and their cache.

Kernels are cached on disk and release the GIL. Numba checks only a kernel's own file for changes, so after
editing one that others call, run `make clean`.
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

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])

integer = cast(Callable[[int], int], np.int64)
"""Wraps a constant argument of a step. Numba would compile the step once more for each literal value."""
boolean = cast(Callable[[bool], bool], np.bool_)


class _Cache(FunctionCache):  # type: ignore[misc]
    """A full disk or a damaged file costs a compilation, and nothing else."""

    def load_overload(self, *arguments: Any) -> Any:
        try:
            return super().load_overload(*arguments)
        except (OSError, EOFError, UnpicklingError):
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, *arguments: Any) -> None:
        with suppress(OSError):
            super().save_overload(*arguments)


def kernel(function: Function) -> Function:
    """Give it one signature only: two processes that save different ones at once can mix up Numba's files."""
    dispatcher = numba.njit(nogil=True, error_model="numpy")(function)
    with suppress(RuntimeError):  # No folder can be written, so every run compiles.
        dispatcher._cache = _Cache(function)
    return cast(Function, dispatcher)


def step(function: Function, **options: bool) -> Function:
    """A part of a kernel, which Python cannot call. It allocates nothing, and so can skip reference counts,
    whose atomic updates would cost more than most steps do. It must not return arrays to a kernel, which
    would release references that were never taken."""
    options |= {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "_nrt": False}
    return cast(Function, numba.njit(error_model="numpy", **options)(function))


def inlined_step(function: Function) -> Function:
    """For a hot step with many arrays among its arguments, each of which a call would pass as seven words."""
    return step(function, forceinline=True)


@step
def clear(array: Array, size: int) -> None:
    for position in range(size):
        array[position] = 0


@partial(numba.njit, no_cpython_wrapper=True, no_cfunc_wrapper=True)
def grow(array: Array, size: int) -> Array:
    """For kernels: a copy with room for more than `size` items."""
    grown = np.empty(2 * size, array.dtype)
    for position in range(len(array)):  # A slice assignment takes seconds to compile.
        grown[position] = array[position]
    return grown


@cache
def _announce() -> None:
    logging.getLogger("padan").warning(
        "Compiling for this machine. Each command does so only once."
    )


class _Announcer(event.Listener):  # type: ignore[misc]
    def on_start(self, compilation: Any) -> None:
        if compilation.data["dispatcher"].py_func.__module__.startswith("padan."):
            _announce()

    def on_end(self, compilation: Any) -> None:
        pass


event.register("numba:compile", _Announcer())
