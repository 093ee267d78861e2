import csv
import io
import sqlite3
from contextlib import closing, redirect_stdout
from html.parser import HTMLParser
from random import Random

import numpy as np
import pytest

from judging.playlog import Sample
from judging.votes import Kind, Rules, Tag
from tourney.arena.maps.catalogue import load_map
from tourney.arena.maps.file import map_text
from tourney.cli import main
from tourney.record.facts import Card, Fault, Frag, PlayerRecord
from tourney.record.writer import TournamentWriter
from tourney.tracks import POSE

# Each would do something in HTML, LaTeX, matplotlib or a spreadsheet if it were not kept as text.
BOTS = ("<script>alert(1)</script>", r"$\frac{$ 50% & #_~^", "=1+1")
PEOPLE = ("[Zoë] --*", "李小龍 🙂", "\\input{x}'\"")
REASON = '@SUM(A1) </td><img src=x onerror="alert(1)"> \\end{longtable} 100%\nnext\x00\u202eline ' + "w" * 90


class Report(HTMLParser):
    """What `tourney report` wrote: the page's text, tags and tables, and the exported files."""

    def __init__(self, folder, *arguments):
        super().__init__()
        self.path, self.exported = folder / "page.html", folder / "exported"
        with redirect_stdout(io.StringIO()):
            status = main(["report", *map(str, arguments), "--out", str(self.path), "--export", str(self.exported)])
        assert status == 0
        self.tags, self.tables, self.text, self._cell, self._hidden = [], {}, "", None, False
        self.feed(self.path.read_text(encoding="utf-8"))
        self.text = " ".join(self.text.split())

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))
        self._hidden = tag == "style"
        if tag == "figure":
            self._rows = self.tables[dict(attributes)["id"].removeprefix("table-")] = []
        elif tag == "tr":
            self._rows.append([])
        elif tag in ("td", "th"):
            self._cell = ""

    def handle_endtag(self, tag):
        self._hidden = False
        if tag in ("td", "th"):
            self._rows[-1].append(self._cell)
            self._cell, self.text = None, self.text + " "

    def handle_data(self, data):
        self.text += "" if self._hidden else data
        if self._cell is not None:
            self._cell += data

    def row(self, table, name):
        return [row for row in self.tables[table] if name in row[:2]][-1]

    def csv(self, table):
        with (self.exported / f"{table}.csv").open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))


def write_tournament(path, players, *, rules=Rules.BOTPRIZE2012, rounds=2, judges=(), seed=5, extras=None):
    """Player 0 frags player 1 three times a round and dies once. Judges call humans human 80% of the time."""
    rng = Random(seed)
    with TournamentWriter(
        path, rules=rules, seed=seed, settings={"minutes": 10, "rounds": rounds}, players=players
    ) as file:
        for number in range(1, rounds + 1):
            text = map_text(load_map("DM-Warren")) if extras and number == 1 else ""
            aliases = {player.name: "Al" for player in players if player.kind is not Kind.STAND_IN}
            file.begin_round(
                number, map_name=f"DM-{number}_$x$", map_text=text, seed=seed * 100 + number, aliases=aliases
            )
            first, second = players[0].name, players[1].name
            for t in range(3):
                file.add(Frag(t, first, second, "XWeapons.DamTypeFlakChunk"))
            file.add(Frag(4, second, first, "XWeapons.DamTypeShockCombo"))
            for judge in judges:
                for player in (player for player in players if player.name != judge):
                    chance = 0.8 if player.name in judges else 0.3
                    file.add(Tag(number, 5, judge, player.name, rng.random() < chance))
                    file.add(Tag(number, 6, judge, player.name, rng.random() < chance))
            if extras:
                extras(file, number)
            file.end_round(played=660, finished=True, learned={})
    return path


def add_play(file, number):
    """Player 0 holds the flak cannon for three quarters of the time."""
    poses = np.zeros(200, POSE)
    poses["player"], poses["weapon"] = np.arange(200) // 100, np.where(np.arange(200) < 75, 7, 5)
    poses["x"], poses["y"] = np.linspace(-600, 600, 200), np.linspace(300, -300, 200)
    poses["x"][-1] = np.nan
    file.add_track("poses", poses)


def write_evening(path):
    """People, a stand-in, cards, clips, faults, a round with no plan, and a spoiled round."""
    players = [PlayerRecord(name, Kind.BOT, "./mine.py", {"k": 3}, {"skill": 7}) for name in BOTS]
    players += [PlayerRecord(name, Kind.HUMAN, options={"consent": "a private text"}) for name in PEOPLE]
    players += [PlayerRecord("extra", Kind.STAND_IN, "stand-in")]

    def extras(file, number):
        add_play(file, number)
        file.add_samples(
            PEOPLE[0], [Sample(t, BOTS[1], 20.0 * t, "minigun", t - 30.0, 0.25) for t in range(60 * number)]
        )
        file.add(Fault(11, BOTS[0], "crash", "Traceback:\n  File /home/secret.py\nValueError: <b>$"))

    write_tournament(path, players, judges=PEOPLE, extras=extras)
    with TournamentWriter.reopen(path) as file:
        file.add_card(Card(PEOPLE[0], BOTS[2], 4, REASON))
        file.begin_round(3, map_name="DM-Lost", map_text="", seed=1, aliases={})
        file.add(Frag(1, BOTS[0], BOTS[1], "Mod.DamTypeNew"))
        file.add(Fault(22, "server", "spoiled", "it died"))
        file.end_round(played=22, finished=False, learned={}, spoiled=True)
    rng = Random(1)
    with closing(sqlite3.connect(path)) as db, db:
        for viewer in ("v1", "+v2", "v3"):
            for player in players:
                says, reason = rng.random() < 0.5, "ran into a wall" if player.name == BOTS[0] else ""
                db.execute(
                    "INSERT INTO clip_votes VALUES (1, ?, ?, 0, 30, ?, 2, ?)", (viewer, player.name, says, reason)
                )
    return path


@pytest.fixture(scope="session")
def evening_file(tmp_path_factory):
    return write_evening(tmp_path_factory.mktemp("evening") / "evening.db")


@pytest.fixture(scope="session")
def evening(evening_file):
    return Report(evening_file.parent, evening_file, "--method", "2014")


@pytest.fixture(scope="session")
def hostile():
    return BOTS, PEOPLE


@pytest.fixture
def report(tmp_path):
    return lambda *arguments: Report(tmp_path, *arguments)


@pytest.fixture
def tournament(tmp_path):
    """Writes a tournament of bots b0, b1... and of people or stand-ins p0, p1..., of whom `judges` vote."""

    def write(name="t.db", *, bots=2, people=2, judges=None, kind=Kind.HUMAN, play=False, **settings):
        players = [PlayerRecord(f"b{n}", Kind.BOT) for n in range(bots)] + [
            PlayerRecord(f"p{n}", kind) for n in range(people)
        ]
        voting = [f"p{n}" for n in range(people if judges is None else judges)]
        return write_tournament(tmp_path / name, players, judges=voting, extras=add_play if play else None, **settings)

    return write
