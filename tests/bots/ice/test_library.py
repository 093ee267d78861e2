import shutil
from pathlib import Path

import pytest

from judging.votes import Kind, Rules
from tests.support.log_styles import CHARGER, LURKER, known, players, samples
from tourney.record.editing import editing
from tourney.record.facts import PlayerRecord
from tourney.record.known_players import add_logs, read_library
from tourney.record.reader import TournamentReader
from tourney.record.writer import TournamentWriter

OWN = "--library", "lab", "--no-starter"


def tournament(name, seed, bot="hunter", human=Kind.STAND_IN, size=60, ended=True, rules=Rules.BOTPRIZE2012, **more):
    lineup = [
        PlayerRecord(bot, Kind.BOT, "hunter.py"),
        PlayerRecord(f"native{seed}", Kind.NATIVE),
        PlayerRecord("[b]ann", human),
    ]
    with TournamentWriter(name, rules=rules, seed=seed, settings=more, players=lineup) as file:
        file.begin_round(1, map_name="DM-A", map_text="", seed=seed, aliases={})
        for player in lineup:
            style = LURKER if player.kind is human else CHARGER
            file.add_samples(lineup[0].name, samples(style, (seed, player.kind), size, player.name))
        if ended:
            file.end_round(played=60, finished=True, learned={})
    return name


def test_adding_the_same_play_again_changes_nothing(tourney, data_folder):
    assert "added 3 logs of 3 players (1 synthetic stand-in)" in tourney("judge", "add", tournament("a.db", 1))[1]
    before = {path: path.read_bytes() for path in data_folder.rglob("*.*")}
    said = tourney("judge", "add", "a.db", shutil.copy("a.db", "copy.db"), tournament("rerun.db", 1))[1]
    assert said.count("already in the library") == 3
    assert {path: path.read_bytes() for path in data_folder.rglob("*.*")} == before
    assert len(read_library(None, starter=False).logs) == 3


@pytest.mark.parametrize(("kind", "count"), [(Kind.STAND_IN, 4), (Kind.HUMAN, 3)])
def test_a_program_or_person_is_one_player_across_tournaments_but_a_stand_in_is_not(tourney, kind, count):
    tourney("judge", "add", tournament("a.db", 1, "one", kind), tournament("b.db", 2, "two", kind), *OWN[:2])
    said = tourney("judge", "list", *OWN)[1]
    assert f"6 logs of {count} players" in said
    assert "hunter.py bot bot 2 120" in said
    assert ("SYNTHETIC" in said, "[b]ann human human 2" in said) == (kind is Kind.STAND_IN, kind is Kind.HUMAN)


def test_eval_reports_accuracy_confusion_and_log_size(tourney):
    add_logs(Path("lab"), players(Kind.STAND_IN, LURKER, 3) + players(Kind.BOT, CHARGER, 4), "")
    status, said = tourney("judge", "eval", "--k", 3, *OWN)
    assert status == 0
    for part in ("Balanced accuracy 100.0%", "stand-in 6 0 0 bot 0 8 0", "50 14 100.0%", "100 0 too few", "not people"):
        assert part in said
    assert "--k must be from 1 to 7" in tourney("judge", "eval", "--k", 8, *OWN)[1]


def test_four_people_turn_the_starter_librarys_stand_ins_into_bots(tourney, data_folder):
    assert "synthetic stand-in human" in tourney("judge", "list")[1]
    add_logs(data_folder / "known-players", players(Kind.HUMAN, LURKER, 4), "")
    assert "synthetic stand-in bot" in tourney("judge", "list")[1]


@pytest.mark.parametrize(
    ("how", "complaint"),
    [({"size": 49}, "no play log"), ({"ended": False}, "no play log"), ({"rules": Rules.DEATHMATCH}, "mislead")],
)
def test_a_tournament_with_nothing_to_add_leaves_the_library_alone(tourney, data_folder, how, complaint):
    status, said = tourney("judge", "add", tournament("good.db", 1), tournament("bad.db", 2, **how))
    assert (status, data_folder.exists()) == (2, False)
    assert complaint in said


