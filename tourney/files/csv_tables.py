"""Named columns of a CSV file, plain or gzipped, as recorders and spreadsheets save it."""

import csv
import gzip
import zlib
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path
from typing import TextIO

import attrs
import numpy as np
from numpy.typing import NDArray

from judging.names import JOINERS
from tourney.errors import InputError


@lru_cache(maxsize=1024)
def inert(text: str | None) -> str:
    """`text` in a form that a spreadsheet will not run as a formula."""
    text = "".join(c if c.isprintable() or c in JOINERS else "?" for c in text or "")
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


MAX_LINES = 5_000_000
MAX_LINE_LENGTH = 10_000
MAX_TITLE_LINES = 100
LARGEST_NUMBER = 1e12


@attrs.frozen
class Columns:
    """`lines` holds each row's line number."""

    path: Path
    lines: list[int]
    cells: dict[str, Sequence[str]]
    decimal_comma: bool

    def texts(self, name: str) -> list[str]:
        return [cell.strip() for cell in self.cells[name]]

    def numbers(self, name: str) -> NDArray[np.float64]:
        cells = [cell.replace(",", ".") for cell in self.cells[name]] if self.decimal_comma else self.cells[name]
        values = np.fromiter(map(_number, cells), np.float64, len(cells))
        for row in np.flatnonzero(~(np.abs(values) < LARGEST_NUMBER))[:1]:
            cell = self.cells[name][row].strip()
            hint = ": save the file with decimal points, and no mark between thousands" if "," in cell else ""
            raise self.fault(row, f"{name} must be a plain number, not {cell!r:.40}{hint}")
        return values

    def fault(self, row: int, message: str) -> InputError:
        return InputError(f"{self.path}: line {self.lines[row]}: {message}")


def read_columns(path: Path, needed: Sequence[str], optional: Sequence[str] = ()) -> Columns:
    """Title lines, empty rows, repeated headers and other columns are passed over."""
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with opener(path, "rt", encoding="utf-8-sig", newline="") as file:
            return _read(path, _lines(file), needed, optional)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{path} is damaged, or is not gzipped as its name says: {error}") from error
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 text: save it as UTF-8 CSV") from error
    except (InputError, csv.Error) as error:
        raise InputError(f"{path}: {error}") from error


def _read(path: Path, lines: Iterator[str], needed: Sequence[str], optional: Sequence[str]) -> Columns:
    header_line, delimiter, header = _find_header(lines, needed)
    names = [name for name in (*needed, *optional) if name in header]
    if twice := [name for name in names if header.count(name) > 1]:
        raise InputError(f"line {header_line}: the header has the column {twice[0]} twice")
    places, width = [header.index(name) for name in names], max(i for i, cell in enumerate(header) if cell) + 1
    least, first = max(places) + 1, places[0]
    numbers: list[int] = []
    columns: list[list[str]] = [[] for _ in names]
    rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    for row in rows:
        if not "".join(row).strip():
            continue
        line = header_line + rows.line_num
        if len(row) < least or (len(row) > width and "".join(row[width:]).strip()):
            raise InputError(f"line {line}: the header has {width} columns, but this row has {len(row)}")
        if _plain(row[first]) != names[0] or list(map(_plain, row[:width])) != header[:width]:
            numbers.append(line)
            for column, place in zip(columns, places, strict=True):
                column.append(row[place])
    # Where a point appears too, one of the two marks thousands, and the comma is refused.
    decimal_comma = not any("." in cell for column in columns for cell in column)
    return Columns(path, numbers, dict(zip(names, columns, strict=True)), decimal_comma and delimiter != ",")


def _lines(file: TextIO) -> Iterator[str]:
    for number, line in enumerate(iter(partial(file.readline, MAX_LINE_LENGTH + 1), ""), 1):
        if len(line) > MAX_LINE_LENGTH:
            raise InputError(f"line {number} is over the limit of {MAX_LINE_LENGTH:,} characters")
        if number > MAX_LINES:
            raise InputError(f"over the limit of {MAX_LINES:,} lines")
        yield line


def _find_header(lines: Iterator[str], needed: Sequence[str]) -> tuple[int, str, list[str]]:
    for number, line in enumerate(islice(lines, MAX_TITLE_LINES + 1), 1):
        for delimiter in ",;\t|":
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
            header = list(map(_plain, cells))
            missing = [name for name in needed if name not in header]
            if not missing:
                return number, delimiter, header
            if len(missing) < len(needed) / 2:
                raise InputError(f"line {number}: the header has no column {missing[0]}")
    raise InputError(f"no header with the columns {', '.join(needed)}")


def _plain(cell: str) -> str:
    return cell.strip().lower()


def _number(cell: str) -> float:
    try:
        return float(cell)
    except ValueError:
        return np.nan
