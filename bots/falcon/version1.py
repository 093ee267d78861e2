"""The inputs and behaviours that knowledge files of version 1 were trained with. Their rules suit no others."""

from tourney.agent import UNITS_PER_DEGREE, Opponent

from .fighting import STRIDE, Fighter
from .items import WITHIN_REACH, ItemChooser

_CHASE_SECONDS = 2.0


class ItemChooserVersion1(ItemChooser):
    """Counts more items as nearby and less ammo as low, and roams when it has nothing to fetch."""

    nearby = WITHIN_REACH
    low_ammo = 0.25

    def _fetch_anything(self) -> None:
        self._bot.roam()


class FighterVersion1(Fighter):
    """With nobody in sight, it chases an enemy just lost or collects items."""

    _glance_until = 0.0

    def search(self, enemy: Opponent | None, hurt: bool) -> None:
        bot, rng, now = self._bot, self._bot.random, self._bot.world.time
        bot.hold_fire()
        bot.crouch(False)
        if now >= self._glance_until:
            if hurt or rng.random() < 0.04:
                bot.turn_to(bot.me.yaw + rng.uniform(140, 220) * UNITS_PER_DEGREE)
                self._glance_until = now + 0.55
            else:
                bot.look_at(None)
            if rng.random() < 0.01 and not bot.navigator.leaps_within(2 * STRIDE):
                bot.jump()
        fit = self._item_chooser.is_well_armed() and bot.me.health > 50
        if not (enemy and fit and now - enemy.seen_at < _CHASE_SECONDS and bot.go_to(enemy)):
            self._item_chooser.collect()
