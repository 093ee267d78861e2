"""The supervisor's process with 32 hunters over TCP in real time: processor, memory, and how soon it answers.

    python -m benchmarks.speed.real_time

A batch's delay runs from the arena's handing it to the socket until the bot's commands have been handed to theirs.
Both processes are this script, which notes those moments and otherwise runs what `tourney run` does.
"""

import json
import re
import runpy
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
import trio

from benchmarks.speed.common import MIB, arguments, processor_seconds, show

BOTS, PROMPT = 32, 0.020
THIS_SCRIPT = sys.executable, "-m", "benchmarks.speed.real_time"
BATCH_END = re.compile(rb"\nEND \{Time ([0-9.]+)\}")


def be_the_arena(folder):
    send_all, notes = trio.SocketStream.send_all, (folder / "sent").open("w", buffering=1)

    async def noting(stream, data):
        for game_time in BATCH_END.findall(data):
            print(stream.socket.getpeername()[1], game_time.decode(), time.perf_counter(), file=notes)
        await send_all(stream, data)

    trio.SocketStream.send_all = noting
    runpy.run_module("tourney.arena.process_main", run_name="__main__")


def be_the_supervisor(folder, seconds):
    from tourney.cli import main
    from tourney.gamebots.messages import BatchEnd
    from tourney.supervisor.venues.bot_connection import BotSocket

    open_process, converse, send = trio.lowlevel.open_process, BotSocket.converse, BotSocket.send
    answered, unanswered = [], {}

    async def open_arena(_, **options):
        return await open_process([*THIS_SCRIPT, "arena", folder], **options)

    async def converse_noting(client, answer, *more):
        def noting(messages):
            unanswered[trio.lowlevel.current_task()] = [each.time for each in messages if type(each) is BatchEnd]
            return answer(messages)

        client.port = client._stream.socket.getsockname()[1]
        await converse(client, noting, *more)

    async def send_noting(client, data):
        await send(client, data)
        for game_time in unanswered.pop(trio.lowlevel.current_task(), ()):
            answered.append((client.port, game_time, time.perf_counter()))
            if len(answered) == 1:
                (folder / "playing").touch()

    trio.lowlevel.open_process, BotSocket.converse, BotSocket.send = open_arena, converse_noting, send_noting
    players = ["--bots", ",".join(["hunter"] * BOTS), "--stand-ins", "0", "--natives", "0", "--speed", "1"]
    status = main(["run", *players, "--rounds", "1", "--minutes", str(seconds / 60), "--out", str(folder / "t.db")])
    (folder / "answered").write_text(json.dumps(answered))
    sys.exit(status)


def measure(settle, seconds):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        command = [*THIS_SCRIPT, "supervisor", name, str(settle + seconds + 1)]
        with psutil.Popen(command, stdout=subprocess.DEVNULL) as supervisor:
            while not (folder / "playing").exists():
                assert supervisor.poll() is None, "the tournament did not start"
                time.sleep(0.1)
            time.sleep(settle)
            processes = supervisor, *supervisor.children()
            start, before = time.perf_counter(), [processor_seconds(each) for each in processes]
            time.sleep(seconds)
            end, after = time.perf_counter(), [processor_seconds(each) for each in processes]
            memory = supervisor.memory_info().rss / MIB
        assert supervisor.returncode == 0
        answered = {(port, game_time): at for port, game_time, at in json.loads((folder / "answered").read_text())}
        sent = [line.split() for line in (folder / "sent").read_text().splitlines()]
    delays = sorted(
        answered.get((int(port), float(game_time)), float("inf")) - float(at)
        for port, game_time, at in sent
        if start <= float(at) <= end
    )
    own, arenas = (100 * (b - a) / (end - start) for a, b in zip(before, after, strict=True))
    prompt = 100 * sum(delay <= PROMPT for delay in delays) / len(delays)
    return own, memory, prompt, 1000 * delays[int(0.99 * len(delays))], len(delays) / (end - start), arenas


def main():
    parser = arguments(__doc__, repeats=3)
    parser.add_argument("--settle", type=float, default=5, help="seconds of play before measuring")
    parser.add_argument("--seconds", type=float, default=25, help="of measuring")
    options = parser.parse_args()
    runs = [measure(options.settle, options.seconds) for _ in range(options.repeats)]
    own, memory, prompt, slow, batches, arenas = zip(*runs, strict=True)
    show("Supervisor, processor", own, "% of a core", 1)
    show("Supervisor, memory", memory, "MiB")
    show(f"Batches answered within {1000 * PROMPT:.0f} ms", prompt, "%", 1)
    show("Delay, 99th percentile", slow, "ms", 1)
    show("Batches", batches, "a second")
    show("Arena, processor", arenas, "% of a core", 1)


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["arena", folder]:
            be_the_arena(Path(folder))
        case ["supervisor", folder, seconds]:
            be_the_supervisor(Path(folder), float(seconds))
        case _:
            main()
