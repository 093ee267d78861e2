import numpy as np
import pytest
import trio

from tests.support.arena.rig import Rig
from tests.support.web.known_tournament import LEVEL, one_round, rows
from tourney.gamedata.weapons import Weapon
from tourney.record.reader import TournamentReader
from tourney.record.writer import TournamentWriter
from tourney.tracks import DROP, PICKUP, POSE
from tourney.web.replay.dropped_weapons import lying_weapons
from tourney.web.replay.round_data import Archive
from tourney.web.replay.stream import blind_stream, whole_round


def test_the_arena_records_where_a_weapon_fell_and_how_long_it_lay():
    rig = Rig(recording=True)
    victims, looter = [rig.bot(x, more="{ManualSpawn True}") for x in (0, -300)], rig.bot(500)
    victims[0].arm(Weapon.SHOCK_RIFLE)
    rig.control().send(*(f"KILL {{Id {victim.id}}}" for victim in victims))
    rig.run(3)
    looter.send("THROW")
    looter.send("RESPAWN {StartLocation 0,0,44}")
    rig.run(20)
    lain = lying_weapons(rig.match.dispatcher.take_journal().tracks["drops"]).tolist()
    shock, rifle, thrown = (row[1:] for row in lain)
    assert shock == pytest.approx((Weapon.SHOCK_RIFLE, 0, 0, 30, 3), abs=0.11)
    assert rifle == pytest.approx((Weapon.ASSAULT_RIFLE, -300, 0, 30, 16), abs=0.06)
    assert (thrown[0], thrown[1] > 500) == (Weapon.ASSAULT_RIFLE, True)


def _round_with_a_death(path, judging):
    """Al dies at 5 s, with a minigun or the judging gun, and runs over the spot at 8 s."""
    poses = np.zeros(400, POSE)
    t = poses["t"] = np.arange(1, 401) / 20
    poses["x"], poses["z"] = np.where((t > 5) & (t < 8), 400, 100), 44
    poses["weapon"] = np.where(judging & (t > 4) & (t <= 5), Weapon.LINK_GUN, Weapon.MINIGUN)
    with TournamentWriter.reopen(one_round(path, poses[:0])) as file:
        with TournamentReader(path) as first:
            text = first.map_text(first.rounds[0])
        file.begin_round(2, map_name=LEVEL.name, map_text=text, seed=1, aliases={"Al": "Garnet"})
        file.add_track("poses", poses[(t <= 5) | (t > 6)])
        file.add_looks({"Al": 654_321})
        if not judging:
            file.add_track("drops", np.array([(5, 0, 6, 100, 0, 30, 16), (8, 0, 6, 100, 0, 30, 0)], DROP))
            file.add_track("pickups", np.array([(8, 0, -1)], PICKUP))
    return trio.run(Archive(path).recording, 2)


def test_a_replay_shows_what_was_recorded_and_a_clip_does_not_tell_who_judged(tmp_path):
    fighter, judge = (_round_with_a_death(tmp_path / f"{judging}.db", judging) for judging in (False, True))
    minigun = [{"t": 5, "weapon": 6, "x": 100, "y": 0, "z": 30, "duration": 3}]
    assert [rows(whole_round(each, 1).chunk(each, 0)["drops"]) for each in (fighter, judge)] == [minigun, []]
    assert whole_round(judge, 2).looks == [654_321, 1]

    clip = blind_stream(0, 10, target=0, seats=1)
    assert clip.chunk(fighter, 0) == clip.chunk(judge, 0)
    assert rows(clip.chunk(judge, 0)["drops"]) == minigun
    assert clip.info(judge)["looks"] != [654_321]
