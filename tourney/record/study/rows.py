"""Turns a study's facts into rows of its results file, and back.

A save that was reported as failed may have reached the disk all the same, so every change here can be made twice.
"""

import json
from datetime import datetime
from pathlib import Path

import attrs

from tourney.errors import InputError
from tourney.files.validation import structure
from tourney.record.appending import Change
from tourney.record.clips import Clip
from tourney.record.study.design import Design
from tourney.record.study.facts import Participant, Task, Trial, Vote
from tourney.record.study.storage import RESULTS


@attrs.frozen
class StoredResults:
    """All that a results file holds. `designs` has each design that was served, with the time, by its number."""

    id: str | None
    designs: dict[int, tuple[datetime, Design]]
    participants: list[Participant]
    forgotten: int  # how many more consented, and have had their data removed


def design_row(number: int, at: datetime, design: Design) -> Change:
    """Not a replacement, which would delete a row that participants refer to."""
    statement = "INSERT INTO designs VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET content = excluded.content"
    return statement, [(number, _text(at), json.dumps(attrs.asdict(design), ensure_ascii=False))]


def participant_rows(who: Participant) -> list[Change]:
    """Of a participant and their trials, without votes."""
    trials = who.trials.items()
    row = (who.name, _text(who.consented), who.design, who.device, _text(who.answered), json.dumps(who.answers))
    clips = [(who.name, n, side, *attrs.astuple(clip)) for n, t in trials for side, clip in enumerate(t.clips)]
    return [
        _replacing("participants", [row]),
        _replacing("trials", [(who.name, n, trial.task, *(trial.asks_for or (None, None))) for n, trial in trials]),
        _replacing("clips", clips),
    ]


def answers_row(name: str, at: datetime, answers: dict[str, str]) -> Change:
    return "UPDATE participants SET answered = ?, answers = ? WHERE name = ?", [(_text(at), json.dumps(answers), name)]


def vote_row(name: str, position: int, vote: Vote) -> Change:
    return _replacing("votes", [(name, position, _text(vote.at), *attrs.astuple(vote)[1:])])


def read_results(design_path: Path) -> StoredResults:
    with RESULTS.reading(design_path) as db:
        designs = {n: (_time(at), _design(text)) for n, at, text in db.execute("SELECT * FROM designs ORDER BY 1")}
        people = {
            name: Participant(name, _time(consented), design, device, done and _time(done), dict(json.loads(answers)))
            for name, consented, design, device, done, answers in db.execute(
                "SELECT * FROM participants ORDER BY rowid"
            )
        }
        votes = {
            (name, position): Vote(_time(at), bool(says), int(sure), str(reason), *map(float, measured))
            for name, position, at, says, sure, reason, *measured in db.execute("SELECT * FROM votes")
        }
        clips: dict[tuple[str, int], tuple[Clip, ...]] = {}
        for name, n, _, attempt, target, start, length, file in db.execute("SELECT * FROM clips ORDER BY side"):
            clips[name, n] = (*clips.get((name, n), ()), Clip(int(attempt), target, float(start), float(length), file))
        for name, n, task, says, sure in db.execute("SELECT * FROM trials ORDER BY position"):
            asks_for = None if says is None else (bool(says), int(sure))
            people[name].trials[n] = Trial(Task(task), clips.get((name, n), ()), asks_for, votes.get((name, n)))
        (identity,) = db.execute("SELECT max(id) FROM study").fetchone()
        (forgotten,) = db.execute("SELECT total(participants) FROM forgotten").fetchone()
    return StoredResults(identity, designs, list(people.values()), int(forgotten))


def _replacing(table: str, rows: list[tuple[object, ...]]) -> Change:
    return f"INSERT OR REPLACE INTO {table} VALUES ({', '.join('?' * len(rows[0]))})", rows


def _design(text: str) -> Design:
    try:
        return structure(json.loads(text), Design)
    except InputError as error:
        raise ValueError(f"in a design, {error}") from error


def _text(time: datetime | None) -> str | None:
    return time.isoformat(timespec="milliseconds") if time else None


_time = datetime.fromisoformat
