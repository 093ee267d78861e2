"""Asks the processor for memory that will soon be read, so that it arrives all at once and not line by line."""

from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic

from tourney.arena.engine.jit.compiling import inner
from tourney.arena.engine.jit.records import Array

_CACHE_LINE = 64


@inner
def prefetch(spans: Array) -> None:
    """Each row is a first address and an end."""
    for row in range(len(spans)):
        for address in range(spans[row, 0], spans[row, 1], _CACHE_LINE):
            _prefetch_line(address)


@intrinsic  # type: ignore[untyped-decorator]
def _prefetch_line(_: Any, address: Any) -> Any:
    def call(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        whole = cgutils.int32_t
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, whole, whole, whole])
        function = builder.module.declare_intrinsic("llvm.prefetch", [cgutils.voidptr_t], kind)
        for_reading, second_level, data = whole(0), whole(2), whole(1)
        builder.call(function, [builder.inttoptr(values[0], cgutils.voidptr_t), for_reading, second_level, data])
        return context.get_dummy_value()

    return types.none(types.int64), call
