"""One short rehearsal, with the judging bot of docs/reference/bot-api.md and an `ice` that judges by conduct."""

import re
from collections import defaultdict

import numpy as np
import pytest

from judging.conduct.cues import marks
from judging.conduct.model import ConductModel
from judging.sightings import Sighting
from judging.votes import Kind, votes
from tests.support.paths import DOCS, SAMPLES
from tourney.agent import Judge
from tourney.cli import main
from tourney.record.judges import read_judge
from tourney.record.known_players import logs_of_tournament
from tourney.record.reader import TournamentReader
from tourney.record.sightings import RoundPoses

GUIDE = (DOCS / "reference" / "bot-api.md").read_text(encoding="utf-8")
MODEL = SAMPLES / "ice" / "judge-model-1.json"
TELLS_ALL = """
    def save(self):
        opinions = {other: self.judge.opinion(other) for other in self.world.opponents.values()}
        return {o.name: [self.judge._sightings(o).tolist(), of.probability, of.samples] for o, of in opinions.items()}
"""


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    folder = tmp_path_factory.mktemp("conduct")
    (folder / "critic.py").write_text(re.search(r"## Judging\n.*?```python\n(.*?)```", GUIDE, re.DOTALL)[1] + TELLS_ALL)
    bots = f"{folder / 'critic.py'}:model={MODEL},ice:judge-by=conduct:threshold=25,hunter"
    flags = "--stand-ins 2 --natives 0 --maps Hollow --rounds 1 --minutes 2.5 --damage 1 --seed 1 --json"
    assert main(["run", "--bots", bots, *flags.split(), "--out", str(folder / "t.db")]) == 0
    with TournamentReader(folder / "t.db") as reader:
        assert reader.faults(reader.rounds[0]) == []
        yield reader


@pytest.mark.parametrize("judge", ["critic", "ice"])
def test_a_bot_with_the_judge_tells_stand_ins_from_bots(file, judge):
    stand_ins = {player.name for player in file.players if player.kind is Kind.STAND_IN}
    cast = [vote for vote in votes(file.tags(file.rounds[0]), file.rules) if vote.judge == judge]
    assert {vote.says_human for vote in cast if vote.says_human == (vote.target in stand_ins)} == {True, False}


def test_the_file_gives_the_sightings_and_probabilities_that_the_bot_had_in_play(file):
    (attempt,), logs = file.rounds, defaultdict(list)
    for observer, sample in file.samples(attempt):
        logs[observer, sample.opponent].append(sample)
    assert any(frag.victim == "critic" for frag in file.frags(attempt))
    poses, model, differing = RoundPoses(file, attempt), ConductModel.from_json(read_judge(MODEL)), []
    for name in attempt.aliases.keys() - {"critic"}:
        rows, probability, samples = file.learned(attempt)["critic"][attempt.aliases[name]]
        live, derived = np.array(rows, np.int16), poses.sightings("critic", logs["critic", name])
        assert samples >= 25
        assert live.shape == derived.shape
        # The file cuts off the fractions that a batch rounds, which now and then moves the pitch's byte.
        gaps = dict(zip(Sighting._fields, abs(live - derived).T, strict=True))
        assert np.mean(gaps.pop("pitch") > 1) < 0.03
        assert not any(gaps.pop(field).any() for field in ("interval", "crouched", "firing", "weapon", "own_firing"))
        assert np.max(list(gaps.values())) <= 1
        differing += (marks(live) != marks(derived)).sum(axis=1).tolist()
        assert model.probability(marks(derived)[:samples]) == pytest.approx(probability, abs=0.01)
    assert np.mean(differing) / 2 < 0.01 * len(read_judge(MODEL)["cues"])


def test_every_log_of_an_arena_tournament_has_sightings(file):
    logs = logs_of_tournament(file.path)
    assert [len(marks(log.sightings)) for log in logs] == [len(log.readings) for log in logs]
    assert len(logs) == 5


def test_a_confidence_that_is_no_probability_is_refused():
    with pytest.raises(ValueError, match=r"from 0\.5 to 1, not 90"):
        Judge(None, confidence=90)
