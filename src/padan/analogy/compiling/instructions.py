"""The machine instructions for the operations of `intrinsics.py`, which says what each does.

The definitions here run while a kernel is compiled. Each is given the *types* of the arguments, and
returns a signature and a function `generate`, which is given the arguments and writes the LLVM
instructions.
"""

from collections.abc import Callable
from typing import Any, cast

import numba
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

from padan.analogy.intrinsics import LANES, PLACE_IN_A_WORD, TILE_COLUMNS

_BIT = ir.IntType(1)
_BYTE = ir.IntType(8)
_INT32 = ir.IntType(32)
_INT64 = ir.IntType(64)
_VECTOR = ir.VectorType(_INT32, LANES)
_TILE_ROW = ir.VectorType(_INT32, TILE_COLUMNS)
_BIT_FOR_EACH_LANE = ir.IntType(LANES)

# A vector may start at any item of an array, so it is aligned only as one item is.
_ITEM_BYTES = 4

# The arguments of `llvm.prefetch`, after the address.
_FOR_WRITING = 1
_KEEP_IN_EVERY_CACHE = 3
_DATA_CACHE = 1


def _operation(definition: Callable[..., Any]) -> Callable[..., Any]:
    """Numba's `intrinsic`, with a type for mypy."""
    return cast(Callable[..., Any], intrinsic(definition))


@_operation
def count_ones(typing_context: Any, word_type: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        [word] = arguments
        return builder.ctpop(word)

    return numba.int64(numba.uint64), generate


@_operation
def trailing_zeros(typing_context: Any, word_type: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        [word] = arguments
        is_undefined_for_zero = _BIT(0)
        return builder.cttz(word, is_undefined_for_zero)

    return word_type(word_type), generate


@_operation
def add_in_any_order(typing_context: Any, one_type: Any, other_type: Any) -> Any:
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
        shifts = builder.and_(lanes, _VECTOR([PLACE_IN_A_WORD] * LANES))
        shifted = builder.shl(words, shifts)
        zeros = _VECTOR(None)
        is_negative = builder.icmp_signed("<", shifted, zeros)
        signs = builder.bitcast(is_negative, _BIT_FOR_EACH_LANE)
        return builder.zext(signs, _INT64)

    signature = numba.int64(keys_type, numba.int64, table_type, numba.uint32)
    return signature, generate


@_operation
def prefetch(typing_context: Any, array_type: Any, at_type: Any) -> Any:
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


@_operation
def gains_in_tile(
    typing_context: Any,
    one_type: Any,
    one_tile_type: Any,
    other_type: Any,
    other_tile_type: Any,
    gain_type: Any,
) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        one, one_tile, other, other_tile, gain = arguments
        one_ones = _unmatched_ones(context, builder, one_type, one, one_tile_type, one_tile)
        other_ones = _unmatched_ones(
            context, builder, other_type, other, other_tile_type, other_tile
        )
        # Each zero is a common symbol, so the string with the longer LCS has fewer ones.
        gains = builder.sub(one_ones, other_ones)
        wanted = _in_every_lane(builder, builder.trunc(gain, _INT32), _TILE_ROW)
        return builder.bitcast(builder.icmp_signed("==", gains, wanted), _INT64)

    signature = numba.uint64(one_type, one_tile_type, other_type, other_tile_type, numba.int64)
    return signature, generate


def _unmatched_ones(
    context: Any, builder: Any, string_type: Any, string: Any, tile_type: Any, tile: Any
) -> Any:
    """Read a string against a tile. Gives for each column the ones that `unmatched` has left."""
    length = context.make_array(string_type)(context, builder, string).nitems
    kept = cgutils.alloca_once(builder, _TILE_ROW)
    builder.store(_TILE_ROW([-1] * TILE_COLUMNS), kept)
    with cgutils.for_range(builder, length) as loop:
        symbol = builder.load(_address(context, builder, string_type, string, loop.index))
        first_mask = builder.mul(builder.zext(symbol, _INT64), _INT64(TILE_COLUMNS))
        address = _address(context, builder, tile_type, tile, first_mask)
        unmatched = builder.load(kept)
        matches = builder.and_(unmatched, _load_vector(builder, address, _TILE_ROW))
        total = builder.add(unmatched, matches)
        builder.store(builder.or_(total, builder.sub(unmatched, matches)), kept)

    counting = ir.FunctionType(_TILE_ROW, [_TILE_ROW])
    name = f"llvm.ctpop.v{TILE_COLUMNS}i32"
    function = cgutils.get_or_insert_function(builder.module, counting, name)
    return builder.call(function, [builder.load(kept)])


def _address(context: Any, builder: Any, array_type: Any, array: Any, index: Any) -> Any:
    """The address of `array[index]`, in a contiguous array."""
    structure = context.make_array(array_type)
    fields = structure(context, builder, array)
    return builder.gep(fields.data, [index])


def _load_vector(builder: Any, address: Any, vector_type: Any = _VECTOR) -> Any:
    pointer = builder.bitcast(address, vector_type.as_pointer())
    return builder.load(pointer, align=_ITEM_BYTES)


def _store_vector(builder: Any, vector: Any, address: Any) -> None:
    pointer = builder.bitcast(address, _VECTOR.as_pointer())
    builder.store(vector, pointer, align=_ITEM_BYTES)


def _in_every_lane(builder: Any, value: Any, vector_type: Any = _VECTOR) -> Any:
    """A vector of copies of the value."""
    undefined = ir.Constant(vector_type, ir.Undefined)
    in_first_lane = builder.insert_element(undefined, value, _INT32(0))
    always_the_first = vector_type(None)
    return builder.shuffle_vector(in_first_lane, in_first_lane, always_the_first)
