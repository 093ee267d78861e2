"""The class that a bot's author extends."""

import math
import random
from typing import Any, ClassVar

from attrs import frozen

from judging.votes import Rules
from tourney.agent.controls import Angles, Controls, jump_command
from tourney.agent.inventory import Inventory
from tourney.agent.navigator import Navigator
from tourney.agent.world import Figure, Item, Me, Opponent, World
from tourney.gamebots import commands as c
from tourney.gamebots.values import Vec
from tourney.gamebots.vocabulary import Command, Message
from tourney.gamedata import physics
from tourney.gamedata.geometry import UNITS_PER_RADIAN, bearing
from tourney.gamedata.items import Category, ItemKind
from tourney.gamedata.weapons import Weapon

COMMON_SKILL = 5
COMMON_CYCLE = 0.25
# Looking up an enum's members is slow, and bots ask `can_use` of every item on the map.
_WEAPON, _HEALTH, _ARMOUR, _OTHER = Category.WEAPON, Category.HEALTH, Category.ARMOUR, Category.OTHER


class Bot:
    """The base of every Python bot. Write `think`, and any hooks that you need.

    A move, a facing or a held trigger lasts until you change it or die. Each round gets a new instance, with the
    attributes below set before `__init__` runs.
    """

    # What the bot asks for. Anything beyond these defaults needs a grant. On an instance, they are what was granted.
    skill: ClassVar[float] = COMMON_SKILL
    cycle: ClassVar[float] = COMMON_CYCLE
    fastest_turn: ClassVar[float] = physics.TURN_RATE
    refills: ClassVar[bool] = False
    leads_shots: ClassVar[bool] = False
    longest_cycle: ClassVar[float] = math.inf  # at which it still plays as meant. A longer one is refused.

    @frozen
    class Options:
        """Replace this with an attrs class, and its fields can be set as in `--bots mine.py:courage=3`."""

    me: Me
    world: World
    inventory: Inventory
    navigator: Navigator
    options: Any
    random: random.Random
    rules: Rules
    judging_gun: bool  # whether the Link Gun casts verdicts; where they go by ballot, it is an ordinary weapon
    _controls: Controls
    _tagging: tuple[Opponent, bool] | None
    _ballots: list[tuple[Opponent, bool]]  # sent, and not yet confirmed by `on_tag`

    @property
    def wants_updates(self) -> bool:
        """Whether `on_update` is needed now. Override it, and the bot plays faster while it is False."""
        return True

    def think(self) -> None:
        """Called after each batch, while the bot is alive."""

    def on_spawn(self) -> None:
        """Called before the first `think` of each life."""

    def on_death(self, killer: Opponent | None, cause: str) -> None: ...

    def on_sight(self, opponent: Opponent) -> None:
        """An opponent has come into view."""

    def on_damage(self, amount: int, attacker: Opponent | None, cause: str) -> None:
        """The attacker is known only if in view."""

    def on_hit(self, victim: Opponent, amount: int, cause: str) -> None: ...

    def on_tag(self, target: Opponent, human: bool) -> None:
        """A tag of ours has landed."""

    def on_kill(self, victim: Opponent, killer: Figure | None) -> None:
        """An opponent has died. The frag is ours if `killer is self.me`."""

    def on_pickup(self, kind: ItemKind) -> None: ...

    def on_noise(self, yaw: float, distance: float) -> None:
        """A sound that the bot did not make itself."""

    def on_wall(self, normal: Vec) -> None: ...

    def on_update(self) -> None:
        """If overridden, called five times a batch with a fresh `self.me`."""

    def on_message(self, message: Message) -> None:
        """If overridden, called with every message as it came."""

    @classmethod
    def load(cls, options: Any) -> Any:
        """Reads the bot's models, once, before play. What it returns is recorded, and restored in the first round."""

    def save(self) -> Any:
        """What the bot has learned, in a form that JSON can hold. Called when a round ends."""

    def restore(self, learned: Any) -> None:
        """Takes back what `save` returned after the last round or, in the first, what `load` did."""

    def distance_to(self, target: Vec | Item | Opponent) -> float:
        return math.dist(self.me.position, target if isinstance(target, tuple) else target.position)

    def go_to(self, goal: Vec | Item | Opponent) -> bool:
        """Travels by the shortest path; False if there is none. It costs little to repeat with the same goal."""
        if isinstance(goal, Item) and goal.node:
            return self.navigator.go_to(goal.node.position)
        return self.navigator.go_to(goal if isinstance(goal, tuple) else goal.position)

    def roam(self) -> None:
        """Heads for a random place, unless already on the way somewhere."""
        if not self.navigator.busy and self.world.graph.nodes:
            self.go_to(self.random.choice(list(self.world.graph.nodes.values())).position)

    def move(self, position: Vec, then: Vec | None = None) -> None:
        """Runs in a straight line, whatever is in the way."""
        self.navigator.cancel()
        self._controls.legs = position, then

    def stop(self) -> None:
        self.navigator.cancel()
        self._controls.legs = None

    def jump(self, double: bool = False) -> None:
        self.send(jump_command(double))

    def dodge(self, toward: Vec, double: bool = False) -> None:
        angle = (bearing(self.me.position, toward) - self.me.yaw) / UNITS_PER_RADIAN
        self.send(c.Dodge((math.cos(angle), math.sin(angle), 0.0), double))

    def crouch(self, down: bool = True) -> None:
        self._controls.crouched = down

    def walk(self, slowly: bool = True) -> None:
        self._controls.walking = slowly

    def look_at(self, target: Opponent | Vec | None) -> None:
        """Keeps facing an opponent in sight or a position; None faces the way the bot is going."""
        shot = self._controls.shot
        if isinstance(target, Opponent) and shot and shot.target not in (None, target.id):
            target = target.position  # the server would take the one faced for the one to hit
        self._controls.focus = target

    def turn_to(self, yaw: float, pitch: float = 0.0) -> None:
        self._controls.focus = Angles(yaw, pitch)

    def limit_turning(self, rate: float) -> None:
        """Turns by at most this many units a second from now on: at first 60000, and never above `fastest_turn`."""
        rate = max(1, round(rate))
        self._controls.rotation_rate = physics.allowed_rotation_rate((rate, rate, rate), self.fastest_turn)

    def switch_to(self, weapon: Weapon | None) -> None:
        """Takes up a weapon that the bot has. It takes two thirds of a second, and stops the fire."""
        if weapon and weapon in self.inventory and weapon is not (self._controls.weapon or self.inventory.current):
            pending = None if weapon is self.inventory.current else weapon
            self._controls.change_weapon(pending, self.inventory.ids[weapon])

    def switch_to_best(self) -> None:
        """Leaves the choice to the server, which rates each weapon against the opponent last aimed at."""
        self._controls.change_weapon(None, "best")

    def shoot(self, target: Opponent | Vec | None = None, alt: bool = False) -> None:
        """Faces the target and holds the trigger; with none, fires straight ahead.

        This never tags anyone: the judging gun is put away first, and the trigger waits until it has gone.
        """
        if self.judging_gun and (self._controls.weapon or self.inventory.current) is Weapon.LINK_GUN:
            self.switch_to(self.inventory.best())
        self._tagging = None
        self._pull_trigger(target, alt)

    def hold_fire(self) -> None:
        """Lets go of the trigger, which fires a charged shot, and stops facing the target."""
        shot, focus = self._controls.shot, self._controls.focus
        if shot and (focus.id == shot.target if isinstance(focus, Opponent) else focus == shot.location):
            self._controls.focus = None
        self._controls.shot = self._tagging = None

    def tag(self, target: Opponent, human: bool) -> None:
        """Gives a verdict, with the Link Gun or by ballot. Repeat it in each `think` until `on_tag` confirms it."""
        if self.rules.judging and not self.judging_gun:
            self.send(c.Vote(target.id, human))
            self._ballots.append((target, human))
        elif self.judging_gun and target.visible and Weapon.LINK_GUN in self.inventory:
            self.switch_to(Weapon.LINK_GUN)
            self._tagging = target, human
            self._pull_trigger(target, human)

    def _pull_trigger(self, target: Opponent | Vec | None, alt: bool) -> None:
        if isinstance(target, Opponent):
            self._controls.shot = c.Shoot(target.id, None, alt)
        else:
            self._controls.shot = c.Shoot(None, target, alt)
        if target is not None:
            self._controls.focus = target

    def can_use(self, item: Item) -> bool:
        """Whether taking the item would give the bot anything."""
        kind = item.kind
        category = kind.category
        if category is _WEAPON:
            if kind.weapon not in self.inventory.ids:
                return True
            if self.world.weapon_stay and not item.dropped:
                return False
        if kind.weapon:
            return self.inventory.ammo(kind.weapon) < kind.cap
        if category is _HEALTH:
            return self.me.health < kind.cap
        return self.me.armour < physics.MAX_ARMOUR if category is _ARMOUR else category is not _OTHER

    def note(self, text: object) -> None:
        """Adds a line to what `tourney run --watch` shows of this `think`, up to 200 bytes in all. Else ignored."""
        if self._controls.notes is not None:
            self._controls.notes.append(str(text))

    def send(self, command: Command) -> None:
        """Sends any GameBots command, after this turn's other commands."""
        self._controls.extras.append(command)
