"""The steps of `tourney bot check`. Each is announced before it is tried, and raises Failure if it fails."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from attrs import frozen

from tourney.errors import InputError
from tourney.gamedata.physics import GAME_SECONDS_PER_SECOND
from tourney.supervisor.check_game import CheckGame, Failure
from tourney.supervisor.entrants.external.python_bot import LoadError
from tourney.supervisor.entrants.seats import Seat, bot_seat
from tourney.supervisor.entrants.session import SessionStage

_MAPS = "DM-Hollow", "DM-Warren"
_TIME_TO_ACT = 10.0  # game seconds, as are these
_AT_FULL_SPEED, _IN_REAL_TIME = 120.0, 10.0


@frozen
class Step:
    title: str


@frozen
class CheckRemark:
    """About the step in hand. A warning is about what a tournament would put up with."""

    text: str
    warning: bool = False


def check(entry: Any, folder: Path) -> Iterator[Step | CheckRemark]:
    yield Step("It loads, with its options and models")
    try:
        seat = bot_seat(entry, folder)
    except InputError as error:
        raise Failure(f"{error.output.rstrip() if isinstance(error, LoadError) else ''}\n{error}") from error
    with closing(CheckGame(seat, _MAPS[0], seat.knowledge)) as trial:
        if seat.needs_real_time:
            yield from _shake_hands(trial, seat)
        else:
            yield Step("It sets itself up")
        yield from _play(trial, seat)
        learned = None
        if not seat.needs_real_time:
            yield Step("It saves what it has learned")
            learned = trial.entrant.learned(seat.knowledge)
            trial.raise_fault()
    if not seat.invitation:
        yield Step(f"It starts afresh on another map{'' if learned is None else ', from what it saved'}")
        with closing(CheckGame(seat, _MAPS[1], learned)) as second:
            _join(second)
            _act(second)
    if not seat.needs_real_time:
        yield Step("One seed gives one game")
        with closing(CheckGame(seat, _MAPS[0], seat.knowledge)) as again:
            list(_play(again, seat))
        if again.commands != trial.commands:
            yield CheckRemark("It played differently. Use self.random and self.world.time, not random or a clock", True)


def _shake_hands(trial: CheckGame, seat: Seat) -> Iterator[Step | CheckRemark]:
    entrant = trial.entrant
    yield Step("It connects")
    if seat.invitation:
        yield CheckRemark(f"Start it now, and connect it to {seat.invitation}")
    trial.play_until(lambda: entrant.driver and entrant.driver.socket)
    yield Step("It answers HELLO_BOT with READY")
    trial.play_until(lambda: entrant.session.is_ready)
    yield Step("It reads the map, and sends INIT")


def _play(trial: CheckGame, seat: Seat) -> Iterator[Step | CheckRemark]:
    _join(trial)
    yield Step("It gives orders")
    _act(trial)
    seconds = _IN_REAL_TIME if seat.needs_real_time else _AT_FULL_SPEED
    yield Step(f"It plays {seconds:g} game seconds against a native")
    trial.play_until(lambda: False, seconds)
    if not any(command.keyword in ("MOVE", "CMOVE") for command in trial.commands):
        yield CheckRemark("It never moved", True)
    if not seat.needs_real_time and trial.longest_turn > (cycle := seat.grant.cycle / GAME_SECONDS_PER_SECOND):
        yield CheckRemark(f"One turn took {trial.longest_turn:.2f} s, and in real time it has {cycle:.2f} s", True)
    yield Step("It goes on after dying")
    trial.kill()
    player = trial.connection.player
    trial.play_until(lambda: player and player.state["alive"], _TIME_TO_ACT)
    _act(trial, since=len(trial.commands))
    yield Step("It plays fair")
    if blocked := trial.entrant.gateway.command_filter.blocked:
        yield CheckRemark(f"The gateway dropped or cut down its {', '.join(blocked)}. It may play all the same", True)


def _join(trial: CheckGame) -> None:
    trial.play_until(lambda: trial.entrant.session.stage is SessionStage.RESUMING)
    trial.begin()


def _act(trial: CheckGame, since: int = 0) -> None:
    if not trial.play_until(lambda: len(trial.commands) > since, _TIME_TO_ACT):
        raise trial.fail(f"it gave no order in {_TIME_TO_ACT:g} game seconds")
