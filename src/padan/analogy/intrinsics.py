"""The machine operations that kernels need, and that Numba has no name for.

A kernel calls one like a function: `count_ones(word)`. The definitions here do not run then, but
while the kernel is compiled. Each is given the *types* of the arguments, and returns a signature
and a function `generate`, which is given the arguments and writes the LLVM instructions.

None of them checks the bounds of an array.
"""

from collections.abc import Callable
from typing import Any, cast

import numba
from llvmlite import ir
from numba.extending import intrinsic

# The 32-bit numbers in one vector.
LANES = 16

_BIT = ir.IntType(1)
_BYTE = ir.IntType(8)
_INT32 = ir.IntType(32)
_INT64 = ir.IntType(64)
_VECTOR = ir.VectorType(_INT32, LANES)
_BIT_FOR_EACH_LANE = ir.IntType(LANES)

# A vector may start at any item of an array, so it is aligned only as one item is.
_ITEM_BYTES = 4

# Masking a key with this leaves `key % 32`.
_PLACE_IN_A_WORD = 31

# The arguments of `llvm.prefetch`, after the address.
_FOR_WRITING = 1
_KEEP_IN_EVERY_CACHE = 3
_DATA_CACHE = 1


def _operation(definition: Callable[..., Any]) -> Callable[..., Any]:
    """Numba's `intrinsic`, with a type for mypy."""
    return cast(Callable[..., Any], intrinsic(definition))


@_operation
def count_ones(typing_context: Any, word_type: Any) -> Any:
    """`count_ones(word)` is the number of bits that are set: 2 for `0b10100`."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        [word] = arguments
        return builder.ctpop(word)

    return numba.int64(numba.uint64), generate


@_operation
def trailing_zeros(typing_context: Any, word_type: Any) -> Any:
    """`trailing_zeros(word)` is the place of the lowest bit that is set: 3 for `0b11000`."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        [word] = arguments
        is_undefined_for_zero = _BIT(0)
        return builder.cttz(word, is_undefined_for_zero)

    return word_type(word_type), generate


@_operation
def add_in_any_order(typing_context: Any, one_type: Any, other_type: Any) -> Any:
    """An addition of floats that lets the compiler turn a sum into vector instructions."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        one, other = arguments
        return builder.fadd(one, other, flags=["reassoc"])

    return one_type(one_type, one_type), generate


@_operation
def subtract_lanes(
    typing_context: Any,
    target_type: Any,
    at_type: Any,
    source_type: Any,
    start_type: Any,
    value_type: Any,
) -> Any:
    """`subtract_lanes(target, at, source, start, value)` does this on uint32, as one vector:

    target[at:at + LANES] = source[start:start + LANES] - value
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        target, at, source, start, value = arguments
        source_address = _address(context, builder, source_type, source, start)
        lanes = _load_vector(builder, source_address)
        differences = builder.sub(lanes, _in_every_lane(builder, value))
        target_address = _address(context, builder, target_type, target, at)
        _store_vector(builder, differences, target_address)

    signature = numba.void(target_type, numba.int64, source_type, numba.int64, numba.uint32)
    return signature, generate


@_operation
def look_up_lanes(
    typing_context: Any, keys_type: Any, at_type: Any, table_type: Any, shift_type: Any
) -> Any:
    """`look_up_lanes(keys, at, table, shift)` has one bit for each of `keys[at:at + LANES]`.

    A key's bit is bit `31 - key % 32` of `table[key >> shift]`. All are uint32. So the result is
    `0b101` if only the first and the third key are in the table.
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        keys, at, table, shift = arguments
        first_key = _address(context, builder, keys_type, keys, at)
        lanes = _load_vector(builder, first_key)

        # The words of the table lie far apart, so they are fetched one by one.
        words = ir.Constant(_VECTOR, ir.Undefined)
        for lane in range(LANES):
            index = _INT32(lane)
            key = builder.load(builder.gep(first_key, [index]))
            high_bits = builder.lshr(key, shift)
            place = builder.zext(high_bits, _INT64)
            word_address = _address(context, builder, table_type, table, place)
            word = builder.load(word_address)
            words = builder.insert_element(words, word, index)

        # Shifting by `key % 32` makes the wanted bit the sign, and signs can be read all at once.
        shifts = builder.and_(lanes, _VECTOR([_PLACE_IN_A_WORD] * LANES))
        shifted = builder.shl(words, shifts)
        zeros = _VECTOR(None)
        is_negative = builder.icmp_signed("<", shifted, zeros)
        signs = builder.bitcast(is_negative, _BIT_FOR_EACH_LANE)
        return builder.zext(signs, _INT64)

    signature = numba.int64(keys_type, numba.int64, table_type, numba.uint32)
    return signature, generate


@_operation
def prefetch(typing_context: Any, array_type: Any, at_type: Any) -> Any:
    """`prefetch(array, at)` starts to bring `array[at]` into the cache, for writing."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        array, at = arguments
        item = _address(context, builder, array_type, array, at)
        address = builder.bitcast(item, _BYTE.as_pointer())
        parameters = [address.type, _INT32, _INT32, _INT32]
        function_type = ir.FunctionType(ir.VoidType(), parameters)
        function = builder.module.declare_intrinsic("llvm.prefetch", [address.type], function_type)
        hints = map(_INT32, (_FOR_WRITING, _KEEP_IN_EVERY_CACHE, _DATA_CACHE))
        builder.call(function, [address, *hints])

    return numba.void(array_type, at_type), generate


def _address(context: Any, builder: Any, array_type: Any, array: Any, index: Any) -> Any:
    """The address of `array[index]`, in a contiguous array."""
    structure = context.make_array(array_type)
    fields = structure(context, builder, array)
    return builder.gep(fields.data, [index])


def _load_vector(builder: Any, address: Any) -> Any:
    pointer = builder.bitcast(address, _VECTOR.as_pointer())
    return builder.load(pointer, align=_ITEM_BYTES)


def _store_vector(builder: Any, vector: Any, address: Any) -> None:
    pointer = builder.bitcast(address, _VECTOR.as_pointer())
    builder.store(vector, pointer, align=_ITEM_BYTES)


def _in_every_lane(builder: Any, value: Any) -> Any:
    """A vector of `LANES` copies of the value."""
    undefined = ir.Constant(_VECTOR, ir.Undefined)
    in_first_lane = builder.insert_element(undefined, value, _INT32(0))
    always_the_first = _VECTOR(None)
    return builder.shuffle_vector(in_first_lane, in_first_lane, always_the_first)
