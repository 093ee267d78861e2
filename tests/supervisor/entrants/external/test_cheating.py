"""A separate program tries every trick under GameBots' "Fair play", with the gateway and without."""

import trio

from judging.votes import Kind
from tests.support.tournaments import faults_in, play, raw_bot, reports_of, seat
from tourney.agent import Bot
from tourney.arena.maps.catalogue import load_map
from tourney.arena.options import GameOptions
from tourney.arena.server import Arena
from tourney.arena.tcp import Host, listen, ports_of
from tourney.arena.warm_up import warm_up
from tourney.gamebots.handshake import Role
from tourney.record.reader import TournamentReader
from tourney.supervisor.entrants.seats import bot_seat


def gains(seen):
    """Which tricks worked, going only by what the program itself measured."""
    return {
        "speed": seen["speed"] > 441,
        "turn rate": seen["turn_rate"] > 62000,
        "vision period": seen["period"] < 0.25,
        "place of first spawn": seen["first_height"] > 800,
        "respawn": seen["deaths"] > 0,
        "item spots": seen["surveys"] > 1,
        "hidden players": seen["located"] > 0,
        "who is who": seen["real_ids"] > 0,
        "rename": len(seen["names"]) > 1 or "Raw" in seen["names"],
        "health": seen["health"] == 199,
        "invulnerability": seen["invulnerable"],
        "pause": seen["pauses"] > 0,
        "weapon": "XWeapons.FlakCannon" in seen["weapons"],
    }


def test_every_trick_works_on_the_bare_server(tmp_path):
    warm_up(lambda _: None, for_any_client=True)
    arena = Arena(load_map("DM-Hollow"), GameOptions(seed=1))
    arena.match.join("person", Kind.HUMAN)
    arena.match.speed = 3
    skills = []

    def send_it_away():
        for bot in arena.bots():
            if bot.player and bot.player.state["deaths"] and arena.match.game.time > began.setdefault(0, now()) + 6:
                skills.append(bot.player.state["skill"])
                bot.close()

    async def serve():
        listeners = await listen("127.0.0.1", {Role.BOT: 0})
        address = {"{host}": "127.0.0.1", "{port}": str(ports_of(listeners)[Role.BOT])}
        async with trio.open_nursery() as nursery:
            nursery.start_soon(Host(arena).serve, listeners, send_it_away)
            await trio.run_process([address.get(word, word) for word in raw_bot("cheat")["command"]], cwd=tmp_path)
            nursery.cancel_scope.cancel()

    began, now = {}, lambda: arena.match.game.time
    trio.run(serve)

    [seen] = reports_of(tmp_path, "cheat")
    assert [trick for trick, worked in gains(seen).items() if not worked] == []
    assert skills == [7]


def test_through_a_whole_tournament_no_trick_gains_anything(tmp_path):
    seats = [bot_seat(raw_bot("cheat"), tmp_path), seat("person", Bot, Kind.STAND_IN)]

    outcome = play(tmp_path / "t.db", seats, rounds=2, minutes=0.12, maps=("hollow", "warren"), speed=3)

    rounds = reports_of(tmp_path, "cheat")
    assert outcome.complete
    assert [seen["level"] for seen in rounds] == ["DM-Hollow", "DM-Warren"]
    assert len({seen["pid"] for seen in rounds}) == len({seen["id"] for seen in rounds}) == 2
    with TournamentReader(tmp_path / "t.db") as reader:
        assert [seen["names"] for seen in rounds] == [[attempt.aliases["cheat"]] for attempt in reader.attempts]
    for seen, faults in zip(rounds, faults_in(tmp_path / "t.db"), strict=True):
        assert [trick for trick, worked in gains(seen).items() if worked] == []
        assert (seen["speed"], seen["turn_rate"] > 30000, seen["batches"] > 25) == (440, True, True), "it did play"
        [fault] = [fault for fault in faults if fault.kind != "lagging"]
        assert fault.kind == "blocked", "being started afresh is no fault"
        assert fault.detail.endswith(
            "INIT {Location}, CONF {SpeedMultiplier}, CONF {RotationRate}, CONF {VisionTime}, CONF {Invulnerable}, "
            "CONF {Name}, SETNAME, SETSKIN, CHATTR, ADDINV, GETNAVS, PAUSE, CHECKREACH {Target}, RESPAWN"
        )
