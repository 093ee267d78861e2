"""A counter that several threads of compiled code can share."""

from typing import Any

from numba.core import cgutils, types
from numba.extending import intrinsic


@intrinsic  # type: ignore[untyped-decorator]
def fetch_add(_: Any, counters: Any, index: Any, amount: Any) -> Any:
    """In compiled code, `fetch_add(counters, index, amount)` adds to an int64 in one step, and gives what it was."""

    def add(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        data = context.make_array(counters)(context, builder, values[0]).data
        return builder.atomic_rmw("add", cgutils.gep_inbounds(builder, data, values[1]), values[2], "seq_cst")

    return types.int64(counters, types.int64, types.int64), add
