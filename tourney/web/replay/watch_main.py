"""The process that serves `tourney run --watch`: a replay of a file that is still growing. It prints its link.

It is a process of its own because a game at full speed leaves the supervisor no time to serve pages.
"""

import sys
from pathlib import Path

import trio

from tourney.web.replay.replay_routes import Following, Replay
from tourney.web.server import serving


async def _serve(path: Path, following: Following) -> None:
    async with serving({"page": Replay(path, following).routes()}) as site:
        print(site.links["page"], flush=True)
        await trio.sleep_forever()


if __name__ == "__main__":
    trio.run(_serve, Path(sys.argv[1]), Following(sys.argv[2]))
