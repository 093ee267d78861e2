"""Named arrays that compiled code takes as one pointer.

A named tuple would do the same job, but numba passes it field by field: over a hundred arguments to every function
of the engine, which is slow to compile and slow to call.
"""

from typing import Any

import numba
import numpy as np
from numba.core import cgutils, types
from numba.core.typing.templates import AttributeTemplate
from numba.extending import NativeValue, infer_getattr, lower_getattr_generic, models, register_model, unbox

_ROW = 3  # an address, and up to two dimensions


class ArrayStruct:
    """The base of a frozen attrs class whose fields are C-contiguous arrays or other `ArrayStruct`s."""

    _numba_type_: "_StructType"
    _table: Any
    _address: int

    def __attrs_post_init__(self) -> None:
        members = {name: getattr(self, name) for name in type(self).__annotations__}
        table = np.zeros((len(members), _ROW), np.intp)
        for row, member in zip(table, members.values(), strict=True):
            if isinstance(member, ArrayStruct):
                row[0] = member._address
            else:
                assert member.flags.c_contiguous
                row[: 1 + member.ndim] = member.ctypes.data, *member.shape
        kind = type(self)
        if "_numba_type_" not in vars(kind):
            kind._numba_type_ = _StructType(kind.__name__, {name: numba.typeof(m) for name, m in members.items()})
        vars(self).update(_table=table, _address=table.ctypes.data)

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy needs a table of its own."""
        return type(self), tuple(getattr(self, name) for name in type(self).__annotations__)


class _StructType(types.Type):
    def __init__(self, name: str, members: dict[str, Any]) -> None:
        self.members = members
        super().__init__(name)


register_model(_StructType)(models.OpaqueModel)


@infer_getattr
class _Members(AttributeTemplate):  # type: ignore[misc]
    key = _StructType

    def generic_resolve(self, struct: _StructType, name: str) -> Any:
        return struct.members.get(name)


@lower_getattr_generic(_StructType)  # type: ignore[untyped-decorator]
def _load_member(context: Any, builder: Any, struct: _StructType, table: Any, name: str) -> Any:
    member, first = struct.members[name], _ROW * list(struct.members).index(name)
    table = builder.bitcast(table, cgutils.intp_t.as_pointer())
    address, *shape = (
        builder.load(cgutils.gep_inbounds(builder, table, first + column))
        for column in range(1 + getattr(member, "ndim", 0))
    )
    for word in (address, *shape):
        word.set_metadata("invariant.load", builder.module.add_metadata([]))
    if isinstance(member, _StructType):
        return builder.inttoptr(address, cgutils.voidptr_t)
    array = context.make_array(member)(context, builder)
    size = cgutils.intp_t(context.get_abi_sizeof(context.get_data_type(member.dtype)))
    strides = [*(builder.mul(size, columns) for columns in shape[1:]), size]
    data = builder.inttoptr(address, array.data.type)
    context.populate_array(array, data=data, shape=shape, strides=strides, itemsize=size, meminfo=None)
    return array._getvalue()


@unbox(_StructType)  # type: ignore[untyped-decorator]
def _take_address(_: _StructType, struct: Any, call: Any) -> Any:
    address = call.pyapi.object_getattr_string(struct, "_address")
    pointer = call.pyapi.long_as_voidptr(address)
    call.pyapi.decref(address)
    return NativeValue(pointer)
