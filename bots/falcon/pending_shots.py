"""Keeps each shot's weapon and distance until its outcome is known, however long it is in the air."""

from attrs import define

from tourney.agent import Weapon
from tourney.gamedata.weapons import weapon_of

BURST = 0.8  # rounds fired within this time count as one shot, so that a minigun and a rocket can be compared
_GRACE = 0.45  # a shot is noticed up to a cycle late, and so is its hit
_LINGERS = {Weapon.BIO_RIFLE: 2.4, Weapon.FLAK_CANNON: 0.3, Weapon.ROCKET_LAUNCHER: 0.3}


@define(eq=False)
class Shot:
    """One shot or burst, and the damage that it has done so far."""

    weapon: Weapon
    distance: float
    fired_at: float
    last_round_at: float
    damage: int = 0
    killed: bool = False

    @property
    def flight(self) -> float:
        speed = self.weapon.facts.modes[0].speed
        return self.distance / speed if speed else 0.0

    @property
    def reward(self) -> float:
        """Eq. 14, with 1 for a kill and 0 for a miss."""
        return 1.0 if self.killed else min(1.0, 0.5 + self.damage / 100) if self.damage else 0.0


class PendingShots:
    """The shots that may still hit. Each reported hit and kill is credited to one of them."""

    def __init__(self) -> None:
        self._open: list[Shot] = []
        self._last_to_hit: dict[str, Shot] = {}

    def fired(self, weapon: Weapon, distance: float, now: float) -> None:
        last = self._open[-1] if self._open else None
        rapid = weapon.facts.modes[0].interval <= BURST / 2
        if last and rapid and last.weapon is weapon and now - last.fired_at < BURST - 0.01:
            last.last_round_at = now
        else:
            self._open.append(Shot(weapon, distance, now, now))

    def hit(self, victim: str, damage: int, cause: str, now: float) -> None:
        """Credits the shot of that weapon that was due to arrive nearest to now."""
        weapon = weapon_of(cause)

        def lateness(shot: Shot) -> float:
            return max(shot.fired_at + shot.flight - now, now - shot.last_round_at - shot.flight, 0.0)

        if shot := min((shot for shot in self._open if shot.weapon is weapon), key=lateness, default=None):
            shot.damage += damage
            self._last_to_hit[victim] = shot
        else:
            self._last_to_hit.pop(victim, None)  # or an earlier weapon would be given this one's kill

    def killed(self, victim: str) -> None:
        if shot := self._last_to_hit.pop(victim, None):
            shot.killed = True

    def settle(self, now: float) -> list[Shot]:
        """Removes and returns the shots that can hit nothing more."""
        settled = []
        for shot in self._open[:]:
            if now > shot.fired_at + BURST and now > (
                shot.last_round_at + shot.flight + _LINGERS.get(shot.weapon, 0.0) + _GRACE
            ):
                self._open.remove(shot)
                settled.append(shot)
        return settled
