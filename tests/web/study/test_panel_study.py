"""A study over HTTP, with synthetic participants and a clock that the test moves."""

import errno
import json
import stat
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import pytest
import trio

from tests.support.studies import KINDS, write_design
from tests.support.web.known_tournament import rows
from tests.support.web.participants import ParticipantClient, consent_of, served, vote_on
from tourney.cli import main
from tourney.errors import InputError
from tourney.record.study.facts import Stage, Task
from tourney.record.study.reader import Study
from tourney.record.study.tournaments import Tournaments
from tourney.web.study.clip_data import ClipData
from tourney.web.study.markdown import render
from tourney.web.study.serving import open_study

ANN, BEN, CAT = "5f3a9c0e1b2d4e6f7a8b9c0d", "60b1c2d3e4f5a6b7c8d9e0f1", "61aa22bb33cc44dd55ee66ff"
PANEL = {"completion_code": "C0 DE", "completion_url": "https://panel.example/done?cc={code}&who={id}"}


def everything_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_participant_goes_from_consent_to_the_code_and_only_the_private_file_has_their_id(tmp_path):
    path, before = write_design(tmp_path, clips=4, pairs=2, panel=PANEL), (tmp_path / "play.db").read_bytes()
    with served(path) as client:
        ann = ParticipantClient(client, ANN).begin().finish(reason=f"I am {ANN.upper()}")
    steps = Counter(state["step"] for state in ann.heard)
    assert steps == {"consent": 1, "questions": 1, "practice": 1, "single": 4, "pair": 2, "check": 2, "finished": 1}
    assert (ann.state["code"], ann.state["url"]) == ("C0 DE", "https://panel.example/done?cc=C0%20DE&who={id}")
    assert "C0" not in json.dumps(ann.heard[:-1])
    (who,) = (study := Study(path)).participants
    assert (who.stage, who.answers, study.excluded()) == (Stage.FINISHED, {"experience": "Never"}, {})
    votes = [each.vote for each in study.votes()]
    assert [(vote.watched_seconds, vote.response_seconds) for vote in votes] == [(5, 1.5)] * 4 + [(10, 1.5)] * 2
    assert {vote.reason for vote in votes} == {"I am [id]"}
    files = everything_in(tmp_path)
    assert [name for name, content in files.items() if ANN.encode() in content.lower()] == ["study.private.db"]
    assert files["play.db"] == before
    assert sys.platform == "win32" or stat.S_IMODE((tmp_path / "study.private.db").stat().st_mode) == 0o600


def test_each_vote_is_on_the_player_who_was_shown_and_no_answer_says_who_that_is(tmp_path):
    path, shown = write_design(tmp_path, clips=4, pairs=2), []
    with served(path) as client:
        ann, ben = ParticipantClient(client, ANN).begin(), ParticipantClient(client, BEN).begin()
        while ticket := ann.state.get("ticket"):
            sides = [f"clips/{ticket}{side}" for side in ("", "-b")[: 1 + (ann.state["step"] == "pair")]]
            assert all("scenery" in ann.ask(side) and ben.ask(side)[0] == 404 for side in sides)
            followed = [next(p for p in rows(ann.ask(f"{side}/0")["poses"]) if p["player"] == 0) for side in sides]
            shown.append(tuple(list(KINDS)[round(pose["y"] / 100)] for pose in followed))
            assert ben.ask("votes", vote_on(ann.state, 5))[0] == 409
            assert ann.vote().ask(sides[0])[0] == 404
        ann.ask("setup")
        for other in ("rounds", "study.toml", "static/../study.private.db", f"clips/{ben.state['ticket']}"):
            assert ann.ask(other)[0] == 404
    study = Study(path)
    assert shown == [tuple(clip.target for clip in trial.clips) for trial in study.participants[0].trials.values()]
    said, secrets = json.dumps(ann.heard), [*KINDS, "alias0", "human", "bot", BEN, study.stored.id]
    assert [word for word in (*secrets, *(who.name for who in study.participants)) if f'"{word}"' in said] == []


def test_looking_declining_and_previewing_store_nothing(tmp_path):
    path = write_design(tmp_path, participants=1, spare_places=0)
    with served(path):
        pass
    before = everything_in(tmp_path)
    with served(path) as client:
        assert "<em>watch</em>" in ParticipantClient(client, ANN).state["html"]
    with served(path, "preview") as client:
        for given in (ANN, BEN):
            visitor = ParticipantClient(client, given).begin()
            assert visitor.ask("votes", vote_on(visitor.state, 5))["judged"] == 1
            visitor.finish()
    assert everything_in(tmp_path) == before


