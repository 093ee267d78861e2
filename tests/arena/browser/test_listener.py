"""The browser port as a stream of bytes, on a simulated clock."""

import json
import subprocess
import sys

import pytest
import trio
import trio.testing

from tests.support.arena.rig import Rig
from tourney.arena.browser.listener import BrowserListener
from tourney.arena.browser.tick_timing import TickTiming

TICK = 1 / 44
HELLO = b'{"password": "sesame", "guest": "%s"}\n'


class Harness:
    def __init__(self, nursery):
        self.rig = Rig(password="sesame")
        self.listener, self.nursery = BrowserListener(self.rig.match), nursery

    def connect(self, pair=trio.testing.memory_stream_pair):
        ours, theirs = pair()

        async def serve():
            async with theirs:
                await self.listener.serve(theirs)

        self.nursery.start_soon(serve)
        return ours

    async def run(self, ticks):
        for _ in range(ticks):
            await trio.sleep(TICK)
            self.rig.tick()
            self.listener.after_tick()
        await trio.testing.wait_all_tasks_blocked()

    @property
    def names(self):
        return [player.name for player in self.rig.game.participants.values()]


def run_scenario(scenario):
    async def main():
        async with trio.open_nursery() as nursery:
            await scenario(Harness(nursery))
            nursery.cancel_scope.cancel()

    trio.run(main, clock=trio.testing.MockClock(autojump_threshold=0))


async def read(stream):
    return [json.loads(line) for line in (await stream.receive_some(10**8)).splitlines()]


def field(text):
    return HELLO % b"Bad" + b'{"type": "input", %s}\n' % text


BAD = {
    "wrong password": (b'{"password": "guess", "guest": "Bad"}\n', "wrong password"),
    "no password": (b'{"spectate": true}\n', "wrong password"),
    "odd password": (b'{"password": ["\\ud800"], "timing": true}\n', "wrong password"),
    "no such seat": (b'{"password": "sesame", "seat": "Nobody"}\n', "nobody has that seat"),
    "odd name": (b'{"password": "sesame", "guest": 5}\n', "ask for a seat"),
    "not JSON": (HELLO % b"Bad" + b"\xff\xfe{\n", "one JSON object"),
    "not an object": (HELLO % b"Bad" + b"[]\n", "one JSON object"),
    "nested": (HELLO % b"Bad" + b"[" * 1024 + b"\n", "one JSON object"),
    "long": (field(b'"yaw": 0' + b" " * 1024), "at most 1024"),
    "endless": (HELLO % b"Bad" + b"x" * 100_000, "at most 1024"),
    "other type": (HELLO % b"Bad" + b'{"type": "teleport"}\n', "only type"),
    "other field": (field(b'"x": 5'), "no other fields"),
    "NaN": (field(b'"yaw": NaN'), "`yaw`"),
    "infinite": (field(b'"seen": 1e999'), "`seen`"),
    "huge": (field(b'"tick": 1' + b"0" * 900), "`tick`"),
    "too hard": (field(b'"forward": 2'), "`forward`"),
    "a fraction": (field(b'"weapon": 1.5'), "`weapon`"),
    "a flag for a number": (field(b'"fire": true'), "`fire`"),
    "text": (field(b'"jump": "yes"'), "`jump`"),
    "over backward": (field(b'"pitch": 30000'), "`pitch`"),
    "from the future": (field(b'"tick": 5000'), "faster"),
    "flood": (HELLO % b"Bad" + b'{"type": "input"}\n' * 2000, "too many"),
}


@pytest.mark.parametrize("case", BAD)
def test_a_bad_client_is_told_why_and_dropped_and_the_game_goes_on(case):
    data, why = BAD[case]

    async def scenario(harness):
        good, bad = harness.connect(), harness.connect()
        await good.send_all(HELLO % b"Good")
        await bad.send_all(data)
        await harness.run(3)
        last = (await read(bad))[-1]
        assert last["type"] == "refused"
        assert why in last["why"]
        assert await bad.receive_some() == b""
        assert ([state["tick"] for state in await read(good)], harness.names) == ([1, 2, 3], ["Good"])

    run_scenario(scenario)


def test_an_honest_client_may_stall_and_then_send_it_all_at_once():
    async def scenario(harness):
        stream = harness.connect()
        await stream.send_all(HELLO % b"Good")
        for stall in (1, 2):
            await harness.run(220)
            held_back = range(220 * stall - 219, 220 * stall + 1)
            await stream.send_all(b"".join(b'{"type": "input", "tick": %d, "yaw": %d}\n' % (n, n) for n in held_back))
        await harness.run(1)
        assert (await read(stream))[-1]["you"]["yaw"] == 440

    run_scenario(scenario)


def test_a_client_that_stops_reading_holds_nobody_up_and_skips_to_the_present():
    async def scenario(harness):
        stream = harness.connect(trio.testing.lockstep_stream_pair)
        await stream.send_all(HELLO % b"Deaf")
        await harness.run(10)
        harness.rig.match.kill(*harness.rig.game.participants.values())
        await harness.run(90)
        states = [state for _ in range(12) for state in await read(stream)]
        assert [state["tick"] for state in states] == [1, *range(90, 101)]
        assert [effect["kind"] for effect in states[1]["effects"]] == ["died"]

    run_scenario(scenario)


def test_a_replaced_connection_is_closed():
    async def scenario(harness):
        streams = harness.connect(), harness.connect()
        for stream in streams:
            await stream.send_all(HELLO % b"Ann")
            await harness.run(2)
        assert [len(await read(stream)) for stream in (streams[0], *streams)] == [2, 0, 2]

    run_scenario(scenario)


def test_lateness_is_counted_from_the_schedule():
    timing = TickTiming(0.0)
    for tick in range(200):
        begun = tick * TICK + {50: 0.02005, 60: 0.01505, 70: 0.00905}.get(tick, 0.00105)
        timing.tick_begins(begun)
        timing.tick_done(begun + 0.002, 1.0)
    report = timing.take_report()
    assert (report["ticks"], report["late_ms"]) == (200, {"median": 1.1, "p99": 9.1, "worst": 20.1})
    assert report["done_ms"]["median"] == 3.1
    assert timing.take_report()["ticks"] == 0


def test_the_figures_for_browsers_need_no_numba():
    check = "import sys, tourney.arena.browser.constants; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
