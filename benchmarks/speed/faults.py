"""What bad bots cost the good ones in real time.

python -m benchmarks.speed.faults [MINUTES]
"""

import json
import sys
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path

import psutil

from tests.support.paths import SUPPORT
from tourney.arena.warm_up import warm_up
from tourney.processes.fork_server import FORK_SERVER
from tourney.supervisor.entrants.seats import arrange_seats
from tourney.supervisor.people import PeopleHooks
from tourney.supervisor.settings import Settings
from tourney.supervisor.tournament import Tournament

RAW_BOT = str(SUPPORT / "raw_bot.py")
EXTERNAL_HUNTER = "from tourney_bots.hunter import Hunter\nclass External(Hunter): pass\n"


class Onlooker(PeopleHooks):
    def __init__(self):
        self.rounds = []

    @asynccontextmanager
    async def attend(self, round_):
        self.rounds.append(round_)
        yield


def raw(manner):
    return {"command": [sys.executable, RAW_BOT, "{host}", "{port}", manner], "name": manner, "hang-timeout": 5}


def play(folder, name, bots, **more):
    settings = Settings(bots=tuple(bots), stand_ins=0, seed=1, out=folder / f"{name}.db", **more)
    onlooker, tournament = Onlooker(), Tournament(settings, arrange_seats(settings, folder), folder)
    outcome = tournament.play(lambda _: None, lambda: False, onlooker)
    return outcome.results, onlooker.rounds


def in_real_time(folder, minutes):
    good = ["hunter", "./external.py", raw("fair")]
    for name, others in (("sound", ["late"] * 4), ("faulty", ["crash", "spin", "flood", "babble"])):
        results, rounds = play(folder, name, good + numbered(others), rounds=2, minutes=minutes)
        entrants = [round_.entrants[index] for round_ in rounds for index in range(len(good))]
        stale = sum(json.loads(line)["stale"] for line in (folder / "fair.jsonl").read_text().splitlines()[-2:])
        missed, batches = sum(each.late_batches for each in entrants) + stale, sum(each.batches for each in entrants)
        print(f"Beside four {name} programs, three good bots missed {missed} of {batches} batches")
        print("  faults:", {player.name: dict(player.faults) for player in results.players if player.faults})
        FORK_SERVER.close()
        print("  processes left:", len(psutil.Process().children(recursive=True)))


def numbered(manners):
    return [raw(manner) | {"name": f"{manner}{number}"} for number, manner in enumerate(manners)]


if __name__ == "__main__":
    warm_up(print)
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "external.py").write_text(EXTERNAL_HUNTER)
        in_real_time(Path(scratch), float(sys.argv[1]) if sys.argv[1:] else 1.0)
