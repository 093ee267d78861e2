"""Writes synthetic studies: made-up play, and scripted participants who vote by chance."""

import json
import random
from datetime import UTC, datetime, timedelta

import attrs
import numpy as np

from judging.votes import Kind, Rules
from tests.support.web.known_tournament import LEVEL, runner
from tourney.arena.maps.file import map_text
from tourney.record.facts import PlayerRecord
from tourney.record.study.dealing import Dealer
from tourney.record.study.design import load_design
from tourney.record.study.facts import Participant, Task, Vote
from tourney.record.study.rows import design_row, participant_rows, vote_row
from tourney.record.study.storage import PRIVATE, RESULTS
from tourney.record.study.tournaments import Tournaments
from tourney.record.writer import TournamentWriter

KINDS = {"rex": Kind.BOT, "fido": Kind.BOT, "epic": Kind.NATIVE, "Ann Lee": Kind.HUMAN, "Bo": Kind.HUMAN}
HUMANNESS = {"rex": 0.5, "fido": 0.2, "epic": 0.1, "Ann Lee": 0.7, "Bo": 0.7}
START = datetime(2026, 3, 2, 9, tzinfo=UTC)


def write_play(path, kinds=KINDS, rounds=2):
    """Rounds of 44 game seconds, in which everyone has eight clips of 5 seconds. Seat N runs along y = 100 N."""
    poses = np.concatenate([runner(2)] * len(kinds))
    poses["player"] = np.repeat(range(len(kinds)), len(poses) // len(kinds))
    poses["y"] = 100 * poses["player"].astype(int)
    players = [PlayerRecord(name, kind) for name, kind in kinds.items()]
    with TournamentWriter(path, rules=Rules.BOTPRIZE2012, seed=1, settings={}, players=players) as writer:
        for number in range(1, rounds + 1):
            aliases = {name: f"alias{seat}" for seat, name in enumerate(kinds)}
            writer.begin_round(number, map_name=LEVEL.name, map_text=map_text(LEVEL), seed=number, aliases=aliases)
            writer.add_track("poses", np.sort(poses, order="t"))
            writer.end_round(played=44, finished=True, learned={})
    return path


def write_design(folder, kinds=KINDS, **settings):
    """Gives the path of study.toml, and writes play.db unless it is there. Called again, it edits the design."""
    if not (folder / "play.db").exists():
        write_play(folder / "play.db", kinds)
    (folder / "consent.md").write_text("# About this study\n\nYou will *watch* clips.")
    bots = [name for name, kind in kinds.items() if kind is Kind.BOT]
    usual = {"tournaments": ["play.db"], "players": bots, "consent": "consent.md", "clip_seconds": 5, "clips": 8}
    (path := folder / "study.toml").write_text(
        "".join(f"{key} = {_toml(value)}\n" for key, value in (usual | settings).items())
    )
    return path


def write_study(folder, people=24, dropouts=0, inattentive=0, humanness=HUMANNESS, kinds=KINDS, **settings):
    """A design and its results. The participants p-0001… are the `dropouts`, who stop halfway, then the `inattentive`,
    who fail every check, and then `people` who do well. Each one's panel id is ID-OF-p-0001 and so on."""
    design = load_design(path := write_design(folder, kinds, **settings))
    tournaments, rng = Tournaments.of(path, design), random.Random(design.seed)
    dealer = Dealer(design, tournaments.clips(design.clip_length), *tournaments.cast(design.players))
    changes, ids = [("INSERT INTO study VALUES (?)", [("synthetic",)]), design_row(1, START, design)], []
    for number in range(dropouts + inattentive + people):
        name, at, trials = f"p-{number + 1:04}", START + timedelta(minutes=number + 1), dealer.deal(number)
        answers = {question.name: rng.choice(question.choices or ["typed"]) for question in design.questions}
        device = rng.choice(["computer", "phone"])
        changes += participant_rows(Participant(name, at, 1, device, at, answers, dict(enumerate(trials))))
        ids.append((f"ID-OF-{name}", name, "{}"))
        dealer.count(trials, number >= dropouts + inattentive)
        for position, trial in enumerate(trials[: len(trials) // 2] if number < dropouts else trials):
            first, *second = (humanness.get(tournaments.player(clip), 0.5) for clip in trial.clips)
            chance = first * (1 - second[0]) / (first + second[0] - 2 * first * second[0]) if second else first
            at += timedelta(seconds=trial.seconds + 2)
            vote = Vote(at, rng.random() < chance, rng.randint(1, 5), "", 2.0, trial.seconds, 60.0)
            if trial.task is Task.CHECK:
                says = trial.asks_for[0] != (dropouts <= number < dropouts + inattentive)
                vote = attrs.evolve(vote, says_human=says, confidence=trial.asks_for[1])
            changes.append(vote_row(name, position, vote))
    RESULTS.rewrite(path, changes)
    PRIVATE.rewrite(path, [("INSERT INTO ids VALUES (?, ?, ?)", ids)])
    return path


def _toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {_toml(each)}" for key, each in value.items()) + "}"
    return f"[{', '.join(map(_toml, value))}]" if isinstance(value, list) else json.dumps(value, ensure_ascii=False)
