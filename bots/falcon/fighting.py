"""The engaging-fire behaviour: shoot, keep the weapon's range, and be hard to hit."""

import math

from tourney.agent import UNITS_PER_DEGREE, Bot, Opponent, Weapon, ahead, bearing, turn_between

from .items import ItemChooser
from .weapons import WeaponLearner

_STRIDE = 300.0
_FACING = 25 * UNITS_PER_DEGREE
_STRIKING_DISTANCE = 130.0
_HIGHER_GROUND = 120.0
_CHASE_SECONDS = 2.0
_WORTH_A_DETOUR = 600.0


class Fighter:
    """Aims, fires and moves while the bot is in the ENGAGE behaviour."""

    def __init__(self, bot: Bot, item_chooser: ItemChooser, weapon_learner: WeaponLearner) -> None:
        self._bot, self._item_chooser, self._weapon_learner = bot, item_chooser, weapon_learner
        self._side, self._turn_at = 1, 0.0
        self._glance_until = 0.0
        self._crouching = False

    def on_wall(self) -> None:
        """A wall is in the way, so strafe the other way."""
        self._turn_at = 0.0

    def fight(self, enemy: Opponent) -> None:
        bot = self._bot
        distance = math.dist(bot.me.position, enemy.position)
        weapon = bot.inventory.current or Weapon.ASSAULT_RIFLE
        if weapon is Weapon.SHIELD_GUN and bot.me.firing and distance < _STRIKING_DISTANCE:
            bot.hold_fire()  # it strikes on release
            self._weapon_learner.note_strike()
        elif abs(turn_between(bot.me.yaw, bearing(bot.me.position, enemy.position))) < _FACING:
            bot.shoot(enemy)
        else:
            bot.hold_fire()  # a shot in mid-turn would miss, and cost the time to reload
            bot.look_at(enemy)
        if self._collect_while_firing():
            bot.crouch(False)
        else:
            self._manoeuvre(enemy, distance, weapon.facts.best_distance)
        self._dodge_projectiles()

    def _collect_while_firing(self) -> bool:
        bot, item_chooser = self._bot, self._item_chooser
        wanted = item_chooser.weapons if not item_chooser.is_well_armed() else []
        wanted = wanted or [
            item
            for item in item_chooser.health
            if bot.me.health < 70 and math.dist(bot.me.position, item.position) < _WORTH_A_DETOUR
        ]
        return bool(wanted) and item_chooser.fetch(wanted[0])

    def _manoeuvre(self, enemy: Opponent, distance: float, best_distance: float) -> None:
        bot, rng, now = self._bot, self._bot.random, self._bot.world.time
        if now >= self._turn_at:
            self._side, self._turn_at = -self._side, now + rng.uniform(0.5, 1.3)
            above = bot.me.position[2] - enemy.position[2] > _HIGHER_GROUND
            self._crouching = above and rng.random() < 0.5
            if not self._crouching and rng.random() < 0.2:
                bot.jump()
        too_far = distance > 1.5 * best_distance
        bot.crouch(self._crouching and not too_far)
        if too_far and bot.go_to(enemy):
            return
        degrees = 135 if distance < 0.6 * best_distance else 60 if distance > best_distance else 90
        heading = bearing(bot.me.position, enemy.position) + self._side * degrees * UNITS_PER_DEGREE
        bot.move(ahead(bot.me.position, heading, _STRIDE))

    def _dodge_projectiles(self) -> None:
        bot, here = self._bot, self._bot.me.position
        for shot in bot.world.projectiles:
            x, y, z = (
                start + speed * shot.impact_time for start, speed in zip(shot.location, shot.velocity, strict=True)
            )
            if shot.impact_time < 0.8 and math.dist((x, y, z), here) < 50 + shot.damage_radius / 2:
                bot.crouch(False)
                bot.dodge(ahead(here, bearing(here, shot.location) + self._side * 90 * UNITS_PER_DEGREE, _STRIDE))
                return

    def search(self, enemy: Opponent | None, hurt: bool) -> None:
        """With nobody in sight: looks around, jumps now and then, and chases an enemy just lost or collects items."""
        bot, rng, now = self._bot, self._bot.random, self._bot.world.time
        bot.hold_fire()
        bot.crouch(False)
        if now >= self._glance_until:
            if hurt or rng.random() < 0.04:
                bot.turn_to(bot.me.yaw + rng.uniform(140, 220) * UNITS_PER_DEGREE)
                self._glance_until = now + 0.55
            else:
                bot.look_at(None)
            if rng.random() < 0.01 and not bot.navigator.leaps_within(2 * _STRIDE):
                bot.jump()
        fit = self._item_chooser.is_well_armed() and bot.me.health > 50
        if not (enemy and fit and now - enemy.seen_at < _CHASE_SECONDS and bot.go_to(enemy)):
            self._item_chooser.collect()
