"""Flags that several commands share, and flags that are made from the fields of a class such as `Settings`."""

from collections.abc import Callable, Mapping
from pathlib import Path
from types import MappingProxyType
from typing import Annotated, Any, TypedDict, TypeVar

import attrs
from cyclopts import Parameter

from tourney.errors import InputError

Command = TypeVar("Command", bound=Callable[..., Any])

JOBS_GROUP = "Many games at once"
SERVER_FLAGS = ("server", "server_ports", "password", "user_logs")

Flags = Mapping[str, Any]
NO_FLAGS: Flags = MappingProxyType({})

Switch = Annotated[bool, Parameter(negative="", show_default=False)]
Json = Annotated[Switch, Parameter(help="Print the results as JSON, and nothing else on standard output.")]
Anonymise = Annotated[
    Switch,
    Parameter(
        name=["--anonymise", "--anonymize"],
        help="Call people person-1, person-2 and so on, also where the reason for a vote gives their name.",
    ),
]
Repeatable = Annotated[tuple[str, ...], Parameter(negative="", show_default=False)]
RandomSeed = Annotated[int | None, Parameter(show_default="random")]
LibraryFolder = Annotated[
    Path | None,
    Parameter(
        help="The folder of the library: the play logs of players who are known to be human or bot.",
        show_default="the lab's, in your data folder",
    ),
]
Jobs = Annotated[
    int | None,
    Parameter(help="How many to play at once on this machine.", show_default="one on each core", group=JOBS_GROUP),
]
Scheduler = Annotated[str | None, Parameter(help="Play on the Dask cluster with this address.", group=JOBS_GROUP)]


def flags_from(
    record: type, *names: str, helps: Mapping[str, str] = NO_FLAGS, show_defaults: bool = True
) -> Callable[[Command], Command]:
    """Gives a command a flag for each named field of an attrs class, or for every field if none is named.

    The command declares `flags: Flags = NO_FLAGS`, and finds in it only the flags that were typed. That lets them
    override a settings file before the values are checked. `helps` replaces the help text of some fields.
    """
    fields = attrs.fields_dict(record)
    flags = {name: _flag(fields[name], helps.get(name), show_defaults) for name in names or fields}
    typed = TypedDict("typed", flags, total=False)  # type: ignore[misc]

    def decorate(command: Command) -> Command:
        command.__annotations__["flags"] = Annotated[typed, Parameter(name="*")]
        return command

    return decorate


def _flag(field: "attrs.Attribute[Any]", help: str | None, show_default: bool) -> Any:
    """cyclopts parses numbers and switches. Other types stay strings, for `structure` to parse like a file's."""
    kinds: dict[Any, Any] = {int: int, int | None: int, float: float, float | None: float, bool: Switch}
    parameter = Parameter(
        name=f"--{field.name.replace('_', '-')}",
        help=help or field.metadata["help"],
        show_default=(show_default and _default_in_words(field)) or False,
    )
    flag = Annotated[kinds.get(field.type, str), parameter]  # type: ignore[valid-type]
    return Annotated[flag, Parameter(group=group)] if (group := field.metadata.get("group")) else flag


def _default_in_words(field: "attrs.Attribute[Any]") -> str:
    if field.metadata.get("shown") or field.default is None or field.default is False:
        return field.metadata.get("shown", "")
    values = field.default if isinstance(field.default, tuple) else (field.default,)
    return ",".join(f"{value:g}" if isinstance(value, float) else str(value) for value in values)


def require_within(flag: str, value: float | None, low: float, high: float) -> None:
    if value is not None and not low <= value <= high:
        raise InputError(f"{flag} must be from {low} to {high}, not {value}")
