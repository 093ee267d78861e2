"""The ballot on the smallest phones, with every alias that there is."""

from pathlib import Path

import tourney.web
from tourney.supervisor.gateway.aliases import _ALIASES

STATIC = Path(tourney.web.__file__).with_name("static")
PAGE = '<!doctype html><link rel="stylesheet" href="site.css"><link rel="stylesheet" href="evening/evening.css">'
SHOW = """async ([aliases, entry]) => {
  const { ballot } = await import("./evening/views/ballot.js");
  const view = ballot({ you: "Granite", aliases, of: { round: 1 } }, { latest: () => entry });
  view.page({ open: true, votes: {} });
  view.status({ countdown: null, secondsLeft: 600 });
  document.body.replaceChildren(view.element);
}"""
SPILLS = """() => [...document.querySelectorAll(".choice button")].filter((button) => {
  const words = new Range();
  words.selectNodeContents(button);
  const [text, own, row] = [words, button, button.parentElement].map((part) => part.getBoundingClientRect());
  return own.right > row.right + 0.5 || text.width > own.width - 4 || own.height < 44;
}).map((button) => `${button.dataset.alias} ${button.textContent}`)"""
EDGES = "() => new Set([...document.querySelectorAll('button.bot')].map((button) => button.offsetLeft)).size"


def test_the_buttons_fit_and_line_up_whatever_the_state_of_the_vote(browser):
    page = browser.new_page(viewport={"width": 320, "height": 568})
    page.route("http://127.0.0.1/**", lambda route: route.fulfill(path=STATIC / route.request.url.split("/", 3)[3]))
    page.route("http://127.0.0.1/", lambda route: route.fulfill(body=PAGE, content_type="text/html"))
    page.goto("http://127.0.0.1/")
    unsent = {"message": {"human": True}}
    for entry in (None, unsent, unsent | {"refused": "It arrived after round 1 had ended."}):
        page.evaluate(SHOW, [_ALIASES, entry])
        assert page.locator(".choice button").count() == 2 * len(_ALIASES)
        assert page.evaluate(SPILLS) == []
        assert page.evaluate(EDGES) == 1
        assert page.evaluate("document.documentElement.scrollWidth") == 320
