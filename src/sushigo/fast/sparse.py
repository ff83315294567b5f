"""Products of a sparse vector and a matrix: all the arithmetic that the net needs.

A position switches on few inputs and a rectified layer few units, so adding up their rows beats a dense
product, even one position at a time. The sums are written as LLVM vectors, which keeps them in registers
on any processor.
"""

from typing import Any, cast

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic
from numpy.typing import NDArray

from sushigo.fast.bits import lowest_bit
from sushigo.fast.jit import helper

Floats = NDArray[np.float32]
Rows = NDArray[np.int16]

BLOCK = 128
"""Every layer's width is a multiple of this."""

_FAST = ("contract",)


def _vector_at(builder: Any, data: Any, offset: Any, lanes: int) -> Any:
    return builder.bitcast(builder.gep(data, [offset]), ir.VectorType(ir.FloatType(), lanes).as_pointer())


def _emit_sum(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    matrix, rows, values, out = (
        context.make_array(signature.args[i])(context, builder, args[i]) for i in (0, 1, 2, 3)
    )
    count, column = args[4:]
    width = builder.extract_value(matrix.shape, 1)
    lane_zero = ir.Constant(ir.VectorType(ir.IntType(32), BLOCK), None)
    total = cgutils.alloca_once_value(builder, ir.Constant(ir.VectorType(ir.FloatType(), BLOCK), None))
    with cgutils.for_range(builder, count) as loop:
        row = builder.sext(builder.load(builder.gep(rows.data, [loop.index])), count.type)
        start = builder.add(builder.mul(row, width), column)
        weights = builder.load(_vector_at(builder, matrix.data, start, BLOCK), align=4)
        value = builder.load(builder.gep(values.data, [loop.index]))
        single = builder.insert_element(weights, value, ir.IntType(32)(0))
        product = builder.fmul(weights, builder.shuffle_vector(single, single, lane_zero), flags=_FAST)
        builder.store(builder.fadd(builder.load(total), product, flags=_FAST), total)
    builder.store(builder.load(total), _vector_at(builder, out.data, column, BLOCK), align=4)
    return context.get_dummy_value()


def _emit_positive(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, args[0]).data
    lanes = builder.load(_vector_at(builder, data, args[1], 64), align=4)
    return builder.bitcast(builder.fcmp_ordered(">", lanes, ir.Constant(lanes.type, None)), ir.IntType(64))


def _type_sum(context: Any, matrix: Any, rows: Any, values: Any, out: Any, count: Any, column: Any) -> Any:
    return types.void(matrix, rows, values, out, types.int64, types.int64), _emit_sum


def _type_positive(context: Any, layer: Any, start: Any) -> Any:
    return types.int64(layer, types.int64), _emit_positive


_sum_block = cast(Any, intrinsic)(_type_sum)
_positive = cast(Any, intrinsic)(_type_positive)


@helper
def sum_rows(matrix: Floats, rows: Rows, values: Floats, count: int, out: Floats) -> None:
    """Set `out` to the sum of the first `count` of `rows` of `matrix`, each times its value."""
    for column in range(0, matrix.shape[1], BLOCK):
        _sum_block(matrix, rows, values, out, count, column)


@helper
def rectify(layer: Floats, width: int, rows: Rows, values: Floats) -> int:
    """List a layer's positive units, then a constant unit for the bias, and return how many they are."""
    count = 0
    for start in range(0, width, 64):
        positive = _positive(layer, start)
        while positive:
            unit = start + lowest_bit(positive)
            positive &= positive - 1
            rows[np.uint64(count)] = unit
            values[np.uint64(count)] = layer[np.uint64(unit)]
            count += 1
    rows[count] = width
    values[count] = 1
    return count + 1


def aligned(matrix: NDArray[Any]) -> Floats:
    """A single-precision copy that starts on a cache line, so that no vector load straddles two."""
    room = np.empty(matrix.size + 16, np.float32)
    start = -room.ctypes.data % 64 // 4
    copy = room[start : start + matrix.size].reshape(matrix.shape)
    copy[...] = matrix
    return copy
