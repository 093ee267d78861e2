import io
import re

import attrs
import pytest
from rich.cells import cell_len
from rich.console import Console

from judging.standings import Results, Share, Standing
from judging.votes import Kind, Rules, Tag
from tourney.record.facts import Fault, Frag, Penalty, PlayerRecord
from tourney.record.tally import Tally
from tourney.supervisor.rounds.progress import ConnectionStatus, Progress
from tourney.terminal.live import display, plain_log
from tourney.terminal.live.feed import Feed
from tourney.terminal.live.screen import Screen

INTERVALS = {"humanness": (0.28, 0.65), "accuracy": (0.44, 0.7)}


def progress(size=10, rules=Rules.BOTPRIZE2012, finished=0, cut_short=False, first="bot-0", **changes):
    seats = [(first, Kind.BOT), *((f"stand-in-{i}", Kind.STAND_IN) for i in range(1, size))]
    players = tuple(
        Standing(*seat, i, 3, i, Share(11, 24), Share(30, 52), (), INTERVALS) for i, seat in enumerate(seats)
    )
    results = Results(rules, finished, None, players, cut_short)
    connections = {name: ConnectionStatus.PLAYING for name, _ in seats}
    return attrs.evolve(Progress(1, 6, "DM-A", 252, 600, 87, results, connections), **changes)


def console(**options):
    return Console(file=io.StringIO(), color_system=None, legacy_windows=False, _environ={}, **options)


def drawn(report, width=80, height=24):
    feed, terminal = Feed(), console(width=width, height=height)
    feed.update(report)
    terminal.print(Screen(report, feed), crop=False)
    return terminal.file.getvalue()


def test_ten_players_fit_80_by_24_with_everything_shown():
    news = [Frag(1, "stand-in-1", "stand-in-2", "x"), Tag(1, 2, "stand-in-2", "stand-in-3", True)]
    text = drawn(progress(news=news, note="waiting for hunter"))
    assert len(re.findall(r"46% +28–65% +11/24", text)) == len(re.findall(r"58% +44–70% +30/52", text)) == 10
    assert text.count("playing") == 10
    for part in ("Round 1/6", "DM-A", "4:12/10:00", " 7%", "REHEARSAL", "synthetic", "waiting for hunter"):
        assert part in text
    assert text.index("stand-in-2*: stand-in-3* is human") < text.index("stand-in-1* fragged stand-in-2*")


def with_a_native(report):
    native = Standing("native-skill3", Kind.NATIVE, 0, 3, 0, Share(1, 2))
    return attrs.evolve(report, results=attrs.evolve(report.results, players=(*report.results.players, native)))


def test_play_on_a_stock_server_is_marked():
    blind = progress()
    stock = attrs.evolve(blind, results=attrs.evolve(blind.results, not_fully_blind=True))
    assert ("NOT FULLY BLIND" in drawn(stock), "BLIND" in drawn(blind)) == (True, False)


@pytest.mark.parametrize(("width", "height"), [(80, 24), (120, 40), (180, 50), (60, 50)])
def test_the_screen_explains_its_terms_and_marks(width, height):
    text = drawn(with_a_native(progress(9)), width, height)
    for term in ("vote", "humanness", "accuracy", "95% int.", "–", "frag", "score", "native"):
        assert f"{term}: " in text
    assert "REHEARSAL  * synthetic stand-ins: scripts, not people" in text
    assert ("━●━: " in text) == ("●" in text.partition("Legend")[0]) == (width != 80)
    assert " more" not in text


def test_the_screen_explains_no_term_that_it_does_not_use():
    text = drawn(progress(rules=Rules.DEATHMATCH), 120, 40)
    assert "frag: a kill" in text
    assert not re.search("vote:|humanness|native|95%|●|fault|batch", text)


@pytest.mark.parametrize("rules", [Rules.BOTPRIZE2012, Rules.DEATHMATCH])
@pytest.mark.parametrize("size", [2, 10, 20])
@pytest.mark.parametrize("width", [50, 80, 150])
def test_the_legend_never_takes_a_players_row(rules, size, width):
    report, feed = progress(size, rules), Feed()

    def rows(lines):
        return sum("stand-in-" in text for line in lines for text, _ in line)

    for height in range(4, 80, 3):
        whole = Screen(report, feed)
        assert rows(whole.lines(width, height)) == rows(whole.body(width, height - 2)), height


def test_a_crowd_is_cut_short_but_a_bot_in_trouble_stays_in_view():
    text = drawn(progress(32, connections={"bot-0": ConnectionStatus.FAILED}))
    assert re.search(r"bot-0 +0 +0 +3 failed", text)
    assert text.count("and 23 more") == 3


