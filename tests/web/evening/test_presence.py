"""Absences and the check of equipment, in a real evening with scripted connections."""

import json
from contextlib import AsyncExitStack

import trio

from tests.support.stock_server import StockServer
from tests.support.web.evenings import EQUIPMENT, running, seated, visiting
from tourney.record.facts import Away
from tourney.record.reader import TournamentReader


async def hear(run, pattern, order=None):
    if order:
        run.order(order)
    await trio.to_thread.run_sync(run.expect, pattern)


async def recorded(judge, path, name, why):
    """Until the file says that they are away for that reason, or with None that they are back."""

    def latest():
        with TournamentReader(path) as file:
            own = [each for attempt in file.attempts for each in file.absences(attempt) if each.player == name]
        return own and (own[-1].why if own[-1].end is None else None) is why

    await judge.until(latest)


def test_each_way_of_being_away_is_in_the_file_after_a_kill_and_no_judge_can_tell(tmp_path):
    path = tmp_path / "t.db"

    async def evening(run):
        async with AsyncExitStack() as stack:
            ann, bo = await seated(stack, run, "Ann", "Bo")
            bo.page_state = {"clickedInto": 0, "fps": 7}
            await ann.ask("ready", ready=True)
            await hear(run, "Waiting for: Bo")
            await bo.ask("ready", ready=True)
            await ann.get("state")
            await hear(run, r"Frame rates and delays: Ann \S+ m?s.*; Bo 7 fps \S+ m?s \(slow\)")
            as_bo, before = bo.last["round"]["you"], len(ann.heard)
            await recorded(ann, path, "Bo", Away.NOT_CLICKED_IN)
            bo.page_state = {"clickedInto": bo.last["round"]["room"]}
            await recorded(ann, path, "Bo", None)
            await ann.tag(as_bo, "human")  # who stands still, and is there
            valid = ann.last["state"]["tick"]
            await ann.until(lambda: ann.last["state"]["tick"] > valid + 44)

            bo.page_state = {"hidden": True}
            await hear(run, "Bo: page hidden")
            await recorded(ann, path, "Bo", Away.HIDDEN)
            await ann.tag(as_bo, "bot")
            bo.page_state = {}
            await recorded(ann, path, "Bo", None)
            bo.send = lambda *_, **__: trio.lowlevel.checkpoint()  # a link that fails closes nothing
            await recorded(ann, path, "Bo", Away.OFFLINE)
            heard = ann.heard[before:]
            await hear(run, "1 vote is left out .* 1 on Bo", order="reveal")
            run.order("remove Bo")
            await recorded(ann, path, "Bo", Away.REMOVED)
            run.process.kill()
            return heard

    with running(tmp_path, "--humans", "2", "--rounds", "1", "--break-seconds", "1") as run:
        run.order("fps 20")
        heard = trio.run(evening, run)

    with TournamentReader(path) as file:
        absences = [each for each in file.absences(file.rounds[0]) if each.player == "Bo"]
        _, ann, bo = file.results().players
    unclicked, hidden, offline, removed = absences[0], *absences[-3:]
    assert (unclicked.start, offline.end, removed.end) == (0, removed.start, None)
    assert hidden.end <= offline.start < offline.end - 1, "it counts from the last word, not from when it was noticed"
    assert (bo.humanness.count, bo.humanness.of, bo.away_votes, ann.accuracy.count) == (1, 1, 1, 1)
    assert {message["type"] for message in heard} <= {"state", "pulse", "status", "tags"}
    assert len({json.dumps(m | {"secondsLeft": 0}) for m in heard if m["type"] == "status"}) == 1
    assert {tuple(m) for m in heard if m["type"] == "tags"} == {("type", "tags")}


def test_on_a_ut2004_server_a_ballot_counts_while_its_target_is_on_the_server(tmp_path):
    async def evening(run, server):
        async with AsyncExitStack() as stack:
            ann, bo, cy = [await stack.enter_async_context(visiting(run.link)) for _ in range(3)]
            for judge, name in ((ann, "Ann"), (bo, "Bo"), (cy, "Cy")):
                await judge.ask("join", name=name, agrees=True)  # from a phone
                await judge.get("key")
                await judge.ask("ready", ready=True)
            _, as_bo, as_cy = [(await judge.get("page", phase="ballot"))["you"] for judge in (ann, bo, cy)]
            await bo.until(lambda: bo.last["page"]["notice"])
            stack.enter_context(await trio.to_thread.run_sync(server.visit, as_bo))
            await hear(run, "Waiting for: Ann, Cy")
            run.order("start")
            await ann.get("page", open=True)
            await bo.socket.aclose()  # the game is played in another program
            await hear(run, "Bo: offline")
            assert [await ann.enter("vote", alias=alias, human=True) for alias in (as_bo, as_cy)] == [None, None]
            run.order("remove Bo")
            await recorded(ann, tmp_path / "t.db", "Bo", Away.REMOVED)
            assert await ann.enter("vote", alias=as_bo, human=False) is None

    options = ["--humans", "3", "--rounds", "1", "--maps", "DM-Hall", "--break-seconds", "1"]
    with StockServer() as server, running(tmp_path, *options, *server.flags) as run:
        trio.run(evening, run, server)
    with TournamentReader(tmp_path / "t.db") as file:
        _, ann, bo, cy = file.results().players
    assert (bo.humanness.count, bo.away_votes, cy.humanness, cy.away_votes, ann.accuracy.of) == (1, 1, None, 1, 1)


def test_a_seat_needs_a_keyboard_a_mouse_webgl_and_the_organisers_frame_rate(tmp_path):
    async def knock(run):
        async with visiting(run.link) as bo:

            async def refusal(equipment):
                bo.last.pop("problem", None)
                await bo.ask("join", name="Bo", agrees=True, equipment=equipment)
                return (await bo.get("problem"))["why"]

            for typed in ("", "-1", "many", "9" * 30):
                await hear(run, "Type fps and a number", order=f"fps {typed}")
            await hear(run, "now needs 30", order="fps 30")
            assert "no keyboard, no mouse, no WebGL 2." in await refusal({})
            await hear(run, "Bo got no seat: no keyboard, no mouse")
            assert "has no mouse." in await refusal(EQUIPMENT | {"mouse": False})
            for fps in (None, "60", float("nan")):
                assert "no measured frame rate" in await refusal(EQUIPMENT | {"fps": fps})
            assert "29 of the 30 frames" in await refusal(EQUIPMENT | {"fps": 29.9})
            await hear(run, "Any frame rate", order="fps 0")
            assert "no WebGL" in await refusal(EQUIPMENT | {"webgl": False})
            await bo.ask("join", name="Bo", agrees=True, equipment=EQUIPMENT | {"fps": 3})
            await bo.get("page", phase="lobby")

    with running(tmp_path, "--humans", "1") as run:
        trio.run(knock, run)
