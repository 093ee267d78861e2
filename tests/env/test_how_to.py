from tests.docs.pages import blocks
from tests.support.paths import DOCS
from tourney.cli import main


def test_the_pages_code_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for block in blocks(DOCS / "how-to" / "train-a-policy.md"):
        if block.language == "python":
            exec(block.text, {})
    assert main(["score", "episode.db"]) == 0
