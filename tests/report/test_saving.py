"""Nothing is overwritten, and a failure leaves nothing."""

import pytest

from tourney.cli import main

LOG = "level;time;correct;attempt;PlayerType;PlayerName;PlayerAlias;GuesserType;GuesserName;GuesserAlias\n"
LOG += "DM-A;1;yes;1;bot;b;x;human;h;y\n"


@pytest.mark.parametrize(("arguments", "message"), [
    ("log.csv --out kept.html", "already exists"),
    ("log.csv --out new/page.html --export .", "judges.tex already exists"),
    ("log.csv --out kept.html/page.html --export new/tables", "cannot write"),
    ("log.csv --out page.html --export kept.html", "cannot write"),
    ("log.csv --out page.pdf", "ends in .html"),
    ("log.csv --out page.html --margin 7", "--margin"),
    ("absent.db --out page.html", "cannot read"),
    ("--out page.html", "name a tournament file"),
])  # fmt: skip
def test_a_refusal_changes_nothing(tmp_path, monkeypatch, capsys, arguments, message):
    monkeypatch.chdir(tmp_path)
    before = {"log.csv": LOG, "kept.html": "mine", "judges.tex": "mine"}
    for name, content in before.items():
        (tmp_path / name).write_text(content)
    assert main(["report", *arguments.split()]) == 2
    assert message in capsys.readouterr().err
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == before
