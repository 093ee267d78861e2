"""Real files of format 2, which commit 00d0f79 wrote. Their people are scripted judges.

`killed` was killed in round 2, and has its write-ahead log. `forgotten` is `evening` after that release's `forget`,
which left a chunk empty. `ice` played in `evening` with lab.known.json as the lab's library.
"""

import csv
import json
import shutil

from tests.support.paths import SAMPLES
from tests.support.web.http_pages import opened
from tourney.web.replay.replay_routes import Replay

DATA = SAMPLES / "record" / "format2"
ZOE, OTHER = "Zoë Strauß", "Judge Two"


def released(name, folder):
    for file in DATA.glob(f"{name}.db*"):
        shutil.copy(file, folder / file.name.replace(name, "t"))
    return folder / "t.db"


def summary(results):
    def votes(share):
        return share and (share["count"], share["of"])

    players = {p["name"]: (p["frags"], p["deaths"], votes(p["humanness"])) for p in results["players"]}
    return results["rounds"], results["cut_short"], players


def use_every_reader(tourney, path, folder, report=True):
    """Gives the scores, once an export, a replay and a report have agreed with them."""
    status, out, _ = tourney("score", path, "--json")
    scores = summary(json.loads(out))
    assert (status, tourney("export", path, "--out", folder / "tables")[0]) == (0, 0)
    exported = csv.DictReader((folder / "tables" / "players.csv").read_text("utf-8").splitlines())
    assert {row["name"]: int(row["frags"]) for row in exported} == {name: p[0] for name, p in scores[2].items()}
    with opened(lambda _: Replay(path).routes()) as pages:
        for played in pages.ask("rounds")["rounds"]:
            assert [player["name"] for player in pages.ask(f"rounds/{played['key']}")["players"]] == list(scores[2])
            assert pages.ask(f"rounds/{played['key']}/0")["poses"]["t"]
    if report:
        assert tourney("report", path, "--out", folder / "page.html")[0] == 0
        assert all(name in (folder / "page.html").read_text("utf-8") for name in scores[2])
    return scores
