"""The replay over HTTP, on a tournament whose every pose is known."""

import pytest

from tests.support.web.http_pages import opened
from tests.support.web.known_tournament import ITEM, LEVEL, rows, write_tournament
from tourney.cli import main
from tourney.web.replay.replay_routes import Replay


@pytest.fixture(scope="module")
def replay(tmp_path_factory):
    path = write_tournament(tmp_path_factory.mktemp("replay") / "t.db", maps=(LEVEL, None))
    with opened(lambda _: Replay(path).routes()) as client:
        yield client


def test_a_round_names_its_players_and_marks_the_tag_that_counts(replay):
    timeline = replay.ask("rounds/1")
    assert timeline["players"][1] == {"seat": 1, "name": "Zoë Quill", "alias": "Ocelot", "kind": "human"}
    assert timeline["frags"] == [{"t": 35, "victim": 2, "killer": 0}]
    assert timeline["votes"] == [
        {"t": 3, "judge": 1, "target": 0, "saysHuman": False, "right": True, "counts": False},
        {"t": 7, "judge": 1, "target": 0, "saysHuman": True, "right": False, "counts": True}
        | {"confidence": 2, "reason": "<b>hesitant</b>"},
    ]
    assert replay.ask("rounds")["rehearsal"] is False


def test_chunks_are_short_and_together_hold_every_pose(replay):
    chunks = [rows(replay.ask(f"rounds/1/{number}")["poses"]) for number in range(5)]
    assert max(chunk[-1]["t"] - chunk[0]["t"] for chunk in chunks) < 11
    assert len({(pose["t"], pose["player"]) for chunk in chunks for pose in chunk}) == 880 * 4 - 19
    assert replay.ask("rounds/1/5")[0] == replay.ask("rounds/3/0")[0] == 404


def test_a_bouncing_shot_is_fired_once_and_bursts_once(replay):
    legs = [leg for leg in rows(replay.ask("rounds/1/1")["shots"]) if leg["player"] == 0]
    assert [(leg["t"], leg["flies"], leg["first"], leg["last"]) for leg in legs] == [
        (9, 1, 1, 0),
        (11, 1, 0, 1),
        (12, 0, 1, 1),
    ]


def test_a_human_verdict_is_a_bolt_and_not_the_link_guns_beam(replay):
    assert {(leg["alt"], leg["flies"]) for leg in rows(replay.ask("rounds/1/2")["shots"])} == {(1, 1)}


def test_auras_and_items_are_worked_out(replay):
    first, fourth = replay.ask("rounds/1/0"), replay.ask("rounds/1/3")

    def span(chunk, player, flag):
        times = [pose["t"] for pose in rows(chunk["poses"]) if pose["player"] == player and pose[flag]]
        return times and (times[0], times[-1])

    assert span(first, 0, "protected") == (0.05, 1)
    assert span(first, 3, "protected") == pytest.approx((0.05, 2), abs=0.051)
    assert span(fourth, 2, "boosted") == (31, 35)
    assert not span(fourth, 0, "boosted")
    assert [ITEM["double-damage"], 0, 10.3] in first["absences"]
    assert [gone for gone in fourth["absences"] if gone[1] > 30] == [[ITEM["double-damage"], 31, 40.3]]


def test_a_round_from_a_ut2004_server_says_why_it_cannot_be_shown(replay):
    message = "Round 2 was played on a UT2004 server, so the file has no map of DM-X."
    assert [each["problem"] for each in replay.ask("rounds")["rounds"]] == [None, message]
    assert replay.ask("rounds/2") == (409, message)


@pytest.mark.parametrize(
    ("maps", "flags", "message"),
    [
        ((None,), [], "UT2004 server"),
        ((None,), ["--judge"], "UT2004 server"),
        ((), [], "no rounds"),
        ((LEVEL,), ["--judge"], "try a lower --clip-seconds"),
        ((LEVEL,), ["--clip-seconds", "20"], "needs --judge"),
        ((LEVEL,), ["--judge", "--clip-seconds", "nan"], "must be 5 to 300"),
        ((LEVEL,), ["--port", "70000"], "cannot serve"),
    ],
)
def test_the_command_refuses_what_it_cannot_do(tmp_path, capsys, maps, flags, message):
    assert main(["replay", str(write_tournament(tmp_path / "t.db", maps=maps)), *flags]) == 2
    assert message in capsys.readouterr().err
    assert [each.name for each in tmp_path.iterdir()] == ["t.db"]
