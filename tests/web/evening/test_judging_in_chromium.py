"""Two judges in real Chromium, with nothing but the page's own keys and buttons."""

import math

import pytest

from tests.support.web.evenings import running
from tests.support.web.judge_page import Judge
from tests.support.web.proxy import proxied
from tourney.record.facts import Card
from tourney.record.reader import TournamentReader

ANN, BO = "Ann <img src=x>", "Bo"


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
