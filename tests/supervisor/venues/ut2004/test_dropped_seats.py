"""A seat whose connection the server drops in mid-round, in our arena and on a UT2004 server."""

from contextlib import ExitStack

import numpy as np
import pytest
import trio

from tests.support.stock_server import Script, StockServer, Wire
from tests.support.tournaments import faults_in, raw_bot, seat
from tests.support.waiting import eventually
from tourney.agent import Bot
from tourney.gamebots.handshake import Role
from tourney.record.reader import TournamentReader
from tourney.supervisor.entrants.seats import bot_seat
from tourney.supervisor.rounds.phase import Phase
from tourney.supervisor.settings import Settings
from tourney.supervisor.tournament import Tournament
from tourney.supervisor.venues.arena_process import ArenaProcess


class Roamer(Bot):
    def think(self):
        self.roam()


@pytest.fixture
def arenas(monkeypatch):
    started, set_up = [], ArenaProcess.set_up
    monkeypatch.setattr(ArenaProcess, "set_up", lambda arena, *rest: started.append(arena) or set_up(arena, *rest))
    return started


def kick(port, password, player_id):
    boss = Wire(port)
    with boss.socket:
        boss.ask("READY", f"PASSWORD {{Password {password}}}", f"KICK {{Id {player_id}}}")


def play(path, seats, name, control_port, kicks, *people, **settings):
    """Gives the time at which the seat was last kicked."""
    kicked_at = []

    async def during(round_):
        alias_table, alias = round_.alias_table, round_.aliases[name]
        entrant, opaque_id = round_.entrants[alias_table.by_seat.index(alias)], alias_table.opaque_ids[alias]
        await eventually(lambda: round_.phase is Phase.PLAYING and entrant.playing)
        for _ in range(kicks):
            old = alias_table.real_by_opaque[opaque_id]
            await trio.to_thread.run_sync(kick, control_port(), round_.plan.password, old)
            await eventually(
                lambda old=old: entrant.out or (alias_table.real_by_opaque[opaque_id] != old and entrant.playing)
            )
        kicked_at.append(round_.played)
        await eventually(lambda: round_.played > kicked_at[0] + 4)
        round_.end_early()

    settings = Settings(rounds=1, minutes=5, speed=3, out=path, seed=1, stand_ins=0, **settings)
    assert Tournament(settings, seats).play(lambda _: None, lambda: False, Script(during, *people)).complete
    return kicked_at[0]


def faults_of(path):
    [faults] = faults_in(path)
    return [(fault.player, fault.kind) for fault in faults if fault.kind != "lagging"]


def poses_after(path, name, time):
    with TournamentReader(path) as file:
        poses = np.concatenate(list(file.track(file.rounds[0], "poses")))
        return poses[(poses["t"] > time) & (poses["player"] == [player.name for player in file.players].index(name))]


@pytest.mark.parametrize(("venue", "entrant"), [("arena", "ours"), ("stock", "ours"), ("stock", "program")])
def test_a_dropped_seat_is_opened_again_and_its_bot_plays_on(tmp_path, arenas, venue, entrant):
    first = seat("one", Roamer) if entrant == "ours" else bot_seat(raw_bot("good", name="one"), tmp_path)
    seats, path = [first, seat("two", Bot)], tmp_path / "t.db"
    with ExitStack() as stack:
        if venue == "stock":
            server = stack.enter_context(StockServer(password="s3cret"))
            back_at = play(path, seats, "one", lambda: server.ports[Role.CONTROL], 1, **server.settings)
        else:
            back_at = play(path, seats, "one", lambda: arenas[0].ports[Role.CONTROL], 2, maps=("DM-Hollow",))

    poses = poses_after(path, "one", back_at)
    assert (np.hypot(poses["vx"], poses["vy"]) > 100).any(), "it ran again, on record under its own name"
    assert faults_of(path) == [("one", "dropped")] * (2 if venue == "arena" else 1)


def test_a_person_whose_character_is_dropped_gets_another(tmp_path, arenas):
    path, seats = tmp_path / "t.db", [seat("one", Bot)]

    back_at = play(path, seats, "Ada", lambda: arenas[0].ports[Role.CONTROL], 1, "Ada", maps=("DM-Hollow",))

    assert len(poses_after(path, "Ada", back_at)) > 0
    assert faults_of(path) == [("Ada", "dropped")]
