"""Declares the engine's record types."""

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
