"""What goes wrong with a UT2004 server, before a tournament and during one."""

import socket
import time
from contextlib import ExitStack

import pytest
import trio

from tests.support.stock_server import HOST, Script, StockServer, on_ut2004, wires
from tests.support.tournaments import seat
from tests.support.waiting import eventually
from tourney.agent import Bot
from tourney.cli import main
from tourney.errors import InputError
from tourney.gamebots.handshake import Role
from tourney.record.reader import TournamentReader
from tourney.supervisor.rounds.phase import Phase
from tourney.supervisor.settings import Settings


def play(server, path, during, *people, should_stop=lambda: False, timeouts=None, **settings):
    notes = []
    settings = server.settings | {"rounds": 1, "minutes": 0.05, "speed": 3, "out": path, "stand_ins": 0} | settings
    tournament = on_ut2004(Settings(**settings), [seat("one", Bot), seat("two", Bot)], **timeouts or {})
    return tournament.play(lambda _: None, should_stop, Script(during, *people), notes.append), notes


def spoilers(path):
    with TournamentReader(path) as file:
        faults = [fault for attempt in file.attempts for fault in file.faults(attempt) if fault.kind != "lagging"]
        assert {(fault.player, fault.kind) for fault in faults} <= {("server", "spoiled")}, "no bot is blamed"
        return [(attempt.spoiled, attempt.finished) for attempt in file.attempts], [fault.detail for fault in faults]


def once(sabotage):
    """Sabotages the first attempt at a round, after a ballot, and lets the next be."""
    rounds = []

    async def during(round_):
        rounds.append(round_)
        await round_.reached(Phase.PLAYING)
        if len(rounds) == 1:
            round_.cast_ballot("one", round_.aliases["two"], True)
            with trio.CancelScope(shield=True):
                await sabotage()
        else:
            round_.end_early()

    return during


def test_a_server_that_dies_in_mid_round_is_waited_for_and_the_round_played_again(tmp_path):
    with ExitStack() as stack:
        servers = [stack.enter_context(StockServer())]

        async def kill_and_restart():
            servers[0].kill()
            await trio.sleep(1)  # the length of the outage
            servers.append(stack.enter_context(StockServer(ports=servers[0].ports)))

        outcome, _ = play(servers[0], tmp_path / "t.db", once(kill_and_restart), maps=("DM-Yard",), minutes=5)
        assert servers[1].arena.match.game.level.name == "DM-Yard"
        assert (servers[1].arena.match.frag_limit, servers[1].arena.time_limit) == (25, 120)
    states, [why] = spoilers(tmp_path / "t.db")
    assert (outcome.complete, states) == (True, [(True, False), (False, True)])
    assert "the server has stopped" in why
    with TournamentReader(tmp_path / "t.db") as file:
        assert [len(file.tags(attempt)) for attempt in file.attempts] == [1, 0]
        assert file.results().players[0].accuracy is None


def test_a_server_that_falls_silent_spoils_the_round(tmp_path):
    with StockServer() as server:

        async def freeze():
            await trio.to_thread.run_sync(server.call, lambda: time.sleep(3))

        outcome, _ = play(server, tmp_path / "t.db", once(freeze), timeouts={"ping_interval": 0.1}, minutes=5)
    states, whys = spoilers(tmp_path / "t.db")
    assert (outcome.complete, states[0]) == (True, (True, False))
    assert "silent" in whys[0]


def test_a_match_that_somebody_else_ends_is_spoiled_and_the_closed_ports_are_opened_again(tmp_path):
    with StockServer() as server:

        def end_the_match():
            match = server.arena.match
            match.frag_limit, next(iter(match.game.participants.values())).state["score"] = 5, 5

        async def sabotage():
            server.call(end_the_match)

        outcome, _ = play(server, tmp_path / "t.db", once(sabotage), minutes=5)
        assert server.arena.match.game.level.name == "DM-Hall"
    states, [why] = spoilers(tmp_path / "t.db")
    assert (outcome.complete, states) == (True, [(True, False), (False, True)])
    assert "ended the match itself" in why


@pytest.mark.parametrize("failure", ["closed", "endless"])
def test_a_bot_port_that_fails_is_not_blamed_on_the_bots_nor_waited_for_for_ever(tmp_path, failure):
    tries = []
    with StockServer() as server:

        async def during(round_):
            tries.append(round_)
            if len(tries) == 1 and failure == "closed":
                server.call(server.arena.match.locked.add, Role.BOT)
            elif len(tries) == 1:  # the gateway has no password to give, so the handshake goes no further
                with wires(server) as connect:
                    boss = connect(Role.CONTROL, "READY", "SETPASS {Password new}")
                    try:
                        await trio.sleep_forever()
                    finally:
                        boss.ask("SETPASS")
            await round_.reached(Phase.PLAYING)
            round_.end_early()

        outcome, _ = play(server, tmp_path / "t.db", during, timeouts={"bot_handshake": 4}, minutes=5)
    assert (outcome.complete, len(tries)) == (True, 2)
    assert spoilers(tmp_path / "t.db") == ([(False, True)], [])


def test_an_observer_that_fails_before_the_start_and_a_pause_of_the_bots_alone_are_on_record(tmp_path):
    with StockServer() as server, wires(server) as connect:

        async def during(round_):
            server.call(server.arena.match.locked.add, Role.OBSERVER)
            with server.visit(round_.aliases["Ada"]):
                await round_.reached(Phase.PLAYING)
                boss = connect(Role.CONTROL, "READY", "PAUSE {PauseBots True}")
                await trio.to_thread.run_sync(boss.until, "RESUMED")
                round_.end_early()
                await trio.sleep_forever()

        play(server, tmp_path / "t.db", during, "Ada", timeouts={"observer_retry": 0.01}, minutes=5)
    with TournamentReader(tmp_path / "t.db") as file:
        faults = {(fault.player, fault.kind) for fault in file.faults(file.rounds[0])}
    assert faults >= {("Ada", "unobserved"), ("server", "paused")}


