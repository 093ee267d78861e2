from judging.votes import Kind, Method, Rules, Tag
from tests.support.log_styles import CHARGER, samples
from tourney.cli import main
from tourney.record.analysis.analyse import analyse
from tourney.record.facts import PlayerRecord
from tourney.record.verdicts import judge_files
from tourney.record.writer import TournamentWriter
from tourney.report.document import SYNTHETIC, Document
from tourney.report.sections.automatic_judges import add_automatic_judges


def section(*files, mark="", **how):
    document = Document("", "", mark)
    document.begin("The automatic judges")
    add_automatic_judges(document, analyse(files, **how))
    text = " ".join(block for each in document.sections for block in each.blocks if isinstance(block, str))
    return text, {
        table.key: {row.get("judge") or row["name"]: row for row in table.records()} for table in document.tables
    }


def evening(path, kind=Kind.HUMAN):
    """The bot `voter` calls everyone human but `idler`. Ann calls all but `idler` human too, and Bo calls all bots."""
    players = [PlayerRecord(name, Kind.BOT) for name in ("voter", "idler")] + [
        PlayerRecord(n, kind) for n in ("Ann", "Bo")
    ]
    with TournamentWriter(path, rules=Rules.BOTPRIZE2012, seed=1, settings={}, players=players) as file:
        for number in (1, 2):
            file.begin_round(number, map_name="DM-Hall", map_text="", seed=number, aliases={})
            file.add_samples("voter", samples(CHARGER, number, opponent="Ann"))
            for judge in ("voter", "Ann", "Bo"):
                for target in {player.name for player in players} - {judge}:
                    says = judge != "Bo" and target != "idler"
                    file.add(Tag(number, 4, judge, target, not says))
                    file.add(Tag(number, 5, judge, target, says))
            file.end_round(played=60, finished=True, learned={})
    return path


def test_a_bots_votes_are_scored_against_the_truth_and_the_human_judges(tmp_path):
    text, tables = section(evening(tmp_path / "t.db"))
    truth, agreement = tables["automatic-judges"], tables["automatic-judges-agreement"]
    voter = truth["voter"]
    assert (voter["verdicts_on_humans"], voter["right_on_humans"], voter["right_on_bots"]) == (4, 1, 1)
    assert voter["right_on_humans_low"] < 0.5
    # In each round it agrees with both on `idler`, and with Ann on Bo, but not with Bo on Ann.
    assert (agreement["voter"]["pairs"], agreement["voter"]["agreement"]) == (8, 0.75)
    assert (agreement["human judges"]["pairs"], agreement["human judges"]["agreement"]) == (8, 0.5)
    assert (truth["neural gas"]["verdicts_on_humans"], agreement["neural gas"]["pairs"]) == (2, 2)
    assert "The conduct judge saw too little of the people" in text
    assert "synthetic" not in text


def test_the_votes_are_those_of_the_method_and_names_are_pooled(tmp_path):
    _, tables = section(evening(tmp_path / "t.db"), method=Method.FIRST, anonymise=True)
    assert tables["automatic-judges"]["voter"]["balanced_accuracy"] == 0
    assert not {"Ann", "Bo"} & set(tables["automatic-judges-by-player"])


def test_without_people_there_is_no_section(tmp_path):
    assert section(evening(tmp_path / "t.db", Kind.BOT)) == ("", {})


def test_a_rehearsal_is_judged_from_its_play_and_marked_synthetic(tmp_path):
    players = "--bots", "hunter", "--natives", "0", "--stand-ins", "2", "--maps", "Kiln"
    assert (
        main(["run", *players, "--rounds", "1", "--minutes", "2", "--seed", "1", "--out", str(tmp_path / "t.db")]) == 0
    )
    text, tables = section(tmp_path / "t.db", mark=SYNTHETIC)
    assert "the figures are synthetic" in text
    said = {name: row["conduct_count"] for name, row in tables["automatic-judges-by-player"].items()}
    assert said == {name: int(each.p_human >= 0.5) for name, each in judge_files([tmp_path / "t.db"]).items()}
    assert said["hunter"] == 0
