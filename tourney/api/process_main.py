"""The process in which `tourney.run` plays: `tourney run`, with its settings as one line of JSON on the input.

It stops as on Ctrl-C at any more input, or when the caller's death closes it. Progress goes to the error stream.
Bad input is reported in the file that the request names.
"""

import json
import os
import signal
import sys
import threading
from pathlib import Path

from tourney.errors import InputError


def main() -> int:
    signal.signal(signal.SIGINT, signal.default_int_handler)  # the caller may have had it ignored
    request = json.loads(sys.stdin.readline())
    try:
        threading.Thread(target=_stop_on_more_input, daemon=True).start()
        from tourney.cli.run import run

        return run(request["file"] and Path(request["file"]), flags=request["flags"], json=True, **request["series"])
    except InputError as error:
        Path(request["error_file"]).write_text(json.dumps(str(error)))
        return 2
    except KeyboardInterrupt:
        return 130


def _stop_on_more_input() -> None:
    if not os.read(0, 1):  # the caller has died, so writing to it would fail
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    signal.raise_signal(signal.SIGINT)


if __name__ == "__main__":
    sys.exit(main())
