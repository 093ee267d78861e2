"""How the engine is compiled, and where the machine code is kept between runs."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

import tourney
from tourney.arena.engine.jit.subroutines import register_subroutine
from tourney.caching import cache_folder, compile_cached
from tourney.digests import digest_files

Function = TypeVar("Function", bound=Callable[..., Any])

# The engine allocates nothing, so it can do without reference counting, which would cost more than the game.
OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def source_digest(package: Path) -> str:
    """A hash of every file that the engine is compiled from, given the folder of `tourney`.

    numba notices a change only in the file of the function it loads, not in the ones that function calls.
    """
    return digest_files(package, ("arena/engine/**/*.py", "gamedata/*.py", "tracks.py"))


_CACHE = cache_folder("engine", source_digest(Path(tourney.__file__).parent))


def inner(function: Function) -> Function:
    """Compiles a function that only other compiled code calls."""
    register_subroutine(function, OPTIONS)
    return function


def entry(function: Function) -> Function:
    """Compiles a function that Python calls, and keeps the result on disk."""
    return compile_cached(function, _CACHE, **OPTIONS)


def direct(function: Function, *examples: Any) -> Function:
    """The compiled form of an entry, without numba's check of argument types, which takes longer than the call.

    It must be given arguments of the same types as `examples`.
    """
    return cast(Any, function).compile(tuple(map(numba.typeof, examples)))


def is_cached(function: Any) -> bool:
    """Whether this entry has been compiled before, so that its first call will be quick."""
    return any(Path(function.stats.cache_path).glob(f"*.{function.__name__}-*.nbi"))
