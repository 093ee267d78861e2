"""What `run` refuses on the arena's imitation of the mod, and what `doctor` advises there."""

import pytest

from tests.support.mod_server import ModServer
from tests.support.stock_server import StockServer, wires
from tourney.cli import main
from tourney.gamebots.handshake import Role
from tourney.record.reader import TournamentReader

RUN = ["run", "--bots", "hunter", "--stand-ins", "0", "--rounds", "1", "--out", "t.db"]


@pytest.fixture(autouse=True)
def in_its_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ModServer(tmp_path_factory.mktemp("logs"), time_limit=10, frag_limit=0, password="s3cret") as server:
        server.all_flags = [*server.flags, "--password", "s3cret"]
        yield server


def said(capsys):
    return " ".join("".join(capsys.readouterr()).split())


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ("--rules deathmatch", "leave out --rules: the server has the BotPrize mod"),
        ("--natives 1", "leave out --natives"),
        ("--native-skills 2", "leave out --native-skills"),
        ("--speed 2", "leave out --speed"),
        ("--maps DM-Yard", "leave out --maps"),
        ("--user-logs nowhere", "nowhere is no folder"),
        ("--user-logs .", "has no log of the BotPrize mod"),
    ],
)
def test_a_setting_that_cannot_hold_is_refused(server, flags, expected, tmp_path, capsys):
    assert main([*RUN, *server.all_flags, *flags.split()]) == 2
    assert expected in said(capsys)
    assert not (tmp_path / "t.db").exists()


def test_the_doctor_finds_no_problem_and_gives_none_of_a_stock_servers_advice(server, capsys):
    assert main(["doctor", *server.all_flags, "--user-logs", str(server.user_logs)]) == 0
    text = said(capsys)
    for expected in ("with the BotPrize mod", "a match of 10 min", "the vote log can be read", "follows a player"):
        assert expected in text
    for wrong in ("bAllowPause", "bAllowObservingServer", "ballots", "blind", "lifts"):
        assert wrong not in text


def test_the_doctor_keeps_out_of_a_match_and_says_what_to_do_without_the_log(server, capsys):
    with wires(server) as connect:
        connect(Role.BOT, "READY", "PASSWORD {Password s3cret}", "INIT {Name Early}")
        assert main(["doctor", *server.all_flags, "--maps", "DM-Yard"]) == 1
    text = said(capsys)
    for expected in ("joining, which would disturb", "no order to change the map", "as --user-logs", "tourney merge"):
        assert expected in text


def test_matches_without_a_time_limit_are_refused_with_the_fix(tmp_path, capsys):
    with ModServer(tmp_path / "logs", time_limit=0) as server:
        assert main([*RUN, *server.flags]) == 2
    assert "no time limit: start it with ?TimeLimit=10?GoalScore=0" in said(capsys)


@pytest.mark.parametrize(("folder", "is_found"), [("UserLogs", True), ("elsewhere", False)])
def test_the_log_is_found_beside_a_server_on_this_machine_or_else_merge_is_named(folder, is_found, tmp_path, capsys):
    with ModServer(tmp_path / folder, speed=20, time_limit=1) as server:
        assert main([*RUN, *server.flags, "--botprize-mod"]) == 0
    with TournamentReader(tmp_path / "t.db") as file:
        assert ("unlogged" not in [fault.kind for fault in file.faults(file.rounds[0])]) == is_found
    assert ("run: tourney merge t.db UserLogs" not in said(capsys)) == is_found


def test_our_arena_with_its_judging_gun_is_not_taken_for_the_mod(tmp_path, capsys):
    with StockServer(judging=True) as server:
        assert main([*RUN, *server.flags, "--botprize-mod"]) == 2
        assert "does not run the BotPrize mod" in said(capsys)
        assert main([*RUN, *server.flags, "--user-logs", "."]) == 2
        assert "user-logs does nothing without the BotPrize mod" in said(capsys)
        assert main([*RUN, *server.flags, "--minutes", "0.05", "--speed", "8"]) == 0
    with TournamentReader(tmp_path / "t.db") as file:
        assert file.on_stock_server


def test_the_ini_is_not_blamed_for_what_the_mod_switches_off(tmp_path, capsys):
    (tmp_path / "GameBots2004.ini").write_text("[GameBots2004.ControlConnection]\nbAllowPause=False\n")
    assert main(["doctor", "--ini", "GameBots2004.ini"]) == 1
    assert "bAllowPause" in said(capsys)
    assert main(["doctor", "--ini", "GameBots2004.ini", "--botprize-mod"]) == 0
    assert "no risky setting" in said(capsys)
