"""A 64-byte vector for numba kernels.

Our inner loops are too short and too irregular for the compiler to vectorise. These operations
become plain LLVM vector code, which runs on any processor. Nothing here checks bounds: arrays
need 64 bytes of room after the last place that is loaded or stored.
"""

import operator
from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, overload, register_model

VECTOR_BYTES = 64


def aligned_zeros(size: int, dtype: type) -> np.ndarray:
    """Return an array that starts on a cache line, so that whole vectors do not straddle two."""
    length = size * np.dtype(dtype).itemsize
    room = np.zeros(length + VECTOR_BYTES, np.uint8)
    start = -room.ctypes.data % VECTOR_BYTES
    return room[start : start + length].view(dtype)


class Lanes(types.Type):
    """numba's type for one vector. Each of its elements is a lane."""

    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        self.count = VECTOR_BYTES * 8 // dtype.bitwidth
        super().__init__(name=f"Lanes({dtype})")


@register_model(Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: Lanes) -> None:
        element = manager.lookup(lanes.dtype).get_value_type()
        super().__init__(manager, lanes, ir.VectorType(element, lanes.count))


# numba calls an intrinsic with the types of its arguments. It returns a signature, written as
# result(arguments), and a function that emits the instructions for the arguments' values.

_BIT = ir.IntType(1)
_BYTE = ir.IntType(8)
_INT32 = ir.IntType(32)


def _address(context: Any, builder: Any, array_type: Any, array: Any, at: Any) -> Any:
    data = context.make_array(array_type)(context, builder, array).data
    vector = context.get_value_type(Lanes(array_type.dtype))
    return builder.bitcast(builder.gep(data, [at]), vector.as_pointer())


@intrinsic
def load(_: Any, array: Any, at: Any) -> Any:
    """Return the vector that starts at element `at` of a contiguous array."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, array, *values), align=1)

    return Lanes(array.dtype)(array, types.intp), emit


@intrinsic
def store(_: Any, array: Any, at: Any, lanes: Any) -> Any:
    """Write a vector into a contiguous array, from element `at` on."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        target, place, vector = values
        builder.store(vector, _address(context, builder, array, target, place), align=1)
        return context.get_dummy_value()

    return types.none(array, types.intp, Lanes(array.dtype)), emit


@intrinsic
def prefetch(_: Any, array: Any, at: Any) -> Any:
    """Start fetching a vector into cache. Any place is safe, even outside the array."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        pointer = _BYTE.as_pointer()
        hint_type = ir.FunctionType(ir.VoidType(), [pointer, _INT32, _INT32, _INT32])
        hint = builder.module.declare_intrinsic("llvm.prefetch", [pointer], hint_type)
        address = builder.bitcast(_address(context, builder, array, *values), pointer)
        to_read = _INT32(0)
        needed_soon = _INT32(3)
        as_data = _INT32(1)
        builder.call(hint, [address, to_read, needed_soon, as_data])
        return context.get_dummy_value()

    return types.none(array, types.intp), emit


@intrinsic
def spread(_: Any, number: Any) -> Any:
    """Return a vector with `number` in every lane."""
    lanes = Lanes(number)

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        empty = context.get_value_type(lanes)(ir.Undefined)
        first = builder.insert_element(empty, values[0], _INT32(0))
        all_from_lane_zero = ir.VectorType(_INT32, lanes.count)(None)
        return builder.shuffle_vector(first, empty, all_from_lane_zero)

    return lanes(number), emit


@intrinsic
def any_set(_: Any, lanes: Any) -> Any:
    """Return whether any bit of a vector of integers is set."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        (vector,) = values
        is_not_zero = builder.icmp_unsigned("!=", vector, vector.type(None))
        bits = builder.bitcast(is_not_zero, ir.IntType(lanes.count))
        return builder.icmp_unsigned("!=", bits, bits.type(0))

    return types.boolean(lanes), emit


@intrinsic
def bits_set(_: Any, lanes: Any) -> Any:
    """Count the bits that are set in a vector of 64-bit integers."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        (vector,) = values
        words = [builder.extract_element(vector, _INT32(at)) for at in range(lanes.count)]
        return reduce(builder.add, map(builder.ctpop, words))

    return types.int64(lanes), emit


@intrinsic
def not_below(_: Any, left: Any, right: Any) -> Any:
    """Return a byte whose bit i says whether lane i of `left` is at least that of `right`."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.bitcast(builder.fcmp_ordered(">=", *values), _BYTE)

    return types.uint8(Lanes(types.float64), Lanes(types.float64)), emit


@intrinsic
def blend(_: Any, bits: Any, if_set: Any, if_clear: Any) -> Any:
    """Take each lane from `if_set` or `if_clear`, as its bit in the byte `bits` says."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        byte, first, second = values
        mask = builder.bitcast(byte, ir.VectorType(_BIT, 8))
        return builder.select(mask, first, second)

    return if_set(types.uint8, if_set, if_clear), emit


@intrinsic
def lowest_bit(_: Any, word: Any) -> Any:
    """Return the place of the lowest set bit of a word that is not zero."""

    def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
        is_never_zero = _BIT(1)
        return builder.cttz(values[0], is_never_zero)

    return types.int64(types.int64), emit


def _define_operator(symbol: Callable[..., Any], instruction: Callable[..., Any]) -> None:
    """Make an operator work on two vectors of one type, lane by lane."""

    @intrinsic
    def apply(_: Any, left: Any, right: Any) -> Any:
        def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
            return instruction(builder, *values)

        return left(left, right), emit

    @overload(symbol)
    def on_lanes(left, right):  # type: ignore[no-untyped-def]  # numba compares signatures.
        if isinstance(left, Lanes) and left == right:
            return lambda left, right: apply(left, right)
        return None


_define_operator(operator.and_, lambda builder, a, b: builder.and_(a, b))
_define_operator(operator.or_, lambda builder, a, b: builder.or_(a, b))
_define_operator(operator.xor, lambda builder, a, b: builder.xor(a, b))
# "contract" lets the processor fuse a multiplication with the addition after it.
_define_operator(operator.add, lambda builder, a, b: builder.fadd(a, b, flags=["contract"]))
_define_operator(operator.mul, lambda builder, a, b: builder.fmul(a, b, flags=["contract"]))
