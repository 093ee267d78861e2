"""The replay and third-person judging over HTTP, on a tournament whose every pose is known."""

import errno
import json
import random
import secrets
import shutil
import sqlite3
from collections import Counter
from contextlib import closing
from unittest.mock import Mock

import attrs
import numpy as np
import pytest
import trio

from judging.votes import Kind, Rules, Tag
from tests.support.paths import SAMPLES
from tests.support.web.http_pages import opened
from tourney.arena.maps.file import map_text
from tourney.arena.maps.model import ItemSpot, Map, MapNode, NodeKind, Solid, Start
from tourney.cli import main
from tourney.errors import InputError
from tourney.record.clips import Clip, find_clips
from tourney.record.facts import Absence, Away, Card, ClipVote, Fault, Frag, Penalty, PlayerRecord
from tourney.record.reader import TournamentReader
from tourney.record.writer import TournamentWriter
from tourney.tracks import PICKUP, POSE, SHOT
from tourney.web.replay.judging_routes import clip_judging
from tourney.web.replay.replay_routes import Replay
from tourney.web.replay.round_data import Archive
from tourney.web.replay.stream import blind_stream
from tourney.web.replay.viewers import Dealer

LEVEL = Map(
    "DM-X",
    (Solid(((-500, -500), (500, -500), (500, 500), (-500, 500)), (0, 0, -32), (0, 0, 0)),),
    (Start((0, 0, 0)),),
    (ItemSpot("double-damage", (200, 0, 0)), ItemSpot("minigun", (400, 0, 0))),
    nodes=(
        MapNode((0, 0, 0), NodeKind.START),
        MapNode((200, 0, 0), NodeKind.ITEM),
        MapNode((400, 0, 0), NodeKind.ITEM, 1),
    ),
)
KINDS = {"Frostbite": Kind.BOT, "Zoë Quill": Kind.HUMAN, "Epicurus": Kind.NATIVE, "Sleeper": Kind.BOT}
ALIASES = dict(zip(KINDS, ("Garnet", "Ocelot", "Walnut", "Zephyr"), strict=True))
ITEM = {spot.kind: index for index, spot in enumerate(LEVEL.items)}


def write(path, kinds=KINDS, seats=(0, 1, 2, 3), says_human=True, maps=(LEVEL,), facts=(), tags=True):
    """Rounds of 44 s. Body `n` runs along y = 100 n, and has seat `seats[n]`. Body 3 never moves, body 0 holds the
    trigger from 1 s on, and body 2 fires only after 22 s and is dead from 35 to 36. Of every 4 s, body 1 spends
    the first two with the judging gun, unless it never `tags`, and then fires a minigun. All turn, but body 0 not
    from 10 to 15 s."""
    players = [PlayerRecord(name, kind) for name, kind in kinds.items()]
    with TournamentWriter(path, rules=Rules.BOTPRIZE2012, seed=1, settings={}, players=players) as file:
        for number, level in enumerate(maps, 1):
            file.begin_round(
                number, map_name="DM-X", map_text=map_text(level) if level else "", seed=1, aliases=ALIASES
            )
            poses, body = np.zeros(880 * 4, POSE), np.tile(np.argsort(seats), 880)
            t = poses["t"] = np.repeat(np.arange(1, 881) / 20, 4)
            poses["player"], poses["y"], poses["vx"] = np.array(seats)[body], 100 * body, np.where(body == 3, 0, 440)
            poses["x"], poses["yaw"] = t * poses["vx"], 100 * np.where((body == 0) & (t > 10) & (t < 15), 10, t)
            judges = (body == 1) & (t % 4 > 0.5) & (t % 4 < 2) & tags
            poses["weapon"] = np.select([judges, body == 1], [5, 6], 2)
            poses["firing"] = np.select([judges, body == 0, body == 1], [1 + says_human, t > 1, t % 4 > 3], 0)
            poses["firing"][body == 2] = t[body == 2] > 22
            file.add_track("poses", poses[~((body == 2) & (t > 35) & (t < 36))])
            shots = [
                (11, seats[0], 2, 1, 5, 5, 0, 1, 9, 9, 0, 1, 220),  # a grenade's second leg, and its first
                (9, seats[0], 2, 1, 0, 0, 0, 2, 5, 5, 0, 1, 0),
                (12, seats[0], 2, 0, 1, 1, 1, 0, 7, 7, 7, 0, 0),
            ]
            shots += [(t, seats[1], 5, says_human, 0, 100, 0, 0.2, 50, 0, 0, 0, 0) for t in range(1, 44, 4) if tags]
            file.add_track("shots", np.array(shots, SHOT))
            taken = [(31, seats[2], ITEM["double-damage"]), (32, seats[0], ITEM["minigun"]), (33, seats[0], -1)]
            file.add_track("pickups", np.array(taken, PICKUP))
            file.add(Frag(35, "Frostbite", "Epicurus", "Rocket"))
            file.add(Tag(number, 3, "Zoë Quill", "Frostbite", not says_human))
            file.add(Tag(number, 7, "Zoë Quill", "Frostbite", says_human))
            for fact in facts:
                file.set_absence(fact) if isinstance(fact, Absence) else file.add(fact)
            file.end_round(played=44, finished=True, learned={})
            file.add_card(Card("Zoë Quill", "Frostbite", 2, "<b>hesitant</b>"))
    return path


