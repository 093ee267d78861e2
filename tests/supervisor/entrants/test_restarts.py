"""Back-off, and what a restarted bot is told. These bots are ours, so they run in this process."""

import numpy as np
import pytest

from judging.votes import Rules
from tests.support.tournaments import Brawler, faults_in, play, seat
from tourney.agent import Bot, Weapon
from tourney.gamebots import commands as c
from tourney.gamebots import messages as m
from tourney.supervisor.entrants.factory import seat_entrants
from tourney.supervisor.entrants.seats import Grant, person_seat
from tourney.supervisor.entrants.session import BotSession
from tourney.supervisor.gateway.aliases import draw_aliases
from tourney.supervisor.gateway.command_filter import MOST_CHANGES_OF_MIND
from tourney.supervisor.gateway.gateway import Gateway


def test_the_wait_before_a_restart_doubles_and_five_faults_end_the_bots_round(tmp_path):
    class Fragile(Bot):
        def think(self):
            raise RuntimeError("again")

    play(tmp_path / "t.db", [seat("fragile", Fragile), seat("sound")], rounds=2)

    for faults in faults_in(tmp_path / "t.db"):
        assert np.diff([fault.t for fault in faults]) == pytest.approx([1, 2, 4, 8], abs=0.5)


def test_half_a_minute_of_sound_play_is_forgiven(tmp_path):
    class Tiring(Bot):
        def __init__(self):
            self.thoughts = 0

        def think(self):
            self.thoughts += 1
            assert self.thoughts < 4 * 35

    play(tmp_path / "t.db", [seat("tiring", Tiring)], minutes=4)

    [faults] = faults_in(tmp_path / "t.db")
    assert [fault.t for fault in faults] == pytest.approx([35 + 36 * n for n in range(7)], abs=2)


def test_a_restarted_bot_has_its_alias_score_and_weapons_and_nobody_sees_it_go(tmp_path):
    runs, seen_by_others = [], set()

    class Collector(Bot):
        def on_spawn(self):
            carried = set(self.inventory.ids)
            runs.append((self.me.id, self.me.name, set(self.world.opponents), self.me.position, carried))

        def think(self):
            if len(self.inventory.ids) > 4 and len(runs) == 1:
                runs.append((self.me.position, set(self.inventory.ids)))
                raise RuntimeError("too heavy")
            if not self.navigator.busy:
                wanted = [i for i in self.world.available_items() if i.kind.weapon and self.can_use(i)]
                self.go_to(self.navigator.nearest(wanted)) if wanted else self.roam()

    class Bystander(Bot):
        def on_message(self, message):
            seen_by_others.add(message.keyword)

    play(tmp_path / "t.db", [seat("collector", Collector), seat("bystander", Bystander)])

    first, (place, weapons), second = runs
    assert first[:3] == second[:3]
    assert second[3] == pytest.approx(place, abs=150), "its character stopped where it was"
    assert second[4] == weapons > first[4] >= {Weapon.ASSAULT_RIFLE}
    assert not seen_by_others & {"LEFT", "JOIN", "KIL"}


def test_a_flood_in_process_is_cut_off(tmp_path):
    class Flooder(Brawler):
        def think(self):
            for _ in range(300):
                self.send(c.Ping())

    play(tmp_path / "t.db", [seat("flooder", Flooder)], minutes=0.1)

    assert {fault.kind for fault in faults_in(tmp_path / "t.db")[0]} == {"flood"}


def test_a_second_handshake_tells_nothing_new_of_the_items():
    session = BotSession(0.25)
    survey = [m.HandshakeStart(), m.NavPoint("spot", item_spawned=True), m.HandshakeEnd()]
    session.on_messages([m.HelloBot(), *survey])
    session.enter()
    session.on_messages(
        [m.Configured(), m.Inited("me"), m.Spawned(), m.BatchStart(1), m.NavPoint("spot", item_spawned=False)]
    )
    session.for_server.clear()

    session.greet()
    session.on_commands([c.Ready(), c.Configure(name="Hunter"), c.Init(), c.Jump()])
    session.on_messages([m.Self(), m.BatchEnd(1), m.BatchStart(2)])

    assert session.for_bot == [m.HelloBot(), *survey, m.Configured(), m.Inited("me"), m.Spawned(), m.BatchStart(2)]
    assert session.for_server == [c.Jump()]


def test_a_person_is_never_blamed():
    seats = [person_seat("Ada", "", "", on_ut2004=False)]
    entrant = seat_entrants(seats, {}, draw_aliases(1, 1), 1, Rules.BOTPRIZE2012, started=lambda: True)[0]
    entrant.batches = entrant.late_batches = 10
    entrant.fail("disconnected", "the server closed the connection")
    entrant.close()
    assert (entrant.out, entrant.faults) == (True, [])


def test_ballots_cannot_fill_the_file():
    alias_table = draw_aliases(2, 1)
    other = alias_table.opaque_ids[alias_table.by_seat[1]]
    gateway = Gateway(alias_table, 0, Grant(), Rules.BOTPRIZE2012, started=lambda: True, by_ballot=True)

    gateway.to_server([c.Vote(other, True)] * 200 + [c.Vote(other, False)])
    assert (gateway.take_ballots(), gateway.blocked) == ([c.Vote(other, True), c.Vote(other, False)], [])
    gateway.to_server([c.Vote(other, True), c.Vote(other, False), c.Vote("nobody")] * 200)
    changes_of_mind = 1 + len(gateway.take_ballots())
    assert (changes_of_mind, gateway.blocked) == (MOST_CHANGES_OF_MIND, ["VOTE"])
