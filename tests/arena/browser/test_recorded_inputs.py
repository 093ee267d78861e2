"""People's keys and mouse, from the browser port to the tournament file, and out of it again."""

import numpy as np
import pytest

from judging.votes import Kind, Rules
from tests.support.arena.browser_rig import BrowserRig
from tourney.arena.journal import Journal
from tourney.cli import main
from tourney.record.facts import PlayerRecord
from tourney.record.reader import TournamentReader
from tourney.record.writer import TournamentWriter
from tourney.tracks import INPUT


def test_each_tick_of_a_person_is_a_row_and_a_bot_has_none():
    rig = BrowserRig(recording=True)
    rig.bot(500, 0)
    person = rig.person()
    rig.match.dispatcher.take_journal()
    person.send(forward=1, right=-1, yaw=1000.5, pitch=-200, walk=True, fire=2, jump=True, dodge=3, weapon=1)
    rig.tick()
    first_ended = rig.game.time
    rig.tick()

    sent, guessed = Journal.from_line(rig.match.dispatcher.take_journal().to_line()).tracks["inputs"]
    assert dict(zip(INPUT.names, sent.tolist(), strict=True)) == (
        {"t": pytest.approx(first_ended), "player": person.client.player.slot, "yaw": 1000.5, "pitch": -200}
        | {"forward": 1, "right": -1, "crouch": 0, "walk": 1, "fire": 2, "jump": 1, "dodge": 3, "weapon": 1}
        | {"combo": 0, "guessed": 0}
    )
    assert (guessed["guessed"], guessed["jump"]) == (1, 0)


def test_forget_removes_one_persons_inputs_and_keeps_the_others(tmp_path):
    path, rows = tmp_path / "t.db", np.zeros(2, INPUT)
    rows["player"], rows["yaw"] = (0, 1), (111, 222)
    players = [PlayerRecord(name, Kind.HUMAN) for name in ("Ann", "Bo")]
    with TournamentWriter(path, rules=Rules.DEATHMATCH, seed=1, settings={}, players=players) as writer:
        writer.begin_round(1, map_name="DM-Any", map_text="", seed=1, aliases={"Ann": "Flint", "Bo": "Nettle"})
        writer.add_track("inputs", rows)
        writer.end_round(played=1.0, finished=True, learned={})

    assert main(["forget", "Ann", str(path)]) == 0
    with TournamentReader(path) as file:
        [kept] = file.track(file.attempts[0], "inputs")
        assert [(file.players[row["player"]].name, row["yaw"]) for row in kept] == [("Bo", 222)]
