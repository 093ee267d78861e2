"""Whole evenings with scripted connections in place of browsers."""

import json
import re
import urllib.error
import urllib.request
from collections import Counter
from contextlib import AsyncExitStack

import numpy as np
import pytest
import trio
from trio_websocket import ConnectionClosed, ConnectionRejected

from tests.support.waiting import eventually
from tests.support.web.evenings import EQUIPMENT, begin, order, running, seated, visiting
from tourney.cli import main
from tourney.rate_limit import TokenBucket
from tourney.record.facts import Card
from tourney.record.reader import TournamentReader

STATE_KEYS = {"type", "tick", "pace", "early", "you", "players", "projectiles", "items", "dropped", "effects"}
POSE_COLUMNS = ["alias", "x", "y", "z", "yaw", "pitch", "vx", "vy", "vz", "weapon", "firing", "flags"]
ANN, BO = "Ann [b]<i>", "=Bo"


def test_an_evening_from_the_lobby_to_the_truth(tmp_path):
    cast = []

    async def evening(run):
        async with AsyncExitStack() as stack:
            ann, bo = await seated(stack, run, ANN, BO)
            assert ann.heard[0]["consent"] == "Mine to word"
            await ann.ask("practise", on=True)
            await ann.get("state")
            assert ann.last["round"]["you"].startswith("Guest")
            await ann.ask("practise", on=False)
            await ann.get("page", phase="lobby")

            _, bos_alias = aliases = await begin(ann, bo)
            [bot] = {each["alias"] for each in ann.last["round"]["cast"]} - set(aliases)
            cast.extend(ann.last["round"]["cast"])
            await ann.tag(bot, "human")
            await ann.tag(bos_alias, "human")
            again = await stack.enter_async_context(visiting(run.link, ann.key))
            await ann.get("page", phase="elsewhere")
            await again.get("tags", tags={bot: "human", bos_alias: "human"})
            await again.tag(bot, "bot")

            await order(run, "pause", "Paused")
            stood = (await bo.get("state", pace=0))["tick"]
            beat = bo.last["pulse"]["beat"]
            await bo.until(lambda: bo.last["pulse"]["beat"] > beat + 1)  # the server has gone on for half a second
            assert (bo.last["state"]["tick"], bo.last["status"]["paused"]) == (stood, True)
            await order(run, "pause", "Going on")
            await bo.until(lambda: bo.last["state"]["tick"] > stood)
            await order(run, "skip", "ends here")

            assert [card["alias"] for card in (await again.get("page", phase="break"))["cards"]] == sorted(
                [bot, bos_alias]
            )
            assert await again.enter("card", alias=bot, confidence=5, reason="<script>never moved \ud800") is None
            assert any(card["confidence"] for card in again.last["page"]["cards"])
            await order(run, "skip", "Round 2 will not")
            await bo.get("status", round=3)
            await begin(again, bo)
            await order(run, "remove =bo", "is out")
            await bo.get("page", phase="removed")
            await again.until(lambda: len(again.last["state"]["players"]) == 1)
            cy = await stack.enter_async_context(visiting(run.link, bo.key))  # at the same laptop
            await cy.join("Cy")
            await cy.get("page", phase="lobby", late=True)
            assert (
                await again.enter("card", round=1, attempt=1, alias=bos_alias, confidence=1, reason="held up") is None
            )
            await order(run, "skip", "ends here")
            await again.get("page", phase="break")
            await begin(again, cy)
            assert len(cy.last["round"]["cast"]) == 3
            secrets = "|".join([bot, *aliases, "human", "bot", "score"])
            assert not re.search(rf"(?<![\w/-])({secrets})\b", run.said), "the terminal is blind"
            await order(run, "skip", "ends here")
            truth = await again.get("page", phase="truth")
            late = {"round": 1, "attempt": 1, "alias": bos_alias, "confidence": 1}
            assert "after the truth" in await again.enter("card", **late, reason="I knew it")
            assert await again.enter("card", **late, reason="held up") is None, "it came twice"
            assert "another name" in await cy.enter("card", **late, reason="", judge=BO)
            assert "did not play" in await cy.enter("card", **late, reason="")
            assert "1 to 5" in await again.enter("card", **late | {"confidence": 6}, reason="")
            assert "wrong type" in await again.enter("card", **late, reason=None)
            latecomer = await stack.enter_async_context(visiting(run.link))
            await latecomer.get("page", phase="door", over=True)
            for judge in (again, cy):
                await judge.ask("saw-the-truth")
            await again.until(lambda: again.closed)
            return truth, bot

    options = ["--humans", "2", "--rounds", "4", "--consent", "Mine to word", "--break-seconds", "100"]
    with running(tmp_path, *options) as run:
        truth, bot = trio.run(evening, run)
        players = run.results()

    assert truth["accuracy"] == players[ANN]["accuracy"]
    assert (truth["accuracy"]["count"], truth["accuracy"]["of"]) == (2, 2)
    assert {"alias": bot, "name": "pacifist", "kind": "bot", "said": "bot", "right": True} in truth["played"][0][
        "players"
    ]
    assert {name: p["humanness"] and p["humanness"]["count"] for name, p in players.items()} == {
        "pacifist": 0, ANN: None, BO: 1, "Cy": None,
    }  # fmt: skip
    with TournamentReader(tmp_path / "t.db") as file:
        first, third, fourth = file.rounds
        assert [list(a.aliases) for a in (third, fourth)] == [["pacifist", ANN, BO], ["pacifist", ANN, "Cy"]]
        assert (third.round, file.players[1].options["consent"]) == (3, "Mine to word")
        assert file.cards(first) == [Card(ANN, "pacifist", 5, "<script>never moved ?"), Card(ANN, BO, 1, "held up")]
        assert set(np.concatenate(list(file.track(first, "poses")))["player"]) == {0, 1, 2}
        [looks] = file.track(first, "looks")
        worn = {first.aliases[file.players[seat].name]: look for seat, look in looks.tolist()}
        assert worn == {each["alias"]: each["look"] for each in cast}
        logs = {(observer, sample.opponent) for observer, sample in file.samples(first)}
        assert {observer for observer, _ in logs} >= {ANN}


