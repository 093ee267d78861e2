"""The folder for files that can be made again, and the caching of compiled code in it."""

import atexit
import functools
import os
import shutil
import stat
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import platformdirs

Function = TypeVar("Function", bound=Callable[..., Any])


@functools.cache
def cache_folder(*names: str) -> Path:
    """A folder that exists and can be written: in the user's cache or, if that is read-only, among temporary files."""
    for root in (functools.partial(platformdirs.user_cache_path, "tourney", appauthor=False), _own_temporary_folder):
        with suppress(OSError):
            folder = root().joinpath(*names)
            folder.mkdir(parents=True, exist_ok=True)
            if os.access(folder, os.W_OK):
                return folder
    folder = Path(tempfile.mkdtemp(prefix="tourney-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder


def compile_cached(function: Function, folder: Path, **options: Any) -> Function:
    """`numba.njit`, with the machine code kept in `folder`. numba's own places may all be read-only."""
    import numba

    users_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        compiled = numba.njit(cache=True, **options)(function)
    finally:
        numba.config.CACHE_DIR = users_folder
    if options.get("_nrt") is False and hasattr(compiled, "_cache"):
        compiled._cache.load_overload = functools.partial(_load_without_compiler, compiled._cache)
    return cast(Function, compiled)


def _load_without_compiler(cache: Any, signature: Any, context: Any) -> Any:
    """numba would first set up its whole compiler, for half a second. Code that allocates nothing needs none of it."""
    with cache._guard_against_spurious_io_errors():
        return cache._load_overload(signature, context)


def _own_temporary_folder() -> Path:
    if sys.platform == "win32":  # where each user has temporary files of their own
        return Path(tempfile.gettempdir(), "tourney-cache")
    folder = Path(tempfile.gettempdir(), f"tourney-cache-{os.getuid()}")
    folder.mkdir(0o700, exist_ok=True)
    found = folder.lstat()
    # What is kept here is run, so nobody else may have put it there.
    if found.st_uid != os.getuid() or found.st_mode & (stat.S_IRWXG | stat.S_IRWXO):
        raise PermissionError(f"{folder} is not private")
    return folder
