"""Judging clips with no design, over HTTP, on a tournament whose every pose is known."""

import errno
import json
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

from judging.votes import Kind, Rules
from tests.support.paths import SAMPLES
from tests.support.web.http_pages import opened
from tests.support.web.known_tournament import ALIASES, KINDS, LEVEL, one_round, rows, runner, write_tournament
from tourney.arena.maps.model import ItemSpot
from tourney.cli import main
from tourney.errors import InputError
from tourney.record.facts import ClipVote
from tourney.record.reader import TournamentReader
from tourney.web.replay.round_data import Archive
from tourney.web.replay.stream import blind_stream
from tourney.web.study.named_viewers import clip_judging
from tourney.web.study.routes import judging_routes


def judging(path, seconds=20):
    return opened(lambda stack: judging_routes(stack.enter_context(clip_judging(path, seconds, print)), print))


class ViewerClient:
    """Makes the requests that a viewer's page makes."""

    def __init__(self, client, name):
        self.client, self.key = client, secrets.token_hex(16)
        self.state = self.ask("viewer", {"name": name})

    def ask(self, path, body=None):
        return self.client.ask(path, body, self.key)

    def ballot(self, **changes):
        return {"ticket": self.state["ticket"], "saysHuman": True, "confidence": 3, "reason": ""} | changes

    def vote(self, **changes):
        self.client.wait(20)
        self.state = self.ask("votes", self.ballot(**changes))

    def clip(self):
        path = f"clips/{self.state['ticket']}"
        return self.ask(path), [self.ask(f"{path}/{number}") for number in range(3)]


def stored(path):
    with TournamentReader(path) as file:
        return [vote for attempt in file.rounds for vote in file.clip_votes(attempt)]


@pytest.fixture
def path(tmp_path):
    return write_tournament(tmp_path / "t.db")


def test_no_blind_stream_of_a_rehearsal_has_the_judging_gun(tmp_path):
    path = tmp_path / "t.db"
    assert main(["run", "--rounds", "2", "--minutes", "3", "--seed", "1", "--out", str(path)]) == 0

    def weapons(stream, recording):
        chunks = [stream.chunk(recording, number) for number in range(stream.chunk_count)]
        return {each for chunk in chunks for name in ("poses", "shots", "hits") for each in chunk[name]["weapon"]}

    for attempt in (1, 2):
        recording = trio.run(Archive(path).recording, attempt)
        blind = blind_stream(0, recording.length, 0, 10)
        assert weapons(blind, recording) ^ weapons(attrs.evolve(blind, blind=False), recording) == {5}


def test_the_link_gun_shows_only_where_it_is_a_weapon(tmp_path):
    poses = runner(np.where(np.arange(880) % 40 < 20, 5, 7))
    level = attrs.evolve(LEVEL, items=(LEVEL.items[0], ItemSpot("link-gun", (400, 0, 0))))
    for rules, weapons, on_the_map in ((Rules.DEATHMATCH, {5, 7}, True), (Rules.CEC2011, {2, 7}, False)):
        with judging(one_round(tmp_path / f"{rules}.db", poses[:440], rules, level)) as client:
            chunks = ViewerClient(client, "Di").clip()[1]
        assert {weapon for chunk in chunks for weapon in chunk["poses"]["weapon"]} == weapons
        assert (1 not in [item for item, _, _ in chunks[1]["absences"]]) == on_the_map


def test_viewers_who_watch_at_once_get_different_players(path):
    with judging(path) as client:
        for viewer in [ViewerClient(client, name) for name in "ABCDEF"]:
            viewer.vote()
    assert Counter(vote.target for vote in stored(path)) == {"Frostbite": 2, "Zoë Quill": 2, "Epicurus": 2}


def test_a_vote_is_stored_once_against_the_player_who_was_shown(path):
    with judging(path) as client:
        viewer = ViewerClient(client, "  Di  <i> ")
        assert viewer.ask("viewer") == viewer.state == viewer.ask("viewer", {"name": "Di <i>"})
        shown = next(pose for pose in rows(viewer.clip()[1][0]["poses"]) if pose["player"] == 0 and pose["t"] == 1)
        ballot = viewer.ballot(saysHuman=False, confidence=5, reason="=too\nsteady'); --")
        assert viewer.ask("votes", ballot) == (409, "Watch the clip to its end first.")
        client.wait(20)
        assert viewer.ask("votes", ballot)["judged"] == 1
        target, start = list(KINDS)[round(shown["y"] / 100)], shown["x"] / 440 - 1
        assert stored(path) == [ClipVote("Di <i>", target, start, 22, False, 5, "=too steady'); --")]
        client.wait(20)
        assert viewer.ask("votes", ballot)["judged"] == 1
        status, why = viewer.ask("votes", ballot | {"saysHuman": True})
        assert (status, "already judged" in why) == (409, True)
    assert [vote.says_human for vote in stored(path)] == [False]
    assert [each.name for each in path.parent.iterdir()] == ["t.db"]


def test_after_a_restart_a_viewer_goes_on_where_they_left_off_and_nobody_judges_themselves(path):
    with judging(path) as client:
        ViewerClient(client, "zoë quill").vote()
    with judging(path) as client:
        viewer = ViewerClient(client, "ZOË QUILL")
        assert (viewer.state["name"], viewer.state["judged"]) == ("zoë quill", 1)
        while viewer.state["ticket"]:
            viewer.vote()
    assert sorted((vote.target, vote.start) for vote in stored(path)) == [
        ("Epicurus", 22),
        ("Frostbite", 0),
        ("Frostbite", 22),
    ]


