"""Takes a participant, or a person who played, out of a study's two files. The caller has `locked` the study."""

from pathlib import Path

import attrs

from judging.names import plain_name
from judging.votes import Kind
from tourney.errors import InputError
from tourney.record.appending import Change
from tourney.record.privacy.pseudonyms import SOMEONE, NameRemover
from tourney.record.study.design import load_design
from tourney.record.study.panel_ids import read_ids
from tourney.record.study.reader import without_clips
from tourney.record.study.rows import answers_row, design_row, read_results, vote_row
from tourney.record.study.storage import PRIVATE, RESULTS
from tourney.record.study.tournaments import Tournaments


def find_participant(design_path: Path, name: str) -> str | None:
    """The pseudonym of whoever has that pseudonym or panel id."""
    ids = read_ids(design_path)
    known = [
        *(who.name for who in read_results(design_path).participants),
        *(each.participant for each in ids.values()),
    ]
    found = {plain_name(each): each for each in known} | {key: each.participant for key, each in ids.items()}
    return found.get(plain_name(name))


def forget_participant(design_path: Path, pseudonym: str) -> None:
    """Only a count stays. The id goes last, so that a removal that was cut short can be asked for again."""
    steps = "INSERT INTO forgotten SELECT 1 FROM participants WHERE name = ?", "DELETE FROM participants WHERE name = ?"
    RESULTS.rewrite(design_path, [(statement, [(pseudonym,)]) for statement in steps])
    if PRIVATE.path(design_path).exists():
        PRIVATE.rewrite(design_path, [("DELETE FROM ids WHERE participant = ?", [(pseudonym,)])])


@attrs.frozen
class PlayerRemoval:
    """What must change for a study to know nothing of a player, and the tournaments that still have their play."""

    changes: list[Change]
    votes: int
    played_in: list[Path]
    is_in_design: bool


def player_removal(design_path: Path, name: str) -> PlayerRemoval | None:
    """None if nobody of that name played. The trials with a clip of them go, and so does their name in any text."""
    design, stored, key = load_design(design_path), read_results(design_path), plain_name(name)
    tournaments = Tournaments.of(design_path, design)
    for player, kind in tournaments.kinds.items():
        if plain_name(player) == key and kind is not Kind.HUMAN:
            raise InputError(f"in {design_path}, {name!r} is a {kind}: only a person can be forgotten")
    trials = [(who.name, n, trial) for who in stored.participants for n, trial in who.trials.items()]
    gone = {clip for _, _, trial in trials for clip in trial.clips if plain_name(clip.target) == key}
    played_in = [file.path for file in tournaments.files.values() if key in map(plain_name, file.players)]
    if not gone and not played_in:
        return None
    remover, changes = NameRemover({name: SOMEONE}, tournaments.kinds), list[Change]()
    for who, n, trial in trials:
        if trial.vote and (reason := remover(trial.vote.reason)) != trial.vote.reason:
            changes.append(vote_row(who, n, attrs.evolve(trial.vote, reason=reason)))
    chosen = {choice for _, each in stored.designs.values() for q in each.questions for choice in q.choices}
    for each in stored.participants:
        answers = {question: text if text in chosen else remover(text) for question, text in each.answers.items()}
        if each.answered and answers != each.answers:
            changes.append(answers_row(each.name, each.answered, answers))
    for number, (at, served) in stored.designs.items():
        if (players := tuple(player for player in served.players if plain_name(player) != key)) != served.players:
            changes.append(design_row(number, at, attrs.evolve(served, players=players)))
    lost = [(who, n, trial) for who, n, trial in trials if not without_clips(trial, gone)]
    changes.append(("DELETE FROM trials WHERE participant = ? AND position = ?", [row[:2] for row in lost]))
    changes.append(("DELETE FROM clips WHERE target = ?", [(target,) for target in {clip.target for clip in gone}]))
    votes = sum(trial.vote is not None for _, _, trial in lost)
    return PlayerRemoval(changes, votes, played_in, key in map(plain_name, design.players))


def forget_player(design_path: Path, removal: PlayerRemoval) -> None:
    if RESULTS.path(design_path).exists():
        RESULTS.rewrite(design_path, removal.changes)
