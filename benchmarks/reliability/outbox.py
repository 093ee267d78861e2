"""Random votes and cards through random faults: python -m benchmarks.reliability.outbox [--entries 1000] [--seed 1]

The pages' own connection and outbox run in node, against the real evening, clip judging and tournament file. The
judges, the network, the clock and the game's server are synthetic. A kill is a copy of the files as they are on the
disk at that moment, from which a new server resumes. At the end, the file is compared with what the pages were told.
"""

import argparse
import itertools
import json
import math
import random
import re
import shutil
import sqlite3
import subprocess
import tempfile
from collections import Counter, defaultdict, deque
from contextlib import ExitStack, closing
from pathlib import Path
from unittest.mock import patch

import numpy as np
import playwright
import trio
from starlette.applications import Starlette
from trio.testing import MockClock

from judging.votes import Kind, Rules
from tourney.arena import journal
from tourney.errors import ServerError
from tourney.record.facts import PlayerRecord
from tourney.record.writer import TournamentWriter
from tourney.supervisor.entrants.seats import arrange_seats
from tourney.supervisor.resume import read_resume_state
from tourney.supervisor.rounds.phase import Phase
from tourney.supervisor.settings import Settings
from tourney.supervisor.tournament import Tournament
from tourney.supervisor.venues.base import Venue
from tourney.tracks import POSE
from tourney.web.evening.evening import Evening
from tourney.web.study.named_viewers import clip_judging
from tourney.web.study.routes import judging_routes

NODE = shutil.which("node", path=Path(playwright.__file__).parent / "driver")
PEOPLE, STEP, TRIES_A_SECOND = ("Ann", "Bo", "Cy"), 0.05, 3
FAULTS = {
    "drop": 5, "silent drop": 3, "stall": 3, "stall up": 3, "stall down": 5, "delay": 4, "reload": 6, "second tab": 3,
    "kill": 1, "game's server dies": 0.5,
}  # fmt: skip


class Connection:
    """A websocket, or one request and its answer. None closes it."""

    client = None

    def __init__(self, network):
        self.network, self.up, self.down = network, deque(), deque()
        self.severed = False
        self.inbox, self._arrived = trio.open_memory_channel(math.inf)

    def put(self, queue, data):
        if not self.severed:
            queue.append((trio.current_time() + self.network.delay, data))

    def take(self, queue, stalled_until):
        while queue and max(queue[0][0], stalled_until) <= trio.current_time():
            yield queue.popleft()[1]

    def sever(self, silently):
        self.up.clear(), self.down.clear()
        for queue in () if silently else (self.up, self.down):
            self.put(queue, None)
        self.severed = True

    # What the server takes for a websocket.
    async def accept(self):
        self.put(self.down, "")

    async def send_text(self, text):
        self.put(self.down, text)

    async def close(self):
        self.put(self.down, None)

    async def receive(self):
        text = await self._arrived.receive()
        return {"type": "websocket.disconnect"} if text is None else {"type": "websocket.receive", "text": text}


class Network:
    """One person's."""

    def __init__(self):
        self.delay, self.refuses_until, self.up_at, self.down_at = 0.0, 0.0, 0.0, 0.0


class ScriptedGame(Venue):
    """Everybody turns up, and time passes."""

    doomed = died_last_time = False

    async def play(self, round_, should_stop):
        arrivals = [
            journal.Entered(seat, f"id{seat}", round_.alias_table.by_seat[seat])
            for seat in round_.alias_table.join_order
        ]
        round_.on_journal(journal.Journal(0, [*arrivals, *(journal.Spawn(each.slot) for each in arrivals)]))
        for turn in itertools.takewhile(lambda _: round_.phase is not Phase.OVER, itertools.count()):
            round_.commands_for_the_server(turn / 10)
            restart = [journal.Restarted(turn / 10)] * (round_.phase is Phase.STARTING)
            round_.on_journal(journal.Journal(turn / 10, restart))
            if self.doomed and not self.died_last_time:
                self.doomed, self.died_last_time = False, True
                raise ServerError("it was made to fail")
            await trio.sleep(0.1)
        self.died_last_time = False


