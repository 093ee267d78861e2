"""How a person's own movement feels over a slow network: python -m benchmarks.speed.prediction [SECONDS]

The game's own client code runs in node at 60 frames a second, without drawing, against the arena's process. Scripted
keys run, turn, jump, dodge and crouch on an open floor.
"""

import json
import sys
from pathlib import Path

import numpy as np
import trio

from tests.support.web.client_rig import NODE
from tourney.arena.browser.constants import for_browsers
from tourney.arena.maps.file import map_text
from tourney.arena.maps.model import Map, MapNode, NodeKind, Solid, Start
from tourney.arena.options import GameOptions
from tourney.supervisor.venues.arena_process import arena_process
from tourney.web.map_json import map_json

NETWORKS = ((0, 0), (80, 0), (80, 15))  # ms: the delay there and back, and the most jitter each way
SIZE = 8000.0
FLOOR = Solid(((-SIZE, -SIZE), (SIZE, -SIZE), (SIZE, SIZE), (-SIZE, SIZE)), (0, 0, -64), (0, 0, 0))
LEVEL = Map("DM-Floor", (FLOOR,), (Start((0, 0, 0)),), nodes=(MapNode((0, 0, 0), NodeKind.START, 0),))


async def main(seconds: float) -> None:
    print("delay  jitter  starts  frames to start (worst)  states  corrected  p99  worst (units)  rewind (ms)")
    async with arena_process() as arena:
        await arena.set_up(map_text(LEVEL), GameOptions(judging=True), print)
        async with trio.open_nursery() as nursery:

            async def keep_reading() -> None:
                while True:
                    await arena.journal()

            nursery.start_soon(keep_reading)
            for delay, jitter in NETWORKS:
                task = {"port": arena.browser_port, "delay": delay, "jitter": jitter, "seconds": seconds}
                task |= {"mapJson": map_json(LEVEL), "physics": for_browsers()}
                command = [NODE, "--no-warnings", str(Path(__file__).with_suffix(".mjs"))]
                done = await trio.run_process(command, stdin=json.dumps(task).encode(), capture_stdout=True)
                measured = json.loads(done.stdout)
                starts, errors = measured["framesToStart"], np.array(measured["corrections"])
                print(
                    f"{delay:5}  {jitter:6}  {len(starts):6}  {max(starts):23}  {len(errors):6}"
                    f"  {np.mean(errors > 0.1):9.1%}  {np.quantile(errors, 0.99):3.1f}  {errors.max():13.2f}"
                    f"  {np.median(measured['rewinds']) * 1000 / 44:11.0f}"
                )
            nursery.cancel_scope.cancel()


if __name__ == "__main__":
    trio.run(main, float(sys.argv[1]) if len(sys.argv) > 1 else 60.0)
