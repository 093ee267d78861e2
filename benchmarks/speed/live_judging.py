"""Eight scripted browser connections and eight bots, for five minutes: updates, lateness and traffic.

    python -m benchmarks.speed.live_judging [--minutes 5] [--map DM-Kiln]

The scripts share the machine with the supervisor and the arena, which real browsers would not.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
import time
from contextlib import asynccontextmanager
from pathlib import Path

import numpy as np
import psutil
import trio
from trio_websocket import ConnectionClosed, open_websocket_url

PEOPLE, BOTS = 8, "ice,falcon,hunter,advanced," * 2


def supervise(minutes, map_name, out):
    """`tourney run --humans 8`, which also asks the arena how late its ticks were."""
    from tourney.cli import main
    from tourney.web.evening import evening

    class Timed(evening.Evening):
        @asynccontextmanager
        async def attend(self, round_):
            async with super().attend(round_), trio.open_nursery() as nursery:
                nursery.start_soon(self.time_the_ticks, round_)
                yield
                nursery.cancel_scope.cancel()

        async def time_the_ticks(self, round_):
            for until, on_line in (
                (0.1, lambda _: None),
                (round_.plan.length - 1, lambda line: print(line, file=sys.stderr)),
            ):
                while round_.played < until:
                    await trio.sleep(0.1)
                await self._state.room.listen({"timing": True}, on_line)

    evening.Evening = Timed
    options = {"humans": PEOPLE, "bots": BOTS, "natives": 0, "rounds": 1, "minutes": minutes, "maps": map_name}
    options |= {"seed": 1, "break-seconds": 1, "out": out}
    main(["run", "--json", *(f"--{key}={value}" for key, value in options.items())])


async def judge(link, number, figures):
    """Runs, turns, jumps and fires at random, with one input for each update."""
    rng, arrivals, size, held = random.Random(number), [], 0, {}
    async with open_websocket_url(link.replace("http", "ws", 1) + "socket", message_queue_size=1000) as socket:

        async def ask(what, **details):
            await socket.send_message(json.dumps({"type": "do", "what": what, **details}))

        await ask("hello")
        equipment = {"keyboard": True, "mouse": True, "webgl": True, "fps": 60}
        await ask("join", name=f"script-{number}", agrees=True, equipment=equipment)
        await ask("ready", ready=True)
        try:
            while (message := json.loads(text := await socket.get_message())).get("phase") not in (
                "break",
                "truth",
            ) or not arrivals:
                size += len(text.encode()) + 4 if arrivals else 0  # with the frame's header, and uncompressed
                if message["type"] == "state":
                    arrivals.append(time.perf_counter())
                    await socket.send_message(json.dumps({"type": "got"}))
                    if len(arrivals) % 30 == 1:
                        held = {"forward": 1, "right": rng.choice((-1, 0, 1)), "yaw": rng.randrange(65536)}
                        held["fire"] = rng.choice((0, 0, 1, 2))
                    presses = {"jump": True, "weapon": rng.randint(1, 9)} if rng.random() < 0.01 else {}
                    await socket.send_message(json.dumps({"type": "input", "seen": message["tick"], **held, **presses}))
                elif message["type"] == "round":
                    await ask("loaded", room=message["room"])
                elif message["type"] == "pulse":
                    await ask("answer")
        except ConnectionClosed as error:
            raise SystemExit(f"connection {number} was closed: {message}") from error
    seconds = arrivals[-1] - arrivals[0]
    by_second = np.bincount((np.array(arrivals) - arrivals[0]).astype(int))[:-1]
    figures.append(
        (
            len(arrivals) / seconds,
            by_second.min(),
            size / seconds / 1000,
            *np.percentile(np.diff(arrivals), [99, 100]) * 1000,
        )
    )


async def play(link, supervisor):
    figures = []
    async with trio.open_nursery() as nursery:
        for number in range(PEOPLE):
            nursery.start_soon(judge, link, number, figures)
        await trio.sleep(25)
        processes = [supervisor, *supervisor.children()]
        [process.cpu_percent() for process in processes]
        await trio.sleep(10)
        load = [process.cpu_percent() for process in processes]
    return np.array(figures), load


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=5)
    parser.add_argument("--map", default="DM-Kiln")
    parser.add_argument("--supervise", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.supervise:
        return supervise(options.minutes, options.map, options.supervise)
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, *sys.argv, "--supervise", str(Path(folder, "t.db"))]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        with psutil.Popen(command, encoding="utf-8", **pipes) as supervisor:
            try:
                link = next(line for line in supervisor.stderr if "join at" in line).split()[-1]
                print("waive", file=supervisor.stdin, flush=True)
                figures, load = trio.run(play, link, supervisor)
                timing = json.loads(next(line for line in supervisor.stderr if line.startswith("{")))
                players = json.load(supervisor.stdout)["players"]
            finally:
                supervisor.terminate()
    rate, worst_second, traffic, gap, worst_gap = figures.T
    print(f"updates a second, slowest client: {rate.min():.1f}; in its worst second: {worst_second.min():.0f}")
    print(f"traffic, busiest client: {traffic.max():.1f} kB/s")
    print(f"gap between updates: 99% under {gap.max():.1f} ms, worst {worst_gap.max():.0f} ms")
    print(f"{timing['ticks']} ticks, ms late: {timing['late_ms']}; ms until done: {timing['done_ms']}")
    print(f"processor: supervisor {load[0]:.0f}% of a core, arena {sum(load[1:]):.0f}%")
    print("faults:", {player["name"]: player["faults"] for player in players if player["faults"]})


if __name__ == "__main__":
    main()