def judging(path, seconds=20):
    return opened(lambda stack: stack.enter_context(clip_judging(path, seconds, lambda note: None)).routes())


class Viewer:
    def __init__(self, door, name):
        self.door, self.key = door, secrets.token_hex(16)
        self.state = self.ask("viewer", {"name": name})

    def ask(self, path, body=None):
        return self.door.ask(path, body, self.key)

    def ballot(self, **changes):
        return {"ticket": self.state["ticket"], "saysHuman": True, "confidence": 3, "reason": ""} | changes

    def vote(self, **changes):
        self.door.wait(20)
        self.state = self.ask("votes", self.ballot(**changes))

    def clip(self):
        path = f"clips/{self.state['ticket']}"
        return self.ask(path), [self.ask(f"{path}/{number}") for number in range(3)]


def rows(columns):
    return [dict(zip(columns, values, strict=True)) for values in zip(*columns.values(), strict=True)]


def stored(path):
    with TournamentReader(path) as file:
        return [vote for attempt in file.rounds for vote in file.clip_votes(attempt)]


@pytest.fixture
def path(tmp_path):
    return write(tmp_path / "t.db")


@pytest.fixture(scope="module")
def replay(tmp_path_factory):
    path = write(tmp_path_factory.mktemp("replay") / "t.db", maps=(LEVEL, None))
    with opened(lambda _: Replay(path).routes()) as door:
        yield door


def test_a_round_names_its_players_and_marks_the_tag_that_counts(replay):
    story = replay.ask("rounds/1")
    assert story["players"][1] == {"seat": 1, "name": "Zoë Quill", "alias": "Ocelot", "kind": "human"}
    assert story["frags"] == [{"t": 35, "victim": 2, "killer": 0}]
    assert story["votes"] == [
        {"t": 3, "judge": 1, "target": 0, "saysHuman": False, "right": True, "counts": False},
        {"t": 7, "judge": 1, "target": 0, "saysHuman": True, "right": False, "counts": True}
        | {"confidence": 2, "reason": "<b>hesitant</b>"},
    ]
    assert replay.ask("rounds")["rehearsal"] is False


def test_pieces_are_short_and_together_hold_every_pose(replay):
    pieces = [rows(replay.ask(f"rounds/1/{number}")["poses"]) for number in range(5)]
    assert max(piece[-1]["t"] - piece[0]["t"] for piece in pieces) < 11
    assert len({(pose["t"], pose["player"]) for piece in pieces for pose in piece}) == 880 * 4 - 19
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

    def span(piece, player, flag):
        times = [pose["t"] for pose in rows(piece["poses"]) if pose["player"] == player and pose[flag]]
        return times and (times[0], times[-1])

    assert span(first, 0, "protected") == (0.05, 1)
    assert span(first, 3, "protected") == pytest.approx((0.05, 2), abs=0.051)
    assert span(fourth, 2, "boosted") == (31, 35)
    assert not span(fourth, 0, "boosted")
    assert [ITEM["double-damage"], 0, 10.3] in first["absences"]
    assert [gone for gone in fourth["absences"] if gone[1] > 30] == [[ITEM["double-damage"], 31, 40.3]]


def test_a_round_from_an_outside_server_says_why_it_cannot_be_shown(replay):
    message = "Round 2 was played on an outside server, so the file has no map of DM-X."
    assert [each["problem"] for each in replay.ask("rounds")["rounds"]] == [None, message]
    assert replay.ask("rounds/2") == (409, message)


