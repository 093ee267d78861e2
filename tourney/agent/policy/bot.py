"""A bot that builds a policy's observations from its messages, and sends the policy's actions as commands."""

from collections.abc import Sequence
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tourney.agent.bot import Bot
from tourney.agent.controls import jump_command
from tourney.agent.policy import actions, layout, observing
from tourney.agent.policy.routes import route_tables, spot_items
from tourney.gamebots import commands as c
from tourney.gamebots import messages as m
from tourney.gamebots.values import ZERO
from tourney.gamebots.vocabulary import Message
from tourney.gamedata.items import ItemKind
from tourney.gamedata.weapons import Weapon

_TICK = 0.025
_COMBOS = ("xGame.ComboSpeed", "xGame.ComboBerserk", "xGame.ComboDefensive", "xGame.ComboInvis")
_SIGHTS = (m.Self, m.Player, m.Item, m.NavPoint, m.Projectile, m.RayResult)


def _by_attribute(array: NDArray[Any]) -> Any:
    """Rows whose fields are attributes, as they are in compiled code."""
    names = array.dtype.names
    return [SimpleNamespace(**dict(zip(names, row, strict=True))) for row in array.tolist()] if names else array


class PolicyBot(Bot):
    """Sees and acts as a learner in `tourney.env` does, with its `cycle` as `seconds_per_step`. Write `act`."""

    def act(self, observation: NDArray[np.float32]) -> Sequence[int] | NDArray[Any]:
        """Called at each step while the bot is alive."""
        raise NotImplementedError

    def __init__(self) -> None:
        tables, items = route_tables(self.world), spot_items(self.world)
        self._routes = SimpleNamespace(**{name: _by_attribute(table) for name, table in tables.items()})
        self._spots = {thing.id: spot for spot, item in enumerate(items) for thing in (item, item.node) if thing}
        self._me, self._ammo = _by_attribute(np.zeros(1, observing.ME))[0], [0] * len(observing.MOST_AMMO)
        self._expected_at: list[float] = tables["spots"]["first_appears"].tolist()
        self._batch: list[Any] = []
        self._began: float | None = None
        self._stepped_at, self._spawned = 0.0, False
        observing.note_spawn(self._me, self._ammo)
        for name, (ahead, right, up, length) in zip(layout.RAY_NAMES, layout.RAYS, strict=True):
            self.send(c.AddRay(name, (ahead, right, up), length))
        self.send(c.Configure(auto_trace=True))

    def on_message(self, message: Message) -> None:
        me = self._me
        match message:
            case m.BatchStart():
                self._batch = []
            case m.Spawned():
                self._spawned = True
                observing.note_spawn(me, self._ammo)
            case m.PickedUp():
                kind = ItemKind.of_class(message.type)
                if not (self.judging_gun and kind.weapon is Weapon.LINK_GUN):
                    observing.note_pickup(me, self._ammo, kind.category, kind.weapon or 0, message.amount)
                if message.id in self._spots:
                    observing.note_taken(self._routes, self._expected_at, self._spots[message.id], me.time)
            case m.Damaged():
                me.damage_taken += message.damage
            case m.Hit() if message.id != self.me.id:
                me.damage_dealt += message.damage
            case _ if isinstance(message, _SIGHTS):
                self._batch.append(message)

    def think(self) -> None:
        now, spawned, self._spawned = self.world.time, self._spawned, False
        if self._began is None:
            self._began = now if now > self.cycle else 0.0  # our arena's clock starts with the round
        steps = (now - self._stepped_at) / self.cycle
        if spawned and abs(steps - round(steps)) * self.cycle > _TICK / 2:
            return  # a spawn brings a batch of its own, between two steps
        self._stepped_at = now
        action = np.asarray(self.act(self._observe(now)))
        sizes = actions.ACTION_SIZES
        if action.shape != (len(sizes),) or action.dtype.kind not in "iu" or ((action < 0) | (action >= sizes)).any():
            raise ValueError(f"an action is {len(sizes)} whole numbers from 0 to below {sizes}, not {action.tolist()}")
        self._send_action(action.tolist())

    def _observe(self, now: float) -> NDArray[np.float32]:
        me, routes, out = self._me, self._routes, np.zeros(layout.OBSERVATION_SIZE, np.float32)
        own = next(message for message in self._batch if isinstance(message, m.Self))
        me.time, (me.x, me.y, me.z), (me.vx, me.vy, me.vz) = now - (self._began or 0.0), own.location, own.velocity
        me.yaw, me.health, me.armour, me.adrenaline = int(own.rotation[1]), own.health, own.armor, own.adrenaline
        me.double_damage, me.crouched, me.firing = own.u_damage_time > now + _TICK / 2, own.crouched, own.shooting
        me.weapon, me.ammo, me.grenades = int(Weapon.named(own.weapon) or 0), own.primary_ammo, own.secondary_ammo
        me.combo = bool(own.combo)
        observing.begin(routes, me, self._ammo, out)
        for seen in self._batch:
            match seen:
                case m.Player() if seen.location and not seen.spectator:
                    yaw, weapon = int((seen.rotation or ZERO)[1]), Weapon.named(seen.weapon) or 0
                    place, velocity, firing = seen.location, seen.velocity or ZERO, seen.firing or 0
                    observing.see_opponent(routes, me, out, place, velocity, yaw, weapon, firing, bool(seen.crouched))
                case m.Projectile() if seen.origin != own.location:
                    observing.see_projectile(me, out, seen.location, seen.velocity, seen.damage_radius)
                case m.Item():
                    kind = ItemKind.of_class(seen.type)
                    observing.see_item(me, out, seen.location, kind.category, kind.weapon or 0)
                case m.NavPoint() if seen.id in self._spots and seen.item_spawned is not None:
                    observing.see_spot(routes, me, self._expected_at, self._spots[seen.id], seen.item_spawned)
                case m.RayResult() if seen.id in layout.RAY_NAMES:
                    observing.see_ray(me, out, layout.RAY_NAMES.index(seen.id), seen.result, seen.hit_location)
        observing.finish(routes, me, self._ammo, self._expected_at, out)
        return out

    def _send_action(self, action: list[int]) -> None:
        """`tourney.env.compiled.acting` does to the engine what these commands do."""
        me, keys, leap = self._me, actions.keys_held(action), action[actions.LEAP]
        yaw = actions.move_mouse(me, action)
        self.send(c.Move((*actions.run_target(me, action, yaw), me.z)) if any(keys) else c.Stop())
        self.send(c.TurnTo(rotation=(me.pitch, yaw, 0)))
        self.send(c.SetWalk(action[actions.STANCE] == actions.WALK))
        self.send(c.SetCrouch(action[actions.STANCE] == actions.CROUCH))
        if leap in (actions.JUMP, actions.DOUBLE_JUMP):
            self.send(jump_command(leap == actions.DOUBLE_JUMP))
        elif leap and any(keys):
            self.send(c.Dodge((*keys, 0.0), leap == actions.DODGE_JUMP))
        weapon, trigger = action[actions.WEAPON], action[actions.TRIGGER]
        if weapon and me.owned >> weapon & 1 and Weapon(weapon) in self.inventory:
            self.send(c.ChangeWeapon(self.inventory.ids[Weapon(weapon)]))
        if action[actions.COMBO]:
            self.send(c.Combo(_COMBOS[action[actions.COMBO] - 1]))
        would_tag = self.judging_gun and me.weapon == Weapon.LINK_GUN
        self.send(c.Shoot(alt=trigger == 2) if trigger and not would_tag else c.StopShooting())
