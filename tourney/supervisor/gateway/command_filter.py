"""The half of the gateway that faces the server. This is where a bot's cheats are dropped."""

from collections.abc import Callable
from typing import Any

from attrs import evolve

from tourney.gamebots import commands as c
from tourney.gamebots.vocabulary import Command
from tourney.gamedata.items import ITEM_KINDS
from tourney.gamedata.physics import allowed_rotation_rate
from tourney.supervisor.gateway.aliases import AliasTable
from tourney.supervisor.gateway.grants import Grant

_REFILL = ITEM_KINDS["assault-ammo"].class_name.lower()
_MOST_BLOCKED_KEYWORDS = 30
_MOST_RAYS = 32  # a real server would trace any number in every batch, and slow the game for everyone
MOST_CHANGES_OF_MIND = 50  # how often a bot may change its ballot on one opponent in a round

# fmt: off
_HARMLESS = (
    c.Ready, c.Ping, c.Quit, c.GetItemClass, c.FastTrace, c.MoveOn, c.Stop, c.Rotate, c.Jump, c.Dodge, c.SetWalk,
    c.SetCrouch, c.StopShooting, c.ChangeWeapon, c.Throw, c.Pick, c.Combo,
)
# fmt: on


class CommandFilter:
    """Passes a command only if `_rules` has a rule for it, cut down to the seat's grant and with the server's ids."""

    def __init__(
        self, alias_table: AliasTable, alias: str, grant: Grant, started: Callable[[], bool], by_ballot: bool
    ) -> None:
        self.ballots: list[c.Vote] = []  # until the round takes them
        self.blocked: list[str] = []  # the keyword of each kind of command that was dropped or cut down
        self._alias_table, self._alias, self._grant = alias_table, alias, grant
        self._started, self._by_ballot = started, by_ballot
        self._verdicts: dict[str, list[bool]] = {}
        self._rays: set[str] = set()
        # A rule gives the command to send, or None to drop it.
        self._rules: dict[type, Callable[[Any], Command | None]] = {
            **dict.fromkeys(_HARMLESS, lambda command: command),
            c.Init: self._init,
            c.Configure: self._configure,
            c.Move: self._move,
            c.AddRay: self._add_ray,
            c.RemoveRay: self._remove_ray,
            c.Shoot: lambda command: c.Shoot(self._alias_table.to_real(command.target), command.location, command.alt),
            c.TurnTo: lambda command: c.TurnTo(
                self._alias_table.to_real(command.target), command.rotation, command.location
            ),
            # These would say where a hidden player is.
            c.CheckReach: self._not_about_a_player,
            c.GetPath: self._not_about_a_player,
            c.Trace: lambda command: None if command.trace_actors and command.start else command,
            c.AddInventory: lambda command: command if grant.refills and command.type.lower() == _REFILL else None,
        }

    def reconnect(self) -> None:
        self._rays = set()

    def filter(self, commands: list[Command]) -> list[Command]:
        """Gives the commands that may reach the server. Votes go to `ballots`, and the rest are listed in `blocked`."""
        passed = []
        for command in commands:
            rule = self._rules.get(type(command))
            if rule and (fair := rule(command)):
                passed.append(fair)
            elif isinstance(command, c.Vote):
                self._vote(command)
            else:
                self._record_blocked(command)
        return passed

    def _vote(self, vote: c.Vote) -> None:
        """Each ballot becomes a row in the file, so a bot cannot have as many as it likes."""
        verdicts = (
            self._verdicts.setdefault(vote.target, []) if vote.target in self._alias_table.opaque_ids.values() else None
        )
        if not self._by_ballot or verdicts is None or len(verdicts) > MOST_CHANGES_OF_MIND:
            self._record_blocked(vote)
        elif self._started() and verdicts[-1:] != [vote.human]:
            verdicts.append(vote.human)
            self.ballots.append(vote)

    def _record_blocked(self, command: Command) -> None:
        if command.keyword not in self.blocked and len(self.blocked) < _MOST_BLOCKED_KEYWORDS:
            self.blocked.append(command.keyword)

    def _not_about_a_player(self, command: c.CheckReach | c.GetPath) -> Command | None:
        if command.target in self._alias_table.real_by_opaque:
            return None
        return evolve(command, target=self._alias_table.to_real(command.target))

    def _add_ray(self, command: c.AddRay) -> c.AddRay | None:
        rays = {command.id} | (set() if command.id == "Default" else self._rays)
        if len(rays) > _MOST_RAYS:
            return None
        self._rays = rays
        return command

    def _remove_ray(self, command: c.RemoveRay) -> c.RemoveRay:
        self._rays = set() if command.id == "All" else self._rays - {command.id}
        return command

    def _move(self, command: c.Move) -> c.Move:
        if command.focus_target is None:
            return command
        return c.Move(
            command.first_location,
            command.second_location,
            self._alias_table.to_real(command.focus_target),
            command.focus_location,
        )

    def _init(self, command: c.Init) -> c.Init:
        # The server reads a missing or impossible skill as the highest.
        asked = command.desired_skill or 0
        if asked > self._grant.skill or command.location or command.manual_spawn:
            self._record_blocked(command)
        return c.Init(
            name=self._alias,
            desired_skill=asked if 0.01 <= asked <= self._grant.skill else self._grant.skill,
            desired_accuracy=command.desired_accuracy,
            should_lead_target=command.should_lead_target,
            auto_trace=command.auto_trace,
            auto_pickup_off=command.auto_pickup_off,
        )

    def _configure(self, command: c.Configure) -> c.Configure | None:
        rate, period = command.rotation_rate, command.vision_time
        fair = c.Configure(
            auto_trace=command.auto_trace,
            auto_pickup_off=command.auto_pickup_off,
            sync_nav_points_off=command.sync_nav_points_off,
            vision_time=period and max(period, self._grant.cycle),
            rotation_rate=rate and allowed_rotation_rate(rate, self._grant.fastest_turn),
        )
        if fair == command:
            return fair
        self._record_blocked(command)
        return None if fair == c.Configure() else fair
