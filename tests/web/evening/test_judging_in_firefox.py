"""A judge's main path in real Firefox, with the keys and buttons of its X display."""

import math
from itertools import groupby

import pytest

from tests.support.web.evenings import aim, clip_judging, rehearsal, running, turn
from tests.support.web.firefox import LEFT, RIGHT, THUMB, wait_for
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
        firefox.xdotool(
            "mousemove_relative", "--", *(round(max(-LONGEST_MOVE, min(LONGEST_MOVE, n))) for n in way(seen))
        )
        firefox.next_frames()

    return until(firefox, lambda seen: math.hypot(*way(seen)) < 5, move)


def take_the_mouse(firefox):
    firefox.click(".game-prompt")
    until(firefox, lambda seen: seen["locked"])


def take_the_judging_gun(firefox):
    # By its number, which unlike Q may be pressed again if a stalled page drops it.
    until(firefox, lambda seen: seen["you"]["weapon"] == JUDGING_GUN, lambda _: firefox.xdotool("key", JUDGING_GUN))


def tag(firefox, alias, said, *presses):
    """Fires until it is listed: a page that stalls as it fires loses the shot, and asks for another."""

    def fire(_):
        face_the_bot(firefox)
        firefox.xdotool(*presses)
        firefox.next_frames()

    until(firefox, lambda _: standing(firefox) == {alias: said}, fire)
    assert not firefox.shows_a_menu()


def join(run, firefox):
    run.order("fps 1")  # measured, but without a graphics card
    run.expect("now needs 1 ")
    firefox.driver.navigate(run.link)
    firefox.type("#name", "Ann")
    wait_for(lambda: len(firefox.texts("#equipment .found")) == 4)
    firefox.click("#agrees")
    firefox.click("#join")
    firefox.sees("Welcome, Ann")
    firefox.click("#ready")


def play(firefox):
    """Gives the bot's alias."""
    take_the_mouse(firefox)
    start = face_the_bot(firefox)
    [alias] = (player["alias"] for player in start["players"])
    firefox.xdotool("key", "slash", "apostrophe", "Alt_L", "click", THUMB)  # slips, which must not leave the game
    firefox.xdotool("keydown", "s")
    until(firefox, lambda seen: math.dist(*([at["you"][n] for n in "xy"] for at in (start, seen))) > 100)
    firefox.xdotool("keyup", "s")
    take_the_judging_gun(firefox)
    tag(firefox, alias, "human", "keydown", "shift", "click", RIGHT, "keyup", "shift")
    tag(firefox, alias, "bot", "click", LEFT)

    firefox.driver.refresh()
    take_the_mouse(firefox)
    wait_for(lambda: standing(firefox) == {alias: "bot"})
    tag(firefox, alias, "human", "click", RIGHT)
    return alias


def vote_on_a_clip(firefox, link):
    firefox.driver.navigate(link)
    firefox.type("#name", "Di")
    firefox.click("#join")
    wait_for(lambda: firefox.evaluate("return !document.querySelector('#send').disabled"))  # it has been watched
    firefox.click("[value=bot]")
    firefox.click("[name=confidence][value='4']")
    firefox.type("textarea", "too steady")
    firefox.click("#send")
    firefox.sees("1 vote saved")


@pytest.mark.alone
def test_a_judge_plays_tags_reloads_and_sees_the_truth_and_a_viewer_votes_on_a_clip(tmp_path, firefox):
    with running(tmp_path, "--humans", "1", "--rounds", "1", "--break-seconds", "100") as run:
        join(run, firefox)
        alias = play(firefox)
        run.order("skip")
        firefox.click(".levels button:last-child")
        firefox.type(".card input", "<b>stood still</b>")
        firefox.sees("Saved", ".card")
        firefox.click("#ready")
        firefox.sees("Thank you, Ann")
        assert firefox.texts("#accuracy, .truth td") == ["0%", alias, "pacifist (bot)", "HUMAN", "✗ wrong"]
        assert run.results()["pacifist"]["humanness"]["count"] == 1
    with TournamentReader(tmp_path / "t.db") as file:
        [played] = file.rounds
        changes = [said for said, _ in groupby((tag.judge, tag.target, tag.says_human) for tag in file.tags(played))]
        assert changes == [("Ann", "pacifist", says_human) for says_human in (True, False, True)]
        assert file.cards(played) == [Card("Ann", "pacifist", 5, "<b>stood still</b>")]

    with clip_judging(path := rehearsal(tmp_path / "clips.db")) as link:
        vote_on_a_clip(firefox, link)
    with TournamentReader(path) as file:
        [vote] = file.clip_votes(file.rounds[0])
    assert (vote.viewer, vote.says_human, vote.confidence, vote.reason) == ("Di", False, 4, "too steady")
    assert firefox.problems(run.link) + firefox.problems(link) == []
