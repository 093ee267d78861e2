"""Two judges in real Chromium, with nothing but the page's own keys and buttons."""

import math
import time

import pytest
from browsing import Tab
from evenings import PATIENCE, aim, running, turn
from proxy import proxied

from tourney.record.facts import Card
from tourney.record.reader import TournamentReader

ANN, BO = "Ann <img src=x>", "Bo"


class Judge(Tab):
    def __init__(self, browser, link, name):
        context, self.requests = (
            browser.new_context(viewport={"width": 640, "height": 400}, device_scale_factor=0.25),
            [],
        )
        context.on("request", lambda request: self.requests.append(request.url))
        super().__init__(context, link)
        self.page.on("console", lambda line: line.type == "error" and self.problems.append(line.text))
        self.join(name)

    def probe(self):
        return self.page.evaluate("document.querySelector('.game')?.probe()")

    def until(self, condition, act=lambda seen: None):
        deadline = time.monotonic() + PATIENCE
        while not ((seen := self.probe()) and seen["you"] and condition(seen)):
            assert time.monotonic() < deadline, (seen, self.problems)
            if seen and seen["you"]:
                act(seen)
            time.sleep(0.03)
        return seen

    def take_the_mouse(self):
        self.until(lambda seen: seen["locked"], lambda _: self.page.click(".game", position={"x": 5, "y": 300}))

    def mouse(self, event, **details):
        self.page.evaluate("([type, init]) => document.dispatchEvent(new MouseEvent(type, init))", [event, details])

    def face(self, seen, alias):
        """True once it does."""
        you, other = seen["you"], next((player for player in seen["players"] if player["alias"] == alias), None)
        if other is None:
            return False
        yaw, pitch = aim(you, (other["x"], other["y"], other["z"]))
        across, up = turn(you["yaw"], yaw), pitch - you["pitch"]
        self.mouse("mousemove", movementX=across / seen["turnPerCount"], movementY=-up / seen["turnPerCount"])
        return math.hypot(across, up) < 40

    def fire_at(self, alias, key, button, until):
        self.until(lambda seen: seen["you"]["weapon"] == key, lambda _: self.page.keyboard.press(f"Digit{key}"))
        self.until(until, lambda seen: self.mouse("mousedown" if self.face(seen, alias) else "mouseup", button=button))
        self.mouse("mouseup", button=button)

    def tag(self, alias, said):
        self.fire_at(alias, 5, 2 * (said == "human"), lambda _: self.standing().get(alias) == said)

    def practise(self):
        self.sees("Before your first round")
        self.page.click("#practise")
        self.sees("press Q for the judging gun")
        self.take_the_mouse()

        def fire(seen):
            if seen["you"]["weapon"] != 5 and not seen["you"]["next_weapon"]:
                self.page.keyboard.press("KeyQ")
            for player in seen["players"][:1]:  # a runner has to be led
                distance = math.hypot(player["x"] - seen["you"]["x"], player["y"] - seen["you"]["y"])
                flight = (math.sqrt(1000**2 + 6000 * distance) - 1000) / 3000
                player["x"], player["y"] = player["x"] + player["vx"] * flight, player["y"] + player["vy"] * flight
                self.face(seen, player["alias"])
            button = 2 * ("bot" in self.standing().values())
            for event in ("mousedown", "mouseup") * bool(seen["players"]):
                self.mouse(event, button=button)

        self.until(lambda _: self.page.locator("#guide .done").count() == 3, fire)
        self.sees("That is all")
        self.page.evaluate("document.exitPointerLock()")
        self.page.click("#leave")

    def standing(self):
        """The tags that the HUD lists."""
        cells = self.page.locator(".hud-tags li > *").all_text_contents()
        return dict(zip(cells[::2], cells[1::2], strict=True))


