"""The engaging-fire behaviour: shoot, keep the weapon's range, and be hard to hit."""

import math

from tourney.agent import UNITS_PER_DEGREE, Bot, Opponent, Weapon, ahead, bearing, turn_between

from .items import ItemChooser
from .weapons import WeaponLearner

STRIDE = 300.0
_FACING = 25 * UNITS_PER_DEGREE
_STRIKING_DISTANCE = 130.0
_HIGHER_GROUND = 120.0
_JUST_LOST, _JUST_LOST_UNDER_FIRE = 1.0, 2.0  # seconds for which it looks to where the enemy was
_SWEEP = 80 * UNITS_PER_DEGREE  # a little more than it can turn in a cycle
_WORTH_A_DETOUR = 600.0


class Fighter:
    """Aims, fires and moves while the bot is in the ENGAGE behaviour."""

    def __init__(self, bot: Bot, item_chooser: ItemChooser, weapon_learner: WeaponLearner) -> None:
        self._bot, self._item_chooser, self._weapon_learner = bot, item_chooser, weapon_learner
        self._side, self._turn_at = 1, 0.0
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
        bot.move(ahead(bot.me.position, heading, STRIDE))

    def _dodge_projectiles(self) -> None:
        bot, here = self._bot, self._bot.me.position
        for shot in bot.world.projectiles:
            x, y, z = (
                start + speed * shot.impact_time for start, speed in zip(shot.location, shot.velocity, strict=True)
            )
            if shot.impact_time < 0.8 and math.dist((x, y, z), here) < 50 + shot.damage_radius / 2:
                bot.crouch(False)
                bot.dodge(ahead(here, bearing(here, shot.location) + self._side * 90 * UNITS_PER_DEGREE, STRIDE))
                return

    def search(self, enemy: Opponent | None, hurt: bool) -> None:
        """With nobody in sight it stays where it is, looks around and jumps now and then (the paper's section V-A)."""
        bot = self._bot
        bot.hold_fire()
        bot.crouch(False)
        bot.stop()
        if enemy and bot.world.time - enemy.seen_at < (_JUST_LOST_UNDER_FIRE if hurt else _JUST_LOST):
            bot.look_at(enemy.position)
        else:
            bot.turn_to(bot.me.yaw + self._side * _SWEEP)
        if bot.random.random() < 0.03:
            bot.jump()
