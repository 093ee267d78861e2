"""The one way to start one of tourney's own modules as a child process, and to say how a child ended."""

import signal
import subprocess
import sys
from typing import Any

_NEW_PROCESS_GROUP = 0x200  # subprocess has this name only on Windows

# Options for `Popen`. The child reads standard input, which closes when we stop it or die. It has a process group of
# its own, because Ctrl-C is for the parent, which first saves what was played.
CHILD_OPTIONS: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE} | (
    {"creationflags": _NEW_PROCESS_GROUP} if sys.platform == "win32" else {"start_new_session": True}
)


def python_module(name: str, *flags: str) -> list[str]:
    """The command that runs a module. -P keeps a lab's own packages in the current folder from hiding ours."""
    return [sys.executable, "-P", *flags, "-m", name]


def how_it_ended(status: int) -> str:
    """Words to follow "it". A negative status is the signal that ended the process."""
    if status < 0:
        return f"was ended by signal {-status} ({signal.strsignal(-status)})"
    return f"exited with status {status}"