BAD_MESSAGES = {
    "not JSON": ["{"],
    "not an object": ["[1]"],
    "binary": [b"\x00"],
    "nested": ["[" * 9000],
    "oversized": [json.dumps({"type": "do", "what": "answer", "pad": "x" * 20_000})],
    "two lines": ['{"type":\n"input"}'],
    "NaN": ['{"type":"input","yaw":NaN}'],
    "too fast": ['{"type":"input","forward":50}'],
    "wrong type": ['{"type":"do","what":"ready","ready":[]}'],
    "a vote without the gun": ['{"type":"do","what":"vote","alias":"Agate","human":true}'],
    "flood of input": ['{"type":"input"}'] * 3000,
    "flood of requests": ['{"type":"do","what":"ready","ready":true}'] * 200,
}


def status_of(url, **headers):
    try:
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
            urllib.request.Request(url, headers=headers)
        ) as response:
            return response.status
    except urllib.error.HTTPError as error:
        return error.code


def shape(value):
    """All that is left of a message without its values."""
    if isinstance(value, dict):
        return tuple((key, shape(each)) for key, each in value.items())
    return tuple(map(shape, value)) if isinstance(value, list) else type(value).__name__


@pytest.fixture(scope="module")
def watched(tmp_path_factory):
    """A round of two people, a bot, a stand-in and a native, during which one person's browser does its worst."""

    async def evening(run, projector_link):
        async with AsyncExitStack() as stack:
            ann, bo = await seated(stack, run, "Ann", "Bo")
            projector = await stack.enter_async_context(visiting(projector_link))
            await begin(ann, bo)
            began = trio.current_time()
            await projector.get("state")
            lag, refused = trio.current_time() - began, {}
            arrivals = TokenBucket(per_second=1, burst=8)  # within the limit on how often a judge is let back in
            for what, messages in BAD_MESSAGES.items():
                await eventually(lambda: arrivals.allows(trio.current_time()))
                async with visiting(run.link, bo.key) as bad:
                    await bad.until(lambda: "state" in bad.last or bad.closed)
                    assert not bad.closed
                    try:
                        for message in messages:
                            await bad.socket.send_message(message)
                    except ConnectionClosed:
                        pass
                    await bad.until(lambda: bad.closed)
                    refused[what] = bad.last.get("refused", {}).get("why")
            await ann.until(lambda: len({p[0] for m in ann.heard for p in m.get("players", ())}) == 4)
            await order(run, "skip", "ends here")
            await ann.get("page", phase="truth")
            await order(run, "start", "Going on")
            return {"ann": ann.heard[: ann.heard.index(ann.last["page"])], "projector": projector.heard}, refused, lag

    folder = tmp_path_factory.mktemp("watched")
    options = ["--humans", "2", "--rounds", "1", "--stand-ins", "1", "--natives", "1", "--break-seconds", "1"]
    with running(folder, *options, "--spectator-delay", "1.5", "--bots", "hunter:name=entrant") as run:
        heard, refused, lag = trio.run(evening, run, run.expect(r"Projector: (\S+)")[1])
        run.results()
    with TournamentReader(folder / "t.db") as file:
        return {"heard": heard, "refused": refused, "lag": lag, "aliases": file.rounds[0].aliases, "seed": file.seed}


