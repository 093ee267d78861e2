import json
import random
import shutil
import sqlite3
import unicodedata
from contextlib import closing

import numpy as np
import pytest

from judging.votes import Kind, Rules, Tag
from tests.support.released_files import DATA, OTHER, ZOE, released, use_every_reader
from tourney.record.clips import saving_clip_votes
from tourney.record.facts import Card, ClipVote, PlayerRecord
from tourney.record.known_players import FORMER_ENCODING, lab_folder, read_library, read_logs, stored_gas
from tourney.record.reader import TournamentReader
from tourney.record.writer import TournamentWriter


def with_reasons(path, reasons, people=(ZOE, "Bo"), **more):
    players = [
        PlayerRecord("ice", Kind.BOT, "ice", more.pop("options", {})),
        *(PlayerRecord(name, Kind.HUMAN) for name in people),
    ]
    with TournamentWriter(path, rules=Rules.BOTPRIZE2012, seed=1, settings={}, players=players, **more) as file:
        for number, reason in enumerate(reasons, 1):
            file.begin_round(number, map_name="DM-A", map_text="{}", seed=1, aliases={})
            file.add(Tag(number, 1, "Bo", "ice", True))
            file.end_round(played=1, finished=True, learned={})
            file.add_card(Card("Bo", "ice", 3, reason))
    return path


def reasons_in(path):
    with TournamentReader(path) as file:
        return [card.reason for attempt in file.attempts for card in file.cards(attempt)]


MENTIONS = {
    "like Zoë does": "like {} does",
    "Strauß again": "{} again",
    unicodedata.normalize("NFD", "it was Zoë."): "it was {}.",
    "Strauss or Zoë": "{0} or {0}",
    "ZOË STRAUSS!": "{}!",
    "zoe_strauss's aim": "{}'s aim",
    "像Zoë一样": "像{}一样",
    "Zoetrope and Straussian": "Zoetrope and Straussian",
}


def test_every_form_of_a_name_goes_from_the_reasons_and_the_bytes(tourney, tmp_path):
    path = with_reasons(tmp_path / "t.db", list(MENTIONS)[:-1])
    assert tourney("forget", "zoë strauss", path)[0] == 0
    assert reasons_in(path) == [text.format("someone") for text in MENTIONS.values()][:-1]
    assert [part for part in (b"zo\xc3", b"zoe", b"strau") if part in path.read_bytes().lower()] == []


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("Łukasz Sørensen", "Lukasz Sorensen"),
        ("Işık Yılmaz", "IŞIK YILMAZ"),
        ("Jürgen Müller", "Juergen Mueller"),
        ("王小明", "小明"),
        ("Anna42", "Anna"),
        ("Anna–Lena Roth", "anna"),
        ("AnnaSchmidt", "Anna Schmidt"),
        ("Anna Schmidt!", "annaschmidt"),
    ],
)
def test_a_name_is_found_as_people_type_it(tourney, tmp_path, name, written):
    path = with_reasons(tmp_path / "t.db", [f"as {written} does, 42 times"], people=(name, "Bo"))
    assert (tourney("forget", name, path)[0], reasons_in(path)) == (0, ["as someone does, 42 times"])


def test_an_anonymised_export_and_report_have_no_form_of_a_name(tourney, tmp_path):
    path = with_reasons(tmp_path / "Zoë Strauß.db", MENTIONS)
    assert tourney("export", path, "--out", tmp_path / "tables", "--anonymise")[0] == 0
    assert tourney("report", path, "--out", tmp_path / "r.html", "--export", tmp_path / "r", "--anonymise")[0] == 0
    for table in ("tables/cards.csv", "r/reasons.csv"):
        assert all(text.format("person-1") in (tmp_path / table).read_text("utf-8") for text in MENTIONS.values())
    for file in (tmp_path / "r.html", *(tmp_path / "r").iterdir(), *(tmp_path / "tables").iterdir()):
        assert not any(name in file.read_text("utf-8") for name in ("Zoë", "Strauß", ">Bo<", "Bo,")), file


def test_a_name_with_a_zero_width_non_joiner_is_written_whole_and_forgotten_without_it(tourney, tmp_path):
    path = with_reasons(tmp_path / "t.db", ["as علیرضا does"], people=(name := "علی\u200cرضا", "Bo"))
    assert tourney("export", path, "--out", tmp_path)[0] == 0
    assert tourney("report", path, "--out", tmp_path / "r.html")[0] == 0
    assert all(name in (tmp_path / file).read_text("utf-8") for file in ("players.csv", "r.html"))
    assert (tourney("forget", name, path)[0], reasons_in(path)) == (0, ["as someone does"])


