"""Three rounds on the arena's imitation of the mod, by both routes and through a server's death.

The people are synthetic. The figures are checked against the mod's own files, read by a parser of the test's.
"""

import json
import os
import shutil
import signal
import socket
import sqlite3
import sys
from collections import Counter
from contextlib import ExitStack, closing
from datetime import datetime
from types import SimpleNamespace

import pytest

from judging.votes import Kind, Tag
from tests.support.mod_log import ended_matches, figures
from tests.support.mod_server import ModServer
from tests.support.paths import SUPPORT
from tests.support.stock_server import HOST, Script
from tests.support.tournaments import Brawler, seat
from tests.support.waiting import eventually
from tourney.cli import main
from tourney.record.reader import TournamentReader
from tourney.supervisor.entrants.seats import native_seat
from tourney.supervisor.resume import read_resume_state
from tourney.supervisor.settings import Settings
from tourney.supervisor.tournament import Tournament
from tourney.supervisor.venues.ut2004.stock_or_mod import StockOrModVenue
from tourney.supervisor.venues.ut2004.timeouts import Timeouts

SPEED = 14
JOINED_AS = {"Ada": "Ada", "Zoë & Co": "Zoe_Co", "Clara": "Clara", "sure": "sure", "wary": "wary"}
PEOPLE = list(JOINED_AS)[:3]
# It stands in for ucc, and notes its process and the port for synthetic people.
UCC = f"""#!{sys.executable}
import datetime, json, os, pathlib, sys, threading
sys.path.insert(0, {str(SUPPORT.parent.parent)!r})
from tests.support.mod_server import ModServer
level, *options = sys.argv[2].split("?")
options = dict(option.lower().split("=") for option in options)
assert (options["mutator"], options["goalscore"]) == ("gamebots2004.botprizemutator", "0")
limits = dict(time_limit=int(options["timelimit"]), frag_limit=0, password=options["password"])
limits["began"] = datetime.datetime(2014, 6, 3, len(list(pathlib.Path("..").glob("UserLogs/*"))))  # an hour for each
with ModServer(pathlib.Path("../UserLogs"), {SPEED}, first_map=level, ties=False, recording=False, **limits) as server:
    with open("starts", "a") as starts:
        print(json.dumps([os.getpid(), server.player_port, level]), file=starts)
    print("BotServerPort:%d ControlServerPort:%d ObservingServerPort:%d" % (*server.ports.values(),), flush=True)
    threading.Event().wait()
"""


class Updated(Brawler):
    """It does nothing without updates, which the mod does not send."""

    updates = 0

    def on_update(self):
        self.updates += 1

    def think(self):
        if self.updates:
            super().think()


class Launched:
    """With --ut2004."""

    def __init__(self, folder, _):
        (folder / "System").mkdir()
        (folder / "System" / "gamebots2004.u").write_bytes(b"\x00\xffclass BotPrizeMutator extends Mutator;\x00")
        (folder / "System" / "ucc-bin").write_text(UCC)
        (folder / "System" / "ucc-bin").chmod(0o755)
        self._folder, self.settings = folder, {"ut2004": folder, "maps": ("DM-Hall", "DM-Yard"), "minutes": 0.9}

    @property
    def starts(self):
        return [json.loads(line) for line in (self._folder / "System" / "starts").read_text().splitlines()]

    @property
    def player_port(self):
        return self.starts[-1][1]

    def die(self):
        os.kill(self.starts[-1][0], signal.SIGKILL)


class Followed:
    """With --server. Somebody starts it again when it has died."""

    def __init__(self, folder, stack):
        self._logs, self._stack, self._ports = folder / "UserLogs", stack, None
        self._start()
        self.settings = self._server.settings | {"user_logs": self._logs}

    @property
    def player_port(self):
        return self._server.player_port

    def die(self):
        self._server.kill()
        self._start()

    def _start(self):
        began = datetime(2014, 6, 3, 10 if self._ports else 9)
        server = ModServer(
            self._logs, SPEED, began, ports=self._ports, ties=False, time_limit=1, frag_limit=0, password="s3cret"
        )
        self._server, self._ports = self._stack.enter_context(server), server.ports


@pytest.fixture(scope="module", params=[Launched, Followed])
def played(request, tmp_path_factory):
    """The server dies in the first try at round 2, once there are votes. In round 3 a stranger plays too."""
    if request.param is Launched and os.name != "posix":
        pytest.skip("the stand-in for ucc is a script with a #! line")
    folder, notes, reports, joined, deaths = tmp_path_factory.mktemp("mod"), [], [], set(), []

    def join(name):
        if (port := route.player_port, name) not in joined:  # people stay on a server through its changes of map
            joined.add((port, name))
            stack.enter_context(socket.create_connection((HOST, port))).sendall(f"{name}\n".encode())

    async def evening(round_):
        earlier = len(reports)
        await eventually(lambda: round_.notices or round_.roster.people_in_play())
        for notice in list(round_.notices.values()):
            join(notice.rpartition("?Name=")[2])
        if round_.plan.number == 3:
            join("Gatecrasher")
        if round_.plan.number == 2 and not deaths:
            await eventually(lambda: any(isinstance(fact, Tag) for each in reports[earlier:] for fact in each.news))
            deaths.append(route.die())

    with ExitStack() as stack:
        route = request.param(folder, stack)
        settings = Settings(**route.settings, rounds=3, out=folder / "t.db", bots=(), humans=len(PEOPLE))
        seats = [seat("sure", says_human=True), seat("wary", Updated), native_seat("native-skill3", 3)]
        venue = StockOrModVenue(settings, seats, Timeouts(longest_join_pause=0.01))
        outcome = Tournament(settings, seats, venue=venue).play(
            reports.append, lambda: False, Script(evening, *PEOPLE), notes.append
        )
    assert (outcome.complete, outcome.error) == (True, None)
    logs, scores = zip(*ended_matches(folder / "UserLogs", "sure"), strict=True)
    with TournamentReader(settings.out) as file:
        yield SimpleNamespace(
            file=file, folder=folder, route=route, notes=notes, live=outcome.results, logs=logs, scores=scores
        )


