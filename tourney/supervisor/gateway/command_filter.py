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
_MOST_BLOCKED, _LONGEST_ATTRIBUTE = 30, 40
_MOST_RAYS = 32  # a real server would trace any number in every batch, and slow the game for everyone
MOST_CHANGES_OF_MIND = 50  # how often a bot may change its ballot on one opponent in a round

# Attributes of CONF that are dropped without a fault: drawings, which would mark a bot out, and what changes nothing.
_FOR_DEBUGGING = c.Configure(show_debug=True, show_focal_point=True, draw_trace_lines=True).attributes().keys()
_AS_IT_IS = c.Configure(manual_spawn=False, synchronous_off=False, speed_multiplier=1, invulnerable=False).attributes()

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
        self.blocked: list[str] = []  # what was dropped or cut down, such as `PAUSE` or `CONF {Invulnerable}`
        self._alias_table, self._alias, self._grant = alias_table, alias, grant
        self._started, self._by_ballot = started, by_ballot
        self._verdicts: dict[str, list[bool]] = {}
        self._rays: set[str] = set()
        # A rule gives the command to send, or None to drop it. It notes what it blocks.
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
            c.Trace: self._trace,
            c.AddInventory: self._add_inventory,
            c.Vote: self._vote,
        }

    def reconnect(self) -> None:
        self._rays = set()

    def filter(self, commands: list[Command]) -> list[Command]:
        """Gives the commands that may reach the server. Votes go to `ballots`, and the rest are listed in `blocked`."""
        passed = []
        for command in commands:
            if fair := self._rules.get(type(command), self._record_blocked)(command):
                passed.append(fair)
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

    def _record_blocked(self, command: Command, attribute: str = "") -> None:
        what = f"{command.keyword} {{{attribute[:_LONGEST_ATTRIBUTE]}}}" if attribute else command.keyword
        if what not in self.blocked and len(self.blocked) < _MOST_BLOCKED:
            self.blocked.append(what)

    def _trace(self, command: c.Trace) -> c.Trace | None:
        if command.trace_actors and command.start:
            self._record_blocked(command, "TraceActors")
            return None
        return command

    def _add_inventory(self, command: c.AddInventory) -> c.AddInventory | None:
        if self._grant.refills and command.type.lower() == _REFILL:
            return command
        self._record_blocked(command)
        return None

    def _not_about_a_player(self, command: c.CheckReach | c.GetPath) -> Command | None:
        if command.target in self._alias_table.real_by_opaque:
            self._record_blocked(command, "Target")
            return None
        return evolve(command, target=self._alias_table.to_real(command.target))

    def _add_ray(self, command: c.AddRay) -> c.AddRay | None:
        rays = {command.id} | (set() if command.id == "Default" else self._rays)
        if len(rays) > _MOST_RAYS:
            self._record_blocked(command)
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
        if command.location:
            self._record_blocked(command, "Location")
        if command.manual_spawn:
            self._record_blocked(command, "ManualSpawn")
        return c.Init(
            name=self._alias_table.join_names.get(self._alias, self._alias),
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
        granted = fair.attributes()
        for name, value in command.attributes().items():
            if name not in _FOR_DEBUGGING and value not in (granted.get(name), _AS_IT_IS.get(name)):
                self._record_blocked(command, name)
        return None if fair == c.Configure() else fair
