"""The `kernel` decorator, and the machine operations that Numba has no name for.

Kernels are cached on disk and release the GIL. Numba checks only a kernel's own file for changes, so after
editing one that others call, run `make clean`.
"""

import logging
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba.core import event
from numba.extending import intrinsic
from numpy.typing import NDArray

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])

LANES = 16
_LANE = ir.IntType(32)
_VECTOR = ir.VectorType(_LANE, LANES)

integer = cast(Callable[[int], int], np.int64)
"""Wraps a constant argument of a step. Numba would compile the step once more for each literal value."""
boolean = cast(Callable[[bool], bool], np.bool_)


def kernel(function: Function) -> Function:
    return cast(Function, numba.njit(cache=True, nogil=True, error_model="numpy")(function))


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


@kernel
def grow(array: Array, size: int) -> Array:
    """A copy with room for more than `size` items."""
    grown = np.empty(2 * size, array.dtype)
    for position in range(len(array)):  # A slice assignment takes seconds to compile.
        grown[position] = array[position]
    return grown


def _operation(definition: Callable[..., Any]) -> Callable[..., Any]:
    return cast(Callable[..., Any], intrinsic(definition))


@_operation
def count_ones(typing_context: Any, word: Any) -> Any:
    return numba.int64(numba.uint64), lambda context, builder, signature, args: builder.ctpop(args[0])


@_operation
def add_in_any_order(typing_context: Any, one: Any, other: Any) -> Any:
    """An addition of floats that lets the compiler turn a sum into vector instructions."""
    return one(one, one), lambda context, builder, signature, args: builder.fadd(*args, flags=["reassoc"])


@_operation
def subtract_lanes(typing_context: Any, target: Any, at: Any, source: Any, start: Any, value: Any) -> Any:
    """`target[at:at + LANES] = source[start:start + LANES] - value` on uint32, as vector instructions."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        lanes = builder.load(_address(context, builder, signature, args, 2, _VECTOR), align=4)
        lanes = builder.sub(lanes, _spread(builder, args[4]))
        builder.store(lanes, _address(context, builder, signature, args, 0, _VECTOR), align=4)

    return numba.void(target, numba.int64, source, numba.int64, numba.uint32), generate


@_operation
def test_lanes(typing_context: Any, keys: Any, at: Any, bits: Any, shift: Any) -> Any:
    """A bit for each of `keys[at:at + LANES]`: bit `31 - key % 32` of `bits[key >> shift]`. All are uint32."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        lanes = builder.load(_address(context, builder, signature, args, 0, _VECTOR), align=4)
        table = context.make_array(signature.args[2])(context, builder, args[2]).data
        words = ir.Constant(_VECTOR, ir.Undefined)
        for lane in range(LANES):
            key = builder.load(builder.gep(_address(context, builder, signature, args, 0, _LANE), [_LANE(lane)]))
            place = builder.zext(builder.lshr(key, args[3]), ir.IntType(64))
            words = builder.insert_element(words, builder.load(builder.gep(table, [place])), _LANE(lane))
        words = builder.shl(words, builder.and_(lanes, _VECTOR([31] * LANES)))
        signs = builder.bitcast(builder.icmp_signed("<", words, _VECTOR(None)), ir.IntType(LANES))
        return builder.zext(signs, ir.IntType(64))

    return numba.int64(keys, numba.int64, bits, numba.uint32), generate


@_operation
def trailing_zeros(typing_context: Any, word: Any) -> Any:
    return word(word), lambda context, builder, signature, args: builder.cttz(args[0], ir.IntType(1)(0))


@_operation
def prefetch(typing_context: Any, array: Any, at: Any) -> Any:
    """Start to bring `array[at]` into the cache, for writing."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        address = _address(context, builder, signature, args, 0, ir.IntType(8))
        kind = ir.FunctionType(ir.VoidType(), [address.type, _LANE, _LANE, _LANE])
        function = builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind)
        builder.call(function, [address, _LANE(1), _LANE(3), _LANE(1)])

    return numba.void(array, at), generate


def _address(context: Any, builder: Any, signature: Any, args: Any, argument: int, of: Any) -> Any:
    """Of the item that this argument, an array, and the next, an index, name."""
    array = context.make_array(signature.args[argument])(context, builder, args[argument])
    return builder.bitcast(builder.gep(array.data, [args[argument + 1]]), of.as_pointer())


def _spread(builder: Any, value: Any) -> Any:
    lanes = builder.insert_element(ir.Constant(_VECTOR, ir.Undefined), value, _LANE(0))
    return builder.shuffle_vector(lanes, lanes, _VECTOR(None))


@cache
def _announce() -> None:
    logging.getLogger("padan").warning("Compiling for this machine. Each command does so only once.")


class _Announcer(event.Listener):  # type: ignore[misc]
    def on_start(self, compilation: Any) -> None:
        if compilation.data["dispatcher"].py_func.__module__.startswith("padan."):
            _announce()

    def on_end(self, compilation: Any) -> None:
        pass


event.register("numba:compile", _Announcer())