def test_a_report_of_several_files_gives_one_pseudonym_to_a_person_under_two_names(tourney, evening, tmp_path):
    other = with_reasons(tmp_path / "t.db", ["as Quill and Zed do"], people=("Zed", "Bo"))
    assert (
        tourney("report", evening, other, "--same", "Zoë Quill=Zed", "--anonymise", "--out", tmp_path / "r.html")[0]
        == 0
    )
    page = (tmp_path / "r.html").read_text("utf-8")
    assert "as person-1 and person-1 do" in page
    assert not any(name in page.lower() for name in ("zoë", "quill", ">zed", " zed"))


def test_somebody_with_the_same_first_name_keeps_their_whole_name(tourney, tmp_path):
    path = with_reasons(tmp_path / "t.db", ["Zoë Wu, or Zoë, or ice"], people=(ZOE, "Bo", "Zoë Wu"))
    assert tourney("export", path, "--out", tmp_path, "--anonymise")[0] == tourney("forget", ZOE, path)[0] == 0
    assert "person-3, or someone, or ice" in (tmp_path / "cards.csv").read_text("utf-8")
    assert reasons_in(path) == ["Zoë Wu, or someone, or ice"]


def test_a_name_goes_from_the_reasons_of_an_evening_that_they_missed(tourney, tmp_path):
    path = with_reasons(tmp_path / "t.db", ["as Zoë did last week"], people=("Bo",))
    assert (tourney("forget", ZOE, path)[0], reasons_in(path)) == (0, ["as someone did last week"])


def copied_gases(path):
    with TournamentReader(path) as file:
        return [np.array(file.learned(attempt)["ice"]["known"]["gases"]) for attempt in (None, *file.attempts)]


@pytest.mark.parametrize("library", ["is here", "is on another machine"])
def test_a_persons_logs_go_from_the_copy_of_the_library_that_ice_played_with(tourney, tmp_path, library):
    path, (hers,) = released("evening", tmp_path), [g for g in read_logs(DATA / "lab.known.json") if g.player == ZOE]
    if library == "is here":
        lab_folder().mkdir(parents=True)
        shutil.copy(DATA / "lab.known.json", lab_folder())
    before, her_gas = copied_gases(path), stored_gas(hers.readings, FORMER_ENCODING)
    assert tourney("forget", ZOE, path)[0] == 0
    for old, new in zip(before, copied_gases(path), strict=True):
        assert np.array_equal(new, [gas for gas in old if not np.array_equal(gas, her_gas)])
        assert len(new) == len(old) - 1
    assert ZOE not in {log.player for log in read_library(None).logs}


def test_a_later_forget_reaches_a_file_in_which_only_ices_copy_has_them(tourney, tmp_path):
    with TournamentReader(DATA / "evening.db") as file:
        path = with_reasons(tmp_path / "t.db", [], people=("Bo",), learned=file.learned(None))
    (before,) = copied_gases(path)
    assert (tourney("forget", ZOE, path)[0], len(copied_gases(path)[0])) == (0, len(before) - 1)


def test_a_library_that_cannot_be_changed_leaves_the_files_as_they_were(tourney, tmp_path, monkeypatch):
    path = released("evening", tmp_path)
    lab_folder().mkdir(parents=True)
    shutil.copy(DATA / "lab.known.json", lab_folder())
    monkeypatch.setattr("os.access", lambda path, _: path != lab_folder())  # root can write anywhere
    assert (tourney("forget", ZOE, path)[0], path.read_bytes()) == (2, (DATA / "evening.db").read_bytes())


def test_another_persons_logs_stay_in_that_copy(tourney, tmp_path):
    path = released("evening", tmp_path)
    lab_folder().mkdir(parents=True)
    shutil.copy(DATA / "lab.known.json", lab_folder())
    before = copied_gases(path)
    assert tourney("forget", OTHER, path)[0] == 0
    assert np.array_equal(copied_gases(path), before)


