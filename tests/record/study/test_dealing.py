"""Dealing a study's trials."""

import random
from collections import Counter

import numpy as np
import pytest

from tests.support.studies import write_design
from tourney.errors import InputError
from tourney.record.clips import Clip
from tourney.record.study.dealing import Dealer, dealer_for, planned_clips
from tourney.record.study.design import Design
from tourney.record.study.facts import Task
from tourney.record.study.reader import Study

PLENTY = {"rex": 60, "fido": 70, "epic": 9, "ann": 50, "bo": 80, "cy": 50}


def dealer_with(counts=PLENTY, **settings):
    clips = {name: [Clip(1, name, 33.0 * n, 33.0) for n in range(count)] for name, count in counts.items()}
    return Dealer(Design(("t.db",), (), "", **settings), clips, ["rex", "fido"], ["ann", "bo", "cy"])


def votes(trials, task=Task.SINGLE):
    return Counter(frozenset(trial.clips) for trial in trials if trial.task is task)


def test_every_clip_and_pair_is_shared_by_as_many_as_the_design_says():
    trials = dealer_with(pairs=4).foresee(0, 48)
    assert set(votes(trials).values()) == set(votes(trials, Task.PAIR).values()) == {4}
    players = Counter(trial.clips[0].target for trial in trials if trial.task is Task.SINGLE)
    assert players == {"rex": 144, "fido": 144, "ann": 96, "bo": 96, "cy": 96}
    sides = Counter(tuple(c.target in ("rex", "fido") for c in t.clips) for t in trials if t.task is Task.PAIR)
    assert sides == {(True, False): 96, (False, True): 96}


def test_the_people_share_the_pairs_evenly_in_a_small_study_too():
    trials = dealer_with(PLENTY | {"ann": 48, "bo": 48, "cy": 48}, clips=0, pairs=2).foresee(0, 16)
    met = Counter(clip.target for trial in trials if trial.task is Task.PAIR for clip in trial.clips)
    assert sorted(met[name] for name in ("ann", "bo", "cy")) == [8, 12, 12]


def test_a_participant_starts_with_practice_and_has_a_check_in_each_half_on_clips_that_are_not_studied():
    for number in range(20):
        practice, *rest = trials = dealer_with().deal(number)
        first, second = (n for n, trial in enumerate(rest) if trial.task is Task.CHECK)
        assert (practice.task, len(rest), 0 < first <= 6 < second - 1) == (Task.PRACTICE, 14, True)
        assert {trial.clips[0].target for trial in trials if not trial.task.scored} == {"epic"}


def test_the_seed_decides_the_deal():
    assert dealer_with(seed=1).foresee(0, 5) == dealer_with(seed=1).foresee(0, 5) != dealer_with(seed=2).foresee(0, 5)


def test_what_dropouts_leave_is_dealt_again():
    dealer, rng, kept, active = dealer_with(), random.Random(1), [], []
    for number in range(200):
        if len(kept) + len(active) < 48:
            dealer.count(trials := dealer.deal(number))
            active.append(trials)
        if active and number > 5:
            trials = active.pop(rng.randrange(len(active)))
            kept.append(trials) if rng.random() < 0.7 else dealer.count(trials, -1)
    assert len(kept) == 48
    assert set(votes(trial for trials in kept for trial in trials).values()) == {4}


def test_with_barely_enough_clips_everyone_still_gets_a_full_set_and_no_clip_twice():
    dealer, seen = dealer_with({"rex": 4, "fido": 4, "ann": 1, "bo": 7, "cy": 0}, clips=8, pairs=4), Counter()
    for number in range(30):
        dealer.count(trials := dealer.deal(number))
        clips = [clip for trial in trials if trial.task.scored for clip in trial.clips]
        assert len(set(clips)) == len(clips) == 16
        seen.update(clips)
    assert np.ptp(list(seen.values())) == 0


@pytest.mark.parametrize(
    ("counts", "cause"),
    [({"rex": 2}, "rex has 2 clips of 30 seconds"), ({"ann": 1, "bo": 1, "cy": 0}, "the people have 2 clips")],
)
def test_too_few_clips_are_refused(counts, cause):
    with pytest.raises(InputError, match=cause):
        dealer_with(PLENTY | counts)


def test_the_planned_clips_are_of_the_players_that_the_design_names(tmp_path):
    study = Study(write_design(tmp_path, players=["REX", "bo"], participants=8, attention_checks=4))
    assert Counter(clip.target for clip in planned_clips(study)) == {"rex": 8, "Bo": 8}
    assert "Ann Lee" not in {clip.target for trial in dealer_for(study).foresee(0, 8) for clip in trial.clips}