@pytest.mark.parametrize("who", ["ann", "projector"])
def test_nothing_that_a_browser_receives_separates_people_from_bots(watched, who):
    heard, aliases = watched["heard"][who], watched["aliases"]
    others = {alias for name, alias in aliases.items() if (name, who) != ("Ann", "ann")}
    [greeting] = [message for message in heard if message["type"] == "round" and message["room"]]
    states = [message for message in heard if message["type"] == "state"]
    rest = json.dumps([message for message in heard if message["type"] not in ("round", "state")])

    words = set(re.findall(r"[\w-]+", json.dumps(heard)))
    assert not words & {*aliases, "native", "stand-in", "hunter", "ping", "slot", str(watched["seed"])} - {"Ann"}
    assert not [word for word in words if re.search(r"RemoteBot|GBx|ObservedPlayer|Player\d", word)]
    assert not [alias for alias in others if alias in rest], "only the cast and the play name anybody"
    assert [each["alias"] for each in greeting["cast"]] == sorted(aliases.values())
    assert {tuple(each) for each in greeting["cast"]} == {("alias", "look")}
    assert set(greeting) == {"type", "room", "you", "rules", "cast", "physics", "scenery"}
    assert not [alias for alias in others if f'"{alias}"' in json.dumps(greeting | {"cast": None})]
    assert {key for state in states for key in state} <= STATE_KEYS
    assert not words & {"human", "bot", "bots", "person", "people"}
    rows = [row for state in states for row in state["players"]]
    assert {row[0] for row in rows} == others
    assert len({shape(row) for row in rows}) == 1
    assert len(rows[0]) == len(POSE_COLUMNS)
    assert greeting["physics"]["tables"]["players"]["columns"] == POSE_COLUMNS
    assert all([row[0] for row in state["players"]] == sorted(row[0] for row in state["players"]) for state in states)
    # In this map everyone alive is in sight, so an alias may be missing only for the second between two lives.
    deaths = Counter(e.get("alias") for state in states for e in state["effects"] if e["kind"] == "death")
    for alias in others:
        missing = sum(all(row[0] != alias for row in state["players"]) for state in states)
        assert missing <= 41 * (deaths[alias] + 1)


def test_bad_messages_end_their_connection_and_cost_the_others_no_update(watched):
    ticks = [message["tick"] for message in watched["heard"]["ann"] if message["type"] == "state"]
    # A close can overtake its reason while messages are still coming.
    unexplained = {what for what, why in watched["refused"].items() if not why}
    assert unexplained <= {"oversized", "flood of input", "flood of requests"}
    assert set(np.diff(ticks)) == {1}


