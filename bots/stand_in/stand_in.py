"""A scripted imitation of a human judge."""

import math

from judging.votes import Rules
from tourney.agent import Bot, Opponent, Weapon


class StandIn(Bot):
    """A scripted imitation of a human judge, for rehearsals."""

    def __init__(self) -> None:
        self._watched: dict[Opponent, list[bool]] = {}
        self._judged: list[Opponent] = []

    def on_tag(self, target: Opponent, human: bool) -> None:
        self._judged.append(target)

    def think(self) -> None:
        if not self.world.visible:
            self.hold_fire()
            self.roam()
            return
        other = self.world.visible[0]
        distance = math.dist(self.me.position, other.position)
        signs = self._watched.setdefault(other, [])
        signs.append(other.weapon is Weapon.LINK_GUN or not other.firing)
        self.go_to(other)
        if self.rules is not Rules.DEATHMATCH and len(signs) > 40 and other not in self._judged:
            self.tag(other, human=sum(signs[:40]) > 12)
        else:
            self.switch_to(self.inventory.best(distance))
            self.shoot(other)
