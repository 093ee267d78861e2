import io

import pytest

from tourney.errors import InputError
from tourney.files.csv_tables import CsvRows, NoHeader, read_columns

NEEDED = ("PlayerName", "x", "y")


def rows_of(text):
    return CsvRows(io.StringIO(text, newline=""), NEEDED, optional=("z", "w"))


@pytest.mark.parametrize("delimiter", ",;\t|")
def test_the_header_is_found_under_a_title_whatever_its_case_order_and_punctuation(delimiter):
    rows = rows_of("Monday, x\n\nY,note, Player name,Z,x,#\n2,,ann,3,1,7\n".replace(",", delimiter))
    assert (rows.delimiter, rows.places) == (delimiter, {"PlayerName": 2, "x": 4, "y": 0, "z": 3})
    assert [(rows.line, row) for row in rows] == [(4, ["2", "", "ann", "3", "1", "7"])]


def test_empty_rows_and_repeated_headers_are_counted_but_rows_that_start_like_them_are_given():
    rows = rows_of("PlayerName,x,y\n\n , ,\n,,,,,\nPLAYERNAME,X,Y\nPlayerName,1,2\n,3,4\nann,5,6,,\n")
    assert [row[1] for row in rows] == ["1", "3", "5"]
    assert (rows.empty_rows, rows.repeated_headers) == (3, 1)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("PlayerNane,x,y\na,1,2\nPlayerName,x,y\n", r"line 1: the header has no column PlayerName \(is it misspelt"),
        ("Title\nPlayerName,x,y,z,Z\n", "line 2: the header has the column z twice"),
        ("PlayerName,x,y\na,1\n", "line 2: the header has 3 columns, but this row has 2"),
        ("PlayerName,x,y\na,1,2,3\n", "line 2: the header has 3 columns, but this row has 4"),
        ('PlayerName,x,y,note\na,1,2,"open\nb,3,4,\n', "line 3: unexpected end of data"),
        ("PlayerName,x,y\n" + "9" * 10_001, "line 2 is over the limit of 10,000 characters"),
    ],
    ids=["misspelt", "twice", "short row", "long row", "open quote", "long line"],
)
def test_a_fault_is_refused_with_its_line(text, message):
    with pytest.raises(InputError, match=message):
        list(rows_of(text))


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_long_file_keeps_its_rows_and_line_numbers_wherever_a_block_ends(ending):
    for shift in range(7):
        rows = rows_of(f"PlayerName,x,y{ending}" + "a" * shift + f"a,1,2{ending}" * 12_000)
        assert [(rows.line, row[2]) for row in rows] == [(line, "2") for line in range(2, 12_002)]


def test_a_title_has_at_most_100_lines():
    assert list(rows_of("title\n" * 100 + "PlayerName,x,y\n")) == []
    with pytest.raises(NoHeader):
        rows_of("title\n" * 101 + "PlayerName,x,y\n")


def test_the_limit_of_lines_is_exact(tmp_path):
    (path := tmp_path / "a.csv").write_text("x;y\n1,5;2\n3;4\n")
    assert read_columns(path, ("x", "y"), max_lines=3).numbers("x").tolist() == [1.5, 3]
    with pytest.raises(InputError, match=r"a\.csv: over the limit of 2 lines"):
        read_columns(path, ("x", "y"), max_lines=2)


def test_an_extra_column_that_differs_only_in_punctuation_is_passed_over():
    assert rows_of("x',PlayerName,x,y,y'\n0,a,1,2,3\n").places == {"PlayerName": 1, "x": 2, "y": 3}