def test_after_a_restart_a_vote_that_is_sent_again_is_confirmed_only_if_it_is_in_the_file(path):
    with judging(path) as client:
        viewer = ViewerClient(client, "علی\u200cرضا")
        saved = viewer.ballot()
        viewer.vote()
        unsent = viewer.ballot()
    with judging(path) as client:
        viewer, other = ViewerClient(client, "علیرضا"), ViewerClient(client, "Ed")
        assert viewer.ask("votes", saved)["judged"] == 1
        assert [viewer.ask("votes", unsent)[0], other.ask("votes", saved)[0]] == [409, 409]
    assert [vote.viewer for vote in stored(path)] == ["علی\u200cرضا"]


def test_bad_input_is_refused_and_spoils_nothing(path):
    with judging(path) as client:
        viewer, other = ViewerClient(client, "Di"), ViewerClient(client, "Ed")
        client.wait(20)
        wrong = [{"confidence": each} for each in (0, 6, 2.5, True, None, "3")] + [{"saysHuman": 1}, {"ticket": []}]
        wrong += [{"reason": each} for each in ("x" * 1001, "\x1b[2J", "\ud800", None)]
        for body in [*(viewer.ballot(**change) for change in wrong), b"{", b"[]", b"\xff", b"[" * 9000]:
            assert viewer.ask("votes", body)[0] == 400, body
        assert viewer.ask("votes", b" " * 20_000)[0] == 413
        assert viewer.ask("votes", other.ballot())[0] == 409
        assert viewer.ask(f"clips/{other.state['ticket']}/0")[0] == 404
        assert viewer.ask(f"clips/{viewer.state['ticket']}/3")[0] == 404
        assert [client.ask("votes", viewer.ballot(), key)[0] for key in ("", "0" * 32)] == [400, 403]
        assert [ViewerClient(client, name).state[0] for name in (" ", "x" * 41, "a\x00", 7, "dI")] == [400] * 4 + [409]
        assert stored(path) == []
        viewer.vote()
    assert len(stored(path)) == 1


def test_floods_are_refused(path):
    with judging(path) as client:
        viewers = [ViewerClient(client, f"v{number}") for number in range(401)]
        assert viewers[-2].state["ticket"]
        assert viewers[-1].state[0] == 429
        assert [viewers[0].ask("viewer") for _ in range(301)][-1][0] == 429
        assert viewers[1].ask("viewer") == viewers[1].state
        viewers[0].vote()
    assert len(stored(path)) == 1


def test_a_vote_that_cannot_be_written_is_not_confirmed(path, monkeypatch):
    with judging(path) as client:
        viewer = ViewerClient(client, "Di")
        client.wait(20)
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
    with judging(path) as client:
        ViewerClient(client, "Di").vote()
    assert len(stored(path)) == 1


def test_nothing_that_a_viewer_can_ask_for_says_who_is_who(tmp_path):
    """The same play is recorded twice, with other seats, kinds and verdicts, and a third time with the judging gun
    never drawn. Viewers must get the same of all."""

    def traffic(path):
        clips, numberings, looks, texts = {}, set(), set(), []
        with judging(path) as client:
            for viewer in [ViewerClient(client, name) for name in ("Frostbite", "Di")]:
                while viewer.state["ticket"]:
                    info, chunks = viewer.clip()
                    assert set(viewer.state) == {"step", "rehearsal", "name", "judged", "ticket"}
                    texts.append(json.dumps([info, chunks], ensure_ascii=False))
                    row_of = {pose["player"]: pose["y"] for pose in rows(chunks[0]["poses"])}
                    numberings.add(tuple(row_of[number] for number in range(4)))
                    looks.add(info.pop("looks")[0])
                    for chunk in chunks:
                        order = [(pose["t"], pose["player"]) for pose in rows(chunk["poses"])]
                        assert order == sorted(order)
                        for name in ("poses", "shots", "pickups"):
                            chunk[name]["player"] = [row_of[number] for number in chunk[name]["player"]]
                            chunk[name] = sorted(zip(*chunk[name].values(), strict=True))
                    clips[row_of[0], chunks[1]["poses"][0]] = info, chunks
                    viewer.vote()
            for other in (
                "rounds",
                "rounds/1",
                "rounds/1/0",
                "clips/1",
                "static/../rounds",
                "static/../replay/stream.py",
            ):
                assert viewer.ask(other)[0] == 404
        said = " ".join(texts).lower()
        assert [word for word in (*KINDS, *ALIASES.values(), *Kind, "hesitant") if f'"{word.lower()}"' in said] == []
        assert len(numberings) > 3  # one for each target, if the others went by seat
        assert len(looks) > 5
        return clips

    swapped = dict(zip(KINDS, (Kind.NATIVE, Kind.BOT, Kind.BOT, Kind.HUMAN), strict=True))
    one = traffic(write_tournament(tmp_path / "a.db"))
    assert len(one) == 5
    assert one == traffic(write_tournament(tmp_path / "b.db", swapped, seats=(3, 2, 0, 1), says_human=False))
    assert one == traffic(write_tournament(tmp_path / "c.db", tags=False))