def test_the_models_that_were_fitted_to_people_are_named(tourney, tmp_path):
    learned = {"ice": {"conduct": {"fitted_on": {"people": 4}}}}
    path = with_reasons(tmp_path / "t.db", [], options={"judge_model": "ours.json"}, learned=learned)
    assert "Fit ours.json again with `tourney judge fit`" in tourney("forget", ZOE, path)[1]


def test_a_change_that_would_damage_one_file_is_made_to_none(tourney, tmp_path, monkeypatch):
    paths = with_reasons(tmp_path / "first.db", ["Zoë"]), released("evening", tmp_path)
    before = [path.read_bytes() for path in paths]
    monkeypatch.setattr("tourney.record.privacy.forget.pack_rows", lambda rows: b"not a chunk")
    status, _, err = tourney("forget", ZOE, *paths)
    assert (status, "is left as it was" in err, [path.read_bytes() for path in paths]) == (2, True, before)
    assert sorted(tmp_path.iterdir()) == sorted(paths)


def on_an_outside_server(path):
    """We have no file from a real one, and only such a file takes a vote log. The maps stay, for the replay."""
    with closing(sqlite3.connect(path)) as db, db:
        (text,) = db.execute("SELECT map FROM attempts WHERE attempt = 1").fetchone()
        db.execute("INSERT OR IGNORE INTO maps VALUES ('none', x'789c030000000001')")
        db.execute("UPDATE attempts SET map = 'none' WHERE attempt = 1")
    return text


def merge(tourney, path, folder, rng):
    """Gives the tags that were added: the bot's, on the people who are left."""
    with TournamentReader(path) as file:
        attempt, bot = file.attempts[0], file.players[0].name
        due = not any(tag.judge == bot for tag in file.tags(attempt))
    said = {name: rng.random() < 0.5 for name in attempt.aliases if name != bot}
    level, alias = attempt.map_name, attempt.aliases
    rows = [
        f"{level};noon;{'yes' if human else 'no'};1;human;{alias[name]};-;bot;{alias[bot]};+"
        for name, human in said.items()
    ]
    header = "level;time;correct;attempt;PlayerType;PlayerName;PlayerAlias;GuesserType;GuesserName;GuesserAlias"
    (folder / "log.csv").write_text("\n".join([header, *rows]))
    arena_map = on_an_outside_server(path)
    assert tourney("merge", path, folder / "log.csv")[0] == (0 if said else 2)
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE attempts SET map = ? WHERE attempt = 1", (arena_map,))
    return {(1, bot, name, human) for name, human in said.items() if due}


def facts_in(path):
    with TournamentReader(path) as file:
        tags = {(a.key, tag.judge, tag.target, tag.says_human) for a in file.attempts for tag in file.tags(a)}
        clips = [(vote.viewer, vote.target) for a in file.attempts for vote in file.clip_votes(a)]
        return [player.name for player in file.players], tags, clips


@pytest.mark.parametrize("seed", range(12))
def test_forget_merge_and_clip_votes_in_any_order_leave_a_file_that_every_command_reads(tourney, tmp_path, seed):
    rng = random.Random(seed)
    path = released(["evening", "killed", "forgotten"][seed % 3], tmp_path)
    seated, tags, clips = facts_in(path)
    for step, action in enumerate(rng.sample(["forget", "merge", "vote"] * 3, k=7)):
        if action == "forget":
            name = rng.choice([ZOE, OTHER, "Viewer"])
            known = name in seated or any(name in vote for vote in clips)
            assert tourney("forget", name, path)[0] == 0 or not known
            seated, clips = [n for n in seated if n != name], [vote for vote in clips if name not in vote]
            tags = {tag for tag in tags if name not in tag}
        elif action == "merge":
            tags |= merge(tourney, path, tmp_path, rng)
        else:
            clips.append((rng.choice([ZOE, "Viewer"]), rng.choice(seated)))
            with saving_clip_votes(path) as keep:
                keep(1, ClipVote(*clips[-1], 0, 5.5, rng.random() < 0.5, 3, "like Zoë"))
        assert facts_in(path) == (seated, tags, clips)
        assert list(use_every_reader(tourney, path, tmp_path / str(step), report=step == 6 and seed < 3)[2]) == seated
    with TournamentReader(path) as file:
        assert file.results().as_json() == json.loads(tourney("score", path, "--json")[1])
    assert tourney("judge", "add", path)[0] == 0 or "no play log" in tourney("judge", "add", path)[2]