class Organiser:
    at_a_terminal = False

    def show(self, attendance): ...

    def answer(self, text): ...

    def typed_commands(self):
        return ["waive"]


class EveningServer:
    viewers, seconds_a_fault = False, 1.5

    async def run(self, path, task_status):
        self.game = ScriptedGame()
        if path.exists():
            earlier = read_resume_state(path, {})
            settings, seats = earlier.settings, earlier.seats()
        else:
            players = {"humans": len(PEOPLE), "bots": (), "natives": 2, "server": "127.0.0.1"}
            settings = Settings(rounds=10_000, minutes=0.25, break_seconds=10, seed=1, out=path, **players)
            earlier, seats = None, arrange_seats(settings, path.parent)
        self.evening, ignore = Evening(settings, Organiser()), lambda *_: None
        with ExitStack() as files:
            async with trio.open_nursery() as self.nursery:
                tournament = Tournament(settings, seats, path.parent, earlier, self.game)
                self.nursery.start_soon(tournament._run, files, ignore, ignore, self.evening, ignore)
                while not hasattr(self.evening, "_requests"):
                    await trio.sleep(STEP)
                task_status.started()

    async def serve(self, connection, _):
        await self.evening._requests.serve(connection)

    def may_refuse(self, message):
        """Only what is too late, or for a round that does not count."""
        state = self.evening._state
        is_on = state.round and state.round.phase is not Phase.OVER and state.attempt.key == message["attempt"]
        counts = (attempt := state.attempts.get(message["attempt"])) and attempt.finished
        return not is_on if message["what"] == "vote" else not counts


class ClipServer:
    viewers, seconds_a_fault = True, 3

    async def run(self, path, task_status):
        if not path.exists():
            write_play(path)
        with clip_judging(path, 5, lambda _: None) as viewers:
            self.app = Starlette(routes=judging_routes(viewers, lambda _: None))
            async with trio.open_nursery() as self.nursery:
                task_status.started()
                await trio.sleep_forever()

    async def serve(self, connection, request):
        async def receive():
            return {"type": "http.request", "body": request.get("body", "").encode()}

        async def send(message):
            answer.append(message.get("status") or message["body"].decode())

        await connection.receive()
        answer, method = [], "POST" if "body" in request else "GET"
        scope = {"type": "http", "method": method, "path": f"/{request['path']}", "query_string": b""}
        await self.app(scope | {"headers": [(b"viewer-key", request["key"].encode())]}, receive, send)
        connection.put(connection.down, answer)


def write_play(path, seconds=1100):
    players = [PlayerRecord(f"bot-{seat}", Kind.BOT) for seat in range(4)]
    poses = np.zeros(seconds * len(players), POSE)
    poses["t"], poses["player"] = np.divmod(np.arange(len(poses)), len(players))
    poses["vx"], poses["firing"] = 440, 1
    with TournamentWriter(path, rules=Rules.BOTPRIZE2012, seed=1, settings={}, players=players) as file:
        file.begin_round(1, map_name="DM-X", map_text="never drawn", seed=1, aliases={p.name: p.name for p in players})
        file.add_track("poses", poses)
        file.end_round(played=seconds, finished=True, learned={})


