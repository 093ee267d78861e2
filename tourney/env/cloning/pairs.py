"""`tourney.env.recorded_play`"""

from collections.abc import Collection, Iterator
from os import PathLike
from pathlib import Path

import attrs
import numpy as np

from judging.votes import Kind
from tourney.agent.bot import COMMON_CYCLE
from tourney.agent.policy import actions
from tourney.arena.engine.jit.records import Array
from tourney.arena.engine.players import TICK, TICKS_PER_SECOND
from tourney.arena.engine.tick import POSE_TICKS
from tourney.arena.maps.file import parse_map
from tourney.env.cloning.actions import actions_of
from tourney.env.cloning.inferred_inputs import infer_inputs
from tourney.env.cloning.observations import observations_of
from tourney.env.options import check_step
from tourney.errors import InputError, unknown
from tourney.gamedata.weapons import Weapon
from tourney.record.fact_reader import FactReader
from tourney.record.facts import Attempt
from tourney.tables.files import tournament_files
from tourney.tracks import STORED_TRACKS

_TRACKS = "poses", "shots", "hits", "pickups", "drops", "inputs"


@attrs.frozen(eq=False)
class RecordedPlay:
    """One player's round. The arrays have a row for each step. The actions are `inferred` if no keys were recorded."""

    file: Path
    round: int
    player: str
    kind: Kind
    inferred: bool
    t: Array = attrs.field(repr=False)
    observations: Array = attrs.field(repr=False)
    actions: Array = attrs.field(repr=False)


def recorded_play(
    *paths: str | PathLike[str], players: str | Collection[str] | None = None, seconds_per_step: float = COMMON_CYCLE
) -> list[RecordedPlay]:
    """What each of `players`, or everybody, would have observed as a learner, and the action nearest to what they did.

    `paths` are tournament files, or folders of them.
    """
    check_step(seconds_per_step)
    wanted = None if players is None else {players} if isinstance(players, str) else set(players)
    found: list[RecordedPlay] = []
    names: set[str] = set()
    for path in tournament_files(Path(path).expanduser() for path in paths):
        with FactReader(path) as file:
            if file.on_ut2004:
                raise InputError(f"{path} was played on UT2004, and observations need a map of the arena")
            names |= {player.name for player in file.players}
            seats = [seat for seat, player in enumerate(file.players) if wanted is None or player.name in wanted]
            for attempt in file.rounds if seats else ():
                found += _of_round(file, attempt, seats, round(seconds_per_step * TICKS_PER_SECOND))
    if missing := (wanted or set()) - names:
        raise unknown("player", str(min(missing)), names)
    return found


def _of_round(file: FactReader, attempt: Attempt, seats: list[int], step_ticks: int) -> Iterator[RecordedPlay]:
    tracks = {name: np.concatenate([np.empty(0, STORED_TRACKS[name]), *file.track(attempt, name)]) for name in _TRACKS}
    if not len(tracks["poses"]):
        return
    # From here on `t` counts ticks, and is even at the poses. In real time a round may begin between two of them.
    offset = round(tracks["poses"]["t"][0] / TICK) % POSE_TICKS
    for rows in tracks.values():
        rows["t"] = np.round(rows["t"] / TICK) + offset
    seat_of = {player.name: seat for seat, player in enumerate(file.players)}
    kills = [
        (round(f.t / TICK) + offset, seat_of[f.victim], seat_of[f.killer]) for f in file.frags(attempt) if f.killer
    ]
    level = parse_map(file.map_text(attempt), str(file.path))
    seen = observations_of(level, file.rules.judging, len(seat_of), tracks, kills, seats, step_ticks)
    for column, seat in enumerate(seats):
        player, poses, inputs = (
            file.players[seat],
            *(tracks[n][tracks[n]["player"] == seat] for n in ("poses", "inputs")),
        )
        inferred = not len(inputs)
        starts = poses[(poses["t"] % step_ticks == 0) & np.isin(poses["t"] + POSE_TICKS, poses["t"])]
        taken, keep = actions_of(starts, poses, infer_inputs(poses) if inferred else inputs, step_ticks)
        t = (starts["t"].astype(float) - offset) / TICKS_PER_SECOND
        for absence in file.absences(attempt):
            if absence.player == player.name:
                keep &= (t + step_ticks * TICK <= absence.start) | (t >= absence.until(np.inf))
        if file.rules.judging:  # what is done with the judging gun is a vote, and not play
            keep &= (starts["weapon"] != Weapon.LINK_GUN) & (taken[:, actions.WEAPON] != Weapon.LINK_GUN)
        if keep.any():
            observed = seen[starts["t"][keep].astype(int) // step_ticks, column]
            yield RecordedPlay(
                file.path, attempt.round, player.name, player.kind, inferred, t[keep], observed, taken[keep]
            )