def figures_of(results):
    totals = Counter()
    for player in results.players:
        for figure in ("humanness", "accuracy"):
            if (share := getattr(player, figure)) and share.of:
                name = "native" if player.kind is Kind.NATIVE else JOINED_AS[player.name]
                totals[figure, name, 0] += share.count
                totals[figure, name, 1] += share.of
    return {(figure, name): (totals[figure, name, 0], totals[figure, name, 1]) for figure, name, _ in totals}


def test_the_figures_are_those_of_the_mods_log_both_live_and_in_the_file(played):
    expected = figures(played.logs, strangers=["Gatecrasher"])
    assert len(played.logs) == 3
    assert {name for figure, name in expected if figure == "accuracy"} >= set(JOINED_AS.values())
    assert figures_of(played.file.results()) == figures_of(played.live) == expected


def test_the_round_in_which_the_server_died_is_played_again(played):
    attempts = played.file.attempts
    assert [(each.round, each.finished, each.spoiled) for each in attempts] == [
        (1, True, False), (2, False, True), (2, True, False), (3, True, False),
    ]  # fmt: skip
    assert played.file.tags(attempts[1])
    if isinstance(played.route, Launched):  # the first start is a check
        assert [level for *_, level in played.route.starts] == ["DM-Hall", "DM-Hall", "DM-Yard", "DM-Yard", "DM-Hall"]


def test_our_bots_frags_are_those_of_the_mods_scores(played):
    for attempt, scores in zip(played.file.rounds[:2], played.scores, strict=False):
        frags = played.file.frags(attempt)
        for name in ("sure", "wary"):
            own = [-1 if each.suicide else 1 for each in frags if name == (each.killer or each.victim)]
            assert sum(own) == scores[name]
    assert any(played.file.frags(attempt) for attempt in played.file.rounds)


def test_everyone_has_the_alias_that_the_judges_saw_and_a_play_log(played):
    for attempt, log in zip(played.file.rounds, played.logs, strict=True):
        for name in {tag.judge for tag in played.file.tags(attempt)} & JOINED_AS.keys():
            assert f'name="{JOINED_AS[name]}" alias = "{attempt.aliases[name].rstrip(chr(39))}"' in log
    assert {observer for each in played.file.rounds for observer, _ in played.file.samples(each)} == JOINED_AS.keys()


def test_a_stranger_is_named_to_the_organiser(played):
    assert any("'Gatecrasher' plays without a seat" in note for note in played.notes)
    assert "strangers" in [fault.kind for fault in played.file.faults(played.file.rounds[2])]


def test_the_results_are_fully_blind_and_can_be_reported(played, tmp_path):
    assert not played.live.not_fully_blind
    assert main(["report", str(played.file.path), "--out", str(tmp_path / "report.html")]) == 0
    page = (tmp_path / "report.html").read_text()
    assert ("BotPrize mod" in page, "multiplied by 0.4" in page, "fully blind" in page) == (True, True, False)


def test_a_resume_finds_the_mod_and_its_natives_in_the_file(played, tmp_path):
    with closing(sqlite3.connect(shutil.copy(played.file.path, tmp_path))) as db, db:
        db.execute("DELETE FROM players WHERE kind = 'bot'")  # classes of the test's, which no setting can name
        for table in ("frags", "tags", "samples", "merges"):
            db.execute(f"DELETE FROM {table}")
    earlier = read_resume_state(tmp_path / "t.db", {})
    assert earlier.settings.botprize_mod
    assert [each.for_the_record() for each in earlier.seats()] == played.file.players[2:]
    assert Kind.NATIVE in {player.kind for player in played.file.players}


def test_merging_the_log_adds_nothing_or_else_gives_the_same_figures(played, tmp_path, capsys):
    path = shutil.copy(played.file.path, tmp_path)
    assert main(["merge", path, str(played.folder / "UserLogs")]) == 0
    with TournamentReader(path) as file:
        assert [file.tags(each) for each in file.rounds] == [played.file.tags(each) for each in file.rounds]
    with closing(sqlite3.connect(path)) as db, db:  # as if the log had been out of reach
        db.executescript("DELETE FROM tags; DELETE FROM merges")
        for number, name in enumerate(PEOPLE):
            db.execute(
                "UPDATE attempts SET aliases = json_set(aliases, ?, ?)",
                (f'$."{json.dumps(name)[1:-1]}"', f"Unknown{number}"),
            )
    assert main(["merge", path, str(played.folder / "UserLogs")]) == 0
    with TournamentReader(path) as file:
        assert {file.rounds[0].aliases[name][:7] for name in PEOPLE} == {"Unknown"}
        assert figures_of(file.results()) == figures(played.logs, strangers=["Gatecrasher"])
