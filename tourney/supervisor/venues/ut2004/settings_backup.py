"""The settings that a tournament changes. The server saves them in its ini, so they have to be put back."""

from tourney.gamebots import commands as c
from tourney.gamebots import messages as m
from tourney.gamebots.vocabulary import Command
from tourney.supervisor.venues.ut2004.launcher import ENDLESS

_OUT_OF_REACH = 9999


def is_within_reach(limit: int) -> bool:
    return 0 < limit < _OUT_OF_REACH


class SettingsBackup:
    """Gives the commands that set a tournament's speed and limits, and those that restore the old ones."""

    def __init__(self, speed: float) -> None:
        self._speed = speed
        self._frag_limit: int | None = None  # as found, if we raised it
        self._time_limit: int | None = None

    def override(self, info: m.GameInfo) -> list[Command]:
        """Keeps the server from ending a match itself, which would close its ports."""
        commands: list[Command] = [c.SetGameSpeed(self._speed)]
        if is_within_reach(info.frag_limit):
            self._frag_limit = self._frag_limit or info.frag_limit
            commands.append(c.ConfigureGame(goal_score=ENDLESS))
        if is_within_reach(info.time_limit):
            self._time_limit = self._time_limit or info.time_limit
            # Only a restart reloads the countdown, and it runs before the other options of its command.
            commands += [c.ConfigureGame(time_limit=ENDLESS), c.ConfigureGame(restart=True)]
        return commands

    def restore(self) -> list[Command]:
        """The restart keeps the last round's scores and minutes from ending the match at once."""
        commands: list[Command] = [c.SetGameSpeed(1.0)]
        if self._time_limit:
            commands.append(c.ConfigureGame(time_limit=self._time_limit))
        if self._time_limit or self._frag_limit:
            commands.append(c.ConfigureGame(restart=True, goal_score=self._frag_limit))
        return commands

    def manual_steps(self) -> str:
        """What to set by hand, if the server cannot be told."""
        found = {"GoalScore": self._frag_limit, "TimeLimit": self._time_limit, "GameSpeed": int(self._speed != 1)}
        return ", ".join(f"{key}={value}" for key, value in found.items() if value)
