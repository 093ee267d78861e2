import json
import re
import subprocess
import sys

from tests.support.paths import DOCS

GUIDE = (DOCS / "reference" / "bot-api.md").read_text(encoding="utf-8")


def test_the_first_bot_of_the_guide_fights_and_judges(tmp_path):
    (tmp_path / "mine.py").write_text(re.search(r"```python\n(.*?)```", GUIDE, re.DOTALL)[1])
    settings = "--bots ./mine.py:courage=3:name=brave,hunter --rounds 1 --minutes 3 --seed 1 --json"
    played = subprocess.run(
        [sys.executable, "-m", "tourney", "run", *settings.split()], cwd=tmp_path, capture_output=True, text=True
    )
    assert played.returncode == 0, played.stderr
    brave = next(player for player in json.loads(played.stdout)["players"] if player["name"] == "brave")
    assert brave["frags"] > 0
    assert brave["accuracy"]["of"] >= 5
