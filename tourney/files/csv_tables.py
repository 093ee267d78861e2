"""Reads CSV files as recorders and spreadsheets save them, and makes text safe to write in one.

`CsvRows` finds the header and gives the rows below it. `read_columns` collects those into columns.
"""

import csv
import gzip
import io
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from functools import lru_cache
from itertools import chain, islice, takewhile
from pathlib import Path
from typing import TextIO

import attrs
import numpy as np
from numpy.typing import NDArray

from judging.names import JOINERS
from tourney.errors import InputError

MAX_LINES = 5_000_000  # of a file whose columns are held in memory as text
MAX_LINE_LENGTH = 10_000
MAX_TITLE_LINES = 100
LARGEST_NUMBER = 1e12

_DELIMITERS = ",;\t|"
_BLOCK = 65_536  # characters


class NoHeader(InputError):
    """No line near the top of a file names the columns that are needed, so it is probably another kind of file."""


class CsvRows:
    """The rows below a header, as lists of cells. `places` gives the index of each wanted column that is there.

    Columns are matched by their letters and digits, in any case, and of `x` and `x'` the exact one is taken. Lines
    above the header are a title. Empty rows and repeats of the header are counted, and not given.
    """

    def __init__(
        self, file: TextIO, needed: Sequence[str], optional: Sequence[str] = (), max_lines: int | None = None
    ) -> None:
        lines = chain.from_iterable(_blocks_of_lines(file, max_lines))
        self._header_line, self.delimiter, cells = _find_header(lines, needed)
        width = max(place for place, cell in enumerate(cells) if cell.strip()) + 1
        self._header, self.places = list(map(_plain, cells[:width])), {}
        for name in (*needed, *optional):
            alike = [place for place, cell in enumerate(self._header) if cell == _plain(name)]
            found = [place for place in alike if cells[place].strip().lower() == name.lower()] or alike
            if len(found) > 1:
                raise InputError(f"line {self._header_line}: the header has the column {name} twice")
            if found:
                self.places[name] = found[0]
        self.width, self.unparsed = width, lines  # for a reader that parses the rows itself
        self.empty_rows = self.repeated_headers = 0
        # Unless it is strict, a quote that is never closed silently swallows the rows after it.
        self._reader = csv.reader(lines, delimiter=self.delimiter, skipinitialspace=True, strict=True)

    @property
    def line(self) -> int:
        """The number of the line on which the latest row ends."""
        return self._header_line + self._reader.line_num

    def __iter__(self) -> Iterator[list[str]]:
        width, first, last = self.width, min(self.places.values()), max(self.places.values())
        suspect = {"", self._header[first]}  # one cell clears most rows, which matters when there are a million
        try:
            for row in self._reader:
                fits = last < len(row) <= width or (len(row) > width and not "".join(row[width:]).strip())
                if fits and _plain(row[first]) not in suspect:
                    yield row
                elif not "".join(row).strip():
                    self.empty_rows += 1
                elif not fits:
                    raise InputError(f"line {self.line}: the header has {width} columns, but this row has {len(row)}")
                elif list(map(_plain, row[:width])) == self._header:
                    self.repeated_headers += 1
                else:
                    yield row
        except csv.Error as error:
            raise InputError(f"line {self.line}: {error}") from error


@contextmanager
def open_csv(
    path: Path, *, gzipped: bool = False, not_text: str = "is not UTF-8 text: save it as UTF-8 CSV"
) -> Iterator[TextIO]:
    """Whatever goes wrong in reading becomes an `InputError` that names the file. `not_text` follows that name."""
    try:
        with (gzip.open if gzipped else open)(path, "rt", encoding="utf-8-sig", newline="") as file:
            yield file
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{path} is damaged, or is not gzipped as its name says: {error}") from error
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path} {not_text}") from error
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


@attrs.frozen
class Columns:
    """The cells of a CSV file by the name of their column, with each row's line number in `lines`."""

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


def read_columns(
    path: Path, needed: Sequence[str], optional: Sequence[str] = (), max_lines: int = MAX_LINES
) -> Columns:
    """Reads the named columns of a file, which is gzipped if its name says so."""
    with open_csv(path, gzipped=path.suffix.lower() == ".gz") as file:
        rows, lines = CsvRows(file, needed, optional, max_lines), []
        columns: dict[int, list[str]] = {place: [] for place in rows.places.values()}
        for row in rows:
            lines.append(rows.line)
            for place, column in columns.items():
                column.append(row[place])
    # Where a point appears too, one of the two marks thousands, and the comma is refused.
    decimal_comma = rows.delimiter != "," and not any("." in cell for column in columns.values() for cell in column)
    return Columns(path, lines, {name: columns[place] for name, place in rows.places.items()}, decimal_comma)


@lru_cache(maxsize=1024)
def inert(text: str | None) -> str:
    """`text` in a form that a spreadsheet will not run as a formula."""
    text = "".join(c if c.isprintable() or c in JOINERS else "?" for c in text or "")
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def _blocks_of_lines(file: TextIO, max_lines: int | None) -> Iterator[list[str]]:
    """Checks the limits a block at a time, which is far quicker than a line at a time."""
    done = 0
    while block := file.read(_BLOCK) + file.readline(MAX_LINE_LENGTH + 1):
        lines = io.StringIO(block, newline="").readlines()
        if max(map(len, lines)) > MAX_LINE_LENGTH:
            fitting = list(takewhile(lambda line: len(line) <= MAX_LINE_LENGTH, lines))
            yield fitting
            raise InputError(f"line {done + len(fitting) + 1} is over the limit of {MAX_LINE_LENGTH:,} characters")
        done += len(lines)
        if max_lines and done > max_lines:
            raise InputError(f"over the limit of {max_lines:,} lines")
        yield lines


def _find_header(lines: Iterator[str], needed: Sequence[str]) -> tuple[int, str, list[str]]:
    """Its line number, delimiter and cells. A line with half of the names, and at least two, is a faulty header."""
    for number, line in enumerate(islice(lines, MAX_TITLE_LINES + 1), 1):
        for delimiter in _DELIMITERS:
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
            names = set(map(_plain, cells))
            missing = [name for name in needed if _plain(name) not in names]
            if not missing:
                return number, delimiter, cells
            if len(needed) - len(missing) >= max(len(needed) / 2, 2):
                near = get_close_matches(_plain(missing[0]), names - set(map(_plain, needed)), n=1, cutoff=0.75)
                hint = f" (is it misspelt as {near[0]!r}?)" if near else ""
                raise InputError(f"line {number}: the header has no column {missing[0]}{hint}")
    raise NoHeader(f"no header with the columns {', '.join(needed)}")


@lru_cache(maxsize=1024)
def _plain(cell: str) -> str:
    return "".join(filter(str.isalnum, cell)).lower()


def _number(cell: str) -> float:
    try:
        return float(cell)
    except ValueError:
        return np.nan