class Trial:
    def __init__(self, server, folder, rng, forgetful):
        self.server, self.rng, self.forgetful = server, rng, forgetful
        self.path = Path(tempfile.mkdtemp(dir=folder), "t.db")
        self.made, self.told, self.faults, self.unfair = {}, {}, Counter(), 0
        self.networks, self.connections = {who: Network() for who in PEOPLE}, {}
        self.happenings = [{"what": "arrive", "who": who, "viewer": server.viewers} for who in PEOPLE]

    async def run(self, entries):
        command = [NODE, "--no-warnings", "--experimental-vm-modules", Path(__file__).with_suffix(".mjs")]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as self.node:
            async with trio.open_nursery() as self.nursery:
                await self.nursery.start(self.server.run, self.path)
                while len(self.made) < entries:
                    self.enter_at_random()
                    if self.rng.random() < STEP / self.server.seconds_a_fault:
                        await self.fail_at_random()
                    await self.step()
                with trio.move_on_after(120):
                    while await self.step():
                        pass
                self.nursery.cancel_scope.cancel()

    def enter_at_random(self):
        rng = self.rng
        if rng.random() < STEP * TRIES_A_SECOND:
            choices = {"pick": rng.random(), "human": rng.random() < 0.5, "confidence": rng.randint(1, 5)}
            choices |= {"reason": f"at {trio.current_time():.2f}", "draft": rng.random() < 0.5}
            self.happenings.append({"what": "enter", "who": rng.choice(PEOPLE), **choices})

    async def fail_at_random(self):
        [fault], who = self.rng.choices(list(FAULTS), list(FAULTS.values())), self.rng.choice(PEOPLE)
        network, until = self.networks[who], trio.current_time() + self.rng.expovariate(1 / 3)
        if fault in ("reload", "second tab"):
            self.happenings.append({"what": fault, "who": who, "forgetful": self.forgetful})
        elif fault.endswith("drop"):
            network.refuses_until = until
            for connection in self.connections.values():
                if connection.network is network:
                    connection.sever(silently=fault == "silent drop")
        elif fault.startswith("stall"):
            network.up_at = network.up_at if fault == "stall down" else until
            network.down_at = network.down_at if fault == "stall up" else until
        elif fault == "delay":
            network.delay = self.rng.choice((0, 0.05, 0.2, 0.6))
        elif fault == "kill" and self.path.exists():
            await self.kill_and_resume()
        elif fault == "game's server dies" and not self.server.viewers:
            self.server.game.doomed = True
        else:
            return
        self.faults[fault] += 1

    async def kill_and_resume(self):
        folder = Path(tempfile.mkdtemp(dir=self.path.parents[1]))
        for file in self.path.parent.iterdir():
            if not file.name.endswith(("-lock", "-shm")):
                shutil.copy(file, folder)
        for connection in self.connections.values():
            connection.sever(silently=False)
        self.server.nursery.cancel_scope.cancel()
        self.path, self.server = folder / self.path.name, type(self.server)()
        await self.nursery.start(self.server.run, self.path)

    async def step(self):
        """Gives the number of unsent entries."""
        await trio.sleep(STEP)
        for key, connection in list(self.connections.items()):
            for data in connection.take(connection.up, connection.network.up_at):
                connection.inbox.send_nowait(data)
                if data is None and not connection.down:
                    self.connections.pop(key, None)
            for data in connection.take(connection.down, connection.network.down_at):
                self.happenings.append({"what": "receive", "connection": key, "data": data})
                if isinstance(data, list):
                    del self.connections[key]
        print(json.dumps({"now": trio.current_time() * 1000, "happenings": self.happenings}), file=self.node.stdin)
        self.node.stdin.flush()
        self.happenings, reply = [], json.loads(self.node.stdout.readline())
        for act in reply["did"]:
            self.note(act)
        return reply["unsent"]

    def note(self, act):
        match act["what"]:
            case "open":
                connection = self.connections[act["connection"]] = Connection(self.networks[act["who"]])
                if trio.current_time() < connection.network.refuses_until:
                    connection.sever(silently=self.rng.random() < 0.2)
                    return
                if "path" in act:
                    connection.put(connection.up, "")
                self.server.nursery.start_soon(self.server.serve, connection, act)
            case "send" if connection := self.connections.get(act["connection"]):
                connection.put(connection.up, act["data"])
            case "made":
                self.made[act["id"]] = act
            case "told":
                self.told[act["id"]] = why = act.get("why")
                if why and not self.server.viewers:
                    self.unfair += not self.server.may_refuse(self.made[act["id"]]["message"])

    def audit(self):
        """The file's rows, in their order, must be the entries that were called saved, in theirs."""
        figures, saved, standing = Counter(entries=len(self.made)), defaultdict(list), {}
        last = {(entry["who"], entry["subject"]): key for key, entry in self.made.items()}
        for key, entry in self.made.items():
            who, message = entry["who"], entry["message"]
            if key not in self.told:
                figures["typed over" if entry["draft"] and last[who, entry["subject"]] != key else "lost"] += 1
            elif self.told[key]:
                figures[f"refused: {re.sub(r'[0-9]+', 'N', self.told[key])}"] += 1
            else:
                figures["saved"] += 1
                if "ticket" in message:
                    saved["clip", who, 1].append((message["saysHuman"], message["confidence"], message["reason"]))
                elif message["what"] == "card":
                    row = message["alias"], message["confidence"], message["reason"]
                    saved["card", who, message["attempt"]].append(row)
                elif standing.get((who, entry["subject"])) != message["human"]:  # or it changes nothing
                    standing[who, entry["subject"]] = message["human"]
                    saved["vote", who, message["attempt"]].append((message["alias"], message["human"]))
        stored, uncounted = read_rows(self.path)
        for key in saved.keys() | stored.keys():
            told, rows = saved[key], stored[key]
            # A vote that was written, but whose round was cut short before its receipt came, is rightly refused.
            if key[0] == "vote" and key[2] in uncounted and len(rows) == len(told) + 1:
                rows = rows[:-1]
            missing, extra = Counter(told) - Counter(rows), Counter(rows) - Counter(told)
            figures["lost"] += missing.total()
            figures["repeated, or stored though not called saved"] += extra.total()
            figures["out of order"] += told != rows and not missing and not extra
        figures["refused though in time"] = self.unfair
        return figures


