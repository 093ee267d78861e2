import random

import pytest

from tourney.gamebots import commands as c
from tourney.gamebots import messages as m
from tourney.gamebots.vocabulary import read_command, read_message

AWKWARD = [
    "", " ", "None", "True", "true", "0", "-0", "7", "+7", "1.", ".5", "1e3", "1_0", "nan", "inf", "٣", "999999999",
    "2147483648", "-99999999999.50", "1,2,3", "1.5,-2.25,0.00", "1,2", "1,2,3,4", "1, 2, 3", "1,2,9999999999", "a b",
    "a{b", "a}b", "a} {Id b",
]  # fmt: skip


@pytest.mark.parametrize(
    ("read", "sample"),
    [
        (read_message, m.Self("a", "b", name="c")),
        (read_message, m.Player("a", location=(1, 2, 3), name="b", weapon="c", firing=1)),
        (read_command, c.Move((1, 2, 3), (4, 5, 6), "a")),
        (read_command, c.Configure(name="a", vision_time=0.2, auto_trace=True)),
    ],
)
def test_a_line_reads_the_same_with_and_without_the_fast_parser(read, sample):
    rng = random.Random(1)
    for name in sample.attributes():
        for text in AWKWARD:
            kept = {key: value for key, value in sample.attributes().items() if key == name or rng.random() < 0.8}
            line = " ".join([sample.keyword, *(f"{{{key} {value}}}" for key, value in (kept | {name: text}).items())])
            # No fast parser takes a line with a space at its end. The reprs tell 1 from 1.0 and True.
            assert repr(read(line)) == repr(read(f"{line} ")), line
