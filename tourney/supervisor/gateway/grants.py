"""What a seat may have beyond the common limits."""

from typing import Any

import attrs

from tourney.agent.bot import COMMON_CYCLE, COMMON_SKILL
from tourney.errors import InputError
from tourney.files.validation import structure
from tourney.gamedata.physics import TURN_RATE
from tourney.supervisor.entrants.bot_classes import BotClass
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


def grant_for(source: str, program: BotClass, given: dict[str, Any]) -> Grant:
    asked = {key: getattr(program.kind, key) for key in attrs.fields_dict(Grant)}
    grant = structure(asked | given, Grant, source)
    beyond = {
        "skill": grant.skill > COMMON_SKILL,
        "cycle": grant.cycle < COMMON_CYCLE,
        "refills": grant.refills,
        "fastest_turn": grant.fastest_turn > TURN_RATE,
    }
    for key, value in asked.items():
        if beyond[key] and key not in given and not program.ours:
            raise InputError(
                f"{source} asks for {key} {value}, which is beyond the common limits. "
                f"Grant it with {source}:{key}={value}, or refuse it with {source}:{key}={getattr(Grant(), key)}"
            )
    return grant
