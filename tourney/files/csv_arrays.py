"""Reads a long CSV file into arrays: at numpy's speed if it is clean, and through `csv_tables` if it is not."""

import warnings
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import attrs
import numpy as np
from numpy.typing import NDArray

from tourney.errors import InputError
from tourney.files.csv_tables import LARGEST_NUMBER, MAX_LINES, Columns, CsvRows, open_csv, read_columns

Arrays = dict[str, NDArray[Any]]

_MISSING = {"", "na", "n/a", "nan", "null", "none"}
_FLAGS = {"true": "1", "false": "0", "yes": "1", "no": "0"}


def read_arrays(path: Path, types: Mapping[str, type], needed: Sequence[str]) -> Arrays:
    """Each column of `types` that the file has, as `float`, `bool` or `str`.

    A missing number is NaN and a missing flag is false. Any number but 0 is true. Text is stripped.
    """
    optional = [name for name in types if name not in needed]
    with open_csv(path, gzipped=path.suffix.lower() == ".gz") as file:
        arrays = _if_clean(CsvRows(file, needed, optional, MAX_LINES), types)
    if arrays is None:
        table = read_columns(path, needed, optional)
        arrays = {name: _checked(table, name, types[name]) for name in table.cells}
    return {name: _as(types[name], column) for name, column in arrays.items()}


def _if_clean(rows: CsvRows, types: Mapping[str, type]) -> Arrays | None:
    wanted = {place: "O" if types[name] is str else "f8" for name, place in rows.places.items()}
    dtype = [(str(place), wanted.get(place, "U1")) for place in range(rows.width)]
    try:
        with warnings.catch_warnings(action="ignore"):  # that there are no rows
            table = np.loadtxt(rows.unparsed, dtype, comments=None, delimiter=rows.delimiter, ndmin=1)
    except (InputError, UnicodeDecodeError):
        raise
    except ValueError:
        return None
    arrays = {name: table[str(place)] for name, place in rows.places.items()}
    for name, column in arrays.items():
        if any('"' in text for text in set(column)) if types[name] is str else (abs(column) >= LARGEST_NUMBER).any():
            return None
    return arrays


def _checked(table: Columns, name: str, kind: type) -> NDArray[Any]:
    if kind is str:
        return np.array(table.cells[name], object)
    with suppress(InputError):
        return table.numbers(name)
    words = [cell.lower() for cell in table.texts(name)]
    missing, flags = [word in _MISSING for word in words], _FLAGS if kind is bool else {}
    cells = ["0" if gap else flags.get(word, word) for word, gap in zip(words, missing, strict=True)]
    return np.where(missing, np.nan, attrs.evolve(table, cells={name: cells}).numbers(name))


def _as(kind: type, column: NDArray[Any]) -> NDArray[Any]:
    if kind is str:
        cells = column.tolist()
        stripped = {text: text.strip() for text in set(cells)}  # also keeps one copy of each text
        return np.fromiter(map(stripped.__getitem__, cells), object, len(cells))
    return np.nan_to_num(column) != 0 if kind is bool else np.ascontiguousarray(column)