def read_rows(path):
    """Also the attempts that were not finished."""
    rows = defaultdict(list)
    with closing(sqlite3.connect(path)) as db:
        attempts = db.execute("SELECT attempt, aliases, state FROM attempts").fetchall()
        aliases = {key: json.loads(text) for key, text, _ in attempts}
        for kind, table, columns in (("vote", "tags", "says_human"), ("card", "cards", "confidence, reason")):
            for key, who, on, *rest in db.execute(
                f"SELECT attempt, judge, target, {columns} FROM {table} ORDER BY rowid"
            ):
                rows[kind, who, key].append((aliases[key][on], *rest))
        for who, *rest in db.execute("SELECT viewer, says_human, confidence, reason FROM clip_votes ORDER BY rowid"):
            rows["clip", who, 1].append(tuple(rest))
    return rows, {key for key, _, state in attempts if state != "finished"}


def measure(entries, seed, forgetful=False):
    """What became of the entries, and the faults. A `forgetful` browser loses its outbox at a reload."""
    figures, faults, rng = Counter(), Counter(), random.Random(seed)
    # Trio shuffles the tasks that are due together. These are its hooks for doing so by a seed.
    scheduling = patch.multiple("trio._core._run", _ALLOW_DETERMINISTIC_SCHEDULING=True, _r=random.Random(seed))
    with scheduling, tempfile.TemporaryDirectory() as folder, patch("platformdirs.user_data_path") as data_folder:
        data_folder.return_value = Path(folder)
        for server, count in ((EveningServer(), entries - entries // 5), (ClipServer(), entries // 5)):
            trial = Trial(server, folder, rng, forgetful)
            trio.run(trial.run, count, clock=MockClock(autojump_threshold=0))
            figures.update(trial.audit())
            faults.update(trial.faults)
    return figures, faults


WRONGS = ("lost", "repeated, or stored though not called saved", "out of order", "refused though in time")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--forgetful", action="store_true", help="a control: a reload empties the outbox")
    figures, faults = measure(**vars(parser.parse_args()))
    print(f"{faults.total()} faults:", ", ".join(f"{count} {fault}" for fault, count in faults.most_common()))
    for name in sorted(figures, key=lambda name: (name in WRONGS, -figures[name])):
        print(f"{figures[name]:6}  {name}")
    raise SystemExit(any(figures[name] for name in WRONGS))


if __name__ == "__main__":
    main()