def test_one_id_carries_on_from_any_device_and_after_a_restart_and_a_repeated_vote_counts_once(tmp_path):
    path = write_design(tmp_path)
    with served(path) as client:
        ann = ParticipantClient(client, ANN).begin().vote()
        saved = vote_on(ann.state, 5)
        ann.vote()
        assert ParticipantClient(client, ANN.upper()).agree().state == ann.state
    with served(path) as client:
        again = ParticipantClient(client, ANN)
        assert again.state == ann.state == again.ask("votes", saved)
        assert again.ask("votes", saved | {"confidence": 6 - saved["confidence"] % 5 - 1})[0] == 409
        again.finish()
    assert (len(Study(path).participants), len(Study(path).votes())) == (1, 8)


def test_the_same_entry_sent_many_times_at_once_is_kept_once(tmp_path):
    with served(path := write_design(tmp_path)) as client, ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda _: client.ask("viewer", consent_of(ANN, {}), ANN), range(6)))
        ann = ParticipantClient(client, ANN).begin()
        client.wait(10)
        assert {s["judged"] for s in pool.map(lambda _: ann.ask("votes", vote_on(ann.state, 5)), range(6))} == {1}
    assert len(Study(path).participants) == 1


def test_places_are_held_while_active_given_back_by_dropouts_and_the_excluded_and_end_at_the_quota(tmp_path):
    path = write_design(tmp_path, participants=1, spare_places=1, clips=4)
    with served(path) as client:
        leaver, careless = ParticipantClient(client, ANN).begin().vote(), ParticipantClient(client, "careless").begin()
        assert ParticipantClient(client, BEN).agree().state["step"] == "busy"
        careless.finish(confidence=1, watchedSeconds=1)
        ben = ParticipantClient(client, BEN).begin()
        assert ParticipantClient(client, CAT).state["step"] == "busy"
        client.wait(15 * 60)
        assert ParticipantClient(client, CAT).state["step"] == "consent"
        ben.finish()
        assert ParticipantClient(client, CAT).agree().state["step"] == "full"
    with served(path) as client:
        assert ParticipantClient(client, CAT).state["step"] == "full"
        assert ParticipantClient(client, leaver.id).finish().state["step"] == "finished"
    assert len(Study(path).participants) == 3


def test_a_dropouts_clips_go_to_the_next_participant(tmp_path):
    with served(path := write_design(tmp_path, votes_per_clip=1)) as client:
        ParticipantClient(client, ANN).begin().vote().vote()
        ParticipantClient(client, BEN).begin().finish()
        client.wait(15 * 60)
        ParticipantClient(client, CAT).begin()
    ann, ben, cat = (
        {t.clips for t in who.trials.values() if t.task is Task.SINGLE} for who in Study(path).participants
    )
    assert (ann == cat, ann.isdisjoint(ben)) == (True, True)


def test_a_changed_design_is_recorded_and_nobody_agrees_to_a_text_that_they_did_not_see(tmp_path):
    with served(path := write_design(tmp_path, participants=5)):
        pass
    with served(write_design(tmp_path)) as client:
        ParticipantClient(client, ANN).begin().finish()
        ben = ParticipantClient(client, BEN)
    with served(write_design(tmp_path, exclude={"same_answer": True})) as ben.client:
        assert ben.agree().state["step"] == "consent"
        assert ben.agree().state["step"] == "questions"
    study = Study(write_design(tmp_path))
    assert [(each.setting, each.new, each.votes_before) for each in study.changes] == [
        ("exclude.same_answer", True, 8),
        ("exclude.same_answer", False, 8),
    ]
    assert [who.design for who in Study(path).participants] == [2, 3]


def test_bad_input_is_refused_and_spoils_nothing(tmp_path):
    with served(path := write_design(tmp_path, phones=False)) as client:
        for given in ("", "{{%PROLIFIC_PID%}}", "=1+1", "a b", "x" * 129, "%41"):
            assert client.ask("viewer", key=given)[0] == 400
        ann = ParticipantClient(client, ANN)
        wrong = [{"id": BEN}, {"device": "fridge"}, {"parameters": {"STUDY_ID": 1}}, {"design": "1"}]
        assert [ann.ask("viewer", consent_of(ANN, ann.state, **each))[0] for each in wrong] == [400] * 4
        assert ann.ask("viewer", consent_of(ANN, ann.state, device="phone")) == (409, "This study needs a computer.")
        assert ann.ask("answers", {"answers": {}})[0] == 409
        assert Study(path).participants == []
        ann.agree()
        assert [ann.ask("answers", {"answers": each})[0] for each in ({}, {"experience": "x"}, [])] == [409, 409, 400]
        assert ann.begin().ask("votes", vote_on(ann.state, 5)) == (409, "Watch the clip to its end first.")
        client.wait(6)
        for each in (-1, float("nan"), "5", 10**400, None):
            assert ann.ask("votes", vote_on(ann.state, 5, watchedSeconds=each))[0] == 400
        assert ann.ask("votes", vote_on(ann.state, 5, watchedSeconds=999))["judged"] == 1
    assert Study(path).participants[0].trials[0].vote.watched_seconds == 6


