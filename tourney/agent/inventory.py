"""The weapons and ammo that a bot carries, kept up from what the server reports."""

import math

from tourney.gamebots import messages as m
from tourney.gamedata.items import Category, ItemKind
from tourney.gamedata.weapons import INITIAL_GRENADES, MAX_GRENADES, Weapon, rate

_ASSAULT_RIFLE, _named = Weapon.ASSAULT_RIFLE, Weapon.named  # looking up an enum's attributes is slow


class Inventory:
    """The bot's weapons and their ammo. `current` is the weapon in hand, and `ids` has each one's inventory id."""

    def __init__(self, judging: bool) -> None:
        self.current: Weapon | None = None
        self.ids: dict[Weapon, str] = {}
        self.grenades = 0
        self._ammo: dict[Weapon, int] = {}
        self._ammo_needed: dict[Weapon, float] = {weapon: weapon.facts.modes[0].ammo_per_shot for weapon in Weapon}
        self._loaded: list[Weapon] | None = None  # cached until the weapons or their ammo change
        if judging:
            self._ammo_needed[Weapon.LINK_GUN] = math.inf

    def __contains__(self, weapon: Weapon | None) -> bool:
        return weapon in self.ids

    def ammo(self, weapon: Weapon) -> int:
        return self._ammo.get(weapon, 0)

    def loaded(self) -> list[Weapon]:
        """The weapons that can fight now. Under judging rules the Link Gun is never one of them."""
        if self._loaded is None:
            self._loaded = [weapon for weapon in self.ids if self._ammo.get(weapon, 0) >= self._ammo_needed[weapon]]
        return self._loaded.copy()

    def best(self, distance: float | None = None) -> Weapon | None:
        """The loaded weapon that the game rates highest against an enemy at this distance."""
        return max(self.loaded(), key=lambda weapon: rate(weapon, distance), default=None)

    def clear(self) -> None:
        self.current, self.ids, self._ammo, self.grenades, self._loaded = None, {}, {}, 0, None

    def read_added(self, message: m.WeaponAdded) -> None:
        if weapon := _named(message.pickup_type or message.type):
            self.ids[weapon], self._loaded = message.id, None

    def read_pickup(self, message: m.PickedUp, kind: ItemKind) -> None:
        if kind.weapon:
            self._ammo[kind.weapon], self._loaded = min(kind.cap, self.ammo(kind.weapon) + message.amount), None
        if kind.weapon is _ASSAULT_RIFLE:
            gained = INITIAL_GRENADES if kind.category is Category.AMMO else message.amount_sec or 0
            self.grenades = min(MAX_GRENADES, self.grenades + gained)

    def read_self(self, message: m.Self) -> None:
        self.current = _named(message.weapon)
        self._count(self.current, message.primary_ammo, message.secondary_ammo)

    def read_changed(self, message: m.WeaponChanged) -> None:
        self.current = _named(message.id)
        self._count(self.current, message.primary_ammo, message.secondary_ammo)

    def read_put_away(self, message: m.WeaponPutAway) -> None:
        self._count(_named(message.id), message.primary_ammo, message.secondary_ammo or 0)

    def read_thrown(self, message: m.Thrown) -> None:
        if weapon := _named(message.id):
            self.ids.pop(weapon, None)
            self._ammo.pop(weapon, None)
            self._loaded = None

    def _count(self, weapon: Weapon | None, ammo: int, grenades: int) -> None:
        if weapon and (before := self._ammo.get(weapon, 0)) != ammo:
            self._ammo[weapon], needed = ammo, self._ammo_needed[weapon]
            if (ammo >= needed) != (before >= needed):
                self._loaded = None
        if weapon is _ASSAULT_RIFLE:
            self.grenades = grenades
