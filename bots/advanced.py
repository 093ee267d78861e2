"""The AdvancedBot of Wang and Tan's FALCONBot paper, whose source is lost."""

from tourney.agent import Bot, Figure, Opponent, Weapon
from tourney.gamebots.commands import AddInventory

_RIFLE, _REFILL_BELOW = Weapon.ASSAULT_RIFLE, 50
_CLOSE_ENOUGH = 200.0


class Advanced(Bot):
    """The FALCONBot paper's AdvancedBot: an Assault Rifle that seldom misses and never runs dry."""

    skill = 7
    refills = True

    def __init__(self) -> None:
        self._enemy: Opponent | None = None

    def on_spawn(self) -> None:
        self._enemy = None

    def on_kill(self, victim: Opponent, killer: Figure | None) -> None:
        if victim is self._enemy:
            self._enemy = None
            self.stop()

    def think(self) -> None:
        if self.inventory.ammo(_RIFLE) < _REFILL_BELOW:
            self.send(AddInventory(type="XWeapons.AssaultAmmoPickup"))
        if self.world.visible:
            if not (self._enemy and self._enemy.visible):
                self._enemy = self.world.visible[0]
            self._attack(self._enemy)
            return
        self.hold_fire()
        if self._enemy and not (self.distance_to(self._enemy) > _CLOSE_ENOUGH and self.go_to(self._enemy)):
            self._enemy = None
        self.roam()

    def _attack(self, enemy: Opponent) -> None:
        distance = self.distance_to(enemy)
        has_bullets = self.inventory.ammo(_RIFLE) > 0
        self.switch_to(_RIFLE if has_bullets else self.inventory.best(distance))
        self.shoot(enemy)
        if distance > _CLOSE_ENOUGH:
            self.go_to(enemy)
        else:
            self.stop()
