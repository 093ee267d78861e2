import math
import time
from contextlib import asynccontextmanager

import numpy as np
import pytest

from judging.votes import Kind, Rules
from tests.support.tournaments import Brawler, play, seat
from tourney.agent import Bot, Weapon
from tourney.arena import journal as j
from tourney.arena.game.shuffled_damage import damage_factors
from tourney.gamebots import commands as c
from tourney.record.reader import TournamentReader
from tourney.supervisor.entrants.seats import Grant, Seat
from tourney.supervisor.people import PeopleHooks
from tourney.supervisor.rounds.progress import ConnectionStatus

SHUFFLE = 3
NATIVE = Seat("native", Kind.NATIVE, grant=Grant(3))


def four_players():
    return [
        seat("cynic"),
        seat("judge", kind=Kind.STAND_IN, says_human=True),
        seat("other", kind=Kind.STAND_IN),
        NATIVE,
    ]


def read(path, what, *arguments):
    with TournamentReader(path) as reader:
        return [list(getattr(reader, what)(attempt, *arguments)) for attempt in reader.attempts]


def by_name(outcome):
    return {player["name"]: player for player in outcome.results.as_json()["players"]}


def test_votes_follow_the_verdicts_that_were_fired(tmp_path):
    players = by_name(play(tmp_path / "t.db", four_players(), rounds=2, minutes=3))

    shares = {name: (p["humanness"]["count"], p["humanness"]["of"]) for name, p in players.items()}
    assert shares == {"cynic": (2, 4), "judge": (0, 2), "other": (2, 2), "native": (2, 4)}
    assert [(p["accuracy"]["count"], p["accuracy"]["of"]) for p in list(players.values())[:3]] == [
        (2, 6),
        (2, 6),
        (4, 6),
    ]
    assert players["native"]["accuracy"] is None


@pytest.mark.parametrize("rules", Rules)
def test_the_file_gives_the_results_that_were_shown_and_the_score_that_the_arena_kept(tmp_path, rules):
    told = {}

    class Counting(Brawler):
        def on_message(self, message):
            if message.keyword == "PLS" and message.id == self.me.id and self.world.time < 126:
                told["last"] = self.world.time, message.score, message.deaths

    outcome = play(tmp_path / "t.db", [seat("counting", Counting), *four_players()], minutes=2, rules=rules)

    with TournamentReader(tmp_path / "t.db") as reader:
        assert reader.results() == outcome.results
        [attempt] = reader.attempts
        moment, score, deaths = told["last"]
        frags = [frag for frag in reader.frags(attempt) if frag.t <= moment]
        penalties = [penalty for penalty in reader.penalties(attempt) if penalty.t <= moment]
        assert bool(reader.tags(attempt)) == rules.judging
    assert bool(penalties) == (rules is Rules.CEC2011)
    own = [-1 if f.suicide else 1 for f in frags if (f.victim if f.suicide else f.killer) == "counting"]
    assert score == sum(own) + sum(penalty.points for penalty in penalties if penalty.judge == "counting")
    assert deaths == sum(f.victim == "counting" for f in frags) + sum(
        p.fatal and p.loser == "counting" for p in penalties
    )
    assert deaths > 0


def test_rounds_go_through_the_rotation_with_fresh_aliases(tmp_path):
    play(tmp_path / "t.db", four_players(), rounds=3, minutes=0.1, maps=("hollow", "warren"))

    with TournamentReader(tmp_path / "t.db") as reader:
        assert [attempt.map_name for attempt in reader.attempts] == ["DM-Hollow", "DM-Warren", "DM-Hollow"]
        assert len({tuple(attempt.aliases.values()) for attempt in reader.attempts}) == 3
        assert [attempt.played for attempt in reader.attempts] == [6.6] * 3


def test_poses_shots_and_play_logs_agree_with_one_another(tmp_path):
    seats = four_players()
    play(tmp_path / "t.db", seats, minutes=2, rules=Rules.DEATHMATCH)
    poses, shots = (np.concatenate(read(tmp_path / "t.db", "track", name)[0]) for name in ("poses", "shots"))
    [samples], [frags] = read(tmp_path / "t.db", "samples"), read(tmp_path / "t.db", "frags")
    names = [each.name for each in seats]
    place = {(names[p["player"]], round(float(p["t"]), 2)): (p["x"], p["y"], p["z"]) for p in poses}

    assert len(poses) == pytest.approx(4 * 132 * 20 - 20 * len(frags), abs=60)
    assert {observer for observer, _ in samples} == {"cynic", "judge", "other"}
    for observer, sample in samples:
        then, now = round(sample.t - sample.interval, 2), round(sample.t, 2)
        assert sample.distance == pytest.approx(math.dist(place[observer, then], place[sample.opponent, then]), abs=0.1)
        moved = math.dist(place[sample.opponent, then], place[sample.opponent, now])
        assert abs(sample.approach) == pytest.approx(moved, abs=0.1)
    bullets = [
        shot for shot in shots if shot["weapon"] == 2 and (names[shot["player"]], round(float(shot["t"]), 2)) in place
    ]
    assert len(bullets) > 50
    for shot in bullets:
        assert (
            math.dist(place[names[shot["player"]], round(float(shot["t"]), 2)], (shot["x"], shot["y"], shot["z"])) < 40
        )