@pytest.mark.parametrize("size", [10, 32])
def test_a_wide_screen_has_a_bar_for_every_share(size):
    assert drawn(progress(size), 180, 50).partition("Legend")[0].count("━●━") == 2 * size


@pytest.mark.parametrize("rules", [Rules.BOTPRIZE2012, Rules.DEATHMATCH])
@pytest.mark.parametrize("size", [1, 10, 32])
@pytest.mark.parametrize(("width", "height"), [(1, 1), (20, 5), (60, 30), (80, 3), (80, 24), (141, 10), (180, 50)])
def test_the_screen_fits_and_names_stay_text(rules, size, width, height):
    name = "[/b]\x1b\n" + "機" * 40
    news = [Fault(1, name, "crash", "\x1b"), Frag(1, None, name, "\x1b"), Penalty(1, name, name, True)] * 30
    text = drawn(progress(size, rules, first=name, news=news, note=name, map_name=name), width, height)
    assert "\x1b" not in text
    assert len(text.splitlines()) <= height
    assert {cell_len(line) for line in text.splitlines()} == {width}


@pytest.mark.parametrize(("rules", "verdicts"), [(Rules.BOTPRIZE2012, ["bot", "human"]), (Rules.CEC2011, ["human"])])
def test_the_feed_leaves_out_tags_that_change_no_vote(rules, verdicts):
    news = [Tag(1, t, "bot-0", "stand-in-1", says_human=t < 3) for t in range(6)]
    assert re.findall(r" is (\w+)", drawn(progress(rules=rules, news=news))) == verdicts


def test_frames_are_skipped_but_no_news_or_change_of_state_is_lost(monkeypatch):
    monkeypatch.setattr(display, "monotonic", lambda: 100.0)
    terminal = console(force_terminal=True, width=80, height=24)
    with display.watch(terminal) as show:
        show(progress())
        show(progress(news=[Frag(1, "bot-0", "stand-in-1", "x")]))
        assert "fragged" not in terminal.file.getvalue()
        show(progress(note="waiting"))
        assert "fragged" in terminal.file.getvalue()


def test_a_pipe_gets_a_few_plain_lines(monkeypatch):
    now = [0]
    monkeypatch.setattr(plain_log, "monotonic", lambda: now[0])
    pipe = console()
    with display.watch(pipe) as show:
        show(progress(note="waiting for bot-0"))
        show(progress(note="waiting for bot-0", connections={"bot-0": ConnectionStatus.MISSING}))
        for now[0] in range(40):
            show(progress(news=[Frag(1, None, "bot-0", "x"), Fault(1, "bot-0", "crash", "Traceback\nKeyError\n")]))
        show(progress(finished=1))
        show(progress(finished=1, round=2))
        show(progress(finished=1, round=2, cut_short=True))
    leader = "; top score so far 9, stand-in-9 (synthetic)"
    rehearsal, *rest = pipe.file.getvalue().splitlines()
    assert rehearsal.startswith("REHEARSAL")
    assert rest == [
        "Round 1/6: starts on DM-A, 10:00 to play",
        "Round 1/6: waiting for bot-0",
        "Round 1/6: bot-0: missing",
        "Round 1/6: bot-0: playing",
        *["Round 1/6: bot-0: crash: KeyError"] * 3,
        "Round 1/6: bot-0: more faults are in the file",
        f"Round 1/6: 4:12 of 10:00 at 87.0x speed{leader}",
        f"Round 1/6: finished{leader}",
        "Round 2/6: starts on DM-A, 10:00 to play",
        f"Round 2/6: cut short at 4:12{leader}",
    ]


def test_the_live_interval_is_a_dash_until_two_judges_vote_and_then_allows_for_them():
    tally = Tally(
        Rules.BOTPRIZE2012,
        [PlayerRecord("bot", Kind.BOT), PlayerRecord("ann", Kind.HUMAN), PlayerRecord("bo", Kind.HUMAN)],
    )

    def after_votes_by(judge, lenient):
        for number in range(20):
            tally.add(Tag(number, 1, judge, "bot", says_human=(number > 1) == lenient))
        return drawn(progress(results=tally.results(0, None), votes=tally.votes))

    assert re.search(r"90% +– +18/20", after_votes_by("ann", lenient=True))
    low, high = map(int, re.search(r"50% +(\d+)–(\d+)% +20/40", after_votes_by("bo", lenient=False)).groups())
    assert high - low > 50  # 40 independent votes would give 35 to 65
