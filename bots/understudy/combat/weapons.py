"""Which weapon to hold, and the pull of its trigger. The server's aim is never used for it."""

from tourney.agent import Bot, Weapon
from tourney.gamedata.weapons import rate

_WORTH_A_SWITCH, _RETHINKS_AFTER = 0.12, (1.0, 3.0)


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
        bot.switch_to(max(guns, key=lambda gun: rate(gun, distance) + _WORTH_A_SWITCH * (gun is held) - .2*(gun is Weapon.LIGHTNING_GUN), default=None))

    def work_trigger(self, fires: bool, distance: float) -> None:
        """`fires` is the learned aim's wish. No recorded weapon strikes on release, as the Shield Gun does."""
        bot = self._bot
        mode = (bot.inventory.current or Weapon.ASSAULT_RIFLE).facts.modes[0]
        if not (bot.me.firing and distance < mode.reach) if mode.fires_on_release else fires:
            bot.shoot()
        else:
            bot.hold_fire()
