"""Programs at a gateway port, one at a time, against an arena in this process."""

import socket
import subprocess
import sys
from contextlib import closing

import pytest

from tests.support.public_data import PUBLIC_DATA, needs_public_data
from tests.support.tournaments import RAW_BOT, raw_bot, reports_of
from tourney.errors import InputError
from tourney.gamebots import commands as c
from tourney.processes.child import ChildProcess
from tourney.supervisor.bot_check import CheckGame, Failure
from tourney.supervisor.entrants.seats import bot_seat
from tourney.supervisor.entrants.session import SessionStage
from tourney.supervisor.venues.lockstep import take_turn


def check_game(entry, folder):
    return closing(CheckGame(bot_seat(entry, folder), "DM-Hollow", None))


def join(game):
    game.play_until(lambda: game.entrant.session.stage is SessionStage.RESUMING)
    game.begin()


def python(code):
    return {"command": [sys.executable, "-S", "-c", code, "{port}"]}


@pytest.mark.parametrize(
    ("entry", "kind", "told"),
    [
        (python("raise SystemExit('no map file')"), "no-start", "no map file\nit exited with status 1"),
        (python("import time; time.sleep(60)") | {"start-timeout": 0.3}, "no-start", "had not connected to port"),
        (raw_bot("shy", start_timeout=2), "no-start", "had not sent INIT after 2 s"),
        (raw_bot("lf"), "babble", "LF alone"),
        (raw_bot("crash"), "crash", "RuntimeError: out of cheese\nit exited with status 1"),
        (raw_bot("hang", hang_timeout=0.5), "hang", "about to hang\nit sent nothing in 0.5 s"),
        (raw_bot("flood"), "flood", "over 1000 commands"),
        (raw_bot("babble"), "babble", "not commands"),
        (raw_bot("endless"), "babble", "a line is longer than"),
        (raw_bot("slow", hang_timeout=1), "slow", "does not read"),
        (raw_bot("six"), "crash", "about to six\nConnectionException: the server is full\nshutting down"),
        (raw_bot("six"), "crash", "shutting down\nit opened 5 extra connections, which were refused: a seat is for"),
        (raw_bot("leave"), "disconnected", "about to leave"),
        (raw_bot("drop"), "disconnected", "it closed its connection"),
    ],
)
def test_each_fault_is_told_apart_and_comes_with_the_output(tmp_path, entry, kind, told):
    with check_game(entry, tmp_path) as game, pytest.raises(Failure):  # noqa: PT012
        join(game)
        game.play_until(lambda: False, 30)

    assert game.entrant.faults[0][0] == kind
    assert told in game.entrant.faults[0][1]


def test_a_restarted_program_takes_over_the_same_character(tmp_path):
    with check_game(raw_bot("leave"), tmp_path) as game:
        join(game)
        player = game.connection.player
        player.state["score"] = 7
        for _ in range(2):
            with pytest.raises(Failure):
                game.play_until(lambda: False, 30)
            game.entrant.faults.clear()

        assert (game.connection.player, player.state["skill"]) == (player, 2)
        assert player.state["score"] >= 7
    first, second = reports_of(tmp_path, "leave")
    assert first["pid"] != second["pid"]
    assert all(first[key] == second[key] for key in ("id", "names", "port", "weapons"))
    assert first["real_ids"] == second["real_ids"] == 0


def test_a_pause_is_not_a_hang_and_neither_is_being_dead(tmp_path):
    with check_game(raw_bot("quiet", hang_timeout=1.5), tmp_path) as game:
        join(game)
        game.connection.receive(c.Configure(manual_spawn=True))
        game.play_until(lambda: game.entrant.session.batches)
        game.kill()
        game.play_until(lambda: False, 1.8)
        game.connection.receive(c.Respawn())
        game.play_until(lambda: game.entrant.session.batches > 1)
        game.arena.match.pause(True, None)
        turns = iter(range(70, -1, -1))
        game.play_until(lambda: not next(turns))
        game.arena.match.pause(False, None)
        game.play_until(lambda: game.entrant.session.batches > 2)

        with pytest.raises(Failure, match="hang"):
            game.play_until(lambda: False, 30)


def greeting(game, port, source="127.0.0.1"):
    with socket.create_connection(("127.0.0.1", port), source_address=(source, 0)) as client:
        client.setblocking(False)
        while True:
            take_turn(game.entrant, game.connection, 0.0)
            try:
                return client.recv(100)
            except BlockingIOError:
                pass


FULL = b"HELLO_BOT {ServerFull True}\r\n"


def test_nobody_else_can_take_a_commands_seat_while_it_starts_or_plays(tmp_path):
    seat = bot_seat(raw_bot("late"), tmp_path)
    with closing(CheckGame(seat, "DM-Hollow", None)) as game:
        assert greeting(game, seat.external.seat_port.port) == FULL
        join(game)
        assert greeting(game, seat.external.seat_port.port) == FULL
        assert game.play_until(lambda: game.commands, 30)
        assert not game.entrant.driver.extra_connections, "a stranger's connection is not the bot's"