def test_the_projector_is_behind_and_says_what_comes_next(watched):
    assert watched["lag"] > 1
    assert "round 1 of 1" in next(m for m in watched["heard"]["projector"] if m["type"] == "interval")["text"]


def test_a_newcomer_gets_the_rules_and_the_practice_room_and_plays_only_after_the_practice(tmp_path):
    async def evening(run):
        async with AsyncExitStack() as stack:
            ann, bo = await seated(stack, run, "Ann", "Bo")
            await order(run, "waive ann", "does not have to")
            await order(run, "start", "not in this round: Bo")
            await ann.get("state")
            await bo.get("page", phase="lobby", late=True, toPractise=[False, True])
            await order(run, "skip", "ends here")
            await bo.get("page", phase="lobby", late=False, practice=True)
            await bo.ask("practise", on=True)
            await bo.get("state")
            assert (len(ann.last["round"]["cast"]), bo.last["round"]["you"][:5]) == (2, "Guest")
            await order(run, "waive", "Nobody has to")
            await order(run, "start", "Going on")
            await bo.get("page", phase="game")
            await bo.until(lambda: len(bo.last["round"]["cast"]) == 3)

    with running(tmp_path, "--humans", "2", "--break-seconds", "100", practice=True) as run:
        trio.run(evening, run)


def test_only_a_holder_of_the_link_gets_in_and_only_to_a_free_seat(tmp_path):
    async def try_to_get_in(run):
        root = run.link.rsplit("/", 2)[0]
        for link, headers in ((f"{root}/", []), (f"{root}/wrong/", []), (run.link, [("Origin", "http://localhost:1")])):
            with pytest.raises(ConnectionRejected):
                async with visiting(link, extra_headers=headers):
                    pass
        async with AsyncExitStack() as stack:
            [ann] = await seated(stack, run, "Ann")
            other = await stack.enter_async_context(visiting(run.link, key="guessed"))
            await other.get("page", phase="door", room=False)
            attempts = [("Bo", False, "consent"), ("Bo", True, "Every seat"), (" ANN", True, "taken")]
            for name, agrees, why in [*attempts, ("\x1b[2J", True, "printable"), ("Pacifist", True, "taken")]:
                other.last.pop("problem", None)
                await other.ask("join", name=name, agrees=agrees, equipment=EQUIPMENT)
                assert why in (await other.get("problem"))["why"]
            await order(run, "free ann", "any browser")
            await other.join("ann")
            await other.get("page", phase="lobby", name="Ann")
            await ann.get("page", phase="freed")
            reloaded = await stack.enter_async_context(visiting(run.link, ann.key))
            await reloaded.get("page", phase="door", inAnotherBrowser="Ann")

    with running(tmp_path, "--humans", "1") as run:
        root = run.link.rsplit("/", 2)[0]
        assert root.startswith("http://127.0.0.1:")
        assert [status_of(run.link + path) for path in ("", "static/site.css", "static/../server.py")] == [
            200,
            200,
            404,
        ]
        assert {status_of(run.link[:end] + stray) for end in (None, -1) for stray in (")", ",", ").", "%E2%80%9D")} == {
            200
        }
        assert status_of(run.link[:-2]) == 403
        assert {status_of(f"{root}/{path}") for path in ("", "wrong/", "static/site.css", "%ff/")} == {403}
        assert status_of(run.link, Origin="http://localhost:1") == 403
        trio.run(try_to_get_in, run)


def test_a_file_that_cannot_be_written_is_refused_before_anybody_joins(tmp_path, capsys):
    (tmp_path / "plain").touch()
    assert main(["run", "--humans", "1", "--bots", "hunter", "--out", str(tmp_path / "plain" / "t.db")]) == 2
    assert "join" not in capsys.readouterr().out