@pytest.mark.slow  # the practice room's natives come when they please
def test_a_judge_can_be_ready_only_after_the_guided_practice(tmp_path, browser):
    with running(tmp_path, "--humans", "1", practice=True) as run:
        ann = Judge(browser, run.link, ANN)
        assert ann.page.is_disabled("#ready")
        ann.practise()
        ann.page.click("#ready")
        run.expect("Round 1/6")
    assert ann.problems == []


@pytest.mark.alone
def test_two_judges_move_fight_tag_and_reload_and_exactly_their_votes_are_scored(tmp_path, browser):
    options = ["--humans", "2", "--rounds", "1", "--break-seconds", "100"]
    with running(tmp_path, *options) as run, proxied(run.link) as network:
        ann, bo = Judge(browser, network.link, ANN), Judge(browser, run.link, BO)
        assert ann.page.inner_text("h1") == f"Welcome, {ANN}"
        for judge in (ann, bo):
            judge.page.click("#ready")
        seen_by_ann, seen_by_bo = (
            {player["alias"] for player in judge.until(lambda seen: len(seen["players"]) == 2)["players"]}
            for judge in (ann, bo)
        )
        [bot], [as_ann], [as_bo] = seen_by_ann & seen_by_bo, seen_by_bo - seen_by_ann, seen_by_ann - seen_by_bo

        for judge in (ann, bo):
            judge.take_the_mouse()
        for judge, other in ((ann, as_bo), (bo, as_ann)):
            start = judge.until(lambda seen, judge=judge, other=other: judge.face(seen, other))["you"]
            judge.page.keyboard.down("KeyW")
            judge.until(
                lambda seen, start=start: math.hypot(seen["you"]["x"] - start["x"], seen["you"]["y"] - start["y"]) > 100
            )
            judge.page.keyboard.up("KeyW")
            judge.tag(bot, "human")
            judge.tag(other, "human" if judge is ann else "bot")

        ann.page.reload()
        ann.take_the_mouse()
        assert ann.standing() == {bot: "human", as_bo: "human"}
        ann.until(lambda seen: seen["you"]["weapon"] == 5, lambda _: ann.page.keyboard.press("Digit5"))
        ann.until(lambda seen: ann.face(seen, as_bo))
        network.stall()
        ann.mouse("mousedown", button=0)
        ann.mouse("mouseup", button=0)
        ann.sees("Not saved: your BOT shot")
        network.mend()
        ann.tag(bot, "bot")
        ann.fire_at(bot, 5, 0, lambda _: not ann.page.locator(".refusal").count())  # a later shot clears the notice
        ann.fire_at(as_bo, 2, 0, lambda _: bo.probe()["you"]["health"] < 100)
        bo.fire_at(as_ann, 2, 0, lambda _: ann.probe()["you"]["health"] < 100)

        run.order("skip")
        card = ann.page.locator(f".card[data-alias={bot}]")
        card.get_by_text("Certain").click()
        card.locator("input").fill("<b>stood still</b>")
        card.get_by_text("Saved").wait_for()
        for judge in (ann, bo):
            judge.page.click("#ready")
        assert [judge.page.inner_text("#accuracy") for judge in (ann, bo)] == ["100%", "0%"]
        assert ANN in bo.page.inner_text("table")
        players = run.results()

    shares = {
        name: [p[f] and (p[f]["count"], p[f]["of"]) for f in ("humanness", "accuracy")] for name, p in players.items()
    }
    assert shares == {"pacifist": [(1, 2), None], ANN: [(0, 1), (2, 2)], BO: [(1, 1), (0, 2)]}
    with TournamentReader(tmp_path / "t.db") as file:
        assert file.cards(file.rounds[0]) == [Card(ANN, "pacifist", 5, "<b>stood still</b>")]
        hits = {(row["attacker"], row["victim"]) for chunk in file.track(file.rounds[0], "hits") for row in chunk}
    assert hits >= {(1, 2), (2, 1)}
    assert ann.questions == ["beforeunload"]
    assert ann.problems + bo.problems == []
    assert all(url.startswith((network.link, "data:", "blob:")) for url in ann.requests)
