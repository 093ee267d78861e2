"""Names and reasons stay text wherever they are written."""

import re
import shutil
import subprocess
from xml.etree import ElementTree

import pytest

from tourney.report.latex import escape


def test_the_page_has_only_its_own_markup(evening, hostile):
    assert "script" not in {tag for tag, _ in evening.tags}
    for _, attributes in evening.tags:
        assert not any(name.startswith("on") for name in attributes)
        assert all(attributes.get(name, "#").startswith(("data:", "#")) for name in ("src", "href"))
    assert {name for names in hostile for name in names} < {row[1] for row in evening.tables["humanness"] if row[1:]}
    assert '</td><img src=x onerror="alert(1)"> \\end{longtable} 100% next??line' in evening.tables["reasons"][2][-1]


def test_figures_hold_names_as_text(evening, hostile):
    texts = {path.stem: set(ElementTree.parse(path).getroot().itertext()) for path in evening.exported.glob("*.svg")}
    assert {name for names in hostile for name in names} < texts["humanness"]


def test_no_spreadsheet_cell_is_a_formula(evening):
    cells = [cell for path in evening.exported.glob("*.csv") for row in evening.csv(path.stem) for cell in row.values()]
    assert {"'=1+1", "'+v2"} < set(cells)
    assert [cell for cell in cells if re.match(r"\s*([=+@]|-(?![\d.e-]+$))", cell)] == []


def test_latex_escapes():
    assert escape(r"\a{b}_50%--") == r"\textbackslash{}a\{b\}\_50\%-{}-{}"
    assert escape("é李\n") == r"é\tourneyglyph{李}{674E} "


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="there is no pdflatex on PATH")
def test_the_tables_compile(evening, tmp_path):
    command = ["pdflatex", "-halt-on-error", "-no-shell-escape", f"-output-directory={tmp_path}", "tables.tex"]
    run = subprocess.run(command, cwd=evening.exported, stdin=subprocess.DEVNULL, capture_output=True, timeout=100)
    assert run.returncode == 0, run.stdout[-2000:]


def test_a_browser_draws_every_figure_and_fetches_nothing(evening, browser):
    page, requests, complaints = browser.new_page(viewport={"width": 400, "height": 600}), [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: complaints.append(message.text))
    page.goto(evening.path.as_uri())
    widths = page.evaluate("[...document.images].map(image => image.naturalWidth)")
    assert len(widths) == len(list(evening.exported.glob("*.svg")))
    assert all(widths)
    assert [url for url in requests if not url.startswith("data:")] == [evening.path.as_uri()]
    assert complaints == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 400
