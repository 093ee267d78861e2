"""Where the evening stands. The pages and the terminal are both drawn from this."""

from enum import StrEnum
from typing import Any

import attrs

from tourney.supervisor.round import Round
from tourney.supervisor.scoreboard import Scoreboard
from tourney.supervisor.settings import Settings
from tourney.web.evening.judges import Judge, Judges
from tourney.web.evening.practice import Practice
from tourney.web.evening.rooms import Room


class Phase(StrEnum):
    LOBBY = "lobby"
    BREAK = "break"
    ROUND = "round"  # from setting up to its end
    LAST_CARDS = "last-cards"
    TRUTH = "truth"


@attrs.define
class Programme:
    settings: Settings
    judges: Judges
    phase: Phase = Phase.LOBBY
    number: int = 1  # of the round that is on, or next
    map_name: str = ""
    seconds: float | None = None  # left of the break or the countdown
    paused: bool = False
    hurried: bool = False  # the organiser has said to start
    skipped: bool = False
    note: str = ""
    practice: Practice | None = None
    round: Round | None = None
    room: Room | None = None
    board: Scoreboard | None = None
    playing: list[Judge] = attrs.Factory(list)
    names: dict[str, str] = attrs.Factory(dict)  # by alias, in the round that the cards are about
    truths: dict[str, dict[str, Any]] = attrs.Factory(dict)

    @property
    def takes_cards(self) -> bool:
        return self.phase in (Phase.BREAK, Phase.LAST_CARDS) and bool(self.names)
