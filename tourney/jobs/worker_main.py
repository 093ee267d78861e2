"""A worker's process: it reads jobs and writes answers, a line each, and ends the moment that its input closes."""

import functools
import gc
import json
import os
import pkgutil
import queue
import shutil
import signal
import threading
import traceback
from importlib.metadata import version
from typing import IO, Any

from tourney.errors import InputError
from tourney.processes.garbage import GC_THRESHOLD, loading
from tourney.processes.standard_input import take_standard_input


def serve() -> None:
    gc.set_threshold(GC_THRESHOLD)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for the parent
    # Nothing that a job prints or starts may touch the two pipes.
    requests, answers = take_standard_input(), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    scratch = os.environ.pop("TOURNEY_SCRATCH", None)
    waiting: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, waiting, scratch), daemon=True).start()
    while True:
        answers.write(_answer(json.loads(waiting.get())).encode() + b"\n")
        answers.flush()


def _listen(requests: IO[bytes], waiting: "queue.SimpleQueue[bytes]", scratch: str | None) -> None:
    for line in requests:
        waiting.put(line)
    # The parent has died, and cannot remove the folder for our temporary files. Each bot's watchdog stops its bot.
    if scratch:
        shutil.rmtree(scratch, ignore_errors=True)
    os._exit(0)


@functools.cache
def _load(function: str) -> Any:
    with loading():
        return pkgutil.resolve_name(function)


def _answer(request: dict[str, Any]) -> str:
    if request["version"] != version("tourney"):
        return json.dumps({"refused": f"a worker has tourney {version('tourney')}, and this is {request['version']}"})
    try:
        return json.dumps({"result": _load(request["function"])(**request["arguments"])})
    except InputError as error:
        return json.dumps({"refused": str(error)})
    except Exception:
        return json.dumps({"failed": traceback.format_exc()})


if __name__ == "__main__":
    serve()
