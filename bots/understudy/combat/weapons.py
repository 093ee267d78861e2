"""Which weapon to hold, and the pull of its trigger. The server's aim is never used for it."""

from tourney.agent import Bot, Weapon
from tourney.gamedata.weapons import rate

from ...imitation.guns import set_trigger

_WORTH_A_SWITCH, _RETHINKS_AFTER = 0.2, (1.0, 3.0)
# The game rates weapons for the server's aim. A hand does better with a stream of shots than with one exact one.
_BY_HAND = {Weapon.LINK_GUN: 0.15, Weapon.MINIGUN: 0.15, Weapon.SHOCK_RIFLE: -0.05, Weapon.LIGHTNING_GUN: -0.05}


class UnderstudyWeapons:
    """Chooses a weapon for the distance."""

    def __init__(self, bot: Bot) -> None:
        self._bot, self._rethink_at = bot, 0.0

    def choose(self, distance: float | None) -> None:
        bot, loaded = self._bot, self._bot.inventory.loaded()
        held = bot.inventory.current
        if held in loaded and bot.world.time < self._rethink_at:
            return
        self._rethink_at = bot.world.time + bot.random.uniform(*_RETHINKS_AFTER)
        guns = [weapon for weapon in loaded if weapon is not Weapon.SHIELD_GUN] or loaded
        habit = _WORTH_A_SWITCH * (distance is not None)
        liking = {gun: rate(gun, distance) + _BY_HAND.get(gun, 0) + habit * (gun is held) for gun in guns}
        bot.switch_to(max(guns, key=liking.__getitem__, default=None))

    def work_trigger(self, fires: bool, distance: float) -> None:
        """`fires` is the learned aim's wish. No recorded weapon strikes on release, as the Shield Gun does."""
        bot = self._bot
        mode = (bot.inventory.current or Weapon.ASSAULT_RIFLE).facts.modes[0]
        set_trigger(bot, not (bot.me.firing and distance < mode.reach) if mode.fires_on_release else fires)
