"""An evening on a server with no judging gun, on a phone with a bad network."""

import pytest

from tests.support.stock_server import StockServer
from tests.support.web.evenings import running
from tests.support.web.judge_page import PHONE, Tab
from tests.support.web.proxy import proxied
from tourney.record.facts import Card
from tourney.record.reader import TournamentReader

ALI = "علی\u200cرضا محمدی\u200cنژاد اصفهانی"
# Whether a click on "Certain" would reach it: `hits()` now, and `hitAtTheBell` as the cards appeared.
WATCH_THE_BELL = """() => {
  window.hits = () => {
    const button = document.querySelector(".levels button:last-child");
    const { x, y } = button.getBoundingClientRect();
    return document.elementFromPoint(x + 5, y + 5) === button;
  };
  const observer = new MutationObserver(() => (window.hitAtTheBell ??= hits()));
  observer.observe(document.body, { attributeFilter: ["data-phase"] });
}"""


@pytest.mark.alone
def test_what_a_judge_enters_is_saved_once_or_refused_in_words(tmp_path, browser):
    with StockServer() as server:
        options = ["--humans", "2", "--rounds", "2", "--maps", "DM-Hall", "--natives", "1", "--break-seconds", "99"]
        with running(tmp_path, *options, *server.flags, practice=True) as run, proxied(run.link) as network:
            phone = browser.new_context(viewport=PHONE)
            ali = Tab(phone, network.link + ")")
            get_ready(run, ali, phone, network)
            first, second = vote_through_faults(run, ali, network)
            bo = Tab(browser.new_context(viewport=PHONE), run.link)
            fill_in_cards_while_a_newcomer_practises(run, ali, bo, network, first)
            last, reason = type_until_the_cards_close(run, ali, network)
            ali.sees("Not fully blind")
            assert ali.problems + bo.problems == []
            run.results()

    with TournamentReader(tmp_path / "t.db") as file:
        one, two = file.rounds
        assert [(one.aliases[tag.target], tag.says_human) for tag in file.tags(one)] == [
            (first, False), (first, True), (second, True), (second, False),
        ]  # fmt: skip
        assert [(one.aliases[c.target], c.confidence, c.reason) for c in file.cards(one)] == [(first, 4, "too steady")]
        [target] = (name for name, alias in two.aliases.items() if alias == last)
        assert (file.cards(two), "Bo" in two.aliases) == ([Card(ALI, target, None, reason)], True)


def sees_the_precautions(tab):
    for remedy in ("DisplayPlayerPositions=0", "Cover the game's messages", "Ctrl+D"):
        tab.sees(remedy, within="#precautions")
    assert tab.fits()


def practise(tab):
    tab.sees("Before your first round")
    sees_the_precautions(tab)
    assert tab.page.is_disabled("#ready")
    tab.page.click("button.bot >> nth=0")
    tab.page.click("button.human >> nth=1")
    tab.page.wait_for_selector("#task", state="hidden")


def get_ready(run, ali, phone, network):
    ali.join(ALI)
    run.order("start")
    run.expect("Nobody has done the practice")
    practise(ali)
    run.order("pause")
    ali.sees("has paused")
    other = Tab(phone, network.link)
    other.sees("You have a seat already")
    other.page.click("#claim")
    ali.sees("open in another tab")
    other.page.close()
    ali.page.reload()
    ali.sees("Welcome")


def start_the_round(run, tab):
    run.order("start")
    tab.sees("open the console")
    sees_the_precautions(tab)
    run.order("start")  # nobody has the game
    tab.page.wait_for_selector(".choice button:enabled")
    return tab.page.locator(".choice b").all_inner_texts()


def vote_through_faults(run, ali, network):
    def tap(alias, said):
        ali.page.click(f"button[data-alias={alias}][data-said={said}]")

    first, second = start_the_round(run, ali)
    tap(first, "bot")
    ali.state_is(first, "saved")
    network.stall("down")  # the vote arrives, and its receipt does not
    tap(first, "human")
    ali.sees("No connection")
    network.drop()
    tap(second, "human")
    tap(second, "bot")
    ali.sees(f"Not saved yet: HUMAN for {first} in round 1; BOT for {second} in round 1")
    assert (ali.page.locator("[aria-pressed=true]").count(), ali.fits()) == (0, True)
    ali.page.goto("about:blank")
    assert ali.questions == ["beforeunload"]
    network.mend()
    ali.page.goto(network.link)
    ali.state_is(second, "saved")
    ali.sees("Saved")
    assert ali.page.locator("[aria-pressed=true]").all_inner_texts() == ["HUMAN", "BOT"]

    network.stall("up")
    tap(second, "human")
    ali.page.evaluate(WATCH_THE_BELL)
    run.order("skip")
    ali.sees("No connection")
    network.mend()
    ali.sees(f"Not saved: HUMAN for {second} in round 1. It arrived after round 1 had ended.")
    ali.page.wait_for_function("() => hits()")
    assert ali.page.evaluate("hitAtTheBell") is False
    ali.page.click(".refusal button")
    return first, second


def fill_in_cards_while_a_newcomer_practises(run, ali, bo, network, alias):
    network.drop()
    card = ali.page.locator(f".card[data-alias={alias}]")
    card.get_by_text("Sure", exact=True).click()
    card.locator("input").press_sequentially("too steady")
    ali.sees("Not saved yet: Sure, “too steady”")
    bo.join("Bo")
    bo.sees("The rules")
    practise(bo)
    network.mend()
    ali.state_is(alias, "saved")
    ali.sees("Saved")


def type_until_the_cards_close(run, ali, network):
    alias = start_the_round(run, ali)[0]
    ali.page.click(f"button[data-alias={alias}][data-said=bot]")
    ali.state_is(alias, "saved")
    network.delay(0.15, jitter=0.04)
    run.order("skip")
    run.expect("The last cards")
    ali.page.click(".card input")
    ali.page.evaluate("addEventListener('input', (event) => (window.typed = event.target.value))")
    ali.page.keyboard.type("x")
    run.order("start")
    while ali.page.locator(".card input:enabled").count():
        ali.page.keyboard.type("y", delay=20)
    ali.sees("0 frags, 0 deaths")
    return alias, ali.page.evaluate("typed")