def test_an_extra_connection_is_told_of_though_the_program_plays_on(tmp_path):
    with check_game(raw_bot("twice"), tmp_path) as game:
        join(game)
        assert game.play_until(lambda: game.entrant.driver.extra_connections, 30)

    told = "it opened 1 extra connection, which was refused: a seat is for one bot, so start only one"
    assert ("blocked", told) in game.entrant.faults


def test_a_reserved_seat_keeps_its_port_and_is_not_for_a_rival_that_we_launched(tmp_path):
    seat = bot_seat("reserved:name=lab", tmp_path)
    command = [sys.executable, "-S", RAW_BOT, "127.0.0.1", str(seat.external.seat_port.port), "fair"]
    assert (seat.invitation, seat.needs_real_time) == (f"127.0.0.1 port {seat.external.seat_port.port}", True)

    for level in ("DM-Hollow", "DM-Warren"):
        with closing(CheckGame(seat, level, None)) as game:
            rival = ChildProcess(command, tmp_path)
            game.play_until(lambda: rival.ended)  # noqa: B023
            assert "the seat is taken" in rival.output
            assert greeting(game, seat.external.seat_port.port) == b"HELLO_BOT\r\n", "trying the port is no fault"
            game.play_until(lambda: not game.entrant.driver.socket)
            by_hand = subprocess.Popen(command, cwd=tmp_path)
            join(game)
            assert game.play_until(lambda: game.commands, 30)
        assert by_hand.wait() == 0

    assert [seen["level"] for seen in reports_of(tmp_path, "fair")] == ["DM-Hollow", "DM-Warren"]


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")
def test_allow_names_the_one_address_that_may_connect(tmp_path):
    seat = bot_seat("reserved:allow=127.0.0.2", tmp_path)
    with closing(CheckGame(seat, "DM-Hollow", None)) as game:
        assert greeting(game, seat.external.seat_port.port) == FULL
        assert greeting(game, seat.external.seat_port.port, "127.0.0.2") == b"HELLO_BOT\r\n"


def test_a_command_is_split_into_words_without_a_shell_and_named_after_its_file(tmp_path):
    seat = bot_seat(f"'{sys.executable}' -X utf8 'my bots/Rex.py' $HOME {{host}}:{{port}}", tmp_path)
    assert (seat.name, seat.external.command[3:]) == ("Rex", ("my bots/Rex.py", "$HOME", "{host}:{port}"))


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ({"command": "java -jar bot.jar"}, "would not know where to connect"),
        ("nowhere {port}", "not on the PATH"),
        ("run.sh {port}", "write ./run.sh"),
        ("./run.sh {port}", "not executable"),
        ("./bot {port} > log", "without a shell"),
        ("./bot '{port}", "no closing quotation"),
        ({"command": []}, "a text or a list of texts"),
        ({"command": "a {port}", "program": "hunter"}, "unknown option of hunter 'command'"),
        ({"command": "a {port}", "hang_timout": 3}, "Nearest: 'hang_timeout'"),
        (raw_bot("fair", print_to="absent/log"), "folder that exists"),
        ("reserved:host=0.0.0.0", "set allow"),
        ("reserved:allow=192.0.2.1", "could not reach"),
        ("reserved:host=lab", "must be addresses"),
        ("reserved:port=70000", "port must be from"),
        ("reserved:print-to=log", "unknown option"),
        ("hunter:hang-timeout=3", "unknown option"),
    ],
)
def test_a_bad_entry_is_refused_before_play(tmp_path, entry, expected):
    (tmp_path / "run.sh").touch()
    with pytest.raises(InputError, match=expected):
        bot_seat(entry, tmp_path)


def test_two_seats_cannot_have_one_port():
    first = bot_seat("reserved")
    with pytest.raises(InputError, match="cannot open port"):
        bot_seat(f"reserved:port={first.external.seat_port.port}")


@needs_public_data
def test_all_that_a_real_pogamut_bot_was_recorded_sending_is_taken_without_fault(tmp_path):
    text = (PUBLIC_DATA / "protocol" / "pogamut-commands.txt").read_text(encoding="utf-8")
    parts = [part.splitlines()[1:] for part in text.split("# ") if part.startswith("bot")]
    lines = [line for part in parts for line in part if line != "DISCONNECT"]
    seat = bot_seat("reserved", tmp_path)
    with (
        closing(CheckGame(seat, "DM-Hollow", None)) as game,
        socket.create_connection(("127.0.0.1", seat.external.seat_port.port)) as pogamut,
    ):
        pogamut.sendall("".join(f"{line}\r\n" for line in lines[:3]).encode())
        join(game)
        alias = game.connection.player.name
        pogamut.sendall("".join(f"{line}\r\n" for line in [*lines[3:], "THROW"]).encode())
        assert game.play_until(lambda: game.commands[-1:] == [c.Throw()], 30)

    assert len(game.commands) > 40
    assert game.connection.player.name == alias
    assert "Hunter" not in alias
    assert [kind for kind, _ in game.entrant.faults] == ["blocked"]
