"""Every command on real files that a release wrote."""

import json
import shutil

import pytest
import trio

from tests.support.released_files import DATA, OTHER, ZOE, released, summary, use_every_reader
from tests.support.web.evenings import running, visiting
from tourney.record.reader import TournamentReader

# As that release scored them: finished rounds, cut short, and each player's frags, deaths and votes.
SCORES = {
    "rehearsal": (
        2,
        False,
        {
            "hunter": (7, 4, (0, 1)),
            "stand-in-1": (1, 3, None),
            "stand-in-2": (4, 3, (0, 1)),
            "native-skill3": (1, 3, None),
        },
    ),
    "evening": (1, False, {"ice": (2, 0, (1, 2)), ZOE: (0, 1, (1, 1)), OTHER: (0, 1, (0, 1))}),
    "forgotten": (1, False, {"ice": (1, 0, (1, 1)), ZOE: (0, 1, None)}),
    "killed": (1, True, {"hunter": (3, 0, (3, 4)), ZOE: (0, 3, (0, 1)), OTHER: (0, 0, (0, 1))}),
}


@pytest.mark.parametrize("name", SCORES)
def test_it_is_scored_reported_exported_and_replayed_as_it_is(tourney, tmp_path, name):
    path = released(name, tmp_path)
    before = path.read_bytes()
    assert use_every_reader(tourney, path, tmp_path) == SCORES[name]
    assert path.read_bytes() == before


@pytest.mark.parametrize("name", ["evening", "killed", "forgotten"])
def test_its_people_are_forgotten_one_after_the_other(tourney, tmp_path, name):
    path = released(name, tmp_path)
    left = list(SCORES[name][2])
    for person in (person for person in (OTHER, ZOE) if person in left):
        assert tourney("forget", person, path)[0] == 0
        left.remove(person)
        assert list(use_every_reader(tourney, path, tmp_path / person, report=False)[2]) == left
    assert [file.name for file in tmp_path.glob("t.db*")] == ["t.db"]
    assert b"Strau" not in path.read_bytes()


def test_a_rehearsal_has_nobody_to_forget(tourney, tmp_path):
    path = released("rehearsal", tmp_path)
    assert (tourney("forget", ZOE, path)[0], path.read_bytes()) == (2, (DATA / "rehearsal.db").read_bytes())


def test_a_killed_file_without_its_log_says_that_it_is_cut_short(tourney, tmp_path):
    _, out, err = tourney("score", shutil.copy(DATA / "killed.db", tmp_path), "--json")
    assert (json.loads(out)["cut_short"], "killed.db-wal" in err) == (True, True)


def test_once_it_is_edited_a_killed_file_has_done_with_its_log(tourney, tmp_path):
    whole, alone = released("killed", tmp_path), shutil.copy(DATA / "killed.db", tmp_path / "alone.db")
    assert tourney("forget", OTHER, whole, alone)[0] == 0
    shutil.copy(DATA / "killed.db-wal", tmp_path / "alone.db-wal")
    for path in (whole, alone):
        status, out, err = tourney("score", path, "--json")
        assert (status, json.loads(out)["cut_short"], "-wal" in err, path.read_bytes()[18]) == (0, True, False, 1)


def test_resuming_the_finished_rehearsal_changes_no_result(tourney, tmp_path):
    status, out, _ = tourney("resume", released("rehearsal", tmp_path), "--json")
    assert (status, summary(json.loads(out))) == (0, SCORES["rehearsal"])


@pytest.mark.parametrize(("name", "added"), [("evening", []), ("killed", [(2, True)])])
def test_an_evening_is_resumed_up_to_the_truth(tmp_path, name, added):
    def played():
        with TournamentReader(tmp_path / "t.db") as file:
            return [((a.round, a.finished), file.scored_facts(a), file.cards(a)) for a in file.attempts]

    async def come_back(run):
        async with visiting(run.link) as zoe, visiting(run.link) as other:
            for judge, person in ((zoe, ZOE), (other, OTHER)):
                await judge.join(person)
                await judge.ask("ready", ready=True)
            if added:
                await zoe.get("state")
                run.order("skip")
            for judge in (zoe, other):
                assert (await judge.get("page", phase="truth"))["played"]
                await judge.ask("saw-the-truth")
            await zoe.until(lambda: zoe.closed)

    released(name, tmp_path)
    before = played()
    with running(tmp_path, command="resume") as run:
        trio.run(come_back, run)
        assert list(run.results()) == list(SCORES[name][2])
    assert played()[: len(before)] == before
    assert [outcome for outcome, *_ in played()[len(before) :]] == added