@pytest.mark.parametrize(
    ("maps", "flags", "message"),
    [
        ((None,), [], "outside server"),
        ((None,), ["--judge"], "outside server"),
        ((), [], "no rounds"),
        ((LEVEL,), ["--judge"], "try a lower --clip-seconds"),
        ((LEVEL,), ["--clip-seconds", "20"], "needs --judge"),
        ((LEVEL,), ["--judge", "--clip-seconds", "nan"], "must be 5 to 300"),
        ((LEVEL,), ["--port", "70000"], "cannot serve"),
    ],
)
def test_the_command_refuses_what_it_cannot_do(tmp_path, capsys, maps, flags, message):
    assert main(["replay", str(write(tmp_path / "t.db", maps=maps)), *flags]) == 2
    assert message in capsys.readouterr().err
    assert [each.name for each in tmp_path.iterdir()] == ["t.db"]


def test_clips_have_their_player_in_action(path):
    with TournamentReader(path) as file:
        found = [(clip.target, clip.start) for clip in find_clips(file, 22)]
    assert found == [("Frostbite", 0), ("Zoë Quill", 0), ("Frostbite", 22), ("Zoë Quill", 22), ("Epicurus", 22)]


def starts(path, target, length=10):
    with TournamentReader(path) as file:
        return [clip.start for clip in find_clips(file, length) if clip.target == target]


def one_round(path, poses, rules=Rules.BOTPRIZE2012, level=LEVEL):
    with TournamentWriter(path, rules=rules, seed=1, settings={}, players=[PlayerRecord("Al", Kind.HUMAN)]) as file:
        file.begin_round(1, map_name="DM-X", map_text=map_text(level), seed=1, aliases={"Al": "Garnet"})
        file.add_track("poses", poses)
        file.end_round(played=44, finished=True, learned={})
    return path


def runner(weapon):
    poses = np.zeros(880, POSE)
    poses["t"], poses["vx"], poses["weapon"], poses["firing"] = np.arange(1, 881) / 20, 440, weapon, 1
    return poses


def test_tagging_is_not_the_action_that_makes_a_clip(tmp_path):
    assert starts(one_round(tmp_path / "a.db", runner(5)), "Al") == []
    assert starts(one_round(tmp_path / "b.db", runner(5), Rules.DEATHMATCH), "Al") == [0, 10, 20, 30]


def test_no_blind_reel_of_a_rehearsal_has_the_judging_gun(tmp_path):
    path = tmp_path / "t.db"
    assert main(["run", "--rounds", "2", "--minutes", "3", "--seed", "1", "--out", str(path)]) == 0

    def weapons(reel, recording):
        pieces = [reel.piece(recording, number) for number in range(reel.pieces)]
        return {each for piece in pieces for name in ("poses", "shots", "hits") for each in piece[name]["weapon"]}

    for attempt in (1, 2):
        recording = trio.run(Archive(path).recording, attempt)
        blind = blind_stream(0, recording.length, 0, 10)
        assert weapons(blind, recording) ^ weapons(attrs.evolve(blind, blind=False), recording) == {5}


def test_the_link_gun_shows_only_where_it_is_a_weapon(tmp_path):
    poses = runner(np.where(np.arange(880) % 40 < 20, 5, 7))
    level = attrs.evolve(LEVEL, items=(LEVEL.items[0], ItemSpot("link-gun", (400, 0, 0))))
    for rules, weapons, on_the_map in ((Rules.DEATHMATCH, {5, 7}, True), (Rules.CEC2011, {2, 7}, False)):
        with judging(one_round(tmp_path / f"{rules}.db", poses[:440], rules, level)) as door:
            pieces = Viewer(door, "Di").clip()[1]
        assert {weapon for piece in pieces for weapon in piece["poses"]["weapon"]} == weapons
        assert (1 not in [item for item, _, _ in pieces[1]["absences"]]) == on_the_map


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
    assert starts(write(tmp_path / "t.db", facts=[fact]), "Frostbite") == expected


def test_no_clip_has_its_player_in_a_recorded_absence_and_standing_still_is_none(tmp_path):
    facts = [Absence("Frostbite", 21, 22, Away.HIDDEN), Absence("Frostbite", 40, None, Away.OFFLINE)]
    assert starts(write(tmp_path / "t.db", facts=[*facts, Fault(44, "Frostbite", "away", "")]), "Frostbite") == [
        0,
        10,
        22.5,
    ]


def test_no_clip_has_its_player_missing(tmp_path):
    assert starts(one_round(tmp_path / "t.db", runner(2)[99:]), "Al") == [5.5, 15.5, 25.5]


