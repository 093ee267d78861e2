"""Lets compiled code go through many `ArrayStruct`s of one class, given an array of their addresses."""

from typing import Any

from numba.core import cgutils
from numba.extending import intrinsic

from tourney.arena.engine.jit.array_struct import ArrayStruct


def address_of(struct: ArrayStruct) -> int:
    """Valid for as long as the struct is kept."""
    return struct._address


@intrinsic  # type: ignore[untyped-decorator]
def struct_at(_: Any, example: Any, address: Any) -> Any:
    """In compiled code, `struct_at(example, address)` is the struct at this address, of the example's class."""

    def convert(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.inttoptr(values[1], cgutils.voidptr_t)

    return example(example, address), convert