class Counter(Bot):
    def __init__(self):
        self.rounds = []

    def restore(self, learned):
        self.rounds = learned["rounds"]

    def save(self):
        return {"rounds": (*self.rounds, self.world.level)}


def test_what_a_bot_learned_is_saved_with_each_round_and_restored(tmp_path):
    play(tmp_path / "t.db", [seat("a", Counter)], rounds=2, minutes=0.05, maps=("hollow", "warren"))

    with TournamentReader(tmp_path / "t.db") as reader:
        learned = [reader.learned(attempt) for attempt in reader.attempts]
    assert learned == [{"a": {"rounds": ["DM-Hollow"]}}, {"a": {"rounds": ["DM-Hollow", "DM-Warren"]}}]


class RaisesAtOnce(Bot):
    def __init__(self):
        raise RuntimeError("no model")


class RaisesLater(Bot):
    def think(self):
        if self.world.time > 3:
            raise SystemExit("tired")


class SendsNonsense(Bot):
    def think(self):
        self.send(c.Rotate("left"))


class SavesNonsense(Bot):
    def save(self):
        return {1, 2}


class Leaves(Bot):
    def think(self):
        self.send(c.Quit())


@pytest.mark.parametrize("speed", [None, 10])
def test_a_faulty_bot_is_recorded_and_the_others_play_on(tmp_path, speed):
    faulty = [RaisesAtOnce, RaisesLater, SendsNonsense, SavesNonsense, Leaves]
    reports = []
    seats = [*(seat(kind.__name__, kind) for kind in faulty), *four_players()]

    outcome = play(tmp_path / "t.db", seats, reports.append, minutes=0.5, speed=speed)

    faults = {fault.player: fault for fault in read(tmp_path / "t.db", "faults")[0] if fault.kind != "lagging"}
    assert {name: fault.kind for name, fault in faults.items()} == {
        **{kind.__name__: "crash" for kind in faulty},
        "Leaves": "disconnected",
    }
    assert "RuntimeError: no model" in faults["RaisesAtOnce"].detail
    shown = {name for each in reports for name, state in each.connections.items() if state is ConnectionStatus.FAILED}
    assert shown == set(faults)
    assert outcome.results.rounds == 1
    assert read(tmp_path / "t.db", "tags")[0]


def test_stopping_keeps_the_finished_rounds_and_what_was_played_of_the_next(tmp_path):
    seen = []

    class Clock(Brawler):
        def think(self):
            super().think()
            seen.append((self.world.level, self.world.time))

    def should_stop():
        return bool(seen) and seen[-1] >= ("DM-Warren", 40)

    seats = [seat("clock", Clock), *four_players()]
    outcome = play(tmp_path / "t.db", seats, should_stop=should_stop, rounds=5, maps=("hollow", "warren"))

    with TournamentReader(tmp_path / "t.db") as reader:
        assert (outcome.results.rounds, outcome.results.cut_short) == (1, True)
        assert reader.results() == outcome.results
        assert 40 <= reader.attempts[1].played < 43
        assert reader.tags(reader.attempts[1])


@pytest.mark.parametrize("speed", [None, 20])
def test_shuffled_weapons_deal_their_factor_and_the_assault_rifle_stays(tmp_path, speed):
    seats = [Seat(f"native{index}", Kind.NATIVE, grant=Grant(5)) for index in range(8)]
    play(tmp_path / "t.db", seats, minutes=1.5, rules=Rules.DEATHMATCH, shuffle_weapons=SHUFFLE, speed=speed)
    hits = np.concatenate(read(tmp_path / "t.db", "track", "hits")[0])

    assert damage_factors(SHUFFLE)[Weapon.MINIGUN] == 4
    assert np.median(hits["damage"][hits["weapon"] == Weapon.MINIGUN]) >= 28
    assert np.median(hits["damage"][hits["weapon"] == Weapon.ASSAULT_RIFLE]) == 7


def test_in_real_time_seats_join_in_the_drawn_order_and_a_slow_bot_is_reported(tmp_path):
    class Slow(Bot):
        def think(self):
            time.sleep(0.1)

    joined = []

    class Onlooker(PeopleHooks):
        @asynccontextmanager
        async def attend(self, round_):
            drawn = [round_.alias_table.by_seat[index] for index in round_.alias_table.join_order]

            def noting(news, record=round_.on_journal):
                joined.extend(drawn.index(entry.name) for entry in news.entries if isinstance(entry, j.Entered))
                return record(news)

            round_.on_journal = noting
            yield

    natives = [Seat(f"native{index}", Kind.NATIVE, grant=Grant(3)) for index in range(3)]
    play(
        tmp_path / "t.db",
        [seat("slow", Slow), *four_players(), *natives],
        people_hooks=Onlooker(),
        minutes=0.3,
        speed=10,
    )

    assert joined == list(range(8))
    assert ("slow", "lagging") in {(fault.player, fault.kind) for fault in read(tmp_path / "t.db", "faults")[0]}
