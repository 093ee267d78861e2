"""The tables as DataFrames, and those of several files."""

import shutil
import sys

import numpy as np
import pandas as pd
import pytest

from judging.votes import Kind, Rules
from tourney import InputError, load
from tourney.arena.maps.catalogue import ROTATION, load_map
from tourney.arena.maps.file import map_text
from tourney.record.facts import PlayerRecord
from tourney.record.round_tracks import read_rounds
from tourney.record.writer import TournamentWriter
from tourney.tracks import HIT, PICKUP, POSE


def test_hits_pickups_and_poses_have_names_for_numbers(tmp_path):
    level, players = load_map(ROTATION[0]), [PlayerRecord("ice", Kind.BOT), PlayerRecord("ann", Kind.HUMAN)]
    with TournamentWriter(tmp_path / "t.db", rules=Rules.DEATHMATCH, seed=1, settings={}, players=players) as file:
        file.begin_round(1, map_name=level.name, map_text=map_text(level), seed=1, aliases={})
        file.add_track("hits", np.array([(1.1, 1, 0, 7, 40), (2, 0, -1, 0, 5)], HIT))
        file.add_track("pickups", np.array([(3, 1, 2), (4, 0, -1)], PICKUP))
        poses = np.zeros(1, POSE)
        poses["weapon"] = 8
        file.add_track("poses", poses)
        file.end_round(played=5, finished=True, learned={})
    results = load(tmp_path / "t.db")
    assert results.hits.iloc[:, 1:6].fillna("").to_numpy().tolist() == [
        [1.1, "ann", "ice", "flak-cannon", 40],
        [2, "ice", "", "", 5],
    ]
    assert results.pickups[["player", "item"]].to_numpy().tolist() == [
        ["ann", level.items[2].kind],
        ["ice", "dropped-weapon"],
    ]
    assert (list(results.poses.weapon_name), "weapon" in results.poses) == (["rocket-launcher"], False)
    assert not results.synthetic


def test_an_export_of_several_files_has_the_same_tables_and_a_dictionary(tourney, record, evening, tmp_path):
    files, out = (record(), evening), tmp_path / "out"
    assert tourney("export", *files, "--out", out)[0] == 0
    results, dictionary = load(*files), (out / "dictionary.md").read_text("utf-8")
    assert set(results.dictionary.table) == {path.stem for path in out.glob("*.csv")}
    for name in set(results.dictionary.table):
        frame = results.table(name).replace("=hesitated", "'=hesitated")
        exported = pd.read_csv(out / f"{name}.csv", dtype=frame.dtypes.to_dict())
        pd.testing.assert_frame_equal(exported[frame.columns], frame)
        section = dictionary.split(f"## {name}.csv")[1].split("##")[0]
        assert all(f"`{column}`" in section for column in exported)
    marks = results.votes.groupby("tournament").synthetic.unique()
    assert marks.map(list).to_dict() == {"t.db": [1], "evening.db": [0]}


def test_the_judges_keep_the_rounds_of_several_tournaments_apart(tourney, record, tmp_path):
    assert tourney("export", record("a.db"), record("b.db", judge=Kind.HUMAN), "--out", tmp_path / "out")[0] == 0
    rounds = read_rounds(tmp_path / "out" / "poses.csv", {"poses": ["t"]})
    assert [(each.number, list(each.tracks["poses"])[1][1]) for each in rounds] == [
        (number, kind) for kind in (Kind.STAND_IN, Kind.HUMAN) for number in (1, 2)
    ]


def test_an_export_without_the_tournament_column_is_still_read(tourney, record, tmp_path):
    assert tourney("export", record(), "--out", tmp_path)[0] == 0
    for path in tmp_path.glob("*.csv"):
        pd.read_csv(path).drop(columns=["tournament", "weapon_name"], errors="ignore").to_csv(path, index=False)
    assert [each.number for each in read_rounds(tmp_path / "poses.csv", {"poses": ["t", "weapon"]})] == [1, 2]


def test_a_person_has_one_pseudonym_in_all_files_and_no_file_name_shows(tourney, record, evening, tmp_path):
    second = record("Cy.db", more=[PlayerRecord("Cy", Kind.HUMAN)])
    assert tourney("export", evening, second, "--out", tmp_path / "out", "--anonymise")[0] == 0
    players = pd.read_csv(tmp_path / "out" / "players.csv")
    assert list(players[players.name == "person-3"].tournament) == ["tournament-1", "tournament-2"]


def test_a_copy_is_not_counted_twice(record, tmp_path):
    shutil.copy(record(), tmp_path / "copy.db")
    with pytest.raises(InputError, match="the same tournament"):
        load(tmp_path)


def test_names_stay_text_and_a_rehearsal_is_marked(record):
    name = "=<b>[red]x"
    results = load(record(bot=name))
    assert results.frags.killer[0] == name
    assert name in repr(results)
    assert "<td>=&lt;b&gt;[red]x</td>" in results._repr_html_()
    assert results.synthetic
    assert all("synthetic" in shown for shown in (repr(results), results._repr_html_()))


def test_files_that_cannot_be_pooled_are_shown_apart(record):
    shown = repr(load(record("a.db"), record("b.db", rules=Rules.DEATHMATCH)))
    assert all(text in shown for text in ("not pooled", "a.db: 2 finished", "b.db: 2 finished"))


def test_only_the_dataframes_need_pandas(record, monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    results = load(record())
    assert "ice" in repr(results)
    with pytest.raises(ImportError, match="pip install pandas"):
        results.table("votes")
