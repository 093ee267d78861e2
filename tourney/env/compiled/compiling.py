"""Compiles the environments' code, and keeps it apart from the engine's, which a tournament loads."""

import hashlib
import inspect
from pathlib import Path

import tourney
from tourney.agent.policy import actions, observing, ways
from tourney.arena.engine.jit.compiling import OPTIONS, Function, inner, source_digest
from tourney.caching import cache_folder, compile_cached


def _digest(package: Path) -> str:
    patterns = ("env/compiled/*.py", "agent/policy/*.py", "agent/bot.py", "agent/navigation/graph.py")
    sources = sorted(source for pattern in patterns for source in package.glob(pattern))
    return hashlib.sha256(b"".join([source_digest(package).encode(), *map(Path.read_bytes, sources)])).hexdigest()[:16]


_CACHE = cache_folder("env", _digest(Path(tourney.__file__).parent))

# A bot runs these same functions uncompiled, without loading numba.
for _module in (actions, observing, ways):
    for _, _function in inspect.getmembers(_module, inspect.isfunction):
        if _function.__module__ == _module.__name__:
            inner(_function)


def entry(function: Function) -> Function:
    """Compiles a function that Python calls. It lets other threads run meanwhile."""
    return compile_cached(function, _CACHE, nogil=True, **OPTIONS)
