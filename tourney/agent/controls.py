"""Keeps a bot's intentions, and turns their changes into commands without falling into the protocol's traps."""

from attrs import define

from tourney.agent.world import Opponent
from tourney.gamebots import commands as c
from tourney.gamebots.values import Vec
from tourney.gamebots.vocabulary import Command
from tourney.gamedata import physics
from tourney.gamedata.weapons import Weapon


@define
class Angles:
    """A direction to face, as opposed to a player or a position."""

    yaw: float
    pitch: float


Focus = Opponent | Vec | Angles | None  # None faces the way that the bot is going


class Controls:
    """Where a bot wants to move, look and shoot. `commands` sends only what has changed since its last call."""

    def __init__(self) -> None:
        self.extras: list[Command] = []  # sent last, as they are
        self.notes: list[str] | None = None  # since the last `think`. None unless the round is watched
        self.rotation_rate = self._sent_rotation_rate = physics.ROTATION_RATE
        self.reset()

    def reset(self) -> None:
        """A new life starts with no move, facing or shot."""
        self.legs: tuple[Vec, Vec | None] | None = None
        self.focus: Focus = None
        self.shot: c.Shoot | None = None
        self.weapon: Weapon | None = None  # asked for, and not yet in hand
        self.last_asked: str | None = None  # the inventory id of the last change
        self.crouched = self.walking = self._sent_crouched = self._sent_walking = False
        self._change: c.ChangeWeapon | None = None
        self._sent_legs: tuple[Vec, Vec | None] | None = None
        self._repeats_move = False
        self._sent_focus: Focus = None
        self._sent_shot: c.Shoot | None = None

    def change_weapon(self, weapon: Weapon | None, inventory_id: str) -> None:
        self.weapon, self._change, self.shot = weapon, c.ChangeWeapon(inventory_id), None
        self.last_asked = inventory_id

    def repeat_move(self) -> None:
        self._repeats_move = True

    def repeat_aim(self, opponent: Opponent) -> None:
        """Sends the aim again: the server ignores a target that is out of sight, and forgets one that has died."""
        if self.focus is opponent:
            self._sent_focus = None
        if self.shot and self.shot.target == opponent.id:
            self._sent_shot = None

    def repeat_shot(self) -> None:
        self._sent_shot = None

    def commands(self, may_fire: bool = True) -> list[Command]:
        """The commands for what has changed. A shot is held back while the bot may not fire, and sent once it may."""
        commands: list[Command] = []
        self._add_settings(commands)
        legs, focus, shot = self.legs, self.focus, self.shot if may_fire else None
        turned = focus is not self._sent_focus and focus != self._sent_focus
        moved = legs is not None and (self._repeats_move or legs != self._sent_legs or (turned and focus is None))
        if legs and moved:
            # A MOVE without a focus cancels the facing, so every one repeats it.
            target = focus.id if isinstance(focus, Opponent) else None
            commands.append(c.Move(legs[0], legs[1], target, focus if isinstance(focus, tuple) else None))
        elif legs is None and self._sent_legs is not None:
            commands.append(c.Stop())
        new_shot = shot is not self._sent_shot and shot != self._sent_shot
        aimed = shot is not None and bool(shot.target or shot.location)
        # An aimed SHOOT sets the facing. One with no target keeps the old aim unless the facing has changed.
        if new_shot and (aimed or shot is None):
            commands.append(shot or c.StopShooting())
        if isinstance(focus, Angles):
            if turned or moved or (new_shot and aimed):
                # A rotation of all zeros would read as absent.
                commands.append(c.TurnTo(None, (round(focus.pitch), round(focus.yaw) or 1, 0)))
        elif focus is not None and turned and not moved:
            commands.append(c.TurnTo(target=focus.id) if isinstance(focus, Opponent) else c.TurnTo(location=focus))
        if shot and new_shot and not aimed:
            commands.append(shot)
        self._sent_legs, self._sent_focus, self._sent_shot, self._repeats_move = legs, focus, shot, False
        if self.extras:
            commands += self.extras
            self.extras = []
        return commands

    def _add_settings(self, commands: list[Command]) -> None:
        if self._change:
            commands.append(self._change)
            self._change = self._sent_shot = None
        if self.rotation_rate != self._sent_rotation_rate:
            self._sent_rotation_rate = self.rotation_rate
            commands.append(c.Configure(rotation_rate=self.rotation_rate))
        if self.crouched != self._sent_crouched:
            self._sent_crouched = self.crouched
            commands.append(c.SetCrouch(self.crouched))
        if self.walking != self._sent_walking:
            self._sent_walking = self.walking
            commands.append(c.SetWalk(self.walking))


def jump_command(double: bool) -> c.Jump:
    if double:
        return c.Jump(True, physics.JUMP_SPEED + physics.DOUBLE_JUMP_SPEED, physics.DOUBLE_JUMP_DELAY)
    return c.Jump()
