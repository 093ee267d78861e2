"""Finds a bot's class: installed under an entry point, or in a Python file."""

import functools
import importlib
import pkgutil
import sys
import traceback
from importlib.machinery import SourceFileLoader
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from types import ModuleType
from typing import Any

from attrs import Factory, frozen

from tourney.agent import Bot
from tourney.errors import InputError, unknown
from tourney.supervisor.entrants.bot_sources import import_root

BOTS, STAND_INS = "tourney.bots", "tourney.stand_ins"
_lab_folders: set[Path] = set()  # those that were put on the import path


@frozen
class BotClass:
    """The program that plays in a seat, and where it came from."""

    name: str  # what a seat is called unless it is given a name
    source: str  # for the record
    kind: type[Bot] | None  # None if it is not loaded into this process
    ours: bool  # shipped with tourney
    saves: bool = Factory(  # it has a `save`, so a round may depend on the last
        lambda self: bool(self.kind and self.kind.save is not Bot.save), takes_self=True
    )


def installed(group: str = BOTS) -> dict[str, EntryPoint]:
    points = _entry_points(tuple(sys.path)).select(group=group)
    return {point.name: point for point in sorted(points, key=lambda point: point.name)}


@functools.lru_cache(1)
def _entry_points(_import_path: tuple[str, ...]) -> Any:
    """Finding them reads files of every installed package."""
    return entry_points()


def is_ours(name: str) -> bool:
    """Tells without importing anything."""
    return _is_shipped(_entry_point(name, BOTS))


def _is_shipped(point: EntryPoint) -> bool:
    return bool(point.dist and point.dist.name == "tourney")


def _entry_point(name: str, group: str) -> EntryPoint:
    points = installed(group)
    point = next((point for known, point in points.items() if known.lower() == name.lower()), None)
    if point is None:
        if Path(f"{name}.py").is_file():
            raise InputError(f"unknown bot {name!r}. For the file in this folder, write ./{name}.py")
        raise unknown("bot", name, points)
    return point


def load_installed(name: str, group: str = BOTS) -> BotClass:
    point = _entry_point(name, group)
    try:
        kind = point.load()
    except Exception as error:
        raise InputError(f"the bot {name!r} cannot be loaded: {_describe(error)}") from error
    if not (isinstance(kind, type) and issubclass(kind, Bot)):
        raise InputError(f"the bot {name!r} ({point.value}) is not a subclass of tourney.agent.Bot")
    return BotClass(point.name, point.value, kind, ours=_is_shipped(point))


def load_file(path: Path, class_name: str | None) -> BotClass:
    path = path.expanduser()
    if not path.is_file():
        siblings = [str(sibling) for sibling in path.parent.glob("*.py")]
        raise unknown("bot file", str(path), siblings) if siblings else InputError(f"there is no bot file {path}")
    if path.suffix.lower() != ".py":
        raise InputError(f"{path} is not a Python file")
    root = import_root(path.resolve())
    try:
        module = _import(path.resolve(), root)
    except (Exception, SystemExit) as error:
        raise InputError(f"{path} cannot be loaded: {_describe(error)}") from error
    _refuse_clashing_modules(path, root)
    kinds = {
        name: value
        for name, value in vars(module).items()
        if isinstance(value, type) and issubclass(value, Bot) and value.__module__ == module.__name__
    }
    if class_name is not None and class_name not in kinds:
        raise unknown(f"class in {path}", class_name, kinds)
    if not kinds:
        raise InputError(f"{path} defines no subclass of tourney.agent.Bot")
    if class_name is None and len(kinds) > 1:
        raise InputError(
            f"{path} defines several bots ({', '.join(kinds)}): choose one, as in {path}:class={min(kinds)}"
        )
    kind = kinds[class_name or min(kinds)]
    return BotClass(path.stem, f"{path.name}:{kind.__name__}", kind, ours=False)


def _refuse_clashing_modules(path: Path, root: Path) -> None:
    """Python keeps one module of each name, so the second of two labs' `helpers` would silently be the first's."""
    for neighbour in pkgutil.iter_modules([str(root)]):
        loaded = getattr(sys.modules.get(neighbour.name), "__file__", None)
        if loaded and (other := import_root(Path(loaded).resolve())) != root and other in _lab_folders:
            raise InputError(f"{path}: {root} and {other} both have a module {neighbour.name!r}. Rename one of them")


def _import(path: Path, root: Path) -> ModuleType:
    """Imports the file so that it can import its neighbours, whether or not its folder is a package."""
    _lab_folders.update((root, Path.cwd().resolve()))
    # Last on the path, so that a lab's folder never hides a module that tourney needs.
    sys.path += [str(folder) for folder in (root, Path.cwd()) if str(folder) not in sys.path]
    if root != path.parent:
        return importlib.import_module(".".join(path.relative_to(root).with_suffix("").parts))
    name = f"entrant:{path}".replace(".", "_")
    if name not in sys.modules:
        loader = SourceFileLoader(name, str(path))
        sys.modules[name] = module = ModuleType(name)
        module.__file__ = str(path)
        try:
            loader.exec_module(module)
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]


def _describe(error: BaseException) -> str:
    if isinstance(error, SyntaxError):
        return f"{type(error).__name__}: {error}"
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__}: {error} ({Path(frame.filename).name}, line {frame.lineno})"
