import json

import pytest

from judging.votes import Kind
from tests.support.fights.duels import crowd, duel, rows_of, write_rows
from tourney.cli import main


@pytest.fixture
def fights(capsys):
    def run(*arguments):
        return main(["judge", "fights", *map(str, arguments)]), *capsys.readouterr()

    return run


@pytest.fixture(scope="module")
def people(tmp_path_factory):
    """Four people, in files that do not say who is human."""
    folder = tmp_path_factory.mktemp("people")
    for number, match in enumerate(crowd(0, 2, rate=10)):
        write_rows(folder / f"{number}.csv.gz", rows_of(match, kinds=False))
    return folder


@pytest.fixture(scope="module")
def rehearsal(tmp_path_factory):
    match = duel(9, ("[b]$robot$", "extra"), (0.1, 6), (Kind.BOT, Kind.STAND_IN), seconds=40, rate=20)
    return write_rows(tmp_path_factory.mktemp("rehearsal") / "duel.csv", rows_of(match))


def test_a_bot_is_caught_with_the_floor_the_reasons_and_a_plot(fights, rehearsal, people, tmp_path):
    status, out, _ = fights(rehearsal, "--people", people, "--plot", tmp_path / "aim.svg")
    assert status == 0
    assert next(line for line in out.splitlines() if line.startswith("[b]$robot$")).split()[1] == "1.00"
    for words in ("people against people", "extra (synthetic stand-in)", "What gave [b]$robot$ away", "error"):
        assert words in out
    drawn = (tmp_path / "aim.svg").read_text(encoding="utf-8")
    assert all(words in drawn for words in ("[b]$robot$", "extra (synthetic)", "a typical fight of a person"))
    assert "already exists" in fights(rehearsal, "--people", people, "--plot", tmp_path / "aim.svg")[2]


def test_a_tested_person_is_not_among_the_people(fights, people):
    found = json.loads(fights(people, "--people", people, "--players", "P0", "--json")[1])
    (player,) = found["players"]
    assert (player["name"], player["people"]["players"], found["yardstick"]["people"]["players"]) == ("p0", 3, 2)
    assert player["low"] <= player["auc"] <= player["high"]


def test_players_together_are_held_out_whole(fights, rehearsal, people):
    found = json.loads(fights(rehearsal, "--people", people, "--together", "--json")[1])
    assert (found["players"], found["together"]["player"]["players"], found["together"]["synthetic"]) == ([], 2, True)


def test_what_cannot_be_tested_is_refused_with_the_reason(fights, rehearsal, people, tmp_path):
    brief = write_rows(tmp_path / "brief.csv", rows_of(duel(5, seconds=6)))
    for arguments, message in [
        ((people, "--people", rehearsal), "stand-ins are synthetic"),
        ((brief, "--people", people), "cannot test ann: it takes 10 windows of fighting"),
        ((rehearsal, "--people", brief), "it takes 2 other people"),
        ((rehearsal, "--people", people, "--players", "rob"), "unknown player 'rob'"),
        ((rehearsal, "--people", people, "--plot", "a.pdf"), "must end in .png or .svg"),
        (("--people", people, rehearsal), "name the files to test before --people"),
    ]:
        status, _, errors = fights(*arguments)
        assert (status, message in " ".join(errors.split())) == (2, True), errors
