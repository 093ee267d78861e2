"""What a seat may have beyond the common limits."""

from typing import Any

import attrs

from tourney.agent.bot import COMMON_CYCLE, COMMON_SKILL
from tourney.gamedata.physics import TURN_RATE
from tourney.supervisor.settings import within


@attrs.frozen
class Grant:
    """What the gateway lets a seat have. The defaults are the common limits."""

    skill: float = attrs.field(default=COMMON_SKILL, validator=within(0.1, 7))
    cycle: float = attrs.field(default=COMMON_CYCLE, validator=within(0.05, 2))
    refills: bool = False
    fastest_turn: float = attrs.field(default=TURN_RATE, validator=within(int(TURN_RATE), 10 * int(TURN_RATE)))

    def departures(self) -> dict[str, Any]:
        return attrs.asdict(self, filter=lambda field, value: value != field.default)
