"""Reading a match's log while the arena's imitation of the mod writes it."""

import os
from datetime import datetime, timedelta

from tourney.arena.botprize_mod.vote_log import Guess, LoggedPlayer, VoteLog
from tourney.record.vote_logs.join_names import join_names
from tourney.record.vote_logs.live_log import LiveLog

BEGAN = datetime(2014, 6, 3, 9, 5, 7)
JUDGE, NATIVE = LoggedPlayer("human", "Ada & <Co>", "Nils"), LoggedPlayer("epic", "Rex", "Olga", 4)


def guess(attempt, target=NATIVE):
    return Guess(JUDGE, target, False, attempt)


def attempts(log):
    return [int(tag.attempt) for tag in log.read()]


def test_each_tag_is_read_once_through_a_rotation_and_the_end(tmp_path):
    log, written = LiveLog([tmp_path / "new"], "dm-hall"), VoteLog(tmp_path / "new", "DM-Hall", BEGAN)
    written.add(guess(1))
    [tag] = log.read()
    assert (tag.judge.name, tag.target.alias, tag.correct, tag.skills) == ("Ada & <Co>", "Olga", True, (4, 0))
    written.add(guess(2)), written.add(guess(1, LoggedPlayer()))
    written.rotate(BEGAN + timedelta(minutes=3))
    written.add(guess(3))
    assert (attempts(log), log.has_scores) == ([1, 2, 3], False)
    written.end([("Ada", 1)])
    assert (attempts(log), log.has_scores, log.problem) == ([1, 2, 3], True, "")


def test_a_dead_servers_file_of_the_same_map_and_minute_is_left_out(tmp_path):
    VoteLog(tmp_path, "DM-Hall", BEGAN).add(guess(7))
    os.utime(next(tmp_path.iterdir()), (1, 1))
    before_the_launch = LiveLog([tmp_path], "DM-Hall")
    VoteLog(tmp_path, "DM-Hall", BEGAN + timedelta(seconds=20)).add(guess(1))
    assert attempts(LiveLog([tmp_path], "DM-Hall", age=5)) == attempts(before_the_launch) == [1]


def test_a_match_under_way_has_its_earlier_files_too_and_no_other_maps(tmp_path):
    written = VoteLog(tmp_path, "DM-Hall", BEGAN)
    written.add(guess(1))
    written.rotate(BEGAN + timedelta(minutes=3))
    log = LiveLog([tmp_path], "DM-Hall", age=200)
    VoteLog(tmp_path, "DM-Yard", BEGAN).add(guess(9))
    written.add(guess(2))
    assert attempts(log) == [1, 2]


def test_half_a_tag_waits_and_a_damaged_file_is_a_problem(tmp_path):
    log = LiveLog([tmp_path], "DM-Hall")
    VoteLog(tmp_path, "DM-Hall", BEGAN).add(guess(1))
    whole = (path := next(tmp_path.iterdir())).read_bytes()
    path.write_bytes(whole[:-30])
    assert (attempts(log), log.problem) == ([], "")
    path.write_bytes(whole)
    assert attempts(log) == [1]
    path.write_bytes(whole + b"<guess>?</guess>")
    assert attempts(log) == [1]
    assert "expected a guess" in log.problem


def test_join_names_are_plain_and_distinct():
    names = ["hunter", "Zoë", "zoe", "李", "王", "a?b=c d", "x" * 40]
    assert [*join_names(names).values()] == ["hunter", "Zoe", "zoe2", "Judge", "Judge2", "a_b_c_d", "x" * 16]
