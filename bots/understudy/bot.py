"""The bot `understudy`. It holds what lasts all round, and passes events to the current `Life`."""

from pathlib import Path
from typing import Any

import attrs

from tourney.agent import Bot, Figure, Judge, Opponent, Vec
from tourney.gamebots.messages import Damaged
from tourney.gamebots.vocabulary import Message
from tourney.record.judges import read_judge

from ..imitation.aim import FASTEST_FLICK, Aim
from ..imitation.model import FightingModel, draw_style, shipped_fighting
from .combat.encounter import Encounter
from .life import Life
from .model_file import read_models
from .movement.model import UnderstudyModel
from .movement.roaming import Roaming
from .routes.goals import UnderstudyGoals
from .update_clock import UpdateClock


class Understudy(Bot):
    """Moves, aims and fires as recorded people did. Watches, and judges."""

    fastest_turn = FASTEST_FLICK
    longest_cycle = 0.5  # the server's updates then come just often enough for each act
    leads_shots = True  # only its tags are aimed by the server, which keeps them off bystanders

    @attrs.frozen
    class Options:
        """What can follow `understudy:` in `--bots`."""

        model: Path | None = None
        judge_model: Path | None = None

    def __init__(self) -> None:
        self._goals = UnderstudyGoals(self)
        self._life: Life | None = None
        self._clock = UpdateClock(self.cycle)

    @classmethod
    def load(cls, options: Options) -> Any:
        movement, fighting = read_models(options.model)
        return {
            "movement": movement.as_json(),
            "fighting": fighting.as_json(),
            "judge": read_judge(options.judge_model),
        }

    def save(self) -> Any:
        return self._learned

    def restore(self, learned: Any) -> None:
        """The style is drawn in the first round, and kept. An older tournament holds no model of fighting."""
        self._learned = {"style": draw_style(self.random)} | learned
        self._fighting = FightingModel.from_json(learned["fighting"]) if "fighting" in learned else shipped_fighting()
        self._roaming = Roaming(self, UnderstudyModel.from_json(learned["movement"]))
        self._encounter = Encounter(self, Judge(self, learned["judge"]))

    def on_spawn(self) -> None:
        self._goals.forget()
        self._encounter.other = None
        aim = Aim(self, self._fighting, self._learned["style"], self.skill)
        self._life = Life(self, self._roaming, self._goals, self._encounter, aim, self._fighting.rhythm)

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
        self._clock.on_batch(self.world.time)
        if self._life:
            self._life.think()

    def on_update(self) -> None:
        now, seconds = self._clock.on_update()
        if self._life:
            self._life.update(now, seconds)
