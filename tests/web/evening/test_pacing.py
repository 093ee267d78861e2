"""A page that cannot keep up, on a simulated clock, behind sockets and an event queue that hold any amount."""

import json
import math

import pytest
import trio
import trio.testing

from tourney.arena.browser.port import to_line
from tourney.web.evening.connections.websocket import BrowserSocket

TICK = 1 / 44


class SlowPage:
    """Stands for the websocket. It takes `cost` seconds for each message, and none before `frozen_until`."""

    client = None

    def __init__(self, delay, cost):
        self.delay, self.cost, self.frozen_until, self.heard = delay, cost, 0.0, []
        self._down, self._inbox = trio.open_memory_channel(math.inf)
        self._up, self._answers = trio.open_memory_channel(math.inf)

    async def accept(self):
        pass

    async def send_text(self, text):
        self._down.send_nowait((trio.current_time() + self.delay / 2, json.loads(text)))

    async def receive(self):
        await trio.sleep_until(await self._answers.receive())
        return {"type": "websocket.receive", "text": '{"type":"got"}'}

    async def run(self):
        async for due, message in self._inbox:
            await trio.sleep_until(max(due, self.frozen_until, trio.current_time()) + self.cost)
            self.heard.append((trio.current_time(), message))
            if message["type"] == "state":
                self._up.send_nowait(trio.current_time() + self.delay / 2)

    def all(self, kind):
        return [message for _, message in self.heard if message["type"] == kind]

    def lags(self, since):
        return [at - message["tick"] * TICK for at, message in self.heard if message["type"] == "state" and at > since]


def play(delay=0.0, cost=0.0, freeze=None, seconds=60):
    """A frag, a receipt and a tag come every five seconds."""

    async def main():
        page = SlowPage(delay, cost)
        browser = BrowserSocket(page)
        async with trio.open_nursery() as nursery:
            nursery.start_soon(page.run)
            nursery.start_soon(browser.run, None)
            for tick in range(1, seconds * 44 + 1):
                await trio.sleep_until(tick * TICK)
                if freeze and tick == freeze[0] * 44:
                    page.frozen_until = freeze[1]
                effects = [{"kind": "step"}]
                if tick % 220 == 110:
                    effects.append({"kind": "frag", "victim": tick})
                    browser.tell("receipt", id=tick)
                    browser.show("tags", tags=tick)
                state = {"type": "state", "tick": tick, "effects": effects, "early": -30 if tick == 700 else 1}
                browser.send(to_line(state).decode())
            browser.send('{"type":"round"}')
            await trio.sleep(5)
            nursery.cancel_scope.cancel()
        return page

    page = trio.run(main, clock=trio.testing.MockClock(autojump_threshold=0))
    news, states = list(range(110, seconds * 44, 220)), page.all("state")
    assert [message["id"] for message in page.all("receipt")] == news
    assert [message["tags"] for message in page.all("tags")] == news
    assert [each["victim"] for state in states for each in state["effects"] if each["kind"] == "frag"] == news
    assert [state["early"] for state in states if state["early"] != 1] == [-30]
    assert (page.heard[-2][1]["tick"], page.heard[-1][1]["type"]) == (seconds * 44, "round")
    return page


@pytest.mark.parametrize("delay", [0, 0.23, 0.6])
def test_a_page_that_keeps_up_gets_every_state_however_far_away_it_is(delay):
    assert len(play(delay, cost=0.005).all("state")) == 60 * 44


@pytest.mark.parametrize(("cost", "most"), [(0.03, 0.3), (0.053, 0.5), (0.2, 1.0)])
def test_a_slow_page_stays_in_the_present(cost, most):
    """At 53 ms for each, all the states of a minute would take 80 s too long."""
    page = play(cost=cost)
    assert max(page.lags(since=10)) < most
    assert len(page.all("state")) > 0.8 * 60 / cost


@pytest.mark.parametrize("delay", [0, 0.19])
def test_a_page_that_was_frozen_is_spared_what_it_missed(delay):
    page = play(delay, cost=0.01, freeze=(10, 30))
    assert max(page.lags(since=30.5)) < 0.3
    assert [state["tick"] for state in page.all("state") if state["tick"] > 32 * 44] == list(range(32 * 44 + 1, 2641))
    assert all(sum(each["kind"] == "step" for each in state["effects"]) == 1 for state in page.all("state"))
