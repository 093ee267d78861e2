"""Compiles the environments' code, and keeps it apart from the engine's, which a tournament loads."""

import inspect
from pathlib import Path

import tourney
from tourney.agent.policy import actions, observing, ways
from tourney.arena.engine.jit.compiling import OPTIONS, Function, inner, source_digest
from tourney.caching import cache_folder, compile_cached
from tourney.digests import digest_files

_PACKAGE = Path(tourney.__file__).parent
_SOURCES = "env/compiled/*.py", "agent/policy/*.py", "agent/bot.py", "agent/navigation/graph.py"
_CACHE = cache_folder("env", source_digest(_PACKAGE) + digest_files(_PACKAGE, _SOURCES))

# A bot runs these same functions uncompiled, without loading numba.
for _module in (actions, observing, ways):
    for _, _function in inspect.getmembers(_module, inspect.isfunction):
        if _function.__module__ == _module.__name__:
            inner(_function)


def entry(function: Function) -> Function:
    """Compiles a function that Python calls. It lets other threads run meanwhile."""
    return compile_cached(function, _CACHE, nogil=True, **OPTIONS)
