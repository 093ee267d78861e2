"""Declares the engine's record types."""

import functools
from typing import Any

import numpy as np
from numpy.typing import NDArray

Record = Any  # one row of such an array, its fields read as attributes in compiled code
Array = NDArray[Any]


def record_type(reals: str = "", integers: str = "", flags: str = "", **lists: int) -> np.dtype[Any]:
    """Field names are separated by spaces; a keyword gives a list of that many integers."""
    fields: list[Any] = [(name, np.float64) for name in reals.split()]
    fields += [(name, np.int64) for name in integers.split()]
    fields += [(name, np.int64, (size,)) for name, size in lists.items()]
    fields += [(name, np.bool_) for name in flags.split()]
    return np.dtype(fields, align=True)


def by_attribute(records: Array) -> Any:
    """The same memory as rows whose fields are attributes, which Python reads and writes ten times faster."""
    return (_structure(records.dtype) * len(records)).from_buffer(records.data)


_structure = functools.cache(np.ctypeslib.as_ctypes_type)
