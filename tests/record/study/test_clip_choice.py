"""Which stretches of play become clips, and which clip a viewer gets next."""

import random
from collections import Counter

import numpy as np
import pytest

from judging.votes import Rules
from tests.support.web.known_tournament import one_round, runner, write_tournament
from tourney.record.clips import Clip, find_clips
from tourney.record.facts import Absence, Away, Fault, Penalty
from tourney.record.reader import TournamentReader
from tourney.record.study.clip_choice import ClipChooser, singles


def test_clips_have_their_player_in_action(tmp_path):
    with TournamentReader(write_tournament(tmp_path / "t.db")) as file:
        found = [(clip.target, clip.start) for clip in find_clips(file, 22)]
    assert found == [("Frostbite", 0), ("Zoë Quill", 0), ("Frostbite", 22), ("Zoë Quill", 22), ("Epicurus", 22)]


def starts(path, target, length=10):
    with TournamentReader(path) as file:
        return [clip.start for clip in find_clips(file, length) if clip.target == target]


def test_tagging_is_not_the_action_that_makes_a_clip(tmp_path):
    assert starts(one_round(tmp_path / "a.db", runner(5)), "Al") == []
    assert starts(one_round(tmp_path / "b.db", runner(5), Rules.DEATHMATCH), "Al") == [0, 10, 20, 30]


@pytest.mark.parametrize(
    ("fact", "expected"),
    [
        (Penalty(12, "Frostbite", "Epicurus", right=False), [0, 12.5, 22.5, 32.5]),
        (Penalty(12, "Frostbite", "Epicurus", right=True), [0, 12.5, 22.5, 32.5]),
        (Penalty(12, "Zoë Quill", "Frostbite", right=False), [0, 12.5, 22.5, 32.5]),
        (Penalty(12, "Zoë Quill", "Epicurus", right=True), [0, 10, 20, 30]),
        (Fault(44, "Frostbite", "away", "offline"), [15.5, 25.5]),
        (Fault(12.5, "Frostbite", "crash", "restarted"), [15.5, 25.5]),
        (Fault(12, "Frostbite", "blocked", "its SAY"), [0, 10, 20, 30]),
    ],
)
def test_no_clip_has_its_player_in_a_deadly_verdict_offline_or_crashed(tmp_path, fact, expected):
    assert starts(write_tournament(tmp_path / "t.db", facts=[fact]), "Frostbite") == expected


def test_no_clip_has_its_player_in_a_recorded_absence_and_standing_still_is_none(tmp_path):
    facts = [Absence("Frostbite", 21, 22, Away.HIDDEN), Absence("Frostbite", 40, None, Away.OFFLINE)]
    path = write_tournament(tmp_path / "t.db", facts=[*facts, Fault(44, "Frostbite", "away", "")])
    assert starts(path, "Frostbite") == [0, 10, 22.5]


def test_no_clip_has_its_player_missing(tmp_path):
    assert starts(one_round(tmp_path / "t.db", runner(2)[99:]), "Al") == [5.5, 15.5, 25.5]


def test_clips_are_shared_out_evenly_however_viewers_come_and_go():
    rng = random.Random(1)
    clips = [
        Clip(1, name, 10 * n, 10) for name, count in zip("abcde", (3, 4, 9, 20, 40), strict=True) for n in range(count)
    ]
    chooser, votes = ClipChooser(singles({name: [c for c in clips if c.target == name] for name in "abcde"})), []
    for _ in range(60):
        seen = []
        for _ in range(rng.randint(1, 12)):
            _, item = chooser.choose("abcde", Counter(clip.target for clip in seen), seen, rng)
            chooser.count(item)
            seen += item
        votes += seen
        assert len(set(seen)) == len(seen)
        for counted in (Counter(clip.target for clip in seen), Counter(clip.target for clip in votes)):
            assert np.ptp([counted[name] for name in "abcde"]) <= 1
    assert np.ptp([votes.count(clip) for clip in clips if clip.target == "d"]) <= 1