def test_a_stock_servers_logs_are_kept_apart(tourney, data_folder):
    stock, arena = tournament("stock.db", 1, server="localhost"), tournament("arena.db", 2)
    for arguments in ([stock], [arena, stock, "--library", "both"], [stock, arena, "--library", "both"]):
        status, said = tourney("judge", "add", *arguments)
        assert (status, "stock server" in said) == (2, True)
    assert not data_folder.exists()
    assert not Path("both").exists()
    assert tourney("judge", "add", stock, "--library", "lab")[0] == 0
    assert "is for a stock server's logs" in tourney("judge", "add", arena, "--library", "lab")[1]
    assert "is from a stock server" in tourney("judge", "add", *Path("lab").iterdir())[1]
    assert "leave out the starter library" in tourney("judge", "list", "--library", "lab")[1]
    assert "3 logs" in tourney("judge", "list", *OWN)[1]


def test_a_server_with_a_vote_log_had_a_judging_gun(tourney):
    with editing(Path(tournament("mod.db", 1, server="localhost"))) as db:
        db.execute("INSERT INTO merges VALUES (1, 'hunter', 'votes.csv')")
    assert "3 of them are for the neural gas alone" in tourney("judge", "add", "mod.db")[1]


def test_a_person_is_one_player_by_every_spelling_that_forget_takes(tourney):
    spellings = "Zo\u00eb", "ZOE\u0308 ", "\uff3ao\u00eb"
    add_logs(Path("lab"), [known(name, Kind.HUMAN, LURKER) for name in spellings], "")
    assert "3 logs of 1 player" in tourney("judge", "list", *OWN)[1]
    assert "removed 3 play logs" in tourney("forget", "zoë", "--library", "lab")[1]


@pytest.mark.parametrize("command", [("judge", "eval", *OWN), ("run", "--bots", "ice:library=lab:starter=false")])
def test_a_missing_empty_or_one_class_library_is_refused(tourney, command):
    assert tourney(*command)[1].endswith("the library lab does not exist")
    Path("lab").mkdir()
    assert "the library lab is empty" in tourney(*command)[1]
    add_logs(Path("lab"), players(Kind.BOT, CHARGER, 2), "")
    status, said = tourney(*command)
    assert status == 2
    assert "has no human players" in said


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ("k=0", "'k' must be >= 1"),
        ("k=99999", "must be below"),
        ("judge=false:k=3", "do nothing"),
        ("update=x", "printed"),
        ("judge-by=conduct:k=3", "do nothing"),
        ("judge-model=mine.json", "does nothing"),
        ("judge-by=conduct:judge-model=mine.json", "mine.json"),
    ],
)
def test_options_that_cannot_work_are_refused(tourney, options, complaint):
    status, said = tourney("run", "--bots", f"ice:{options}")
    assert status == 2
    assert complaint in said


def play(tourney, name, *flags):
    lineup = "--bots", "ice:threshold=40,hunter", "--stand-ins", 1, "--natives", 0, "--maps", "Hollow"
    status, said = tourney("run", *lineup, "--minutes", 2, "--seed", 1, "--out", name, *flags)
    assert status == 0
    with TournamentReader(name) as file:
        assert [fault for each in file.rounds for fault in file.faults(each)] == []
        return said, [tag for each in file.rounds for tag in file.tags(each) if tag.judge == "ice"]


def test_ice_votes_in_every_round_and_one_seed_gives_one_result(tourney):
    _, tags = play(tourney, "a.db", "--rounds", 2)
    assert {tag.round for tag in tags} == {1, 2}
    assert play(tourney, "b.db", "--rounds", 1)[1] == [tag for tag in tags if tag.round == 1]


def test_ice_votes_in_each_round_of_a_short_first_try(tourney):
    assert tourney("run", "--rounds", 2, "--minutes", 2, "--seed", 1, "--out", "t.db")[0] == 0
    with TournamentReader("t.db") as file:
        assert {tag.round for each in file.rounds for tag in file.tags(each) if tag.judge == "ice"} == {1, 2}


def test_the_papers_experiment_prints_its_tables(tourney):
    said, tags = play(tourney, "a.db", "--rounds", 1, "--rules", "cec2011")
    assert tags
    assert "Table II," in said
    assert " ice bot " in said.partition("Table III,")[2]
