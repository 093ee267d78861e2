"""How text and arrays are compressed in a tournament file."""

import io
import zlib
from typing import Any

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

MAX_BLOB_BYTES = 256_000_000


def pack(data: bytes) -> bytes:
    if len(data) > MAX_BLOB_BYTES:
        raise ValueError(f"a map or learned state is over the limit of {MAX_BLOB_BYTES:,} bytes")
    return zlib.compress(data, level=1)


def unpack(blob: bytes) -> bytes:
    inflater = zlib.decompressobj()
    data = inflater.decompress(blob, MAX_BLOB_BYTES + 1)
    if not inflater.eof:
        raise ValueError(f"compressed data is cut off, or over the limit of {MAX_BLOB_BYTES:,} bytes")
    return data


def pack_rows(rows: NDArray[Any]) -> bytes:
    """A .npy file of one record whose fields are whole columns, which compress better and faster than rows."""
    names = rows.dtype.names or ()
    columns = np.empty((), [(name, rows.dtype[name], (len(rows),)) for name in names])
    for name in names:
        columns[name] = rows[name]
    file = io.BytesIO()
    npy.write_array(file, columns, version=(1, 0), allow_pickle=False)
    return pack(file.getvalue())


def unpack_rows(blob: bytes) -> NDArray[Any]:
    # Not np.load, which would allocate whatever a damaged header asks for.
    file = io.BytesIO(unpack(blob))
    npy.read_magic(file)
    dtype = npy.read_array_header_1_0(file)[2]
    columns = np.ndarray((), dtype, file.read())[()]  # np.frombuffer refuses a chunk with no rows
    names = dtype.names or ()
    rows = np.empty(len(columns[0]), [(name, dtype[name].base) for name in names])
    for name in names:
        rows[name] = columns[name]
    return rows