def test_a_flood_of_new_ids_from_one_address_is_refused_and_harms_nobody_who_has_begun(tmp_path):
    with served(write_design(tmp_path, starts_per_address=3)) as client:
        ann = ParticipantClient(client, ANN).begin()
        answers = [client.ask("viewer", consent_of(f"id{n}", {}), f"id{n}") for n in range(3)]
        assert (answers[1]["step"], answers[2][0]) == ("questions", 429)
        assert [client.ask("viewer", key=f"guess{n}") for n in range(300)][-1][0] == 429
        assert ann.ask("viewer") == ann.state


def test_what_cannot_be_written_is_not_confirmed_and_takes_no_place(tmp_path, monkeypatch):
    with served(path := write_design(tmp_path, participants=2, spare_places=0)) as client:
        ann, ben = ParticipantClient(client, ANN).begin(), ParticipantClient(client, BEN)
        client.wait(10)
        with monkeypatch.context() as full_disk:
            full_disk.setattr("os.fsync", Mock(side_effect=OSError(errno.ENOSPC, "No space left on device")))
            assert ann.ask("votes", vote_on(ann.state, 5))[0] == ben.ask("viewer", consent_of(BEN, {}))[0] == 503
        assert (ann.ask("viewer"), ben.ask("viewer")) == (ann.state, ben.state)
        ann.finish(), ben.begin().finish()
    assert len(Study(path).votes()) == 16


def test_a_second_server_and_forget_are_kept_out_but_the_study_can_be_read(tmp_path, capsys):
    with served(path := write_design(tmp_path)) as client:
        ParticipantClient(client, ANN).begin()
        assert [main(["study", "serve", str(path)]), main(["forget", ANN, str(path)])] == [2, 2]
        assert capsys.readouterr().err.count("another tourney") == 2
        assert main(["study", "status", str(path)]) == 0
        assert "1 consented: 0 finished, 1 under way, 0 stopped." in capsys.readouterr().out


@pytest.mark.parametrize("suffix", [".private.db", ".results.db"])
def test_a_study_that_has_lost_one_of_its_files_is_not_served(tmp_path, suffix):
    with served(path := write_design(tmp_path)) as client:
        ParticipantClient(client, ANN).begin()
    path.with_suffix(suffix).unlink()
    with pytest.raises(InputError, match=f"{suffix} is missing"), open_study(path, print):
        pass


def test_no_clip_is_cut_from_a_tournament_whose_seats_have_changed_and_a_restart_goes_on_without_the_player(tmp_path):
    path, notes = write_design(tmp_path), []
    with served(path, on_note=notes.append) as client:
        ann = ParticipantClient(client, ANN).begin()
        assert main(["forget", "Ann Lee", str(tmp_path / "play.db"), "--library", str(tmp_path)]) == 0
        assert ann.ask(f"clips/{ann.state['ticket']}")[0] == 503
    assert "has been changed or replaced" in notes[-1]
    with served(path) as client:
        ParticipantClient(client, ANN).finish()
    assert Counter(vote.players[0] for vote in Study(path).votes()) == {"rex": 2, "fido": 2, "Bo": 2}


def test_clips_in_memory_keep_to_their_limit(tmp_path):
    tournaments = Tournaments([write_design(tmp_path).with_name("play.db")])
    clips, data = tournaments.clips(5.5)["rex"], ClipData(tournaments, most_bytes=10_000)

    async def sizes():
        assert await data.prepare(clips) < len(clips)
        return [(sum(map(len, await data.parts(clip))), data.bytes) for clip in clips]

    each, kept = zip(*trio.run(sizes), strict=True)
    assert max(kept) <= 10_000 < sum(each)


def test_markdown_cannot_run_or_load_anything():
    html = render("<script>go()</script> [a](javascript:go()) ![b](https://x.example/b.png) [c](https://x.example)")
    assert [tag for tag in ("<script", "<img", 'href="javascript') if tag in html] == []
    assert '<a target="_blank" rel="noopener noreferrer" href="https://x.example">c</a>' in html
