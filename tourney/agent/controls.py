"""Keeps a bot's intentions, and turns their changes into commands without falling into the protocol's traps."""

from attrs import frozen

from tourney.agent.weapons import Weapon
from tourney.agent.world import Opponent
from tourney.gamebots import commands as c
from tourney.gamebots.vocabulary import Command
from tourney.gamebots.wire import Vec


@frozen
class Angles:
    yaw: float
    pitch: float


Focus = Opponent | Vec | Angles | None  # None faces the way


class Controls:
    def __init__(self) -> None:
        self.extras: list[Command] = []  # sent last, as they are
        self.reset()

    def reset(self) -> None:
        """A new life starts with no orders."""
        self.legs: tuple[Vec, Vec | None] | None = None
        self.focus: Focus = None
        self.shot: c.Shoot | None = None
        self.weapon: Weapon | None = None  # asked for, and not yet in hand
        self.crouched = self.walking = False
        self._change: c.ChangeWeapon | None = None
        self._sent_legs: tuple[Vec, Vec | None] | None = None
        self._sent_focus: Focus = None
        self._sent_shot: c.Shoot | None = None

    def change_weapon(self, weapon: Weapon | None, inventory_id: str) -> None:
        self.weapon, self._change, self.shot = weapon, c.ChangeWeapon(inventory_id), None

    def repeat_orders(self) -> None:
        """Sends the move and the focus again, for a server that has dropped or finished them."""
        self._sent_legs, self._sent_focus = None, None

    def repeat_shot(self) -> None:
        if self.shot:
            self._sent_shot = None

    def commands(self) -> list[Command]:
        commands: list[Command] = []
        if self._change:
            commands.append(self._change)
            self._change = self._sent_shot = None
        legs, focus = self.legs, self.focus
        turned = focus != self._sent_focus
        moved = legs is not None and (legs != self._sent_legs or (turned and focus is None))
        if legs and moved:
            # A MOVE without a focus cancels the facing, so every one repeats it.
            target = focus.id if isinstance(focus, Opponent) else None
            commands.append(c.Move(legs[0], legs[1], target, focus if isinstance(focus, tuple) else None))
        elif legs is None and self._sent_legs is not None:
            commands.append(c.Stop())
        if self.shot != self._sent_shot and self.shot is None:
            commands.append(c.StopShooting())
        if isinstance(focus, Angles):
            if turned or moved:
                # A rotation of all zeros would read as absent.
                commands.append(c.TurnTo(rotation=(round(focus.pitch), round(focus.yaw) or 1, 0)))
        elif focus is not None and turned and not moved:
            commands.append(c.TurnTo(target=focus.id) if isinstance(focus, Opponent) else c.TurnTo(location=focus))
        if self.shot and self.shot != self._sent_shot:
            commands.append(self.shot)
        self._sent_legs, self._sent_focus, self._sent_shot = legs, focus, self.shot
        if self.extras:
            commands += self.extras
            self.extras = []
        return commands
