"""A judge's main path in real Firefox, with the keys and buttons of its X display."""

import math

import pytest
from evenings import aim, running, turn
from firefox import LEFT, RIGHT, wait_for

from tourney.record.facts import Card
from tourney.record.reader import TournamentReader

LONGEST_MOVE = 140  # pixels each way: the pointer stays on the screen, and the move is not taken for a spike
JUDGING_GUN = 5


def until(firefox, condition, act=lambda seen: None):
    def attempt():
        seen = firefox.evaluate("return document.querySelector('.game')?.probe()")
        if seen and seen["you"] and seen["players"]:
            if condition(seen):
                return seen
            act(seen)
        return None

    return wait_for(attempt)


def standing(firefox):
    """The tags that the HUD lists."""
    cells = firefox.texts(".hud-tags li > *")
    return dict(zip(cells[::2], map(str.lower, cells[1::2]), strict=True))


def face_the_bot(firefox):
    def way(seen):
        you, [bot] = seen["you"], seen["players"]
        yaw, pitch = aim(you, (bot["x"], bot["y"], bot["z"]))
        return [angle / seen["turnPerCount"] for angle in (turn(you["yaw"], yaw), you["pitch"] - pitch)]

    def move(seen):
        firefox.xdotool("mousemove_relative", "--", *(round(max(-LONGEST_MOVE, min(LONGEST_MOVE, n))) for n in way(seen)))
        firefox.next_frames()

    return until(firefox, lambda seen: math.hypot(*way(seen)) < 5, move)


def take_the_mouse(firefox):
    firefox.click(".game-prompt")
    until(firefox, lambda seen: seen["locked"])


def tag(firefox, alias, said, *presses):
    face_the_bot(firefox)
    until(firefox, lambda seen: seen["you"]["may_tag"] and not seen["you"]["next_weapon"])
    firefox.xdotool(*presses)
    wait_for(lambda: standing(firefox) == {alias: said})


@pytest.mark.alone
def test_a_judge_joins_plays_tags_reloads_and_sees_the_truth(tmp_path, firefox):
    with running(tmp_path, "--humans", "1", "--rounds", "1", "--break-seconds", "100") as run:
        firefox.driver.navigate(run.link)
        firefox.type("#name", "Ann")
        firefox.click("#agrees")
        firefox.click("#join")
        firefox.sees("Welcome, Ann")
        firefox.click("#ready")

        take_the_mouse(firefox)
        start = face_the_bot(firefox)
        [alias] = (player["alias"] for player in start["players"])
        firefox.xdotool("keydown", "s")
        until(firefox, lambda seen: math.dist(*([at["you"][n] for n in "xy"] for at in (start, seen))) > 100)
        firefox.xdotool("keyup", "s", "key", "q")
        until(firefox, lambda seen: seen["you"]["weapon"] == JUDGING_GUN)
        tag(firefox, alias, "human", "keydown", "shift", "click", RIGHT, "keyup", "shift")
        tag(firefox, alias, "bot", "click", LEFT)

        firefox.driver.refresh()
        take_the_mouse(firefox)
        wait_for(lambda: standing(firefox) == {alias: "bot"})
        tag(firefox, alias, "human", "click", RIGHT)

        run.order("skip")
        firefox.click(".levels button:last-child")
        firefox.type(".card input", "<b>stood still</b>")
        firefox.sees("Saved", ".card")
        firefox.click("#ready")
        firefox.sees("Thank you, Ann")
        assert firefox.texts("#accuracy, .truth td") == ["0%", alias, "pacifist (bot)", "HUMAN", "✗ wrong"]
        run.results()

    with TournamentReader(tmp_path / "t.db") as file:
        [played] = file.rounds
        assert [(tag.judge, tag.target, tag.says_human) for tag in file.tags(played)] == [
            ("Ann", "pacifist", says_human) for says_human in (True, False, True)
        ]
        assert file.cards(played) == [Card("Ann", "pacifist", 5, "<b>stood still</b>")]
    assert firefox.problems(run.link) == []
