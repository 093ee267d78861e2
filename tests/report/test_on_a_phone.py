"""The page in real Chromium, from a small phone to a laptop."""

import re
from urllib.parse import unquote

FIGURES = """() => [...document.images].map(
  (image) => [image.closest("figure").id, image.currentSrc, image.clientWidth]
)"""
# Grids, such as judge by player, have any number of columns, and scroll.
CUT_CELLS = """() => [...document.querySelectorAll("table:not(.grid) td")]
  .filter((cell) => cell.getBoundingClientRect().right > cell.closest(".scroll").getBoundingClientRect().right + 1)
  .map((cell) => cell.textContent)"""
STRAY_INTERVALS = """() => [...document.querySelectorAll("td[data-label='95% interval']:not(:empty)")]
  .filter((cell) => cell.offsetTop !== cell.previousElementSibling.offsetTop).length"""
HEADINGS = """() => [...document.querySelector("tbody tr:not(.group)").cells]
  .map((cell) => getComputedStyle(cell, "::before").content.replaceAll('"', ""))"""


def smallest_label(address, pixels):
    """The size of a figure's smallest text on the screen."""
    svg = unquote(address)
    units = float(re.search(r'viewBox="0 0 ([\d.]+)', svg)[1])
    return min(map(float, re.findall(r"font[^;\"]*?([\d.]+)px", svg))) * pixels / units


def test_labels_can_be_read_and_no_table_is_cut(browser, evening):
    for width, least in ((320, 8.5), (390, 10), (680, 9), (708, 9), (1366, 10)):
        page = browser.new_page(viewport={"width": width, "height": 800})
        page.goto(evening.path.as_uri())
        labels = {key: smallest_label(address, pixels) for key, address, pixels in page.evaluate(FIGURES)}
        assert {"figure-humanness", "figure-judges", "figure-play-logs-speed"} <= set(labels)
        assert {key: size for key, size in labels.items() if size < least} == {}, width
        assert page.evaluate("document.documentElement.scrollWidth") == width
        assert page.evaluate(CUT_CELLS) == [], width
        if width < 400:
            assert page.evaluate(HEADINGS)[4:6] == ["Humanness: %", "95% interval"]
            assert page.evaluate(STRAY_INTERVALS) == 0
            assert page.locator("#figure-humanness img").bounding_box()["width"] < width