def test_dealing_is_even_however_viewers_come_and_go():
    rng = random.Random(1)
    clips = [
        Clip(1, name, 10 * n, 10) for name, count in zip("abcde", (3, 4, 9, 20, 40), strict=True) for n in range(count)
    ]
    dealer, votes = Dealer(clips, rng), []
    for _ in range(60):
        seen = []
        for _ in range(rng.randint(1, 12)):
            seen.append(dealer.deal(seen, []))
            dealer.count_vote(seen[-1])
        votes += seen
        assert len(set(seen)) == len(seen)
        for counted in (Counter(clip.target for clip in seen), Counter(clip.target for clip in votes)):
            assert np.ptp([counted[name] for name in "abcde"]) <= 1
    assert np.ptp([votes.count(clip) for clip in clips if clip.target == "d"]) <= 1


def test_viewers_who_watch_at_once_get_different_players(path):
    with judging(path) as door:
        for viewer in [Viewer(door, name) for name in "ABCDEF"]:
            viewer.vote()
    assert Counter(vote.target for vote in stored(path)) == {"Frostbite": 2, "Zoë Quill": 2, "Epicurus": 2}


def test_a_vote_is_stored_once_against_the_player_who_was_shown(path):
    with judging(path) as door:
        viewer = Viewer(door, "  Di  <i> ")
        assert viewer.ask("viewer") == viewer.state == viewer.ask("viewer", {"name": "Di <i>"})
        shown = next(pose for pose in rows(viewer.clip()[1][0]["poses"]) if pose["player"] == 0 and pose["t"] == 1)
        ballot = viewer.ballot(saysHuman=False, confidence=5, reason="=too\nsteady'); --")
        assert viewer.ask("votes", ballot) == (409, "Watch the clip to its end first.")
        door.wait(20)
        assert viewer.ask("votes", ballot)["judged"] == 1
        target, start = list(KINDS)[round(shown["y"] / 100)], shown["x"] / 440 - 1
        assert stored(path) == [ClipVote("Di <i>", target, start, 22, False, 5, "=too steady'); --")]
        door.wait(20)
        assert viewer.ask("votes", ballot)["judged"] == 1
        status, why = viewer.ask("votes", ballot | {"saysHuman": True})
        assert (status, "already judged" in why) == (409, True)
    assert [vote.says_human for vote in stored(path)] == [False]
    assert [each.name for each in path.parent.iterdir()] == ["t.db"]


def test_a_later_sitting_goes_on_where_a_viewer_left_off_and_nobody_judges_themselves(path):
    with judging(path) as door:
        Viewer(door, "zoë quill").vote()
    with judging(path) as door:
        viewer = Viewer(door, "ZOË QUILL")
        assert (viewer.state["name"], viewer.state["judged"]) == ("zoë quill", 1)
        while viewer.state["ticket"]:
            viewer.vote()
    assert sorted((vote.target, vote.start) for vote in stored(path)) == [
        ("Epicurus", 22),
        ("Frostbite", 0),
        ("Frostbite", 22),
    ]


def test_after_a_restart_a_vote_that_is_sent_again_is_confirmed_only_if_it_is_in_the_file(path):
    with judging(path) as door:
        viewer = Viewer(door, "علی\u200cرضا")
        saved = viewer.ballot()
        viewer.vote()
        unsent = viewer.ballot()
    with judging(path) as door:
        viewer, other = Viewer(door, "علیرضا"), Viewer(door, "Ed")
        assert viewer.ask("votes", saved)["judged"] == 1
        assert [viewer.ask("votes", unsent)[0], other.ask("votes", saved)[0]] == [409, 409]
    assert [vote.viewer for vote in stored(path)] == ["علی\u200cرضا"]


def test_bad_input_is_refused_and_spoils_nothing(path):
    with judging(path) as door:
        viewer, other = Viewer(door, "Di"), Viewer(door, "Ed")
        door.wait(20)
        wrong = [{"confidence": each} for each in (0, 6, 2.5, True, None, "3")] + [{"saysHuman": 1}, {"ticket": []}]
        wrong += [{"reason": each} for each in ("x" * 1001, "\x1b[2J", "\ud800", None)]
        for body in [*(viewer.ballot(**change) for change in wrong), b"{", b"[]", b"\xff", b"[" * 9000]:
            assert viewer.ask("votes", body)[0] == 400, body
        assert viewer.ask("votes", b" " * 20_000)[0] == 413
        assert viewer.ask("votes", other.ballot())[0] == 409
        assert viewer.ask(f"clips/{other.state['ticket']}/0")[0] == 404
        assert viewer.ask(f"clips/{viewer.state['ticket']}/3")[0] == 404
        assert [door.ask("votes", viewer.ballot(), key)[0] for key in ("", "0" * 32)] == [400, 403]
        assert [Viewer(door, name).state[0] for name in (" ", "x" * 41, "a\x00", 7, "dI")] == [400] * 4 + [409]
        assert stored(path) == []
        viewer.vote()
    assert len(stored(path)) == 1


