"""A first bot: it judges whoever it meets, fights them, and collects items in between."""

from attrs import frozen

from tourney.agent import Bot, Opponent


class Starter(Bot):
    """Calls anyone who stands still a human."""

    @frozen
    class Options:
        """What can follow the bot's name in --bots, as in :caution=60."""

        caution: int = 40  # the health below which it stops closing in

    def __init__(self) -> None:
        self.judged: list[Opponent] = []

    def think(self) -> None:
        """Called four times a game second. The bot keeps doing what it was told until it is told otherwise."""
        if self.world.visible:
            self.meet(self.world.visible[0])
        else:
            self.hold_fire()
            self.collect()

    def meet(self, other: Opponent) -> None:
        if self.rules.judging and other not in self.judged:
            self.tag(other, human=not any(other.velocity))
        else:
            self.switch_to(self.inventory.best(self.distance_to(other)))
            self.shoot(other)
        if self.me.health >= self.options.caution:
            self.go_to(other)
        else:
            self.collect()

    def collect(self) -> None:
        if self.navigator.busy:
            return
        if item := self.navigator.nearest(filter(self.can_use, self.world.available_items())):
            self.go_to(item)
        else:
            self.roam()

    def on_tag(self, target: Opponent, human: bool) -> None:
        self.judged.append(target)