def test_a_pause_stops_the_round_and_stopping_puts_everything_back(tmp_path):
    stop = []
    with StockServer() as server:

        async def during(round_):
            await round_.reached(Phase.PLAYING)
            match = server.arena.match
            assert (match.frag_limit, match.time_limit, match.speed) == (999_999, 999_999, 3)
            round_.pause(True)
            await eventually(lambda: match.paused)
            await eventually(lambda: round_.played > match.game.time - round_.referee.started_at - 0.2)
            stop.append(True)

        outcome, _ = play(server, tmp_path / "t.db", during, should_stop=lambda: bool(stop), minutes=5)
        match = server.arena.match
        assert (match.paused, match.frag_limit, server.arena.time_limit, match.speed) == (False, 25, 120, 1)
    assert (outcome.complete, outcome.error, outcome.results.cut_short) == (False, None, True)


def test_a_person_who_is_late_watches_or_drops_out_is_told_what_to_do(tmp_path):
    with StockServer() as server:

        async def during(round_):
            alias = round_.aliases["Ada"]
            with server.visit(f"{alias}?SpectatorOnly=1"):
                await eventually(lambda: "only watching" in round_.notices.get("Ada", ""))
            await eventually(lambda: round_.notices["Ada"].endswith(f"?Name={alias}"))
            assert round_.phase is Phase.JOINING
            round_.hurry()
            await round_.reached(Phase.PLAYING)
            for name in ("Ada", alias.upper()):  # first by renaming, then by joining again
                with server.visit(name) as visitor:
                    visitor.sendall(f"{alias}\n".encode())
                    await eventually(lambda: "Ada" not in round_.notices)
                    await eventually(lambda: any(player.observers for player in server.arena.match.game.by_id.values()))
                await eventually(lambda: "Ada" in round_.notices)
            round_.end_early()

        outcome, _ = play(server, tmp_path / "t.db", during, "Ada", minutes=5)
    with TournamentReader(tmp_path / "t.db") as file:
        assert outcome.complete
        assert ("Ada", "missing") in [(fault.player, fault.kind) for fault in file.faults(file.rounds[0])]


def test_a_round_starts_in_the_end_without_those_who_never_come_or_are_removed(tmp_path):
    async def during(round_):
        await eventually(lambda: len(round_.notices) == 2)
        round_.dismiss("Bo")
        await round_.reached(Phase.PLAYING)
        assert list(round_.notices) == ["Ada"]
        round_.end_early()

    with StockServer() as server:
        play(server, tmp_path / "t.db", during, "Ada", "Bo", timeouts={"people": 1}, minutes=5)
    with TournamentReader(tmp_path / "t.db") as file:
        assert [fault.player for fault in file.faults(file.rounds[0]) if fault.kind == "missing"] == ["Ada"]


def test_a_second_tournament_is_kept_off_the_server(tmp_path):
    with StockServer() as server:

        async def during(round_):
            await round_.reached(Phase.PLAYING)
            with pytest.raises(InputError, match="another tournament is using the server"):
                await trio.to_thread.run_sync(play, server, tmp_path / "second.db", during)
            assert server.arena.match.frag_limit == 999_999
            round_.end_early()

        assert play(server, tmp_path / "t.db", during, minutes=5)[0].complete
    assert not (tmp_path / "second.db").exists()


def test_a_server_without_headroom_is_named_as_the_cause(tmp_path):
    with StockServer(max_players=2) as server:
        outcome, _ = play(server, tmp_path / "t.db", lambda _: trio.sleep_forever())
    assert "MaxPlayers=3" in str(outcome.error)


@pytest.fixture(scope="module")
def guarded():
    with StockServer(password="s3cret") as server, socket.socket() as unused:
        unused.bind((HOST, 0))
        yield server, unused.getsockname()[1]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("", "asks for a password: give it with --password"),
        ("--password S3CRET", "refused the password"),
        ("--password {x}", "without braces"),
        ("--password s3cret --maps DM-Hall,DM-Yarn", "Nearest: 'DM-Yard'"),
        ("--password s3cret --rules cec2011", "only our arena has"),
        ("--password s3cret --stand-ins 20 --natives 11", "room for 31"),
        ("--password s3cret --server-ports C,B,O", "this is not the control port"),
        ("--password s3cret --server-ports O,C,B", "says HELLO_OBSERVER"),
        ("--password s3cret --server-ports B,X,O", "nothing is listening there"),
        ("--password s3cret --server-ports X,C,O", "cannot reach the bot port"),
    ],
)
def test_what_is_wrong_at_the_start_is_refused_with_nothing_written_or_changed(guarded, flags, cause, tmp_path, capsys):
    server, unused = guarded
    ports = dict(zip("BCO", server.ports.values(), strict=True)) | {"X": unused}
    flags, _, order = flags.partition(" --server-ports ")
    numbers = ",".join(str(ports[letter]) for letter in (order or "B,C,O").split(","))
    arguments = ["--server", HOST, "--server-ports", numbers, "--bots", "hunter", "--out", str(tmp_path / "t.db")]
    assert main(["run", *arguments, *flags.split()]) == 2
    assert cause in capsys.readouterr().err
    assert not list(tmp_path.iterdir())
    with wires(server) as connect:
        heard = connect(Role.CONTROL, "READY", "PASSWORD {Password s3cret}").heard
    assert any(line.endswith("{FragLimit 25} {TimeLimit 120}") for line in heard)
