"""The bot `understudy`. It holds what lasts all round, and passes events to the current `Life`."""

from pathlib import Path
from typing import Any

import attrs

from tourney.agent import Bot, Figure, Judge, Opponent, Vec
from tourney.gamebots.messages import Damaged
from tourney.gamebots.vocabulary import Message
from tourney.record.judges import read_judge

from .acts import STEP
from .combat.encounter import Encounter
from .life import Life
from .movement.model import UnderstudyModel, read_model
from .movement.roaming import Roaming
from .routes.goals import UnderstudyGoals

_UPDATES_A_BATCH, _SHORTEST_UPDATE = 5, 0.05


class Understudy(Bot):
    """Moves and looks about as recorded people did. Aims by hand, watches, and judges."""

    fastest_turn = 120_000  # the recorded people pass the common limit in half of their 20 s windows
    leads_shots = True  # only its tags are aimed by the server, which keeps them off bystanders

    @attrs.frozen
    class Options:
        """What can follow `understudy:` in `--bots`."""

        model: Path | None = None
        judge_model: Path | None = None

    def __init__(self) -> None:
        self._goals = UnderstudyGoals(self)
        self._life: Life | None = None
        self._between_updates = max(_SHORTEST_UPDATE, self.cycle / _UPDATES_A_BATCH)
        self._now = self._act_at = 0.0

    @classmethod
    def load(cls, options: Options) -> Any:
        return {"movement": read_model(options.model).as_json(), "judge": read_judge(options.judge_model)}

    def restore(self, learned: Any) -> None:
        self._roaming = Roaming(self, UnderstudyModel.from_json(learned["movement"]))
        self._encounter = Encounter(self, Judge(self, learned["judge"]))

    def on_spawn(self) -> None:
        self._goals.forget()
        self._encounter.other = None
        self._life = Life(self, self._roaming, self._goals, self._encounter)

    def on_death(self, killer: Opponent | None, cause: str) -> None:
        self._life, self._encounter.last_killer = None, killer

    def on_kill(self, victim: Opponent, killer: Figure | None) -> None:
        if victim is self._encounter.last_killer and killer is self.me:
            self._encounter.last_killer = None
        if victim is self._encounter.other:
            self._encounter.other = None
        if self._life:
            self._life.awareness.forget(victim)

    def on_message(self, message: Message) -> None:
        """`on_damage` cannot tell a shot from behind from a fall or the bot's own splash."""
        if not isinstance(message, Damaged) or message.caused_by_world or message.instigator == self.me.id:
            return
        if self._life and message.damage > 0:
            self._life.awareness.on_damage(is_from_behind=self.world.opponent(message.instigator) is None)

    def on_noise(self, yaw: float, distance: float) -> None:
        if self._life:
            self._life.awareness.on_noise(yaw, distance)

    def on_wall(self, normal: Vec) -> None:
        if self._life:
            self._life.fight_movement.on_wall()

    def on_tag(self, target: Opponent, human: bool) -> None:
        self._encounter.given[target] = human

    def think(self) -> None:
        self._now = self.world.time
        if self._life:
            self._life.think()

    def on_update(self) -> None:
        """An update carries no time, so they are counted from the last batch."""
        if self._life and self._now >= self._act_at:
            self._act_at = self._now + STEP - _SHORTEST_UPDATE / 2
            self._life.step(self._now)
        self._now += self._between_updates
