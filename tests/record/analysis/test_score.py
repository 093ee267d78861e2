import json
import shutil
import subprocess
import sys

import pytest

from judging.votes import Kind, Rules
from tests.support.paths import SAMPLES

LOG = SAMPLES / "record" / "votes.csv"


def test_files_pool_by_name(tourney, record):
    results = json.loads(tourney("score", record("a.db"), record("b.db", seed=70, finished=False), "--json")[1])
    ice = results["players"][0]
    assert (results["rounds"], results["cut_short"], results["file"], len(results["players"])) == (3, True, None, 2)
    assert (ice["frags"], ice["humanness"]["count"], ice["humanness"]["of"]) == (4, 2, 4)


def test_a_vote_log_pools_with_a_tournament_of_people(tourney, record):
    robo = json.loads(tourney("score", record(bot="Robo", judge=Kind.HUMAN), LOG, "--json")[1])["players"][0]
    assert (robo["frags"], robo["humanness"]["count"], robo["humanness"]["of"]) == (2, 2, 5)


@pytest.mark.parametrize(
    ("other", "reason"),
    [
        ({"seed": 70, "rules": Rules.CEC2011}, "rules differ"),
        ({"seed": 70, "judge": Kind.HUMAN}, "rehearsal"),
        ({"seed": 70, "judge": Kind.NATIVE}, "'ann' is a stand-in and then a native"),
        ({}, "the same play"),
    ],
)
def test_what_cannot_be_pooled_is_refused(tourney, record, other, reason):
    status, output, errors = tourney("score", record("a.db"), record("b.db", **other))
    assert (status, output) == (2, "")
    assert reason in errors


def test_a_copy_does_not_count_twice(tourney, record, tmp_path):
    path, resaved, part = record(), tmp_path / "resaved.csv", tmp_path / "part.csv"
    resaved.write_text(LOG.read_text().replace("2020-1-2", "02/01/2020").upper())
    part.write_text("\n".join(LOG.read_text().splitlines()[:3]))
    for pair in [(path, path), (path, shutil.copy(path, tmp_path / "copy.db")), (LOG, resaved), (LOG, part)]:
        assert "would count twice" in tourney("score", *pair)[2]


def test_a_missing_file_a_folder_and_no_file_are_refused(tourney, tmp_path):
    assert "cannot read" in tourney("score", tmp_path / "absent.db")[2]
    assert "is not a file" in tourney("score", tmp_path)[2]
    assert "name a tournament file" in tourney("score")[2]


def test_scoring_does_not_import_numba(record):
    code = "import sys; from tourney.cli import main; sys.exit(main(sys.argv[1:]) or 'numba' in sys.modules)"
    subprocess.run([sys.executable, "-c", code, "score", record()], check=True, capture_output=True)
