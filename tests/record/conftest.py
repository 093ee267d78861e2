import itertools

import numpy as np
import pytest

from judging.playlog import Sample
from judging.votes import Kind, Rules, Tag
from tourney.cli import main
from tourney.record.editing import editing
from tourney.record.facts import Card, Fault, Frag, PlayerRecord
from tourney.record.writer import TournamentWriter
from tourney.tracks import HIT, POSE, SHOT


@pytest.fixture
def tourney(capsys):
    """Runs the command line and returns its exit status, output and errors."""

    def run(*arguments):
        return main([str(argument) for argument in arguments]), *capsys.readouterr()

    return run


@pytest.fixture
def record(tmp_path):
    """Writes a small tournament of two rounds. The sample version1.db is this one in format 1."""

    def write(
        name="t.db",
        *,
        bot="ice",
        judge=Kind.STAND_IN,
        rules=Rules.BOTPRIZE2012,
        seed=7,
        finished=True,
        more=(),
        options=None,
        settings=None,
    ):
        players = [
            PlayerRecord(bot, Kind.BOT, "ice", options or {"k": 3}, {"skill": 4}),
            PlayerRecord("ann", judge),
            *more,
        ]
        settings = {"rounds": 2, **(settings or {})}
        with TournamentWriter(tmp_path / name, rules=rules, seed=seed, settings=settings, players=players) as file:
            for number in (1, 2):
                file.begin_round(number, map_name="DM-A", map_text="{é}", seed=seed + number, aliases={bot: "Al"})
                file.add(Frag(1.5, bot, "ann", "XWeapons.DamTypeRocket"))
                file.add(Frag(2.5, None, bot, "Engine.Fell"))
                file.add(Tag(number, 3, "ann", bot, says_human=False))
                file.add(Tag(number, 4, "ann", bot, says_human=number == 1))
                file.add(Fault(5, bot, "crash", "ValueError"))
                file.add_samples(bot, [Sample(6, "ann", 700, "flak", -25.5, 0.25)])
                poses = np.zeros(2, POSE)
                poses["t"], poses["player"], poses["x"], poses["yaw"] = 0.05, [0, 1], [-1.5, 2], 65535
                file.add_track("poses", poses)
                file.add_track("shots", np.zeros(1, SHOT))
                file.end_round(played=66, finished=finished or number == 1, learned={bot: {"rules": [number]}})
        return tmp_path / name

    return write


@pytest.fixture
def evening(tmp_path):
    """A bot and three people, who have all judged, fought and watched one another. The sample version2.db is this."""
    path, names = tmp_path / "evening.db", ["ice", "Zoë Quill", "Bo", "Cy"]
    players = [
        PlayerRecord("ice", Kind.BOT, "ice"),
        *(PlayerRecord(n, Kind.HUMAN, options={"consent": "Yes"}) for n in names[1:]),
    ]
    with TournamentWriter(path, rules=Rules.BOTPRIZE2012, seed=1, settings={}, players=players) as file:
        for spoiled in (True, False):
            file.begin_round(1, map_name="DM-A", map_text="{}", seed=1, aliases=dict(zip(names, "ABCD", strict=True)))
            for one, other in itertools.permutations(names, 2):
                file.add(Tag(1, 3, one, other, says_human=other != "ice"))
                file.add(Frag(4, one, other, "Rocket"))
                far = 100 * names.index(other)
                file.add_samples(one, [Sample(t, other, far + t, "flak-cannon", 5, 0.25) for t in range(60)])
            poses, hits = np.zeros(4, POSE), np.zeros(2, HIT)
            poses["player"] = poses["x"] = range(4)
            hits["victim"], hits["attacker"] = [3, 2], [-1, 1]
            file.add_track("poses", poses)
            file.add_track("hits", hits)
            file.add(Fault(5, "Zoë Quill", "away", "offline"))
            file.end_round(played=66, finished=not spoiled, learned={}, spoiled=spoiled)
        file.add_card(Card("Bo", "ice", 2, "first thought"))
        file.add_card(Card("Bo", "ice", 4, "moved like ZOË QUILL, but Bony"))
        file.add_card(Card("Zoë Quill", "Bo", None, "=hesitated"))
    with editing(path) as db:
        db.execute("INSERT INTO clip_votes VALUES (2, 'zoë quill', 'Bo', 1, 30, 1, 5, 'looked around')")
        db.execute("INSERT INTO clip_votes VALUES (2, 'Di', 'ice', 2, 30, 0, NULL, '')")
        db.execute("INSERT INTO merges VALUES (2, 'Cy', 'mod.csv')")
    return path
