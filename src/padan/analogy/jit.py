"""Kernels, the steps that they are made of, and when they are compiled.

A kernel is called from Python. It may allocate arrays, and once it is compiled it releases the GIL.
A step is called only from a kernel or from another step:

    @kernel
    def squares(size: int) -> Array:
        result = np.empty(size, np.int64)
        _fill_with_squares(result)
        return result

    @step
    def _fill_with_squares(result: Array) -> None:
        for number in range(len(result)):
            result[number] = number * number

Compiling takes many seconds, and even loading Numba takes longer than a small job does. So kernels
run as the plain Python that they are, until the process meets large input or has spent a while on
them. From then on all are compiled, by `compiling/`. Both ways must give the same results.
"""

import os
import time
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])

# If it is set, kernels are compiled for any input. The tests set it.
ALWAYS_VARIABLE = "PADAN_ALWAYS_COMPILE"

# The processor time that a process may spend on kernels in plain Python.
_MOST_PLAIN_SECONDS = 4.0

# The attribute by which `compiling/twins.py` knows what to make of a function.
ROLE = "_compiled_as"


class _Mode:
    is_compiled = bool(os.environ.get(ALWAYS_VARIABLE))
    plain_seconds = 0.0


def expect(size: int, most_plain: int) -> None:
    """Tell of input that kernels are about to get. Over `most_plain`, they are compiled."""
    if size > most_plain:
        _Mode.is_compiled = True


def is_compiling() -> bool:
    """Whether kernels are compiled from now on."""
    return _Mode.is_compiled or _Mode.plain_seconds > _MOST_PLAIN_SECONDS


def kernel(function: Function, may_be_plain: bool = True) -> Function:
    """A function that Python calls. Its caller must tell `expect` how large the input is.

    Always call it with arguments of the same types. Two processes that save different signatures
    at once can mix up Numba's files.
    """
    compiled: Callable[..., Any] | None = None

    @wraps(function)
    def call(*arguments: Any) -> Any:
        nonlocal compiled
        if may_be_plain and not is_compiling():
            return _run_plainly(function, arguments)
        if compiled is None:
            from padan.analogy.compiling.twins import ready_twin_of

            _Mode.is_compiled = True
            compiled = ready_twin_of(call, arguments)
        return compiled(*arguments)

    return with_role(cast(Function, call), "kernel")


def compiled_kernel(function: Function) -> Function:
    """A kernel that is compiled whatever its input: one for large work, or one that rounds."""
    return kernel(function, may_be_plain=False)


def _run_plainly(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    start = time.thread_time()
    # Integers wrap round in machine code too, and hashes rely on it.
    with np.errstate(all="ignore"):
        result = function(*arguments)
    _Mode.plain_seconds += time.thread_time() - start
    return result


def with_role(function: Function, role: str) -> Function:
    setattr(function, ROLE, role)
    return function


def step(function: Function) -> Function:
    """A part of a kernel.

    A step allocates nothing. So it can skip reference counts, whose atomic updates would cost
    more than most steps do. It must not return an array to a kernel, which would then release a
    reference that was never taken.
    """
    return with_role(function, "step")


def inlined_step(function: Function) -> Function:
    """A step that is compiled into each of its callers.

    This is for a hot step with many arrays among its arguments, since a call passes each array
    as seven words.
    """
    return with_role(function, "inlined step")


def allocating_step(function: Function) -> Function:
    """A part of a kernel that may allocate and return arrays. Only a kernel may call it."""
    return with_role(function, "allocating step")


def _cast(function: Function) -> Function:
    return with_role(function, function.__name__)


@_cast
def integer(value: Any) -> int:
    """Wraps a constant argument of a step, as in `_add(counter, string, integer(-1))`.

    Without it, Numba would compile the step once more for each literal value.
    """
    return int(value)


@_cast
def boolean(value: bool) -> bool:
    """The same for `True` and `False`."""
    return value


@step
def clear(array: Array, size: int) -> None:
    """Set the first `size` items to zero."""
    for position in range(size):
        array[position] = 0


@allocating_step
def grow(array: Array, size: int) -> Array:
    """A copy with room for twice `size` items."""
    grown = np.empty(2 * size, array.dtype)
    # A slice assignment would take seconds to compile.
    for position in range(len(array)):
        grown[position] = array[position]
    return grown