def test_floods_are_refused(path):
    with judging(path) as door:
        viewers = [Viewer(door, f"v{number}") for number in range(61)]
        assert viewers[-2].state["ticket"]
        assert viewers[-1].state[0] == 429
        assert [viewers[0].ask("viewer") for _ in range(240)][-1][0] == 429
        viewers[0].vote()
    assert len(stored(path)) == 1


def test_a_vote_that_cannot_be_written_is_not_confirmed(path, monkeypatch):
    with judging(path) as door:
        viewer = Viewer(door, "Di")
        door.wait(20)
        with monkeypatch.context() as full_disk:
            full_disk.setattr("os.fsync", Mock(side_effect=OSError(errno.ENOSPC, "No space left on device")))
            assert viewer.ask("votes", viewer.ballot())[0] == 503
        assert viewer.ask("viewer") == viewer.state
        viewer.vote()
        with pytest.raises(InputError, match="another tourney"), clip_judging(path, 20, print):
            pass
    assert len(stored(path)) == 1


def test_a_file_of_format_1_with_no_clips_is_left_as_it_was(tmp_path, capsys):
    sample = SAMPLES / "record/version1.db"
    assert main(["replay", shutil.copy(sample, str(tmp_path)), "--judge"]) == 2
    assert "no clips" in capsys.readouterr().err
    assert (tmp_path / sample.name).read_bytes() == sample.read_bytes()


def test_a_file_of_format_1_takes_votes(path):
    with closing(sqlite3.connect(path)) as db:
        with closing(sqlite3.connect(SAMPLES / "record/version1.db")) as first:
            kept = {name for (name,) in first.execute("SELECT name FROM sqlite_master")}
        for (table,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
            db.execute(f"DROP TABLE {table}" if table not in kept else "")
        db.executescript("ALTER TABLE players DROP code; ALTER TABLE players DROP setup; PRAGMA user_version = 1")
    with judging(path) as door:
        Viewer(door, "Di").vote()
    assert len(stored(path)) == 1


def test_nothing_that_a_viewer_can_ask_for_says_who_is_who(tmp_path):
    """The same play is recorded twice, with other seats, kinds and verdicts, and a third time with the judging gun
    never drawn. Viewers must get the same of all."""

    def traffic(path):
        clips, numberings, looks, texts = {}, set(), set(), []
        with judging(path) as door:
            for viewer in [Viewer(door, name) for name in ("Frostbite", "Di")]:
                while viewer.state["ticket"]:
                    heading, pieces = viewer.clip()
                    assert set(viewer.state) == {"rehearsal", "name", "judged", "ticket"}
                    texts.append(json.dumps([heading, pieces], ensure_ascii=False))
                    body_of = {pose["player"]: pose["y"] for pose in rows(pieces[0]["poses"])}
                    numberings.add(tuple(body_of[number] for number in range(4)))
                    looks.add(heading.pop("looks")[0])
                    for piece in pieces:
                        order = [(pose["t"], pose["player"]) for pose in rows(piece["poses"])]
                        assert order == sorted(order)
                        for name in ("poses", "shots", "pickups"):
                            piece[name]["player"] = [body_of[number] for number in piece[name]["player"]]
                            piece[name] = sorted(zip(*piece[name].values(), strict=True))
                    clips[body_of[0], pieces[1]["poses"][0]] = heading, pieces
                    viewer.vote()
            for other in (
                "rounds",
                "rounds/1",
                "rounds/1/0",
                "clips/1",
                "static/../rounds",
                "static/../replay/reel.py",
            ):
                assert viewer.ask(other)[0] == 404
        said = " ".join(texts).lower()
        assert [word for word in (*KINDS, *ALIASES.values(), *Kind, "hesitant") if f'"{word.lower()}"' in said] == []
        assert len(numberings) > 3  # one for each target, if the others went by seat
        assert len(looks) > 5
        return clips

    swapped = dict(zip(KINDS, (Kind.NATIVE, Kind.BOT, Kind.BOT, Kind.HUMAN), strict=True))
    one = traffic(write(tmp_path / "a.db"))
    assert len(one) == 5
    assert one == traffic(write(tmp_path / "b.db", swapped, seats=(3, 2, 0, 1), says_human=False))
    assert one == traffic(write(tmp_path / "c.db", tags=False))
