"""An evening outlives its process."""

import os
import shutil
import signal
from contextlib import AsyncExitStack
from pathlib import Path

import pytest
import trio

from tests.support.paths import SAMPLES
from tests.support.web.evenings import EQUIPMENT, begin, order, running, seated, visiting
from tourney.record.facts import Card
from tourney.record.reader import TournamentReader
from tourney.web.links import keep_links, read_links
from tourney.web.server import Site


async def tag_the_bot(judge, said):
    alias = next(name for name, *_ in (await judge.get("state"))["players"])
    await judge.tag(alias, said)
    return alias


def test_the_link_and_the_seat_outlive_a_kill_in_the_lobby_in_a_round_and_in_the_last_cards(tmp_path):
    async def join(run):
        async with visiting(run.link) as ann:
            return await ann.join("Ann")

    async def vote_bot(run):
        async with visiting(link, key) as ann:
            await ann.get("page", phase="lobby", name="Ann")
            await begin(ann)
            await tag_the_bot(ann, "bot")
            run.process.kill()

    async def vote_again(run):
        async with visiting(link, key) as ann:
            page = await ann.get("page", phase="break", cards=[])
            assert "Round 1 is played again, and its verdicts must be given again" in page["note"]
            await begin(ann)
            await tag_the_bot(ann, "human")
            await order(run, "skip", "ends here")
            await ann.get("page", phase="break", last=True)
            run.process.send_signal(signal.SIGINT)
            await ann.until(lambda: ann.closed)

    async def fill_in_the_card(run):
        async with visiting(link, key) as ann:
            (card,) = (await ann.get("page", phase="break", last=True))["cards"]
            assert await ann.enter("card", alias=card["alias"], confidence=2, reason="late") is None
            await ann.ask("ready", ready=True)
            await ann.get("page", phase="truth")
            run.process.kill()
            return card["alias"]

    async def see_the_truth_again(run):
        async with visiting(link, key) as ann:
            assert (await ann.get("page", phase="truth"))["accuracy"]["of"] == 1
            late = {"round": 1, "attempt": 2, "alias": alias, "confidence": 5, "reason": "I knew it"}
            assert "after the truth" in await ann.enter("card", **late)
            await ann.ask("saw-the-truth")
            await ann.until(lambda: ann.closed)

    def resumed(step):
        with running(tmp_path, command="resume", practice=True) as run:
            assert run.link == link
            return trio.run(step, run), step is see_the_truth_again and run.results()

    with running(tmp_path, "--humans", "1", "--rounds", "1") as run:
        run.expect("Nobody has to practise")
        link, key = run.link, trio.run(join, run)
    resumed(vote_bot), resumed(vote_again)
    alias, _ = resumed(fill_in_the_card)
    _, players = resumed(see_the_truth_again)

    assert (list(players), players["pacifist"]["humanness"]["count"]) == (["pacifist", "Ann"], 1)
    with TournamentReader(tmp_path / "t.db") as file:
        assert [{tag.says_human for tag in file.tags(attempt)} for attempt in file.attempts] == [{False}, {True}]
        assert file.cards(file.attempts[1]) == [Card("Ann", "pacifist", 2, "late")]
        secrets = [link.split("/")[-2], key, read_links(file.id).secret]
    shared = b"".join(path.read_bytes() for path in tmp_path.iterdir() if path.is_file())
    assert [secret for secret in secrets if secret.encode() in shared] == []


def test_a_removal_and_a_skipped_round_stay_so(tmp_path):
    async def before(run):
        async with AsyncExitStack() as stack:
            [ann] = await seated(stack, run, "Ann")
            await begin(ann)
            await order(run, "skip", "ends here")
            await ann.get("page", phase="break")
            await order(run, "skip", "Round 2 will not")
            await ann.get("status", round=3)
            await order(run, "remove Ann", "is out")
            [bo] = await seated(stack, run, "Bo")
            return ann.key, bo.key

    async def after(run, anns, bos):
        async with visiting(run.link, anns) as ann:
            await ann.get("page", phase="door", room=False, awaited=[])
            await ann.ask("join", name="Ann", agrees=True, equipment=EQUIPMENT)
            assert "taken that person out" in (await ann.get("problem"))["why"]
        async with visiting(run.link, bos) as bo:
            await bo.get("status", round=3)
            await begin(bo)

    with running(tmp_path, "--humans", "1", "--rounds", "3", "--break-seconds", "3") as run:
        keys = trio.run(before, run)
    with running(tmp_path, command="resume") as run:
        trio.run(after, run, *keys)
    with TournamentReader(tmp_path / "t.db") as file:
        assert [(a.round, list(a.aliases)) for a in file.attempts] == [
            (1, ["pacifist", "Ann"]),
            (3, ["pacifist", "Bo"]),
        ]


def test_on_another_machine_the_links_are_new_and_judges_give_their_names(tmp_path, monkeypatch):
    async def join(run, name):
        async with visiting(run.link) as ann:
            awaited = (await ann.get("page", phase="door"))["awaited"]
            await ann.join(name)
            return awaited, (await ann.get("page", phase="lobby"))["name"]

    with running(tmp_path, "--humans", "1") as first:
        assert trio.run(join, first, "Ann") == ([], "Ann")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "elsewhere"))
    with running(tmp_path, command="resume") as second:
        assert trio.run(join, second, "ann") == (["Ann"], "Ann")
    assert second.link.split("/")[-2] != first.link.split("/")[-2]


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_at_a_terminal_the_truth_is_served_until_the_organiser_ends_the_evening(tmp_path):
    async def play(run):
        async with AsyncExitStack() as stack:
            [ann] = await seated(stack, run, "Ann")
            async with AsyncExitStack() as leaving:
                [bo] = await seated(leaving, run, "Bo")
                await begin(ann, bo)
            await order(run, "end", "ends after the truth")
            await order(run, "skip", "ends here")
            await ann.get("page", phase="truth")
            await ann.ask("saw-the-truth")
            await trio.to_thread.run_sync(run.expect, "Ann: has seen the truth")
            await order(run, "end", "Yet to see the truth: Bo. Type end again")
        for judge in (bo, ann):  # one comes back, and one reloads
            async with visiting(run.link, judge.key) as back:
                assert (await back.get("page", phase="truth"))["played"]
                await back.ask("saw-the-truth")
                if judge is bo:
                    await trio.to_thread.run_sync(run.expect, "Everyone has seen the truth")
        run.order("end")

    with running(tmp_path, "--humans", "2", "--rounds", "1", "--break-seconds", "0", terminal=True) as run:
        trio.run(play, run)
        assert list(run.results()) == ["pacifist", "Ann", "Bo"]


def test_links_of_version_1_give_the_same_token():
    keep_links("an id", read_links("an id"), Site({"join": ""}, True, 1), "join", print)
    (stored,) = Path(os.environ["XDG_DATA_HOME"]).glob("tourney/links/*")
    shutil.copy(SAMPLES / "web" / "links-version1.json", stored)
    links = read_links("an id")
    assert links.join == f"http://127.0.0.1:{links.port}/{links.token('join')}/"
    assert os.name != "posix" or stored.parent.stat().st_mode & 0o077 == 0
