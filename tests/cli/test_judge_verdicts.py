"""`tourney judge verdicts`, and `fit --recordings`. The people here are synthetic, unless a test reads public data."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from functools import reduce
from operator import getitem

import attrs
import numpy as np
import pytest

from judging.conduct.people_model import model_of
from judging.fights.match import Match
from judging.votes import Kind, Rules
from tests.support.changed_recordings import CHANGES
from tests.support.fights.duels import duel, rows_of, write_rows
from tests.support.paths import SAMPLES
from tests.support.public_data import PUBLIC_DATA, needs_public_data
from tourney.cli import main
from tourney.errors import InputError
from tourney.gamedata.physics import FULL_TURN, GAME_SECONDS_PER_SECOND
from tourney.record.facts import PlayerRecord
from tourney.record.fights.sources import read_matches
from tourney.record.judges import read_judge
from tourney.record.known_players import read_logs
from tourney.record.verdicts import judge_files, judge_matches
from tourney.record.writer import TournamentWriter
from tourney.tracks import POSE

SAMPLE = SAMPLES / "ice" / "judge-model-2.json"
HUMAN_AND_BOT = Kind.HUMAN, Kind.BOT


@pytest.fixture
def tourney(capsys):
    def run(*arguments):
        return main(["judge", *map(str, arguments)]), *capsys.readouterr()

    return run


@pytest.fixture
def verdicts(tourney):
    def run(*arguments):
        status, out, errors = tourney("verdicts", *arguments, "--json")
        assert (status, errors) == (0, "")
        return {each["name"]: each["p_human"] for each in json.loads(out)["players"]}

    return run


def write_tournament(path, matches):
    """A round for each match. Each bot is a program of its own."""
    kinds = {track.player: track.kind for match in matches for track in match.tracks}
    players = [PlayerRecord(name, kind, program=f"{name}.py:Bot" * (kind is Kind.BOT)) for name, kind in kinds.items()]
    with TournamentWriter(path, rules=Rules.DEATHMATCH, seed=1, settings={}, players=players) as file:
        for number, match in enumerate(matches, 1):
            file.begin_round(number, map_name="DM-Hall", map_text="{}", seed=number, aliases={})
            for track in match.tracks:
                poses = np.zeros(len(track.t), POSE)
                poses["player"], poses["t"] = list(kinds).index(track.player), track.t * GAME_SECONDS_PER_SECOND
                poses["x"], poses["y"], poses["z"] = (track.position * (1, -1, 1)).T
                poses["yaw"], poses["pitch"] = -track.yaw % 360 * FULL_TURN / 360, track.pitch * FULL_TURN / 360
                poses["firing"] = track.firing
                file.add_track("poses", poses)
            file.end_round(played=poses["t"][-1], finished=True, learned={})
    return path


def against_a_bot(seed, names=("ann", "rex"), **how):
    return duel(seed, names, errors=(6, 0), kinds=HUMAN_AND_BOT, **how)


def test_the_shipped_judge_calls_perfect_aim_a_bots_in_a_recording_and_in_a_tournament_file(verdicts, tmp_path):
    match = against_a_bot(1, seconds=60)
    recorded = verdicts(write_rows(tmp_path / "duel.csv.gz", rows_of(match, kinds=False)))
    assert recorded["rex"] < 0.05
    assert recorded["rex"] < recorded["ann"]
    assert verdicts(write_tournament(tmp_path / "t.db", [match])) == pytest.approx(recorded, abs=0.02)


def test_too_little_play_gives_null_until_files_are_pooled_by_name(verdicts, tourney, tmp_path):
    paths = [
        write_rows(tmp_path / f"{seed}.csv", rows_of(against_a_bot(seed, names, seconds=7)))
        for seed, names in enumerate([("ann", "[b]Rex"), ("bo", "[B]rex")])
    ]
    assert verdicts(paths[0]) == {"ann": None, "[b]Rex": None}
    shutil.copy(paths[0], tmp_path / "copy.csv")
    assert verdicts(paths[0], tmp_path / "copy.csv") == verdicts(paths[0])
    assert {name: p is None for name, p in verdicts(*paths).items()} == {"ann": True, "bo": True, "[b]Rex": False}
    table = " ".join(tourney("verdicts", *paths)[1].split())
    assert re.search(r"\[b\]Rex (bot|unsure) \D+ \d+% 14 ann too little play 7", table)


def test_a_player_who_is_never_alive_is_listed_with_null(verdicts, tmp_path):
    rows = [*rows_of(against_a_bot(1), kinds=False), [1, "onlooker", 0, 0, 0, 0, 0, 0, 0]]
    assert verdicts(write_rows(tmp_path / "duel.csv", rows))["onlooker"] is None


@pytest.mark.parametrize("kind", ["human", "bot", "martian", ""])
def test_the_kind_in_a_recording_is_never_read(verdicts, tmp_path, kind):
    header, *rows = rows_of(against_a_bot(1), kinds=False)
    marked = [[*header, "kind"], *([*row, kind] for row in rows)]
    plain = write_rows(tmp_path / "plain.csv", [header, *rows])
    assert verdicts(write_rows(tmp_path / "marked.csv", marked)) == verdicts(plain)


def test_the_kinds_in_a_tournament_file_make_no_difference(verdicts, tmp_path):
    true = verdicts(path := write_tournament(tmp_path / "t.db", [against_a_bot(1)]))
    with closing(sqlite3.connect(path)) as file, file:
        assert file.execute("UPDATE players SET kind = iif(kind = 'bot', 'human', 'bot')").rowcount == 2
    assert verdicts(path) == true


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["verdicts"], "name a fight recording"),
        (["verdicts", "missing.csv"], "missing.csv"),
        (["verdicts", "a.csv", "--model", SAMPLES / "ice" / "judge-model-1.json"], "judges only in play"),
        (["fit", "--out", "m.json", "--credit", "us"], "does nothing without --recordings"),
        (["fit", "--out", "m.json", "--weapon", "--recordings", "a.csv"], "do nothing"),
        (["fit", "--out", "m.json", "--recordings", "unmarked.csv"], "does not say who is human"),
        (["fit", "--out", "m.json", "--recordings", "a.csv"], "have 0 people and 0 bot programs"),
        (["fit", "--out", "a.csv", "--recordings", "a.csv"], "already exists"),
    ],
)
def test_a_mistake_is_explained(tourney, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    for name, kinds in (("a.csv", True), ("unmarked.csv", False)):
        write_rows(tmp_path / name, rows_of(against_a_bot(1, seconds=5), kinds))
    status, _, errors = tourney(*arguments)
    assert (status, message in " ".join(errors.split()), (tmp_path / "m.json").exists()) == (2, True, False)


@pytest.fixture(scope="module")
def fitted(tmp_path_factory):
    """To six people whose aim wanders, three programs whose aim is perfect, and a stand-in."""
    folder = tmp_path_factory.mktemp("fitted")
    matches = [against_a_bot(n, (f"person-{n}", f"bot{n % 3}"), seconds=120, rate=20) for n in range(6)]
    matches.append(duel(9, ("extra", "bot0"), (6, 0), (Kind.STAND_IN, Kind.BOT), seconds=40, rate=20))
    path = write_tournament(folder / "evening.db", matches)
    assert main(["judge", "fit", "--recordings", str(path), "--credit", "Us", "--out", str(folder / "m.json")]) == 0
    return folder / "m.json"


def test_a_fit_to_recordings_names_nobody_and_leaves_stand_ins_out(fitted):
    stored = read_judge(fitted)
    assert stored["fitted_on"] == {"synthetic": False, "people": 6, "stand_ins": 0, "programs": 3, "logs": 13}
    assert stored["credit"] == "Us"
    assert "person-" not in fitted.read_text()


def test_it_catches_a_program_that_errs_the_other_way_from_all_that_it_knows(fitted, verdicts, tmp_path):
    matches = against_a_bot(20, seconds=120, rate=20), duel(21, ("wild", "bo"), (40, 6), seconds=120, rate=20)
    said = verdicts(write_tournament(tmp_path / "t.db", matches), "--model", fitted)
    assert max(said["rex"], said["wild"]) < 0.2 < 0.7 < min(said["ann"], said["bo"])
    assert (min(said.values()), max(said.values())) == pytest.approx((1 / 15, 8 / 9), abs=0.01)


def test_the_sample_of_version_2_means_what_it_did():
    model = model_of(read_judge(SAMPLE))
    chances = [model.in_play(log.sightings) for log in read_logs(SAMPLES / "ice" / "version-2.known.json")]
    chances += [each.p_human for each in judge_matches([against_a_bot(1, seconds=12)], model).values()]
    # As when the file was made. If a cue changes, stored models need a new version.
    assert chances == pytest.approx([0.262, 0.004, 0.071, 0.004], abs=0.002)


@pytest.mark.parametrize(
    ("place", "value"),
    [
        (("aim_cues", 0, "edges", 0), 2),
        (("vantages",), []),
        (("vantages", 0, "usual"), [1]),
        (("vantages", 1, "spread", 0), 0),
        (("vantages", 0, "too_often", 0), -1),
        (("vantages", 2, "styles", 0), [0.1]),
        (("vantages", 0, "bias"), float("nan")),
        (("bounds",), [0.9, 0.1]),
    ],
)
def test_a_wrong_value_in_a_model_is_refused(tmp_path, place, value):
    content = json.loads(SAMPLE.read_text())
    reduce(getitem, place[:-1], content)[place[-1]] = value
    (tmp_path / "m.json").write_text(json.dumps(content))
    with pytest.raises(InputError, match=r"m\.json is damaged"):
        judge_files([], tmp_path / "m.json")


def test_the_shipped_model_learned_from_people_and_credits_them():
    shipped = read_judge()
    assert not shipped["fitted_on"]["synthetic"]
    assert shipped["fitted_on"]["people"] > 100
    assert "uberdemotools" in shipped["credit"]


def assert_no_verdict_moves(matches, change):
    model = model_of(read_judge())
    before, after = (judge_matches(each, model) for each in (matches, map(change, matches)))
    judged = [name for name, verdict in before.items() if verdict.seconds > 50]
    assert [after[name].p_human for name in judged] == pytest.approx([before[n].p_human for n in judged], abs=0.06)
    return {name: before[name].p_human for name in judged}


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_another_recorder_gives_the_same_verdicts(change):
    assert len(assert_no_verdict_moves([against_a_bot(1, seconds=90)], change)) == 2


@pytest.fixture(scope="module")
def quake():
    names = "q3-01-q3tourney2", "ql-30-lostworld", "ql-10-almostlost"
    return list(read_matches(PUBLIC_DATA / "combat" / f"{name}.csv.gz" for name in names))


@needs_public_data
@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_another_recorder_gives_the_same_right_verdicts_on_quakes_people_and_bots(quake, change):
    unmarked = [Match(match.name, [attrs.evolve(track, kind=None) for track in match.tracks]) for match in quake]
    kinds = {track.player: track.kind for match in quake for track in match.tracks}
    said = assert_no_verdict_moves(unmarked, change)
    assert {(kinds[name], chance > 0.5) for name, chance in said.items()} == {(Kind.HUMAN, True), (Kind.BOT, False)}
