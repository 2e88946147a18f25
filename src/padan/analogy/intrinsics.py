"""For kernels: the machine operations that Numba has no name for."""

from collections.abc import Callable
from typing import Any, cast

import numba
from llvmlite import ir
from numba.extending import intrinsic

LANES = 16
_LANE = ir.IntType(32)
_VECTOR = ir.VectorType(_LANE, LANES)


def _operation(definition: Callable[..., Any]) -> Callable[..., Any]:
    return cast(Callable[..., Any], intrinsic(definition))


@_operation
def count_ones(typing_context: Any, word: Any) -> Any:
    return numba.int64(numba.uint64), lambda context, builder, signature, args: builder.ctpop(
        args[0]
    )


@_operation
def add_in_any_order(typing_context: Any, one: Any, other: Any) -> Any:
    """An addition of floats that lets the compiler turn a sum into vector instructions."""
    return one(one, one), lambda context, builder, signature, args: builder.fadd(
        *args, flags=["reassoc"]
    )


@_operation
def subtract_lanes(
    typing_context: Any, target: Any, at: Any, source: Any, start: Any, value: Any
) -> Any:
    """`target[at:at + LANES] = source[start:start + LANES] - value` on uint32, as vector instructions."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        lanes = builder.load(_address(context, builder, signature, args, 2, _VECTOR), align=4)
        lanes = builder.sub(lanes, _spread(builder, args[4]))
        builder.store(lanes, _address(context, builder, signature, args, 0, _VECTOR), align=4)

    return numba.void(target, numba.int64, source, numba.int64, numba.uint32), generate


@_operation
def look_up_lanes(typing_context: Any, keys: Any, at: Any, bits: Any, shift: Any) -> Any:
    """A bit for each of `keys[at:at + LANES]`: bit `31 - key % 32` of `bits[key >> shift]`. All are uint32."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        lanes = builder.load(_address(context, builder, signature, args, 0, _VECTOR), align=4)
        table = context.make_array(signature.args[2])(context, builder, args[2]).data
        words = ir.Constant(_VECTOR, ir.Undefined)
        for lane in range(LANES):
            key = builder.load(
                builder.gep(_address(context, builder, signature, args, 0, _LANE), [_LANE(lane)])
            )
            place = builder.zext(builder.lshr(key, args[3]), ir.IntType(64))
            words = builder.insert_element(
                words, builder.load(builder.gep(table, [place])), _LANE(lane)
            )
        words = builder.shl(words, builder.and_(lanes, _VECTOR([31] * LANES)))
        signs = builder.bitcast(builder.icmp_signed("<", words, _VECTOR(None)), ir.IntType(LANES))
        return builder.zext(signs, ir.IntType(64))

    return numba.int64(keys, numba.int64, bits, numba.uint32), generate


@_operation
def trailing_zeros(typing_context: Any, word: Any) -> Any:
    return word(word), lambda context, builder, signature, args: builder.cttz(
        args[0], ir.IntType(1)(0)
    )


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
