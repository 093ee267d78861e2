"""The setting `damage`, from the flag to the hits in a file. An Assault Rifle's bullet does 7 at full damage."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from judging.votes import Kind, Rules
from tests.support.paths import SAMPLES
from tests.support.released_files import released
from tests.support.tournaments import Brawler, play, seat
from tourney.agent import Weapon
from tourney.arena.maps.catalogue import load_map
from tourney.cli import main
from tourney.errors import InputError
from tourney.record.reader import TournamentReader
from tourney.record.stored_settings import recorded_damage
from tourney.record.writer import TournamentWriter
from tourney.supervisor.entrants.seats import Grant, Seat
from tourney.supervisor.resume import read_resume_state
from tourney.supervisor.settings import load_settings
from tourney.supervisor.venues.training_game import TrainingGame

NATIVES = [Seat(f"native{index}", Kind.NATIVE, grant=Grant(5)) for index in range(8)]


def bullet_in_last_round(path):
    with TournamentReader(path) as file:
        hits = np.concatenate(list(file.track(file.rounds[-1], "hits")))
    return np.median(hits["damage"][hits["weapon"] == Weapon.ASSAULT_RIFLE])


def add_a_round(path, **changes):
    with TournamentReader(path) as file:
        rounds = file.settings["rounds"]
    with TournamentWriter.reopen(path) as writer:
        writer.change_settings({"rounds": rounds + 1, "minutes": 1} | changes)


@pytest.mark.parametrize(
    ("settings", "recorded", "bullet"),
    [
        ({}, 0.4, 2),
        ({"speed": 20}, 0.4, 2),
        ({"rules": Rules.CEC2011}, 0.4, 2),
        ({"rules": Rules.DEATHMATCH}, 1, 7),
        ({"damage": 1}, 1, 7),
        ({"rules": Rules.DEATHMATCH, "damage": 2}, 2, 14),
    ],
)
def test_the_damage_that_is_played_is_recorded(tmp_path, settings, recorded, bullet):
    play(tmp_path / "t.db", NATIVES, minutes=0.5, **settings)
    with TournamentReader(tmp_path / "t.db") as file:
        assert (file.settings["damage"], bullet_in_last_round(file.path)) == (recorded, bullet)


def test_the_default_follows_rules_that_a_flag_gives(tmp_path):
    (tmp_path / "t.toml").write_text('rules = "cec2011"')
    assert load_settings(tmp_path / "t.toml", {"rules": "deathmatch"})[0].damage == 1


@pytest.mark.parametrize("damage", [0, -1, 11])
def test_a_damage_past_its_limits_is_refused(damage):
    with pytest.raises(InputError, match=r"damage must be from 0\.1 to 10"):
        load_settings(None, {"damage": damage})


@pytest.mark.parametrize("where", [{"server": "127.0.0.1"}, {"ut2004": "game"}])
def test_on_a_ut2004_server_it_is_refused_and_none_is_recorded(where):
    with pytest.raises(InputError, match="damage does nothing without our own arena"):
        load_settings(None, where | {"damage": 0.4})
    stored = load_settings(None, where)[0].for_the_record()
    assert stored.pop("damage") is None
    assert recorded_damage(stored) is None


@pytest.mark.parametrize("name", ["rehearsal", "evening", "killed"])
def test_a_released_file_was_played_at_1(tmp_path, name):
    assert read_resume_state(released(name, tmp_path), {}).settings.damage == 1


def test_so_was_a_file_of_format_3_from_before_the_setting(tmp_path):
    path = Path(shutil.copy(SAMPLES / "record" / "version3.db", tmp_path))
    assert read_resume_state(path, {}).settings.damage == 1


def test_a_released_file_goes_on_at_1(tmp_path):
    add_a_round(path := released("rehearsal", tmp_path))
    assert main(["resume", str(path)]) == 0
    assert bullet_in_last_round(path) == 7


def test_a_file_goes_on_at_its_own_damage(tmp_path):
    path, flags = tmp_path / "t.db", "--bots hunter --natives 6 --stand-ins 0 --rounds 1 --minutes 0.05 --maps hollow"
    assert main(["run", *flags.split(), "--damage", "2", "--seed", "1", "--out", str(path)]) == 0
    add_a_round(path)
    assert main(["resume", str(path)]) == 0
    assert bullet_in_last_round(path) == 14


def test_a_cec2011_penalty_kills_at_the_least_damage(tmp_path):
    deaths = []

    class Mortal(Brawler):
        def on_death(self, killer, cause):
            deaths.append(cause)

    seats = [seat("a", Mortal), seat("b", Mortal, kind=Kind.STAND_IN)]
    play(tmp_path / "t.db", seats, rules=Rules.CEC2011, damage=0.1)
    with TournamentReader(tmp_path / "t.db") as file:
        fatal = sum(penalty.fatal for penalty in file.penalties(file.rounds[0]))
    assert deaths.count("Engine.DamageType") >= fatal > 0


@pytest.mark.parametrize(("rules", "bullet"), [(Rules.BOTPRIZE2012, 2), (Rules.DEATHMATCH, 7)])
def test_a_training_game_has_the_damage_of_its_rules(rules, bullet):
    bullets = []

    class Counting(Brawler):
        def on_hit(self, victim, amount, cause):
            if cause.endswith("AssaultBullet"):
                bullets.append(amount)

    game = TrainingGame(load_map("hollow"), [seat("a", Counting), *NATIVES], 1, rules)
    while game.time < 90:
        game.step()
    assert np.median(bullets) == bullet
