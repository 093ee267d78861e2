import io

import pytest
from rich.console import Console

from tourney.terminal.legend import TERMS, legend_lines, with_legend
from tourney.terminal.text import say


def legend_after(text, encoding="utf-8", **options):
    file = io.TextIOWrapper(io.BytesIO(), encoding)
    console = Console(file=file, width=100)
    with with_legend(console, **options):
        say(console, text)
    file.seek(0)
    return [line.partition(": ")[0] for line in file.read().splitlines()[2:]]


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("native-skill3 fragged stand-in-1", ["frag", "native", "stand-in"]),
        ("Faults of rex: 3 of its 40 batches were out of date", ["batch", "fault"]),
        ("Counting the last tag as a vote", ["vote", "tag"]),
        ("Asks for a grant: cycle=0.2", ["grant", "cycle"]),
        ("By default, a devoted alternative stage", []),
    ],
)
def test_only_the_terms_in_use_are_explained(text, terms):
    assert legend_after(text) == terms


def test_a_term_can_be_omitted():
    assert legend_after("Humanness by votes", omit=["humanness"]) == ["vote"]


def test_a_mark_is_explained_as_an_ascii_terminal_draws_it():
    assert legend_after("··━●━┊··", "ascii") == ["=o="]


@pytest.mark.parametrize("width", [20, 34, 80, 200])
def test_every_meaning_is_whole_and_fits(width):
    lines = ["".join(text for text, _ in line) for line in legend_lines(TERMS, width)]
    assert max(map(len, lines)) <= width
    words = "".join("".join(lines).split())
    assert all("".join(f"{term.name}: {term.meaning}".split()) in words for term in TERMS)
