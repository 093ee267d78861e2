from hypothesis import given, settings
from hypothesis import strategies as st

from tourney.processes.lines import LineBuffer


@settings(derandomize=True)
@given(st.lists(st.text("ab\n", max_size=9).map(str.encode), max_size=8))
def test_however_the_bytes_arrive_each_line_comes_once_and_a_long_one_is_cut(pieces):
    buffer = LineBuffer(longest=4)
    lines = [line for piece in (*pieces, b"\n") for line in buffer.feed(piece)]
    assert lines == [line[:5] for line in b"".join(pieces).split(b"\n")]


def test_a_line_that_never_ends_is_given_out_once_it_is_too_long():
    buffer = LineBuffer(longest=4)
    assert [buffer.feed(b"abc") for _ in range(4)] == [[], [b"abcab"], [], []]
