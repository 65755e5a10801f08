"""Two instructions that Numba does not emit by itself, and that halve the time to score a text."""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from jadwal.features.compiled import Array

#: Scores come in rows of eight 32-bit floats, the width of a vector register.
WIDTH = 8


def _address(context: Any, builder: Any, array_type: Any, array: Any, row: Any) -> Any:
    layout = context.make_array(array_type)(context, builder, array)
    return cgutils.pointer_add(
        builder, layout.data, builder.mul(row, builder.extract_value(layout.strides, 0))
    )


def _add_row(_: Any, target: Any, target_row: Any, source: Any, source_row: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        pointer = ir.VectorType(ir.FloatType(), WIDTH).as_pointer()
        into = builder.bitcast(_address(context, builder, target, *arguments[:2]), pointer)
        out_of = builder.bitcast(_address(context, builder, source, *arguments[2:]), pointer)
        total = builder.fadd(builder.load(into, align=4), builder.load(out_of, align=4))
        builder.store(total, into, align=4)

    rows = types.Array(types.float32, 2, "C")
    return types.void(rows, types.int64, rows, types.int64), emit


def _prefetch(_: Any, array: Any, row: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        number, address = ir.IntType(32), _address(context, builder, array, *arguments)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, number, number, number])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        for_reading, keep_close, data = number(0), number(3), number(1)
        builder.call(
            function, [builder.bitcast(address, cgutils.voidptr_t), for_reading, keep_close, data]
        )

    return types.void(array, types.int64), emit


#: In a kernel, `target[target_row] += source[source_row]` for rows of WIDTH.
add_row = cast(Callable[[Array, int, Array, int], None], intrinsic(_add_row))
#: In a kernel, starts to bring `array[row]` from memory. A row out of range does no harm.
prefetch = cast(Callable[[Array, int], None], intrinsic(_prefetch))
