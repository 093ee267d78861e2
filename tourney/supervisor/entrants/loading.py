"""Loads a Python bot into this process, with its options, grant and models."""

import inspect
import json
from pathlib import Path
from typing import Any

import attrs

from tourney.agent.bot import COMMON_CYCLE, COMMON_SKILL
from tourney.errors import InputError, unknown
from tourney.files.validation import plain_key, structure
from tourney.gamedata.physics import TURN_RATE
from tourney.supervisor.entrants.bot_classes import BotClass, load_file, load_installed
from tourney.supervisor.gateway.grants import Grant
from tourney.supervisor.settings import is_path

EXTERNAL_KEYS = ("start_timeout", "hang_timeout", "print_to")
_SEAT_KEYS = ("name", "class", *attrs.fields_dict(Grant))


@attrs.frozen
class Loaded:
    """A bot that is ready to be seated. `knowledge` is its models, as JSON values."""

    program: BotClass
    options: Any
    grant: Grant
    knowledge: Any


def load_bot(source: str, typed: dict[str, Any], folder: Path = Path(), with_models: bool = True) -> Loaded:
    options = dict(typed)
    if is_path(source):
        program = load_file(folder / Path(source).expanduser(), options.pop("class", None))
    elif "class" in options:
        raise InputError(f"{source}: the option class is only for a bot in a file")
    else:
        program = load_installed(source)
    assert program.kind
    if not attrs.has(program.kind.Options):
        raise InputError(f"{source}: its Options must be an attrs class")
    own_keys = [plain_key(field.alias) for field in attrs.fields(program.kind.Options)]
    seat_keys = _SEAT_KEYS if program.ours else (*_SEAT_KEYS, *EXTERNAL_KEYS)
    if clash := next((key for key in own_keys if key in seat_keys), None):
        raise InputError(f"{source}: its option {clash!r} has the name of one that every seat has; rename it")
    for key in options:
        if key not in own_keys and key not in seat_keys:
            raise unknown(f"option of {source}", key, {*own_keys, *seat_keys} - {"class"})
    grant = _grant_for(source, program, {key: options.pop(key) for key in attrs.fields_dict(Grant) if key in options})
    if with_models and grant.cycle > (longest := program.kind.longest_cycle):  # a resume goes on as it began
        raise InputError(f"{source} needs a cycle of at most {longest:g}, and was given {grant.cycle:g}")
    own_options = _with_paths_from(structure(options, program.kind.Options, source), options, folder)
    return Loaded(program, own_options, grant, _knowledge(source, program, own_options) if with_models else None)


def summarise(name: str) -> list[str]:
    """What an installed bot is, what it asks for, and its own options."""
    kind = load_installed(name).kind
    assert kind
    asks = Grant(kind.skill, kind.cycle, kind.refills, kind.fastest_turn).departures()
    return [
        inspect.cleandoc(kind.__doc__ or "").partition("\n")[0],
        " ".join(f"{key}={value}" for key, value in asks.items()),
        " ".join(attrs.fields_dict(kind.Options)),
    ]


def _knowledge(source: str, program: BotClass, options: Any) -> Any:
    assert program.kind
    try:
        return json.loads(json.dumps(program.kind.load(options)))
    except InputError as error:
        raise InputError(f"{source}: {error}") from error
    except Exception as error:
        raise InputError(f"{source} cannot load its models: {type(error).__name__}: {error}") from error


def _with_paths_from(options: Any, given: dict[str, Any], folder: Path) -> Any:
    typed = {f.alias: getattr(options, f.name) for f in attrs.fields(type(options)) if plain_key(f.alias) in given}
    return attrs.evolve(options, **{key: folder / value for key, value in typed.items() if isinstance(value, Path)})


def _grant_for(source: str, program: BotClass, given: dict[str, Any]) -> Grant:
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
